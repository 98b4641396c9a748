"""The symbols on cards, which three make a set, and what a set is worth."""

from collections.abc import Collection
from enum import StrEnum

CARDS_IN_A_SET = 3
FULL_HAND = 5  # so many cards always hold a set, and it must be traded


class Symbol(StrEnum):
    INFANTRY = "infantry"
    CAVALRY = "cavalry"
    ARTILLERY = "artillery"
    WILD = "wild"
    HIDDEN = "hidden"  # only in what one seat sees of a position


FIXED_ALIKE = {Symbol.INFANTRY: 4, Symbol.CAVALRY: 6, Symbol.ARTILLERY: 8}
_FIXED_ONE_OF_EACH = 10
_RISING = (4, 6, 8, 10, 12, 15)


def is_set(symbols: Collection[Symbol]) -> bool:
    """Whether these cards are a set: three alike or one of each. A wild completes any two."""
    if len(symbols) != CARDS_IN_A_SET or Symbol.HIDDEN in symbols:
        return False
    return Symbol.WILD in symbols or len(set(symbols)) != 2


def rising_worth(sets_traded: int) -> int:
    """The worth of the set that follows so many others."""
    if sets_traded < len(_RISING):
        return _RISING[sets_traded]
    return _RISING[-1] + 5 * (sets_traded - len(_RISING) + 1)


def fixed_worth(symbols: Collection[Symbol]) -> int:
    """A set's worth with `fixed`. A wild counts as whatever pays most."""
    plain = [symbol for symbol in symbols if symbol != Symbol.WILD]
    if len(set(plain)) == len(plain):
        return _FIXED_ONE_OF_EACH
    return FIXED_ALIKE[plain[0]]
