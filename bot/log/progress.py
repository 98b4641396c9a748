"""A board game is its deal and its moves. Here they are played again, one entry after another."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.log.entries import MINUTE, Game
from bot.log.events import Change, read_change, seats_dealt
from bot.log.stories import Notice, Story, notices_of
from bot.log.votes import Ballot, Motion, Stance, Vote, after_vote, without_seat
from engine import Dice
from engine.board import (
    MOST_SEATS,
    MOST_SKIPS,
    Mission,
    Move,
    Outcome,
    Position,
    Resign,
    Skip,
    apply,
    deal,
    read_move,
)

GRACE = 5 * MINUTE  # nobody is cut off so soon after a move
_KEPT = 2 * MOST_SEATS  # turns' stories, and notices


class Logged(NamedTuple):
    """As much of an entry as it takes to play it again."""

    number: int
    time: int
    move: str
    nonce: int | None


@dataclass(frozen=True, slots=True)
class Attendance:
    """How a seat's player stands with the table."""

    misses: int = 0  # turns running
    offered: bool = False  # anybody new may take the seat
    promised: int | None = None  # the entry that offers it to one person, whom its note names
    left: bool = False
    mission: Mission | None = None  # as it was when they last made a move

    @property
    def vacant(self) -> bool:
        """Whether a computer is to take the seat."""
        return self.left or self.misses >= MOST_SKIPS

    def after(self, change: Change, entry: int) -> "Attendance":
        # An offer outlasts the computer's taking a vacant seat, and ends when a person takes it.
        minded = Attendance(offered=self.offered, promised=self.promised)
        changed = {
            Change.MISSED: replace(self, misses=self.misses + 1),
            Change.OFFERED: replace(self, offered=True, promised=None),
            Change.PROMISED: replace(self, offered=False, promised=entry),
            Change.KEPT: replace(self, offered=False, promised=None),
            Change.LEFT: replace(self, left=True),
            Change.TAKEN: minded if self.vacant else Attendance(),
        }
        return changed.get(change, self)


class Activity(NamedTuple):
    """When the turn's player last moved, and since when they have been moving without a break."""

    since: int
    latest: int


@dataclass(frozen=True, slots=True)
class Progress:
    """What a game's entries come to, as far as one of them. It names nobody."""

    number: int  # that entry's
    moved: int  # the latest entry that changed the position
    position: Position
    turn_entry: int  # the entry that gave the turn to its player
    turn_began: int
    activity: Activity | None
    attendance: tuple[Attendance, ...]  # by seat
    stories: tuple[Story, ...]  # of the latest turns, ending with this one
    notices: tuple[Notice, ...]
    armies_by_turn: tuple[tuple[int, ...], ...]  # each seat's, at the deal and after every turn
    ballots: tuple[Ballot, ...] = ()
    carried: tuple[Motion, ...] = ()  # all that votes have decided, in order

    @property
    def turns_finished(self) -> int:
        return len(self.armies_by_turn) - 1

    @property
    def standing_in(self) -> bool:
        """Whether time has run out, so that the rest of this turn is the stand-in's."""
        return self.stories[-1].absence is not None and self.position.winner is None

    def after(self, logged: Logged, game: Game) -> tuple["Progress", Outcome]:
        if changed := read_change(logged.move):
            seat, change = changed
            if isinstance(change, Vote):
                return self._after_vote(seat, change, logged), Outcome()
            return self._after_change(seat, change, logged), Outcome()
        dice = None if logged.nonce is None else Dice(game.seed, logged.nonce)
        move = read_move(logged.move)
        position, outcome = apply(self.position, move, dice)
        story = self.stories[-1].after(move, outcome, self.position, position)
        after = replace(
            self._attended(move, logged.time),
            number=logged.number,
            moved=logged.number,
            position=position,
            stories=(*self.stories[:-1], story),
            notices=(*self.notices, *notices_of(logged.number, outcome))[-_KEPT:],
        )
        if outcome.started or outcome.winner is not None:
            after = replace(after, armies_by_turn=(*self.armies_by_turn, _armies(position)))
        if outcome.started:
            stories = (*after.stories, Story.of(outcome.started, logged.number))[-_KEPT:]
            after = replace(after._handed_on(logged), stories=stories)
        return after, outcome

    def _attended(self, move: Move, time: int) -> "Progress":
        """Count a move for or against its player's attendance."""
        if isinstance(move, Resign) or self.standing_in:
            return self
        seat = self.attendance[move.seat]
        if isinstance(move, Skip):  # which only earlier releases logged
            return self._with(move.seat, seat.after(Change.MISSED, self.number))
        last = self.activity
        since = last.since if last and time - last.latest <= GRACE else time
        mission, present = self.position.seats[move.seat].mission, self
        if seat.misses or seat.mission is not mission:
            present = self._with(move.seat, replace(seat, misses=0, mission=mission))
        return replace(present, activity=Activity(since, time))

    def _after_vote(self, seat: int, vote: Vote, logged: Logged) -> "Progress":
        ballots = after_vote(self.ballots, Ballot(seat, vote, logged.time))
        after = replace(self, number=logged.number, ballots=ballots)
        if vote.stance is not Stance.DECIDING:
            return after
        if (opened := vote.motion.seat) is not None:
            after = after._with(opened, replace(self.attendance[opened], offered=True))
        return replace(after, carried=(*self.carried, vote.motion))

    def _after_change(self, seat: int, change: Change, logged: Logged) -> "Progress":
        before = self.attendance[seat]
        after = replace(self._with(seat, before.after(change, logged.number)), number=logged.number)
        notice = Notice(logged.number, seat, change, after.attendance[seat].misses)
        if change in (Change.MISSED, Change.OVERRAN):
            story = replace(self.stories[-1], absence=change)
            notices = (*self.notices, notice)[-_KEPT:]
            return replace(after, stories=(*self.stories[:-1], story), notices=notices)
        if change is Change.TAKEN:
            after = replace(after, ballots=without_seat(self.ballots, seat))
        if change is Change.TAKEN and not before.vacant:  # a newcomer has missed nothing
            after = replace(after, notices=tuple(n for n in self.notices if n.seat != seat))
        if change is Change.TAKEN and seat == self.position.turn.seat:
            return after._handed_on(logged)
        return after

    def _with(self, seat: int, attendance: Attendance) -> "Progress":
        seats = self.attendance
        return replace(self, attendance=(*seats[:seat], attendance, *seats[seat + 1 :]))

    def _handed_on(self, logged: Logged) -> "Progress":
        return replace(self, turn_entry=logged.number, turn_began=logged.time, activity=None)


def replay_moves(
    game: Game, progress: Progress | None, entries: Iterable[Logged]
) -> Iterator[Progress]:
    """The game after each of these entries in turn. The first of all deals."""
    for logged in entries:
        progress = progress.after(logged, game)[0] if progress else _dealt(game, logged)
        yield progress


def _dealt(game: Game, logged: Logged) -> Progress:
    assert game.options
    seats, number = seats_dealt(logged.move), logged.number
    position = deal(game.map, seats, game.seed, logged.nonce or 0, game.options)
    return Progress(
        number=number,
        moved=number,
        position=position,
        turn_entry=number,
        turn_began=logged.time,
        activity=None,
        attendance=(Attendance(),) * seats,
        stories=(Story.of(position.turn, number),),
        notices=(),
        armies_by_turn=(_armies(position),),
    )


def _armies(position: Position) -> tuple[int, ...]:
    return tuple(map(position.total_armies, range(len(position.seats))))
