"""The values of plans, and their canonical lines. The limits on size are the parser's to apply."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.errors import RiskError
from engine.rules import CLASSIC, Attack, Defence, Rules, Territory
from engine.rules.checks import of_type, settle, several, whole
from engine.rules.sides import checked_gear
from engine.text import spaced, with_note

MAX_PLAN_ARMIES = 1_000  # a side, over all fronts
MAX_BRANCHES = 4  # at one fork
MAX_STACKS = 6  # at one front, where every order of them is tried
MAX_STACKS_IN_ALL = 10
MAX_FRONTS = 6


@dataclass(frozen=True)
class Target:
    """A territory to take, and those to take from there: one for a path, more for a fork."""

    territory: Territory
    beyond: tuple["Target", ...] = ()
    end: int = 1  # the armies that must stand here in the end; only where nothing lies beyond
    label: str = ""  # the caller's own name for it, which no line shows

    def __post_init__(self) -> None:
        if not of_type(self.territory, Territory, "A target's territory").armies:
            raise RiskError("A territory with no defenders needs no dice.")
        of_type(self.label, str, "A label")
        settle(self, beyond=several(self.beyond, Target, "What lies beyond a target"))
        settle(self, end=whole(self.end, "`end`", least=1))
        if self.beyond and self.end > 1:
            raise RiskError("`end` is for the last territory of a path.")

    def __str__(self) -> str:
        if not self.beyond:
            return str(self.territory) if self.end == 1 else f"{self.territory} end {self.end}"
        rest = _branches(self.beyond)
        # The space keeps a three-digit count from reading as thousands, and ends a mention.
        three_digits = len(self.beyond) == 1 and 100 <= self.beyond[0].territory.armies <= 999
        return f"{self.territory}{', ' if three_digits or self.territory.mention else ','}{rest}"


def chain(*territories: Territory, end: int = 1) -> Target:
    """The target that takes these territories one after another."""
    *earlier, last = territories
    target = Target(last, end=end)
    for territory in reversed(earlier):
        target = Target(territory, (target,))
    return target


def walk(targets: tuple[Target, ...]) -> Iterator[Target]:
    """Every target of these trees, in the order of their line."""
    for target in targets:
        yield target
        yield from walk(target.beyond)


@dataclass(frozen=True)
class Stack:
    """Attackers on one territory. `armies` is the number shown there."""

    armies: int
    gear: tuple[str, ...] = ()
    label: str = ""

    def __post_init__(self) -> None:
        of_type(self.label, str, "A label")
        settle(self, armies=whole(self.armies, "A stack's armies", least=1))
        settle(self, gear=checked_gear(self.gear))

    def __str__(self) -> str:
        return spaced(self.armies, *self.gear)


@dataclass(frozen=True)
class Front:
    """One stack and the targets next to it, or several stacks with one first target."""

    stacks: tuple[Stack, ...]
    targets: tuple[Target, ...]

    def __post_init__(self) -> None:
        settle(self, stacks=several(self.stacks, Stack, "A front's stacks"))
        if not self.stacks:
            raise RiskError("A front needs a stack.")
        settle(self, targets=_checked_targets(self.targets, [one.gear for one in self.stacks]))
        if len(self.stacks) > 1 and len(self.targets) > 1:
            raise RiskError("Several stacks attack one territory first, so branches come after it.")

    def __str__(self) -> str:
        versus = "v" if len(self.stacks) > 1 else ""
        return spaced("+".join(map(str, self.stacks)), versus, _branches(self.targets))

    @property
    def is_one_battle(self) -> bool:
        """Whether there is just one territory to take, and any survivor will do."""
        first, *others = walk(self.targets)
        return not others and first.end == 1

    @property
    def armies(self) -> int:
        return sum(stack.armies for stack in self.stacks)

    @property
    def defenders(self) -> int:
        return sum(target.territory.armies for target in walk(self.targets))


@dataclass(frozen=True)
class Plan:
    """Fronts that must all succeed. `keep` armies of every stack never roll."""

    fronts: tuple[Front, ...]
    rules: Rules = CLASSIC
    keep: int = 1
    balanced: bool = False
    mention: str = ""  # like the note, it changes no chance, and is passed on to the attacks
    note: str = ""

    def __post_init__(self) -> None:
        settle(self, fronts=several(self.fronts, Front, "A plan's fronts"))
        if not self.fronts:
            raise RiskError("A plan needs at least one front.")
        of_type(self.mention, str, "A mention")
        of_type(self.note, str, "A note")
        _settle_terms(self)

    def __str__(self) -> str:
        return self.line(CLASSIC)

    def line(self, assumed: Rules | None = None) -> str:
        """The canonical line, which names its rules unless they are the assumed ones."""
        fronts = "; ".join(map(str, self.fronts))
        return with_note(spaced(fronts, _terms(self, assumed), self.mention), self.note)

    def attack(self, stack: Stack, *path: Territory) -> Attack:
        """That stack's attack, on the plan's terms."""
        terms = Defence(path, self.rules, self.keep, stack.gear, balanced=self.balanced)
        return replace(terms.against(stack.armies), mention=self.mention, note=self.note)

    @property
    def campaign(self) -> Attack | None:
        """The same question as a plain attack, if it is no more than that."""
        front, *other_fronts = self.fronts
        stack, *other_stacks = front.stacks
        path = _plain_path(front.targets)
        return None if other_fronts or other_stacks or not path else self.attack(stack, *path)


@dataclass(frozen=True)
class Goal:
    """A front without the size of its stack: what `Defence` is to `Attack`."""

    targets: tuple[Target, ...]
    rules: Rules = CLASSIC
    keep: int = 1
    gear: tuple[str, ...] = ()  # the attacker's
    balanced: bool = False

    def __post_init__(self) -> None:
        settle(self, gear=checked_gear(self.gear))
        settle(self, targets=_checked_targets(self.targets, [self.gear]))
        _settle_terms(self)

    def __str__(self) -> str:
        return self.line(CLASSIC)

    def line(self, assumed: Rules | None = None) -> str:
        """The canonical line, which names its rules unless they are the assumed ones."""
        attacker = spaced(*self.gear, "v") if self.gear else ""
        return spaced(attacker, _branches(self.targets), _terms(self, assumed))

    def against(self, armies: int) -> Plan:
        front = Front((Stack(armies, self.gear),), self.targets)
        return Plan((front,), self.rules, self.keep, self.balanced)

    @property
    def campaign(self) -> Defence | None:
        """The same question as a plain defence, if it is no more than that."""
        if path := _plain_path(self.targets):
            return Defence(path, self.rules, self.keep, self.gear, balanced=self.balanced)
        return None


@dataclass(frozen=True)
class Reinforcement:
    """Armies to share out among a plan's stacks or, with `hold`, among their targets."""

    armies: int
    plan: Plan
    hold: bool = False

    def __post_init__(self) -> None:
        settle(self, armies=whole(self.armies, "The armies to place", least=1))
        fronts = of_type(self.plan, Plan, "The plan").fronts
        if of_type(self.hold, bool, "`hold`"):
            if not all(front.is_one_battle for front in fronts):
                raise RiskError("A front to hold is one territory, with no path or `end`.")
        elif any(len(front.stacks) > 1 for front in fronts):
            raise RiskError("Armies are placed on fronts of one stack each.")

    def __str__(self) -> str:
        return self.line(CLASSIC)

    def line(self, assumed: Rules | None = None) -> str:
        """The canonical line, which names its rules unless they are the assumed ones."""
        return spaced(self.armies, "to hold" if self.hold else "on", self.plan.line(assumed))

    def placed(self, place: tuple[int, ...]) -> Plan:
        """The plan as it stands once each front has been given so many."""
        shares = zip(self.plan.fronts, place, strict=True)
        return replace(self.plan, fronts=tuple(self._given(*share) for share in shares))

    def _given(self, front: Front, armies: int) -> Front:
        if self.hold:
            (target,) = front.targets
            territory = replace(target.territory, armies=target.territory.armies + armies)
            return replace(front, targets=(replace(target, territory=territory),))
        (stack,) = front.stacks
        return replace(front, stacks=(replace(stack, armies=stack.armies + armies),))


