"""The classic board as a picture, and in words. Pillow is not loaded until a picture is drawn."""

from collections.abc import Sequence

from bot.messages import Chart
from bot.views.map.highlights import Overlay
from bot.views.map.palette import LOOKS, NEUTRAL, Look, look
from bot.views.map.words import alt_text, board_lines, standing_lines
from engine.board import Position

__all__ = [
    "LOOKS",
    "NEUTRAL",
    "Look",
    "Overlay",
    "board_lines",
    "look",
    "map_chart",
    "standing_lines",
]


def map_chart(position: Position, names: Sequence[str], route: Overlay | None = None) -> Chart:
    """The map, with `names` by seat. It shows the latest changes, or else the route given."""

    def draw() -> bytes:
        from bot.views.map.picture import png

        return png(position, names, route)

    return Chart(alt_text(position, names, route), draw)
