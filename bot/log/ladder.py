"""A server's ladder, which follows from its stored results and is itself stored nowhere."""

from collections.abc import Iterable, Sequence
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
    def winner(self) -> Player | None:
        """Whoever had the winning seat at the end."""
        return dict(self.sittings)[self.result["order"][0]] if self.result["won_by"] else None

    @property
    def called_off(self) -> bool:
        """Whether it counts for nothing: several people ended it, or one who had not begun."""
        last = dict(self.sittings).items()
        playing = [player for seat, player in last if seat not in self.result["out"]]
        people = sum(not is_computer(player) for player in playing)
        return self.winner is None and (people > 1 or (people == 1 and not self.under_way))

    @property
    def really_played(self) -> bool:
        """Whether it lasted a few rounds, or was won in a way that no resignation can bring."""
        earned = self.result["won_by"] in (WonBy.MISSION.value, WonBy.CAPITALS.value)
        return earned or self.turns >= FEWEST_TURNS * len(self.dealt_in)

    @property
    def people(self) -> list[Player]:
        """Everybody who had a seat, once each. The forgotten can't be told apart, so all stay."""
        people = [player for _, player in self.sittings if not is_computer(player)]
        return list({player.key or place: player for place, player in enumerate(people)}.values())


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


Side = list[LadderRow]  # people who win or lose together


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

    for game in games:
        if game.called_off:
            continue
        winners, losers = _sides(game, [row_of(player) for player in game.people])
        computers = sum(map(is_computer, game.dealt_in))
        against_people = len(game.dealt_in) - computers > 1
        if against_people and not game.really_played:
            winners = [LadderRow(NOBODY, row.mu, row.sigma) for row in winners]  # they gain nothing
        if computers:
            for side in winners, *losers:
                for row in side:
                    row.against_computers.add(won=side is winners)
        if against_people:
            _rate(model, winners or [row_of(NOBODY)], losers)  # a computer wins as a newcomer
    listed = (
        row for row in rows.values() if row.against_people.games or row.against_computers.games
    )
    return sorted(listed, key=_rank)


def _sides(game: Finished, people: Sequence[LadderRow]) -> tuple[Side, list[Side]]:
    """The people who won, if any did, and the sides that lost."""
    key = game.winner.key if game.winner else None
    first = next((row for row in people if row.player.key == key), None)
    return [first] if first else [], [[row] for row in people if row is not first]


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