def _checked_targets(value: object, gears: list[tuple[str, ...]]) -> tuple[Target, ...]:
    targets = several(value, Target, "The targets")
    if not targets:
        raise RiskError("There is no territory to take.")
    for gear in filter(None, gears):
        checked_gear(gear, (word for target in walk(targets) for word in target.territory.terrain))
    return targets


def _settle_terms(value: Plan | Goal) -> None:
    of_type(value.rules, Rules, "The rules")
    of_type(value.balanced, bool, "`balanced`")
    settle(value, keep=whole(value.keep, "`keep`"))


def _plain_path(targets: tuple[Target, ...]) -> tuple[Territory, ...]:
    """The territories, if there is no fork and no `end`."""
    steps = list(walk(targets))
    if len(targets) > 1 or any(len(step.beyond) > 1 or step.end > 1 for step in steps):
        return ()
    return tuple(step.territory for step in steps)


def _branches(targets: tuple[Target, ...]) -> str:
    return str(targets[0]) if len(targets) == 1 else ",".join(f"({one})" for one in targets)


def _terms(value: Plan | Goal, assumed: Rules | None) -> str:
    return spaced(
        value.rules if value.rules != assumed else "",
        f"keep {value.keep}" if value.keep != 1 else "",
        "balanced" if value.balanced else "",
    )
