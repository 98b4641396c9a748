"""The whole picture, and its PNG."""

import io
import threading
from collections.abc import Sequence

from bot.views.map.highlights import Changes, Overlay, latest_changes
from bot.views.map.inks import in_few_colours
from bot.views.map.legend import legend_height, paint_legend
from bot.views.map.world import world
from engine.board import Position

# One drawing at a time: they share fonts and a backdrop, and each holds eight megabytes.
_EASEL = threading.Lock()


def png(position: Position, names: Sequence[str], route: Overlay | None) -> bytes:
    changes = Changes() if route else latest_changes(position)
    file = io.BytesIO()
    with _EASEL:
        picture = world(position, changes, route or Overlay(), legend_height(len(position.seats)))
        paint_legend(picture, position, names, changes)
        picture = in_few_colours(picture)
        picture.save(file, "PNG", compress_level=5)
    return file.getvalue()
