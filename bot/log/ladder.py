"""A server's ladder, which follows from its stored results and is itself stored nowhere."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from bot.log.boards import Sitting
from bot.log.computers import is_computer
from bot.log.events import NOBODY
from bot.log.results import ResultRecord
from bot.messages import Player
from engine.board import WonBy

if TYPE_CHECKING:
    from openskill.models import PlackettLuce

FEWEST_TURNS = 3  # for each seat, in a game that was really played


class Party(NamedTuple):
    """People who won or lost a game together."""

    people: list[Player]
    won: bool
    against_computers: bool  # one was dealt in on another side


class Finished(NamedTuple):
    """A board game that is over."""

    result: ResultRecord
    sittings: Sequence[Sitting]  # one for each seat as dealt, then each change of hands
    turns: int  # that were played to their end. The count may stop once there are enough
    under_way: bool  # a person has made a move

    @property
    def dealt_in(self) -> list[Player]:
        return [player for _, player in self.sittings[: len(self.result["order"])]]

    @property
    def sides(self) -> list[list[int]]:
        """The seats of each team. Without teams, each seat is a side."""
        return self.result.get("teams") or [[seat] for seat in sorted(self.result["order"])]

    @property
    def called_off(self) -> bool:
        """Whether it counts for nothing: several sides ended it, or one that had not begun."""
        last = dict(self.sittings).items()
        playing = (seat for seat, player in last if not is_computer(player))
        sides = self._count_sides(set(playing).difference(self.result["out"]))
        return not self.result["won_by"] and (sides > 1 or (sides == 1 and not self.under_way))

    @property
    def between_people(self) -> bool:
        """Whether people were dealt in on more than one side."""
        people = {seat for seat, player in enumerate(self.dealt_in) if not is_computer(player)}
        return self._count_sides(people) > 1

    def _count_sides(self, seats: set[int]) -> int:
        return sum(not seats.isdisjoint(side) for side in self.sides)

    @property
    def really_played(self) -> bool:
        """Whether it lasted a few rounds, or was won in a way that no resignation can bring."""
        earned = self.result["won_by"] in (WonBy.MISSION.value, WonBy.CAPITALS.value)
        return earned or self.turns >= FEWEST_TURNS * len(self.dealt_in)

    def parties(self) -> Iterator[Party]:
        """Those who had a side's seats at the end, and by themselves each who had given one up."""
        last = dict(self.sittings)
        for side in self.sides:
            won = bool(self.result["won_by"]) and self.result["order"][0] in side
            rivals = (player for seat, player in enumerate(self.dealt_in) if seat not in side)
            against_computers = any(map(is_computer, rivals))
            stayed = [last[seat] for seat in side if not is_computer(last[seat])]
            if stayed:
                yield Party(stayed, won, against_computers)
            for seat in side:
                for player in self._gave_up(seat):
                    yield Party([player], False, against_computers)

    def _gave_up(self, seat: int) -> list[Player]:
        """The people who had a seat, but not at the end. The forgotten can't be told apart."""
        *earlier, last = (player for at, player in self.sittings if at == seat)
        people = {each.key or place: each for place, each in enumerate(earlier)}
        people.pop(last.key, None)
        return [player for player in people.values() if not is_computer(player)]


@dataclass
class Record:
    wins: int = 0
    games: int = 0

    def add(self, won: bool) -> None:
        self.wins += won
        self.games += 1


@dataclass
class LadderRow:
    player: Player  # under their name in their latest game
    mu: float  # the model's estimate of their skill,
    sigma: float  # and how unsure it is
    rating: float | None = None  # the number shown. None: they have had no rated game
    against_people: Record = field(default_factory=Record)
    against_computers: Record = field(default_factory=Record)

    def rate(self, mu: float, sigma: float, won: bool) -> None:
        """Take the model's new estimate. The rating follows it, but only the way of the result.

        Any game makes the model surer, which alone could raise a loser's `mu - 3 * sigma`.
        """
        self.mu, self.sigma = mu, sigma
        before, estimate = self.rating or 0.0, mu - 3 * sigma
        self.rating = max(before, estimate) if won else min(before, estimate)
        self.against_people.add(won)


Side = list[LadderRow]  # as the model rates it


def ladder_of(games: Iterable[Finished]) -> list[LadderRow]:
    """Everybody who has finished a game, the best first. Give the games in the order of ending."""
    from openskill.models import PlackettLuce  # few ask for it, so not at start-up

    model, rows = PlackettLuce(), dict[str, LadderRow]()

    def row_of(player: Player) -> LadderRow:
        """A player who has no key is a newcomer every time, and is never listed."""
        new = LadderRow(player, model.mu, model.sigma)
        row = rows.setdefault(player.key, new) if player.key else new
        row.player = player
        return row

    def filled(side: Side, seats: int) -> Side:
        """A computer, or an empty place in a team, counts as a newcomer."""
        return side + [row_of(NOBODY) for _ in range(seats - len(side))]

    for game in games:
        if game.called_off:
            continue
        winners: Side = []
        losers: list[Side] = []
        for party in game.parties():
            side = [row_of(player) for player in party.people]
            if party.won and game.between_people and not game.really_played:
                side = [LadderRow(NOBODY, row.mu, row.sigma) for row in side]  # they gain nothing
            if party.against_computers:
                for row in side:
                    row.against_computers.add(party.won)
            if party.won:
                winners = side
            else:
                losers.append(side)
        if game.between_people:
            seats = len(game.sides[0])
            _rate(model, filled(winners, seats), [filled(side, seats) for side in losers])
    listed = (
        row for row in rows.values() if row.against_people.games or row.against_computers.games
    )
    return sorted(listed, key=_rank)


def _rate(model: "PlackettLuce", winners: Side, losers: Sequence[Side]) -> None:
    """The winners are first, and all other sides tie."""
    sides = [winners, *losers]
    before = [[model.rating(row.mu, row.sigma) for row in side] for side in sides]
    after = model.rate(before, ranks=[1.0, *[2.0] * len(losers)])
    for side, ratings in zip(sides, after, strict=True):
        for row, rating in zip(side, ratings, strict=True):
            row.rate(rating.mu, rating.sigma, won=side is winners)


def _rank(row: LadderRow) -> tuple[bool, float, int, int]:
    record = row.against_computers
    return row.rating is None, -(row.rating or 0), -record.wins, record.games
