"""Errors offer the player's own line, put right. Here each offer is tried before it is made."""

from collections.abc import Callable
from typing import TypeVar

from engine.errors import Mendable, RiskError

_Value = TypeVar("_Value")

_MOST_TRIES = 16
_MOST_OFFERS = 3


def mended(parse: Callable[[str], _Value], text: str) -> _Value:
    """`parse(text)`. If it is refused, every example of the error is a line that parses."""
    try:
        return parse(text)
    except Mendable as error:
        raise Mendable(error.cause, *working(parse, *error.examples)) from None


def working(parse: Callable[[str], object], *lines: str) -> list[str]:
    """Those lines that parse, one for each meaning. A line with a further fault is mended again."""
    waiting = list(lines)
    found: list[str] = []
    meanings: list[object] = []
    for _ in range(_MOST_TRIES):
        if not waiting or len(found) == _MOST_OFFERS:
            break
        line = waiting.pop(0)
        try:
            meaning = parse(line)
        except RiskError as error:
            if error.mended:
                waiting[:0] = error.examples
        else:
            if line and meaning not in meanings:
                found.append(line)
                meanings.append(meaning)
    return found
