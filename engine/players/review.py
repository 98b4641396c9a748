"""Looking back on a game: each seat's estimated chance turn by turn, and the dice's share in it.

review = review_from(dealt).continued(played)   # each move's (position, outcome), as `apply` gives
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.board import Fight, Outcome, Position
from engine.players.battle_luck import luck_of
from engine.players.chances import win_chances

BySeat = tuple[float, ...]

_LEAST_RISE = 0.01  # that can be called a turning point
_LEAST_FALL = 0.1  # that is worth telling
_FALL_A_TURN = 0.03  # a turn that adds less to a fall is left out of it


@dataclass(frozen=True, slots=True)
class TurnReview:
    seat: int
    chances: BySeat  # as it ended
    dice: BySeat  # what its battles' luck added to them
    taken: int = 0  # territories
    continents: tuple[str, ...] = ()  # that its seat completed
    sets: int = 0  # traded
    lost: int = 0  # armies, in its attacks
    killed: int = 0


@dataclass(frozen=True)
class Review:
    """A game as far as `position`. The last of its turns is the one in progress there."""

    at_the_deal: BySeat
    turns: tuple[TurnReview, ...]
    turn_began: Position
    position: Position

    @property
    def chances(self) -> list[BySeat]:
        """At the deal, and then after each turn, so that a turn's number is its place."""
        return [self.at_the_deal, *(turn.chances for turn in self.turns)]

    @property
    def dice(self) -> BySeat:
        """What the dice of all battles gave each seat, its own and the others'. They sum to 0."""
        return tuple(np.sum([turn.dice for turn in self.turns], axis=0).tolist())

    @property
    def leader(self) -> int:
        """The winner, or else the likeliest to have become it."""
        return int(np.argmax(self.turns[-1].chances))

    @property
    def turning_point(self) -> int | None:
        """The turn of the leader's largest lasting rise, of those that left it ahead for good."""
        chances = np.array(self.chances)
        (behind,) = np.nonzero(chances.argmax(axis=1) != self.leader)
        since = int(behind.max(initial=0))
        course = chances[since:, self.leader]
        lowest_to_come = np.minimum.accumulate(course[::-1])[::-1]
        rises = lowest_to_come[1:] - course[:-1]
        return since + 1 + int(rises.argmax()) if rises.max() >= _LEAST_RISE else None

    def gain_by_play(self, turn: int) -> float:
        """What a turn did for the chance of its own seat, apart from the dice."""
        played = self.turns[turn - 1]
        before = self.turns[turn - 2].chances if turn > 1 else self.at_the_deal
        return played.chances[played.seat] - before[played.seat] - played.dice[played.seat]

    def worst_fall(self, seat: int) -> range | None:
        """The turns, a round's at most, over which a seat's chance fell furthest."""
        course, most = [row[seat] for row in self.chances], len(self.at_the_deal)

        def fall(turns: range) -> float:
            return course[turns[0] - 1] - course[turns[-1]]

        spans = (
            range(first, last + 1)
            for last in range(1, len(course))
            for first in range(max(1, last - most + 1), last + 1)
        )
        worst = max(spans, key=lambda turns: fall(turns) - _FALL_A_TURN * len(turns))
        return worst if fall(worst) >= _LEAST_FALL else None

    def continued(self, played: Iterable[tuple[Position, Outcome]]) -> "Review":
        """The review after these further moves."""
        *turns, turn = self.turns
        began, before = self.turn_began, self.position
        battles: list[tuple[Position, Fight, Position]] = []
        for after, outcome in played:
            if outcome.fight:
                battles.append((before, outcome.fight, after))
            if outcome.started:
                turns.append(_brought_up(turn, began, battles, after))
                turn = TurnReview(after.turn.seat, turns[-1].chances, (0.0,) * len(after.seats))
                began, battles = after, []
            before = after
        turns.append(_brought_up(turn, began, battles, before))
        return replace(self, turns=tuple(turns), turn_began=began, position=before)


def review_from(dealt: Position) -> Review:
    """The review of a game in which no move has been made."""
    chances = win_chances(dealt)
    first = TurnReview(dealt.turn.seat, chances, (0.0,) * len(chances))
    return Review(chances, (first,), dealt, dealt)


def _brought_up(
    turn: TurnReview,
    began: Position,
    battles: Sequence[tuple[Position, Fight, Position]],
    now: Position,
) -> TurnReview:
    """A turn's review, with these further battles, as far as this position."""
    seat = turn.seat
    held = began.reinforcements(seat).continents
    return TurnReview(
        seat,
        win_chances(now),
        tuple((turn.dice + luck_of(battles, len(now.seats))).tolist()),
        len(set(now.territories(seat)) - set(began.territories(seat))),
        tuple(each.name for each in now.reinforcements(seat).continents if each not in held),
        now.sets_traded - began.sets_traded,
        turn.lost + sum(fight.result.attacker_losses for _, fight, _ in battles),
        turn.killed + sum(fight.result.defender_losses for _, fight, _ in battles),
    )
