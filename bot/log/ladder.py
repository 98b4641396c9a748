"""A server's ladder, which follows from its stored results and is itself stored nowhere."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.log.boards import Sitting
from bot.log.computers import is_computer
from bot.log.results import ResultRecord
from bot.messages import Player


class Finished(NamedTuple):
    """A board game that is over."""

    result: ResultRecord
    sittings: Sequence[Sitting]  # one for each seat as dealt, then each change of hands

    @property
    def dealt_in(self) -> list[Player]:
        return [player for _, player in self.sittings[: len(self.result["order"])]]

    @property
    def winner(self) -> Player | None:
        """Whoever had the winning seat at the end."""
        return dict(self.sittings)[self.result["order"][0]] if self.result["won_by"] else None

    @property
    def ended_early(self) -> bool:
        """Whether nobody had won, though a person still could have."""
        last = dict(self.sittings).items()
        playing = [player for seat, player in last if seat not in self.result["out"]]
        return self.winner is None and not all(map(is_computer, playing))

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
    against_people: Record
    against_computers: Record
    mu: float  # the model's estimate of their skill,
    sigma: float  # and how unsure it is

    @property
    def rating(self) -> float | None:
        """What their skill very likely exceeds. None: they have played only computers."""
        return self.mu - 3 * self.sigma if self.against_people.games else None


def ladder_of(games: Iterable[Finished]) -> list[LadderRow]:
    """Everybody who has finished a game, the best first. Give the games in the order of ending."""
    from openskill.models import PlackettLuce  # few ask for it, so not at start-up

    model, standings = PlackettLuce(), dict[str, LadderRow]()

    def standing_of(player: Player) -> LadderRow:
        """A player who has no key is a newcomer every time, and is never listed."""
        new = LadderRow(player, Record(), Record(), model.mu, model.sigma)
        standing = standings.setdefault(player.key, new) if player.key else new
        standing.player = player
        return standing

    for game in games:
        if game.ended_early:
            continue
        people, winner = game.people, game.winner
        field = [standing_of(player) for player in people]
        winning_key = winner.key if winner else None
        first = next((each for each in field if each.player.key == winning_key), None)
        computers = sum(map(is_computer, game.dealt_in))
        if computers:
            for each in field:
                each.against_computers.add(won=each is first)
        if len(game.dealt_in) - computers < 2:
            continue
        if first is None:  # a computer has won
            field.append(first := standing_of(Player("")))
        before = [[model.rating(each.mu, each.sigma)] for each in field]
        ranks = [1.0 if each is first else 2.0 for each in field]
        for each, (after,) in zip(field, model.rate(before, ranks=ranks), strict=True):
            each.mu, each.sigma = after.mu, after.sigma
            each.against_people.add(won=each is first)
    return sorted(standings.values(), key=_rank)


def _rank(standing: LadderRow) -> tuple[bool, float, int, int]:
    rating, record = standing.rating, standing.against_computers
    return rating is None, -(rating or 0), -record.wins, record.games
