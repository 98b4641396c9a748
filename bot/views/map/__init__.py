"""The board as a picture, and in words. Pillow is not loaded until a picture is drawn."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.messages import Chart
from bot.views.map.highlights import Changes, Overlay, latest_changes
from bot.views.map.palette import LOOKS, NEUTRAL, Look, look
from bot.views.map.words import alt_text, bare_alt_text, board_lines, standing_lines
from engine.board import CLASSIC_MAP, Map, Position

__all__ = [
    "LOOKS",
    "NEUTRAL",
    "Look",
    "Overlay",
    "bare_chart",
    "board_lines",
    "look",
    "map_chart",
    "preparation",
    "standing_lines",
]


def map_chart(
    position: Position,
    names: Sequence[str],
    route: Overlay | None = None,
    *,
    since: int | None = None,
    part: bool = False,
) -> Chart:
    """The map, with `names` by seat. It shows the latest changes, or else the route given.

    With `since`, the changes are all those since that seat last played. With `part`, a map too
    large for a phone is cut to the route, or to what matters to the seat that is to play.
    """
    changes = Changes() if route else latest_changes(position, since)

    def draw() -> bytes:
        from bot.views.map.picture import png

        return png(position, names, route, changes, part)

    return Chart(alt_text(position, names, route, changes), draw)


def preparation(map_: Map) -> Callable[[], object] | None:
    """The slow work that a map's first picture would have to do, or None if there is none left."""
    if map_ == CLASSIC_MAP:
        return None
    from bot.views.map.backdrop import READY, backdrop

    return None if map_ in READY else partial(backdrop, map_)


def bare_chart(map_: Map) -> Chart:
    """A map with no game on it, in its continents' colours."""

    def draw() -> bytes:
        from bot.views.map.picture import bare_png

        return bare_png(map_)

    return Chart(bare_alt_text(map_), draw)
