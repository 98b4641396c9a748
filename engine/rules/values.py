"""The values of the game, their canonical lines, and how one round is scored.

Each value refuses nonsense when it is made. The limits on size are for the parser to apply.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from engine.errors import RiskError
from engine.rules.checks import of_type, settle, several, whole
from engine.rules.sides import (
    DICE_A_SIDE,
    TERRAIN,
    Faces,
    SideDice,
    checked_gear,
    checked_terrain,
    side_dice,
)
from engine.text import spaced, with_note

MAX_DICE = DICE_A_SIDE
MAX_ARMIES = 1_000_000  # with any dice and any stopping rule
MAX_TERRITORIES = 42
MAX_CAMPAIGN_ARMIES = 10_000
MAX_BALANCED_CAMPAIGN_ARMIES = 1_000
MAX_THROWS = 20  # of the same dice, in one roll
MAX_ORDERS = 20  # attacks, in one turn's orders


def _checked_hand(dice: object) -> int:
    count = whole(dice, "A side's number of dice", least=None)
    if not 1 <= count <= DICE_A_SIDE:
        raise RiskError(f"Each side throws 1 to {DICE_A_SIDE} dice, not {count}.")
    return count


@dataclass(frozen=True)
class Rules:
    """The most dice that each side may throw."""

    attack_dice: int = 3
    defence_dice: int = 2

    def __post_init__(self) -> None:
        ours, theirs = _checked_hand(self.attack_dice), _checked_hand(self.defence_dice)
        settle(self, attack_dice=ours, defence_dice=theirs)

    def __str__(self) -> str:
        names = (name for name, rules in NAMED_RULES.items() if rules == self)
        return next(names, f"dice {self.attack_dice}v{self.defence_dice}")

    def full_round(self, terrain: tuple[str, ...] = (), gear: tuple[str, ...] = ()) -> "Round":
        """The round that is thrown while neither side is short of armies."""
        extra = side_dice(checked_terrain(terrain)).extra_dice
        return Round(self.attack_dice, min(self.defence_dice + extra, DICE_A_SIDE), terrain, gear)


CLASSIC = Rules()
NAMED_RULES = {"classic": CLASSIC, "risiko": Rules(3, 3)}


@dataclass(frozen=True)
class Round:
    """One throw: exactly these dice, scored on this terrain and with the attacker's gear."""

    attack_dice: int
    defence_dice: int
    terrain: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        ours, theirs = _checked_hand(self.attack_dice), _checked_hand(self.defence_dice)
        settle(self, attack_dice=ours, defence_dice=theirs, terrain=checked_terrain(self.terrain))
        settle(self, gear=checked_gear(self.gear, self.terrain))

    def __str__(self) -> str:
        if self.gear:
            return spaced(self.attack_dice, *self.gear, "v", self.defence_dice, *self.terrain)
        return spaced(f"{self.attack_dice}v{self.defence_dice}", *self.terrain)

    @property
    def pairs(self) -> int:
        """The dice compared, which is the armies that the round removes."""
        return min(self.attack_dice, self.defence_dice)

    @property
    def attacker(self) -> SideDice:
        return side_dice(self.gear)

    @property
    def defender(self) -> SideDice:
        return side_dice(self.terrain)

    def limited_to(self, fighters: int, defenders: int) -> "Round":
        """The round that these armies throw: nobody has more dice than armies."""
        ours, theirs = min(self.attack_dice, fighters), min(self.defence_dice, defenders)
        return _round(ours, theirs, self.terrain, self.gear)

    def as_attack(self, rounds: int = 1) -> "Attack":
        """An attack whose first so many rounds are this one, however they go."""
        rules, spare = Rules(self.attack_dice, self.defence_dice), (rounds - 1) * self.pairs
        # With armies to spare, a capital would add a die to those that were asked for.
        terrain = tuple(word for word in self.terrain if not (spare and TERRAIN[word].extra_dice))
        path = (Territory(self.defence_dice + spare, terrain),)
        return Attack(self.attack_dice + spare, path, rules, keep=0, gear=self.gear)

    def modified(self, defence: Iterable[Faces]) -> list[Faces]:
        """The defence dice as they count."""
        return self.defender.counted(defence)

    def pairs_lost(
        self, attack: Iterable[Faces], defence: Iterable[Faces]
    ) -> list[NDArray[np.bool_]]:
        """For each pair, highest first: in which rounds does the attacker lose it?"""
        loses = np.less if self.defender.loses_ties else np.less_equal
        paired = zip(self.attacker.counted(attack), self.modified(defence), strict=False)
        return [loses(ours, theirs) for ours, theirs in paired]

    def attacker_losses(self, attack: Iterable[Faces], defence: Iterable[Faces]) -> Faces:
        """The attacker's loss in each round. The defender loses the rest of the pairs."""
        first, *others = self.pairs_lost(attack, defence)
        losses = first.astype(np.int8)
        for lost in others:
            losses += lost
        return losses


