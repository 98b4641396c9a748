"""Checks on what a program passes in, so that nonsense gets a RiskError that names it."""

from math import isfinite
from numbers import Integral, Real
from reprlib import repr as brief
from typing import TypeVar

from engine.errors import RiskError

T = TypeVar("T")


def whole(value: object, what: str, least: int | None = 0) -> int:
    """A plain int, from any kind of whole number but a bool."""
    if isinstance(value, bool) or not isinstance(value, int | Integral):
        raise RiskError(f"{what} must be a whole number, not {_shown(value)}.")
    number = int(value)
    if least is not None and number < least:
        raise RiskError(f"{what} must be {least} or more, not {number}.")
    return number


def positive(value: object, what: str, or_zero: bool = False) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not isfinite(value):
        raise RiskError(f"{what} must be a number, not {_shown(value)}.")
    number = float(value)
    if number < 0 or (number == 0 and not or_zero):
        bound = "0 or more" if or_zero else "more than 0"
        raise RiskError(f"{what} must be {bound}, not {value}.")
    return number


def of_type(value: object, kind: type[T], what: str) -> T:
    if not isinstance(value, kind):
        raise RiskError(f"{what} must be of type {kind.__name__}, not {_shown(value)}.")
    return value


def several(values: object, kind: type[T], what: str) -> tuple[T, ...]:
    """A tuple, from a tuple or a list that holds only that kind."""
    if not isinstance(values, tuple | list) or not all(isinstance(one, kind) for one in values):
        raise RiskError(f"{what} must be a tuple of {kind.__name__}, not {_shown(values)}.")
    return tuple(values)


def settle(value: object, **fields: object) -> None:
    """Give a frozen value, while it is being made, the checked form of its fields."""
    for name, checked in fields.items():
        object.__setattr__(value, name, checked)


def _shown(value: object) -> str:
    """A value in brief, for an error. It never shows the content of bytes, which may be a seed."""
    return f"a {type(value).__name__}" if isinstance(value, bytes | bytearray) else brief(value)
