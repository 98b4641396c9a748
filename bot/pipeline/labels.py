"""Where there is no board, a territory's name in a line is a label: `Siam 10 -> Indonesia 5`."""

from engine.board import CLASSIC_MAP


def territory_named(typed: str) -> str | None:
    """For a parser's `labels`. The start of a name is not enough: it may be a mistyped rule."""
    return CLASSIC_MAP.names.whole_territory(typed)
