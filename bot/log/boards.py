"""A channel's board game as its players see it: who sits where, and how their time stands."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bot.log.computers import is_computer
from bot.log.entries import HOUR, MINUTE, WEEK, Game
from bot.log.events import NOBODY
from bot.log.progress import GRACE, Progress
from bot.log.stories import Notice
from bot.log.votes import END, Motion, Stance, majority
from bot.messages import Channel, Player, Venue
from engine.board import Position

_LONGEST_GRACE = HOUR
_MOST_TURNS_ALONE = 120  # that computers play on for a partner who is out, as they could stand off


class Sitting(NamedTuple):
    """One player's time in a seat, from the deal or from when they took it."""

    seat: int
    player: Player


@dataclass(frozen=True)
class Board:
    """A game, its players and its progress. The position holds every hand and mission."""

    game: Game
    sittings: tuple[Sitting, ...]  # one for each seat as dealt, then each change of hands
    progress: Progress

    @property
    def place(self) -> Channel:
        return self.game.place

    @property
    def position(self) -> Position:
        return self.progress.position

    @cached_property
    def players(self) -> tuple[Player, ...]:
        """Who has each seat now."""
        return tuple(dict(self.sittings).values())

    @property
    def first_players(self) -> tuple[Player, ...]:
        """Who had each seat at the deal."""
        return tuple(player for _, player in self.sittings[: len(self.players)])

    @property
    def names(self) -> list[str]:
        """By seat, as plain text. A forgotten player's is empty."""
        return [player.name for player in self.players]

    @property
    def people(self) -> list[int]:
        """The seats still in the game that no computer plays."""
        return [seat for seat in self.position.playing if not is_computer(self.players[seat])]

    @property
    def a_person_can_win(self) -> bool:
        """Whether one is still playing, or was put out and has a partner who is."""
        position = self.position
        since = position.turn.number - _MOST_TURNS_ALONE
        beaten = (gone.seat for gone in position.exits if gone.by is not None and gone.turn > since)
        return bool(self.people) or any(
            position.friends(seat, other)
            for seat in beaten
            if self.players[seat].key and not is_computer(self.players[seat])
            for other in position.playing
        )

    @property
    def venue(self) -> Venue:
        return self.place.venue

    @property
    def in_play(self) -> bool:
        return self.game.ended is None and self.position.winner is None

    @property
    def computers_turn(self) -> bool:
        """Whether a computer is to move, for itself or standing in."""
        return self.progress.standing_in or is_computer(self.players[self.position.turn.seat])

    def player(self, seat: int | None) -> Player:
        return NOBODY if seat is None else self.players[seat]

    def person(self, seat: int) -> Player:
        """The latest person to have had a seat, whether or not a computer plays it now."""
        people = [each for at, each in self.sittings if at == seat and not is_computer(each)]
        return people[-1] if people else NOBODY

    def seat_of(self, player: Player) -> int | None:
        """The seat that a player's commands are for. At one screen, that of the person to move."""
        if self.venue.shared_screen:
            seat = self.position.turn.seat
            return None if is_computer(self.players[seat]) else seat
        keys = [seated.key for seated in self.players]
        return keys.index(player.key) if player.key in keys else None

    def acting(self, seat: int, asker: Player) -> Player:
        """In whose name a command for a seat is logged. At one screen, the seat's person's."""
        return self.person(seat) if self.venue.shared_screen else asker

    @property
    def open_seats(self) -> list[int]:
        """Those that anybody new may take: their player has offered them, or the table has."""
        return [seat for seat in self.position.playing if self.progress.attendance[seat].offered]

    @property
    def minded_seats(self) -> list[int]:
        """Those that a computer plays for a person who is away. They are still that person's."""
        return [
            seat
            for seat in self.position.playing
            if is_computer(self.players[seat]) and not is_computer(self.first_players[seat])
        ]

    @property
    def forgotten_seats(self) -> list[int]:
        """Those whose player has been erased, and that are not about to go to a computer."""
        erased = (seat for seat in self.people if not self.players[seat].key)
        return [seat for seat in erased if not self.progress.attendance[seat].vacant]

    # Votes.

    def votes_on(self, motion: Motion, now: int) -> dict[int, Stance]:
        """The votes that stand, by seat. One lasts a day, or a turn's limit if that is longer."""
        since = now - max(24 * HOUR, self.limit)
        return {
            seat: vote.stance
            for seat, vote, time in self.progress.ballots
            if vote.motion == motion and seat in self.voters(motion) and since < time <= now
        }

    def agreed_to(self, motion: Motion, now: int) -> list[int]:
        cast = self.votes_on(motion, now)
        return sorted(seat for seat in cast if cast[seat] is Stance.FOR)

    def voters(self, motion: Motion) -> list[int]:
        """The people still playing, or for a concession those of that side."""
        side_of = self.position.options.side_of
        return [seat for seat in self.people if motion.side in (None, side_of(seat))]

    def majority(self, motion: Motion) -> int:
        return majority(motion, len(self.voters(motion)))

    def must_agree(self, motion: Motion) -> list[int]:
        """Those without whom no majority will do: all who concede, or an absent player's partners.

        Whoever takes a seat sees its partners' cards, so rivals alone can't open it.
        """
        if motion.side is not None:
            return self.voters(motion)
        return [seat for seat in self.people if self.position.friends(seat, motion.seat)]

    def votes_missing(self, motion: Motion, agreed: Collection[int]) -> int:
        """How many more must agree. At one screen, whoever types speaks for all."""
        if self.venue.shared_screen:
            return 0
        waited_for = set(self.must_agree(motion)).difference(agreed)
        missing = max(self.majority(motion) - len(agreed), len(waited_for))
        if motion == END and self.position.teams:  # or a losing side could call the game off
            side_of = self.position.options.side_of
            return max(missing, len({*map(side_of, self.people)} - {*map(side_of, agreed)}))
        return missing

    @property
    def conceding(self) -> list[int]:
        """The seats that are still in, though their side has voted to concede."""
        sides = {motion.side for motion in self.progress.carried}
        side_of = self.position.options.side_of
        return [seat for seat in self.position.playing if side_of(seat) in sides]

    # What the channel has yet to hear.

    @property
    def untold(self) -> bool:
        """Whether the turn's player has yet to be told that it is theirs."""
        return self.progress.turn_entry > self.game.told_to

    @property
    def notices(self) -> list[Notice]:
        """Those not yet given, for seats that have had a person."""
        news = (each for each in self.progress.notices if each.entry > self.game.told_to)
        return [notice for notice in news if self.person(notice.seat).key]

    def has_new_mission(self, seat: int) -> bool:
        """Whether a seat's mission has changed since its player last made a move."""
        held, known = self.position.seats[seat], self.progress.attendance[seat].mission
        known = known or held.dealt_mission
        return known is not None and known != held.mission and known.put_out != seat

    # The clock.

    @property
    def solo(self) -> bool:
        return sum(not is_computer(player) for player in self.first_players) < 2

    def abandoned(self, now: int) -> bool:
        """Whether it is a solo game that has had no move for a week."""
        activity = self.progress.activity
        return (
            self.solo and now >= (activity.latest if activity else self.progress.turn_began) + WEEK
        )

    @property
    def has_clock(self) -> bool:
        return self.venue.clock and not self.solo

    @property
    def relaxed(self) -> bool:
        """Whether the clock only reminds, and leaves skipping to the players."""
        return self.position.options.relaxed or not self.game.clocked

    @property
    def limit(self) -> int:
        return self.position.options.turn_minutes * MINUTE

    @property
    def deadline(self) -> int:
        """It runs from when the player was told. An entry's own time may be from a wrong clock."""
        if self.game.clocked and not self.untold:
            return self.game.clock_started + self.limit
        return max(self.progress.turn_began, self.game.clock_started) + self.limit

    @property
    def cut_off(self) -> int:
        """When the turn may be taken from its player: the deadline, or later while they move."""
        activity = self.progress.activity
        if activity is None:
            return self.deadline
        latest = max(self.deadline, activity.since) + _LONGEST_GRACE
        return max(self.deadline, min(activity.latest + GRACE, latest))
