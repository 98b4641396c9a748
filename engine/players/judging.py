"""What a line is worth to the player who is making it."""

from collections.abc import Sequence

import numpy as np

from engine.board import Position
from engine.players.boards import NEW_TURN, Boards, Setting, setting_of
from engine.players.lines import Line
from engine.players.survey import Survey
from engine.players.value import Weights, chances_from, strengths_of

_BATCH = 256  # boards at a time, so that the arrays stay small
_NEGLIGIBLE = 0.004  # the chance of a defeat that is not worth looking at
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
        self.work, self.land = 0, len(position.territories(position.turn.seat))
        # Recent losses are counted back in, so that the prey does not change in mid-march.
        rivals = self.setting.seats[:-1]
        sizes = [
            position.total_armies(seat) + position.seats[seat].losses.armies for seat in rivals
        ]
        self.prey = sizes.index(min(sizes))
        self.prey_armies = position.total_armies(rivals[self.prey])
        self.impatience, self.greed = impatience, greed

    def judge(self, lines: Sequence[Line]) -> None:
        """Set each line's `value` and `banked`. A line comes after the one that it grew from."""
        others = {line.otherwise: None for line in lines if _may_fail(line)}
        every = [*lines, *(other for other in others if other and not other.value)]
        for start in range(0, len(every), _BATCH):
            batch = every[start : start + _BATCH]
            for line, value in zip(batch, self._values(batch), strict=True):
                line.value = value
            self.work += len(batch) + _CALL
        for line in lines:
            if line.before and line.otherwise:
                failing = line.otherwise.value if _may_fail(line) else line.before.value / 2
                line.banked = line.before.banked + line.otherwise.chance * failing

    def _values(self, lines: Sequence[Line]) -> list[float]:
        survey = Survey(boards_after(lines, self.setting))
        strengths = strengths_of(survey, self.weights)
        if self.greed:
            strengths[-1] += self.greed * (survey.land[-1] - self.land)
        if self.impatience:
            destroyed = 1 - survey.armies[self.prey] / self.prey_armies
            strengths[-1] += self.impatience * destroyed**2
        values: list[float] = chances_from(strengths)[-1].tolist()
        return values


def boards_after(lines: Sequence[Line], setting: Setting) -> Boards:
    """The boards that the next player would find."""
    count = len(lines)
    owners = np.frombuffer(b"".join([line.owners for line in lines]), np.uint8)
    armies = np.frombuffer(b"".join([line.armies for line in lines]), np.float32)
    return Boards(
        setting,
        owners.reshape(count, -1).T.copy(),
        armies.reshape(count, -1).T.copy(),
        np.array([line.hands.cards for line in lines], np.float32).T.copy(),
        np.array([line.hands.sets_traded for line in lines], np.float32),
        np.full(count, NEW_TURN, np.float32),
    )


def _may_fail(line: Line) -> bool:
    return line.otherwise is not None and line.otherwise.chance > _NEGLIGIBLE * line.chance
