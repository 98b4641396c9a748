"""Where there is no board, a territory's name in a line is a label: `Siam 10 -> Indonesia 5`."""

from functools import lru_cache

from engine.board import CLASSIC_MAP
from engine.grammar.board.names import names_of


@lru_cache(maxsize=2048)  # mending a line asks about the same words again and again
def territory_named(typed: str) -> str | None:
    """For a parser's `labels`. The start of a name is not enough: it may be a mistyped rule."""
    return names_of(CLASSIC_MAP).whole_territory(typed)
