"""The whole picture, and its PNG."""

import io
import threading
from collections.abc import Sequence

from PIL import Image

from bot.views.map import framing
from bot.views.map.atlas import atlas
from bot.views.map.highlights import Changes, Overlay
from bot.views.map.inks import in_few_colours
from bot.views.map.legend import bare_legend, legend
from bot.views.map.world import bare_world, world
from engine.board import Map, Position

# One drawing at a time: they share fonts and backdrops, and each holds many megabytes.
_EASEL = threading.Lock()


def png(
    position: Position, names: Sequence[str], route: Overlay | None, changes: Changes, part: bool
) -> bytes:
    route = route or Overlay()
    with _EASEL:
        whole = framing.whole(atlas(position.map))
        frame = framing.part(position, changes, route) if part else whole
        above = in_few_colours(world(position, changes, route, frame))
        return _file(above, legend(position, names, changes, frame))


def bare_png(map_: Map) -> bytes:
    with _EASEL:
        return _file(in_few_colours(bare_world(map_), bare=True), bare_legend(map_), bare=True)


def _file(above: Image.Image, panel: Image.Image, bare: bool = False) -> bytes:
    """Put a panel below the world. It is enlarged with the world, so that a phone can read it."""
    height = round(panel.height * above.width / panel.width)
    panel = panel.resize((above.width, height), Image.Resampling.BILINEAR)
    picture = above.crop((0, 0, above.width, above.height + height))
    picture.paste(in_few_colours(panel, bare), (0, above.height))
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=4)
    return file.getvalue()