# The odds ask for the same few rounds again and again, and each new one is checked.
_round = lru_cache(maxsize=256, typed=True)(Round)


@dataclass(frozen=True)
class Stop:
    """When a battle is broken off. The default fights to the end, and is false."""

    retreat: int = 0  # once the stack is this or fewer, as the board shows it
    down_to: int = 0  # once the defenders are this or fewer, which counts as the win
    tournament: bool = False  # once the attacker would throw fewer dice than the defender

    def __post_init__(self) -> None:
        of_type(self.tournament, bool, "`tournament`")
        settle(self, retreat=whole(self.retreat, "`retreat`"))
        settle(self, down_to=whole(self.down_to, "`down to`"))

    def __bool__(self) -> bool:
        return bool(self.retreat or self.down_to or self.tournament)

    def __str__(self) -> str:
        return spaced(
            f"retreat {self.retreat}" if self.retreat else "",
            f"down to {self.down_to}" if self.down_to else "",
            "tournament" if self.tournament else "",
        )

    @property
    def fewest(self) -> tuple[int, int]:
        """The fewest fighters, and the fewest defenders, with whom a round is thrown."""
        return max(1, self.retreat), self.down_to + 1  # with `retreat`, the stack is fighters + 1

    def ends(self, full: Round, fighters: int, defenders: int) -> bool:
        """Is a battle with these full dice over, with these armies left?"""
        fewest_fighters, fewest_defenders = self.fewest
        if fighters < fewest_fighters or defenders < fewest_defenders:
            return True
        outnumbered = min(fighters, full.attack_dice) < min(defenders, full.defence_dice)
        return self.tournament and outnumbered


TO_THE_END = Stop()


@dataclass(frozen=True)
class Territory:
    armies: int
    terrain: tuple[str, ...] = ()
    mention: str = ""  # its own defender, on a path that has several

    def __post_init__(self) -> None:
        of_type(self.mention, str, "A mention")
        armies = whole(self.armies, "A territory's armies")
        settle(self, armies=armies, terrain=checked_terrain(self.terrain))

    def __str__(self) -> str:
        return spaced(self.armies, *self.terrain, self.mention)


@dataclass(frozen=True)
class Defence:
    """What an attack faces, and on what terms, without the size of the attacking stack."""

    path: tuple[Territory, ...]
    rules: Rules = CLASSIC
    keep: int = 1
    gear: tuple[str, ...] = ()  # the attacker's
    stop: Stop = TO_THE_END
    balanced: bool = False

    def __post_init__(self) -> None:
        _settle_terms(self)

    def __str__(self) -> str:
        return self.line(CLASSIC)

    def line(self, assumed: Rules | None = None) -> str:
        """The canonical line, which names its rules unless they are the assumed ones."""
        return spaced(*self.gear, "v" if self.gear else "", _terms(self, assumed))

    @property
    def most_armies(self) -> int:
        """The limit on each side's armies."""
        if len(self.path) == 1:
            return MAX_ARMIES
        return MAX_BALANCED_CAMPAIGN_ARMIES if self.balanced else MAX_CAMPAIGN_ARMIES

    def full_round(self, place: int = 0) -> Round:
        """The full dice at that territory of the path."""
        return self.rules.full_round(self.path[place].terrain, self.gear)

    def against(self, armies: int) -> "Attack":
        return Attack(
            armies, self.path, self.rules, self.keep, "", "", self.gear, self.stop, self.balanced
        )


