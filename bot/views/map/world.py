"""Painting the world: each territory in its owner's colour, with whatever is to stand out."""

from itertools import cycle

from PIL import Image

from bot.views.map.arrows import paint_arrows
from bot.views.map.atlas import atlas
from bot.views.map.backdrop import Land, backdrop
from bot.views.map.capitals import paint_capitals
from bot.views.map.counts import write_capital_name, write_count, write_name, write_placing
from bot.views.map.highlights import Changes, Overlay
from bot.views.map.lettering import font, write
from bot.views.map.palette import CONTINENTS, INK, SEA, Look, look, mix
from bot.views.map.stencils import plate
from bot.views.map.symbols import symbol
from engine.board import Continent, Position

_DIMMING = 0.5


def world(position: Position, changes: Changes, route: Overlay, room_below: int) -> Image.Image:
    prepared, regions = backdrop(position.map.continents), atlas().regions
    in_focus = route.territories or set(regions)
    looks = {
        name: look(owner) if name in in_focus else look(owner).faded()
        for name, owner in position.owners.items()
    }
    picture = _bare_sea(prepared.sea, room_below, dimmed=bool(route.territories))
    for name, owner in looks.items():
        _paint_land(picture, prepared.lands[name], owner, name in changes.taken)
    for stencil, colour in prepared.seams:
        stencil.paint(picture, mix(colour, SEA, _DIMMING) if route.territories else colour)
    for continent in position.map.continents:
        _write_caption(picture, position, continent)
    paint_capitals(picture, position, dimmed=bool(route.territories))
    paint_arrows(picture, route.arrows, position.map.labels)
    for name, owner in looks.items():
        region, armies = regions[name], position.armies[name]
        label = position.map.labels[name]
        if name in position.capitals:
            write_capital_name(picture, region, label, look(position.capitals.index(name)))
        else:
            write_name(picture, region, label, owner, name in changes.taken)
        if name in route.placing:
            write_placing(picture, region, armies, route.placing[name])
        else:
            changed = name in changes.counts or name in changes.taken
            write_count(picture, region, armies, owner, changed)
    return picture


def _bare_sea(sea: Image.Image, room_below: int, dimmed: bool) -> Image.Image:
    """A copy of the sea to paint on, dimmed under a route so that no lane looks like an arrow."""
    copy = sea.crop((0, 0, sea.width, sea.height + room_below))
    if dimmed:
        channels = zip(copy.getpalette() or (), cycle(bytes.fromhex(SEA[1:])))
        copy.putpalette([round(own + (deep - own) * _DIMMING) for own, deep in channels])
    return copy.convert("RGB")


def _paint_land(picture: Image.Image, land: Land, owner: Look, taken: bool) -> None:
    land.whole.paint(picture, owner.shade)
    land.heart.paint(picture, owner.colour)
    if taken:
        land.whole.striped().paint(picture, owner.stripe)


def _write_caption(picture: Image.Image, position: Position, continent: Continent) -> None:
    """Write a continent's name and bonus, on a plate of its holder's colour if it has one."""
    middle, face = atlas().captions[continent.name], font(34)
    text = f"{continent.name} +{continent.bonus}"
    owners = {position.owners[name] for name in continent.territories}
    if len(owners) > 1 or None in owners:
        write(picture, middle, text, face, CONTINENTS[continent.name])
        return
    holder, width = look(owners.pop()), face.getlength(text)
    plate(middle, width + 60, 44, 22).paint(picture, holder.colour)
    symbol(holder.symbol, 24).paint(picture, INK, middle - width / 2 - 4)
    write(picture, middle + 15, text, face, INK)
