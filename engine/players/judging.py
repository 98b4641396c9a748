"""What a line is worth to the player who is making it."""

from collections.abc import Sequence
from math import sqrt

import numpy as np

from engine.board import CLASSIC_MAP, Position
from engine.players.boards import NEW_TURN, BoardBatch, Setting, setting_of
from engine.players.lines import Candidate
from engine.players.strengths import chances_from, strengths_of
from engine.players.survey import Survey
from engine.players.value import Doubles, Weights

_BATCH = 256  # boards at a time, so that the arrays stay small
_NEGLIGIBLE = 0.004  # the chance of a defeat that is not worth looking at
_MISHAP = 0.05  # what even the best position falls short of a win by, so that a win comes first
_DECIDED = 45  # a lead in strength that only a finished game has
_CALL = 40  # what a batch costs by itself, in boards


class Judge:
    """It values lines by the chance of winning the game, and counts the work that this takes.

    `impatience` is added to the log odds for destroying the weakest rival. Without it, three
    players with large stacks each wait for the others to fight, for ever. `greed` is added for each
    territory held, which is a handicap.
    """

    def __init__(
        self, position: Position, weights: Weights, impatience: float = 0.0, greed: float = 0.0
    ) -> None:
        self.setting = setting_of(position, ending=True, viewer=position.turn.seat)
        self.weights = weights
        self._board_cost = max(1.0, sqrt(len(position.owners) / len(CLASSIC_MAP.territories)))
        self.work, self.land = 0, len(position.territories(position.turn.seat))
        # Recent losses are counted back in, so that the prey does not change in mid-march.
        seats = self.setting.seats
        sizes = [position.total_armies(seat) + position.seats[seat].losses.armies for seat in seats]
        self.prey = min(self.setting.rivals, key=sizes.__getitem__)
        self.prey_armies = position.total_armies(seats[self.prey])
        self.impatience, self.greed = impatience, greed
        self.mission_bias = 0.0  # taken off its own log odds

    def judge(self, lines: Sequence[Candidate]) -> None:
        """Set each line's `value` and `banked`. A line comes after the one that it grew from."""
        others = {line.otherwise: None for line in lines if _may_fail(line)}
        every = [*lines, *(other for other in others if other and not other.value)]
        for start in range(0, len(every), _BATCH):
            batch = every[start : start + _BATCH]
            for line, value in zip(batch, self._values(batch), strict=True):
                line.value = value
            self.work += round(len(batch) * self._board_cost) + _CALL
        for line in lines:
            if line.before and line.otherwise:
                failing = line.otherwise.value if _may_fail(line) else line.before.value / 2
                line.banked = line.before.banked + line.otherwise.chance * failing

    def _values(self, lines: Sequence[Candidate]) -> list[float]:
        survey, side = Survey(boards_after(lines, self.setting)), self.setting.sides[-1]
        strengths = strengths_of(survey, self.weights)
        if self.greed:
            strengths[side] += self.greed * (survey.land[-1] - self.land)
        if self.impatience:
            destroyed = 1 - survey.armies[self.prey] / self.prey_armies
            strengths[side] += self.impatience * destroyed**2
        won = strengths[side] - np.delete(strengths, side, 0).max(0) > _DECIDED
        strengths[side] -= self.mission_bias
        turns_left = self.setting.goal.turns_left
        if turns_left and not any(turns_left):
            chances = _ahead_at_the_end(survey, lines)
        else:
            chances = chances_from(strengths)[side]
            chances -= _MISHAP * chances**8
        values: list[float] = np.where(won, 1.0, chances).tolist()
        return values


def as_chance(value: float) -> float:
    """The chance of winning that a value stands for, with the allowance for a mishap put back."""
    return min(1.0, value + _MISHAP * (value / (1 - _MISHAP)) ** 8)


def _ahead_at_the_end(survey: Survey, lines: Sequence[Candidate]) -> Doubles:
    """The chance of winning on the count, as the last turn of a round limit ends.

    With no more battles it is 0 or 1. Territories break a tie, and after that the last seat loses.
    """
    side = survey.setting.sides[-1]
    scores = survey.by_side(survey.armies + survey.land / (2 * len(survey.own)))
    margin = (scores[side] - np.delete(scores, side, 0).max(0)).astype(np.float64) - 0.002
    spread = np.sqrt(
        [0.6 * len(line.steps) + sum(line.variances.values()) / 2 + 1e-9 for line in lines]
    )
    chances: Doubles = 1 / (1 + np.exp(np.clip(-1.7 * margin / spread, -200, 200)))
    return chances


def boards_after(lines: Sequence[Candidate], setting: Setting) -> BoardBatch:
    """The boards that the next player would find."""
    count = len(lines)
    owners = np.frombuffer(b"".join([line.owners for line in lines]), np.uint8)
    armies = np.frombuffer(b"".join([line.armies for line in lines]), np.float32)
    return BoardBatch(
        setting,
        owners.reshape(count, -1).T.copy(),
        armies.reshape(count, -1).T.copy(),
        np.array([line.hands.cards for line in lines], np.float32).T.copy(),
        np.array([line.hands.sets_traded for line in lines], np.float32),
        np.full(count, NEW_TURN, np.float32),
    )


def _may_fail(line: Candidate) -> bool:
    return line.otherwise is not None and line.otherwise.chance > _NEGLIGIBLE * line.chance
