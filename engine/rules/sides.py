"""A side's dice: their faces, their bonuses and who wins ties, and the words that set these."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.errors import RiskError
from engine.rules.checks import several

Faces = NDArray[np.int8]  # one die, across many rounds

# At most. A rule of the game, and no limit to be tuned: stored rolls replay by it.
DICE_A_SIDE = 5


class Effect(NamedTuple):
    """What a word does to the dice of the side that has it."""

    extra_dice: int = 0
    highest_bonus: int = 0
    every_bonus: int = 0
    loses_ties: bool = False
    eights: int = 0  # how many of the dice are eight-sided
    capped: bool = False  # a modified die stays within 1 to 6


# Both tables are in canonical order. Either side may have gear; only a territory has the rest.
GEAR = {
    "d8": Effect(eights=DICE_A_SIDE),
    **{f"{count}d8": Effect(eights=count) for count in range(1, DICE_A_SIDE + 1)},
    "leader": Effect(highest_bonus=1),
}
TERRAIN = {
    "capital": Effect(extra_dice=1),
    "wall": Effect(extra_dice=1),
    "zombies": Effect(loses_ties=True),
    "bunker": Effect(highest_bonus=1, capped=True),
    "shortage": Effect(highest_bonus=-1, capped=True),
    "fortified": Effect(every_bonus=1, capped=True),
    **GEAR,
}


@dataclass(frozen=True)
class SideDice:
    """All that a side's words do to its dice. The default is plain d6s."""

    extra_dice: int = 0
    highest_bonus: int = 0
    every_bonus: int = 0
    loses_ties: bool = False
    eights: int = 0
    capped: bool = False

    def faces(self, dice: int) -> tuple[int, ...]:
        """The faces on each of that many dice, in the order thrown: d8s come first."""
        return tuple(8 if die < self.eights else 6 for die in range(dice))

    def counted(self, thrown: Iterable[Faces]) -> list[Faces]:
        """The dice as they count, highest first: sort, modify, and if capped, clamp and sort."""
        dice = highest_first(thrown)
        if self.highest_bonus:
            dice[0] = dice[0] + np.int8(self.highest_bonus)
        if not self.capped:
            return dice
        return highest_first(np.clip(die + np.int8(self.every_bonus), 1, 6) for die in dice)


@lru_cache(maxsize=256)
def side_dice(words: tuple[str, ...]) -> SideDice:
    """The dice of a side with this terrain or gear."""
    effects = [TERRAIN[word] for word in checked_terrain(words)]
    return SideDice(
        extra_dice=sum(effect.extra_dice for effect in effects),
        highest_bonus=sum(effect.highest_bonus for effect in effects),
        every_bonus=sum(effect.every_bonus for effect in effects),
        loses_ties=any(effect.loses_ties for effect in effects),
        eights=sum(effect.eights for effect in effects),
        capped=any(effect.capped for effect in effects),
    )


def highest_first(dice: Iterable[Faces]) -> list[Faces]:
    """Sort the dice of many rounds at once, highest first.

    An insertion sort on whole columns is far quicker than sorting each short round.
    """
    ranked: list[Faces] = []
    for die in dice:
        for place, held in enumerate(ranked):
            ranked[place], die = np.maximum(held, die), np.minimum(held, die)
        ranked.append(die)
    return ranked


def checked_terrain(words: object) -> tuple[str, ...]:
    """A territory's words, in canonical order."""
    return _checked(words, TERRAIN, "Terrain")


def checked_gear(words: object, against: Iterable[str] = ()) -> tuple[str, ...]:
    """The attacker's words, in canonical order, given the terrain that they meet."""
    gear = _checked(words, GEAR, "The attacker's gear")
    if gear:
        _check_one_edition([*gear, *against])
    return gear


def _checked(words: object, known: Mapping[str, Effect], what: str) -> tuple[str, ...]:
    if isinstance(words, tuple) and not words:
        return ()
    given = several(words, str, what)
    for word in given:
        if word not in known:
            raise RiskError(f"{what} can't be `{word[:30]}`. The words are {', '.join(known)}.")
        if given.count(word) > 1:
            raise RiskError(f"`{word}` is there twice for one side.")
    eights = [word for word in given if known[word].eights]
    if len(eights) > 1:
        raise RiskError(f"`{eights[0]}` and `{eights[1]}` both say how many dice are d8s.")
    _check_one_edition(given)
    return tuple(word for word in known if word in given)


def _check_one_edition(words: list[str] | tuple[str, ...]) -> None:
    gear = [word for word in words if word in GEAR]
    legacy = [word for word in words if TERRAIN[word].capped]
    if gear and legacy:
        raise RiskError(
            f"`{gear[0]}` can't go with `{legacy[0]}`, which is Risk Legacy's and caps dice at 6."
        )
