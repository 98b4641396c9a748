"""The moves. Each names a seat, and its `str()` is its canonical line, which `stored` reads."""

from dataclasses import dataclass

from engine.errors import RiskError
from engine.rules import TO_THE_END, Stop
from engine.rules.checks import of_type, settle, several, whole


@dataclass(frozen=True)
class _BySeat:
    seat: int

    def __post_init__(self) -> None:
        settle(self, seat=whole(self.seat, "A seat"))


@dataclass(frozen=True)
class Place(_BySeat):
    armies: tuple[tuple[str, int], ...]  # (territory, how many)

    def __post_init__(self) -> None:
        super().__post_init__()
        pairs = several(self.armies, tuple, "The armies to place")
        if not pairs or any(len(pair) != 2 for pair in pairs):
            raise RiskError("Placing needs pairs of a territory and a count.")
        checked = [
            (of_type(name, str, "A territory"), whole(count, "The armies to place", least=1))
            for name, count in pairs
        ]
        settle(self, armies=tuple(checked))

    def __str__(self) -> str:
        return f"seat {self.seat} place " + ", ".join(f"{n} {name}" for name, n in self.armies)

    @property
    def total(self) -> int:
        return sum(count for _, count in self.armies)


@dataclass(frozen=True)
class Trade(_BySeat):
    """Trade a set. The territory bonus goes to the first card whose territory the seat holds."""

    cards: tuple[str, ...]  # as `Card.name` gives them

    def __post_init__(self) -> None:
        super().__post_init__()
        settle(self, cards=several(self.cards, str, "The cards"))
        if len(self.cards) != 3:
            raise RiskError(f"A set is three cards, not {len(self.cards)}.")

    def __str__(self) -> str:
        return f"seat {self.seat} trade {', '.join(self.cards)}"


@dataclass(frozen=True)
class Invade(_BySeat):
    """An attack on the board: from `source` to each of `targets` in turn."""

    source: str
    targets: tuple[str, ...]
    keep: int = 1
    stop: Stop = TO_THE_END
    dice: int | None = None  # the most that the attacker throws, if fewer than the game allows
    rounds: int | None = None  # break off after so many: 1 for a battle fought round by round

    def __post_init__(self) -> None:
        super().__post_init__()
        of_type(self.source, str, "A territory")
        of_type(self.stop, Stop, "A stopping rule")
        settle(self, targets=several(self.targets, str, "The targets"))
        settle(self, keep=whole(self.keep, "`keep`"))
        if not self.targets:
            raise RiskError(f"Name a territory to attack from {self.source}.")
        if self.keep == 0:
            raise RiskError("On a board one army always stays behind, so `keep` is 1 or more.")
        if self.dice is not None:
            settle(self, dice=whole(self.dice, "The attacker's dice", least=1))
        if self.rounds is not None:
            settle(self, rounds=whole(self.rounds, "The rounds", least=1))
            if len(self.targets) > 1:
                raise RiskError("A battle goes round by round at one territory, not along a path.")

    def __str__(self) -> str:
        numbers = {
            "keep": self.keep if self.keep != 1 else None,
            "retreat": self.stop.retreat,
            "down to": self.stop.down_to,
            "dice": self.dice,
            "rounds": self.rounds,
        }
        terms = [f"{word} {number}" for word, number in numbers.items() if number]
        terms += ["tournament"] * self.stop.tournament
        return "; ".join([f"seat {self.seat} attack {' > '.join(self.path)}", *terms])

    @property
    def path(self) -> tuple[str, ...]:
        return (self.source, *self.targets)


@dataclass(frozen=True)
class MoveIn(_BySeat):
    """Change how many armies moved into the territory just taken."""

    armies: int

    def __post_init__(self) -> None:
        super().__post_init__()
        settle(self, armies=whole(self.armies, "The armies that move in", least=1))

    def __str__(self) -> str:
        return f"seat {self.seat} move in {self.armies}"


@dataclass(frozen=True)
class Fortify(_BySeat):
    source: str
    target: str
    armies: int

    def __post_init__(self) -> None:
        super().__post_init__()
        several((self.source, self.target), str, "The territories")
        settle(self, armies=whole(self.armies, "The armies that move", least=1))

    def __str__(self) -> str:
        return f"seat {self.seat} fortify {self.armies} {self.source} > {self.target}"


@dataclass(frozen=True)
class Done(_BySeat):
    def __str__(self) -> str:
        return f"seat {self.seat} done"


@dataclass(frozen=True)
class Undo(_BySeat):
    def __str__(self) -> str:
        return f"seat {self.seat} undo"


@dataclass(frozen=True)
class Skip(_BySeat):
    """Pass over `seat`'s turn. Whoever has a clock decides when that is allowed."""

    def __str__(self) -> str:
        return f"seat {self.seat} skipped"


@dataclass(frozen=True)
class Resign(_BySeat):
    """Leave the game. It is the one move that may be made out of turn."""

    def __str__(self) -> str:
        return f"seat {self.seat} resign"


Move = Place | Trade | Invade | MoveIn | Fortify | Done | Undo | Skip | Resign
