"""Errors offer the player's own line, put right. Here each offer is tried before it is made."""

from collections.abc import Callable
from typing import TypeVar

from engine.errors import Mendable, RiskError
from engine.grammar.tokens import Line, Token
from engine.grammar.words import down_to_defenders

_Value = TypeVar("_Value")

_MOST_TRIED = 1_000  # characters, so that a long line of nonsense is given up at once
_LEAST_COST = 50
MOST_OFFERS = 3


def mended(parse: Callable[[str], _Value], text: str) -> _Value:
    """`parse(text)`. If it is refused, every example of the error is a line that parses."""
    try:
        return parse(text)
    except Mendable as error:
        raise Mendable(error.cause, *working(parse, *error.examples)) from None


def whose_are_left(line: Line, first: Token, last: Token, count: int) -> Mendable:
    """`3 left`, which stands from `first` to `last`, does not say."""
    offers = f"keep {count}", down_to_defenders(count)
    return Mendable(
        f"Is {count} what the attacker has left, or the defender?",
        *(line.replaced(first, last, offer) for offer in offers),
    )


def working(parse: Callable[[str], object], *lines: str) -> list[str]:
    """Those lines that parse, one for each meaning. A line with a further fault is mended again."""
    waiting = list(lines)
    found: list[str] = []
    meanings: list[object] = []
    tried = 0
    while waiting and len(found) < MOST_OFFERS and tried < _MOST_TRIED:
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