@dataclass(frozen=True)
class Attack:
    """One battle, or a campaign along a path. `armies` is the number shown on the territory."""

    armies: int
    path: tuple[Territory, ...]
    rules: Rules = CLASSIC
    keep: int = 1
    mention: str = ""  # the defending player: "<@1234>" or "@name"
    note: str = ""
    gear: tuple[str, ...] = ()
    stop: Stop = TO_THE_END
    balanced: bool = False

    def __post_init__(self) -> None:
        of_type(self.mention, str, "A mention")
        of_type(self.note, str, "A note")
        settle(self, armies=whole(self.armies, "The attacker's armies"))
        _settle_terms(self)

    def __str__(self) -> str:
        return self.line(CLASSIC)

    def line(self, assumed: Rules | None = None) -> str:
        """The canonical line, which names its rules unless they are the assumed ones."""
        body = spaced(self.armies, *self.gear, _terms(self, assumed), self.mention)
        return with_note(body, self.note)

    @property
    def defence(self) -> Defence:
        return Defence(self.path, self.rules, self.keep, self.gear, self.stop, self.balanced)

    @property
    def fighters(self) -> int:
        return self.armies - self.keep

    @property
    def defenders(self) -> int:
        return sum(territory.armies for territory in self.path)

    @property
    def mentions(self) -> tuple[str, ...]:
        """Who defends each territory: its own player, or else the attack's, or else ""."""
        return tuple(territory.mention or self.mention for territory in self.path)

    @property
    def bare(self) -> "Attack":
        """The attack with no mentions and no note, which is what the log stores."""
        path = tuple(replace(territory, mention="") for territory in self.path)
        return replace(self, path=path, mention="", note="")

    @property
    def finished(self) -> bool:
        """Whether nothing more may be rolled."""
        return self.stop.ends(self.full_round(), self.fighters, self.path[0].armies)

    def full_round(self, place: int = 0) -> Round:
        """The full dice at that territory of the path."""
        return self.rules.full_round(self.path[place].terrain, self.gear)

    def after(self, attacker_losses: int, defender_losses: int) -> "Attack":
        """A single battle, as it stands after these losses."""
        if len(self.path) > 1:
            raise RiskError("Only a single battle can be taken up again, not a campaign.")
        lost = whole(attacker_losses, "The attacker's losses")
        killed = whole(defender_losses, "The defender's losses")
        if lost > max(0, self.fighters) or killed > self.defenders:
            raise RiskError(f"Losses of {lost} and {killed} are more than `{self.bare}` can have.")
        left = replace(self.path[0], armies=self.defenders - killed)
        return replace(self, armies=self.armies - lost, path=(left,))


def _settle_terms(value: Attack | Defence) -> None:
    """Check the fields that an attack and a defence share."""
    path = several(value.path, Territory, "A path")
    if not path:
        raise RiskError("A path needs at least one territory.")
    gear = checked_gear(value.gear, (word for territory in path for word in territory.terrain))
    settle(value, path=path, gear=gear, keep=whole(value.keep, "`keep`"))
    of_type(value.rules, Rules, "The rules")
    of_type(value.balanced, bool, "`balanced`")
    if of_type(value.stop, Stop, "A stopping rule") and len(path) > 1:
        raise RiskError(f"`{value.stop}` is for one territory, not a path.")
    if value.stop.retreat and value.keep != 1:
        raise RiskError("`keep` and `retreat` both say when to stop. Give one of them.")


def _terms(value: Attack | Defence, assumed: Rules | None) -> str:
    """The part of a canonical line from the first territory to the last option."""
    path = str(value.path[0])
    for before, territory in pairwise(value.path):
        # The space keeps a three-digit count from reading as thousands.
        apart = before.mention or 100 <= territory.armies <= 999
        path += f"{', ' if apart else ','}{territory}"
    return spaced(
        path,
        value.rules if value.rules != assumed else "",
        f"keep {value.keep}" if value.keep != 1 else "",
        value.stop,
        "balanced" if value.balanced else "",
    )
