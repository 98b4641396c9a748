"""Chance that fights nobody: plain dice, an order of play, or one thing out of several."""

from dataclasses import dataclass

from engine.rules.checks import of_type, settle, whole

MAX_PLAIN_DICE = 100
MAX_SIDES = 1_000
MAX_ITEMS = 50


@dataclass(frozen=True)
class PlainDice:
    """Like dice that are summed, with `plus` added: `2d6+1`. `Dice.roll` throws them."""

    count: int
    sides: int = 6
    plus: int = 0

    def __post_init__(self) -> None:
        settle(self, count=whole(self.count, "The number of dice", least=1))
        settle(self, sides=whole(self.sides, "A die's sides", least=2))
        settle(self, plus=whole(self.plus, "What is added to dice", least=None))

    def __str__(self) -> str:
        added = f"{self.plus:+}" if self.plus else ""
        return f"{self.count}d{self.sides}{added}"


@dataclass(frozen=True)
class Draw:
    """So many items in a hat, of which one is drawn, or all. `Dice.draw` draws them."""

    items: int
    only_one: bool = False

    def __post_init__(self) -> None:
        settle(self, items=whole(self.items, "The number of items", least=2))
        of_type(self.only_one, bool, "`only_one`")

    def __str__(self) -> str:
        return f"{'pick' if self.only_one else 'shuffle'} {self.items}"

    @property
    def drawn(self) -> int:
        return 1 if self.only_one else self.items
