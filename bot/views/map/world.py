"""Painting the world: each territory in its owner's colour, with whatever is to stand out."""

from collections.abc import Collection, Mapping

from PIL import Image

from bot.views.map.arrows import arrow_courses, paint_arrows
from bot.views.map.atlas import atlas
from bot.views.map.backdrop import backdrop
from bot.views.map.capitals import paint_capitals
from bot.views.map.captions import write_caption
from bot.views.map.counts import write_capital_name, write_count, write_name, write_placing
from bot.views.map.framing import Frame, whole
from bot.views.map.highlights import Changes, Overlay
from bot.views.map.inks import in_full_colour
from bot.views.map.palette import SEA, Look, continent_look, look, mix
from bot.views.map.patterns import paint_pattern
from bot.views.map.signs import paint_signs
from engine.board import Map, Position

_DIMMING = 0.5


def world(position: Position, changes: Changes, route: Overlay, frame: Frame) -> Image.Image:
    """The part of a game's world that is in the frame."""
    map_, regions = position.map, atlas(position.map).regions
    in_focus, dimmed = route.territories or set(regions), bool(route.territories)
    looks = {
        name: look(owner) if name in in_focus else look(owner).faded()
        for name, owner in position.owners.items()
        if frame.touches(regions[name].outline)
    }
    taken = set(changes.taken)
    picture = _ground(map_, frame, looks, dimmed)
    for name, owner in looks.items():
        land = backdrop(map_).lands[name]
        if position.teams:
            paint_pattern(
                picture, land.heart.unpacked(), position, position.owners[name], owner.shade
            )
        if name in taken:
            land.whole.unpacked().striped().paint(picture, owner.stripe)
    _paint_seams(picture, map_, looks, dimmed)
    arrows = arrow_courses(route.arrows, atlas(map_), position.capitals)
    paint_capitals(picture, position, dimmed, arrows)
    paid = {
        each: seat for seat in position.order for each in position.reinforcements(seat).continents
    }
    for continent in map_.continents:
        write_caption(
            picture, map_, continent, look(paid[continent]) if continent in paid else None
        )
    paint_signs(picture, map_, looks)
    paint_arrows(picture, arrows)
    for name, owner in looks.items():
        region, armies = regions[name], position.armies[name]
        if name in position.capitals:
            write_capital_name(picture, region, look(position.capitals.index(name)))
        else:
            write_name(picture, region, owner, name in taken)
        if name in route.placing:
            write_placing(picture, region, armies, route.placing[name])
        else:
            write_count(picture, region, armies, owner, name in changes.counts or name in taken)
    return picture.crop(frame) if frame.left or frame.top else picture


def bare_world(map_: Map) -> Image.Image:
    """A map with no game on it: each territory in its continent's colour, with only its name."""
    world, tints = atlas(map_), backdrop(map_).tints
    looks = {name: continent_look(tints[home.name]) for name, home in map_.continent_of.items()}
    picture = _ground(map_, whole(world), looks, dimmed=False)
    _paint_seams(picture, map_, looks, dimmed=False)
    for continent in map_.continents:
        write_caption(picture, map_, continent, None)
    paint_signs(picture, map_, looks)
    for name, own in looks.items():
        write_name(picture, world.regions[name], own, moved=22j)
    return picture


def _ground(map_: Map, frame: Frame, looks: Mapping[str, Look], dimmed: bool) -> Image.Image:
    """The sea and those territories. Under a route it is dimmed, so that no lane is like an arrow.

    The picture starts at the world's corner, as every stencil does, but only the frame is filled.
    """
    prepared, dimming = backdrop(map_), _DIMMING if dimmed else 0
    picture = sea = in_full_colour(prepared.sea.unpacked().mask.crop(frame), dimming)
    if frame.left or frame.top:
        picture = Image.new("RGB", (frame.right, frame.bottom), None)
        picture.paste(sea, frame)
    for name, owner in looks.items():
        prepared.lands[name].whole.unpacked().paint(picture, owner.shade)
        prepared.lands[name].heart.unpacked().paint(picture, owner.colour)
    return picture


def _paint_seams(picture: Image.Image, map_: Map, names: Collection[str], dimmed: bool) -> None:
    for name in names:
        for stencil, colour in backdrop(map_).lands[name].seams:
            stencil.unpacked().paint(picture, mix(colour, SEA, _DIMMING) if dimmed else colour)
