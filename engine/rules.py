"""The values of the game, their canonical lines, and how one round is scored."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

MAX_DICE = 5
MAX_ARMIES = 1_000_000
MAX_TERRITORIES = 42
MAX_CAMPAIGN_ARMIES = 10_000

Faces = NDArray[np.int8]  # one die, across many rounds


class Effect(NamedTuple):
    """What a terrain word does to the defence."""

    extra_dice: int = 0
    highest_bonus: int = 0
    every_bonus: int = 0
    loses_ties: bool = False


TERRAIN = {
    "capital": Effect(extra_dice=1),
    "wall": Effect(extra_dice=1),
    "zombies": Effect(loses_ties=True),
    "bunker": Effect(highest_bonus=1),
    "shortage": Effect(highest_bonus=-1),
    "fortified": Effect(every_bonus=1),
}


@dataclass(frozen=True)
class Rules:
    """The most dice that each side may throw."""

    attack_dice: int = 3
    defence_dice: int = 2

    def __str__(self) -> str:
        names = (name for name, rules in NAMED_RULES.items() if rules == self)
        return next(names, f"dice {self.attack_dice}v{self.defence_dice}")

    def full_round(self, terrain: tuple[str, ...] = ()) -> "Round":
        """The round that is thrown while neither side is short of armies."""
        extra = sum(TERRAIN[word].extra_dice for word in terrain)
        return Round(self.attack_dice, min(self.defence_dice + extra, MAX_DICE), terrain)


CLASSIC = Rules()
NAMED_RULES = {"classic": CLASSIC, "risiko": Rules(3, 3)}


@dataclass(frozen=True)
class Round:
    """One throw: exactly these dice, scored on this terrain."""

    attack_dice: int
    defence_dice: int
    terrain: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " ".join([f"{self.attack_dice}v{self.defence_dice}", *self.terrain])

    @property
    def pairs(self) -> int:
        """The dice compared, which is the armies that the round removes."""
        return min(self.attack_dice, self.defence_dice)

    def limited_to(self, fighters: int, defenders: int) -> "Round":
        """Nobody throws more dice than they have armies."""
        return Round(
            min(self.attack_dice, fighters), min(self.defence_dice, defenders), self.terrain
        )

    def as_attack(self) -> "Attack":
        """An attack whose first round is this one."""
        rules = Rules(self.attack_dice, self.defence_dice)
        return Attack(self.attack_dice, (Territory(self.defence_dice, self.terrain),), rules, 0)

    def modified(self, defence: Iterable[Faces]) -> list[Faces]:
        """The defence dice as they count: sort, modify, clamp to 1–6, sort again."""
        dice = _highest_first(defence)
        highest = sum(TERRAIN[word].highest_bonus for word in self.terrain)
        every = sum(TERRAIN[word].every_bonus for word in self.terrain)
        if not highest and not every:
            return dice
        dice[0] = dice[0] + np.int8(highest)
        return _highest_first(np.clip(die + np.int8(every), 1, 6) for die in dice)

    def pairs_lost(
        self, attack: Iterable[Faces], defence: Iterable[Faces]
    ) -> list[NDArray[np.bool_]]:
        """For each pair, highest first: in which rounds does the attacker lose it?"""
        loses = np.less if any(TERRAIN[word].loses_ties for word in self.terrain) else np.less_equal
        paired = zip(_highest_first(attack), self.modified(defence), strict=False)
        return [loses(ours, theirs) for ours, theirs in paired]

    def attacker_losses(self, attack: Iterable[Faces], defence: Iterable[Faces]) -> Faces:
        """The attacker's loss in each round. The defender loses the rest of the pairs."""
        first, *others = self.pairs_lost(attack, defence)
        losses = first.astype(np.int8)
        for lost in others:
            losses += lost
        return losses


def _highest_first(dice: Iterable[Faces]) -> list[Faces]:
    """An insertion sort on whole columns: far quicker than sorting each short round."""
    ranked: list[Faces] = []
    for die in dice:
        for place, held in enumerate(ranked):
            ranked[place], die = np.maximum(held, die), np.minimum(held, die)
        ranked.append(die)
    return ranked


@dataclass(frozen=True)
class Territory:
    armies: int
    terrain: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " ".join([str(self.armies), *self.terrain])


@dataclass(frozen=True)
class Defence:
    """What an attack faces, without the size of the attacking stack."""

    path: tuple[Territory, ...]
    rules: Rules = CLASSIC
    keep: int = 1

    def __str__(self) -> str:
        return self.line(CLASSIC)

    def line(self, assumed: Rules | None = None) -> str:
        """The canonical line, which names its rules unless they are the assumed ones."""
        text = str(self.path[0])
        for territory in self.path[1:]:
            # The space keeps a three-digit count from reading as thousands.
            text += f"{', ' if 100 <= territory.armies <= 999 else ','}{territory}"
        if self.rules != assumed:
            text += f" {self.rules}"
        return text if self.keep == 1 else f"{text} keep {self.keep}"

    @property
    def most_armies(self) -> int:
        """The limit on each side's armies."""
        return MAX_ARMIES if len(self.path) == 1 else MAX_CAMPAIGN_ARMIES

    def against(self, armies: int) -> "Attack":
        return Attack(armies, self.path, self.rules, self.keep)


@dataclass(frozen=True)
class Attack:
    """One battle, or a campaign along a path. `armies` is the number shown on the territory."""

    armies: int
    path: tuple[Territory, ...]
    rules: Rules = CLASSIC
    keep: int = 1
    mention: str = ""  # the defending player: "<@1234>" or "@name"
    note: str = ""

    def __str__(self) -> str:
        return self.line(CLASSIC)

    def line(self, assumed: Rules | None = None) -> str:
        """The canonical line, which names its rules unless they are the assumed ones."""
        note = self.note and f"# {self.note}"
        return " ".join(
            filter(None, [str(self.armies), self.defence.line(assumed), self.mention, note])
        )

    @property
    def defence(self) -> Defence:
        return Defence(self.path, self.rules, self.keep)

    @property
    def fighters(self) -> int:
        return self.armies - self.keep

    @property
    def defenders(self) -> int:
        return sum(territory.armies for territory in self.path)

    def after(self, attacker_losses: int, defender_losses: int) -> "Attack":
        """A single battle, as it stands after these losses."""
        (territory,) = self.path
        left = replace(territory, armies=territory.armies - defender_losses)
        return replace(self, armies=self.armies - attacker_losses, path=(left,))
