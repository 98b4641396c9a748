"""Errors offer the player's own line, put right. Here each offer is tried before it is made."""

from collections.abc import Callable
from typing import TypeVar

from engine.errors import Mendable, RiskError

_Value = TypeVar("_Value")

_MOST_TRIED = 1_000  # characters, so that a long line of nonsense is given up at once
_LEAST_COST = 50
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
    tried = 0
    while waiting and len(found) < _MOST_OFFERS and tried < _MOST_TRIED:
        line = waiting.pop(0)
        tried += max(len(line), _LEAST_COST)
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
