"""Choosing the part of a large map that matters now."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from bot.views.map.atlas import atlas
from bot.views.map.highlights import Changes, Overlay
from bot.views.map.shapes import Polyline
from engine.board import Position
from engine.maps.layout import Atlas
from engine.maps.layout.atlas import WIDTH
from engine.maps.layout.plane import Floats, extent

_MOST_TERRITORIES, _WIDEST = 70, 1700  # a map within either is shown whole
_HEIGHT = 1440  # of a part
_AROUND = 190  # pixels shown beyond the middle of a territory that matters
_TRIES = 25  # places for the frame, each way


class Frame(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    def touches(self, outline: Polyline) -> bool:
        return any(
            self.left < point.real < self.right and self.top < point.imag < self.bottom
            for point in outline
        )


def whole(world: Atlas) -> Frame:
    return Frame(0, 0, world.width, world.height)


def part(position: Position, changes: Changes, route: Overlay) -> Frame:
    """All of a route; or else a phone's width round the most changes and the mover's fronts."""
    world = atlas(position.map)
    if len(world.regions) <= _MOST_TERRITORIES or world.width <= _WIDEST:
        return whole(world)
    weights = dict.fromkeys(route.territories, 1.0) or _weights(position, changes)
    middles = np.array([world.regions[name].middle for name in weights])
    width, height = WIDTH, _HEIGHT
    if route.territories:
        _, size = extent(middles)
        width = max(width, round(size.real) + 2 * _AROUND)
        height = max(height, round(size.imag) + 2 * _AROUND)
    width, height = min(width, world.width), min(height, world.height)
    lefts = np.linspace(0, world.width - width, _TRIES)
    tops = np.linspace(0, world.height - height, _TRIES)
    across, down = _shown(middles.real, lefts, width), _shown(middles.imag, tops, height)
    worth = (down * list(weights.values())) @ across.T
    row, column = np.unravel_index(worth.argmax(), worth.shape)
    left, top = round(lefts[column]), round(tops[row])
    return Frame(left, top, left + width, top + height)


def _shown(places: Floats, starts: Floats, size: int) -> Floats:
    """How well each place shows from each start: 0 outside, and a little better in the middle."""
    inside = size / 2 - np.abs(places - starts[:, None] - size / 2)
    shown: Floats = np.clip(inside / _AROUND, 0, 1) * (1 + inside / size / 10)
    return shown


def _weights(position: Position, changes: Changes) -> Mapping[str, float]:
    """How much each territory matters to the seat that is to play."""
    seat, weights = position.turn.seat, dict.fromkeys(position.owners, 0.001)
    for name in position.territories(seat):
        if position.enemies(name):
            weights[name] += position.armies[name] ** 0.5 - 0.9
    for conquest in changes.conquests:
        weights[conquest.territory] += 2 if seat in (conquest.seat, conquest.loser) else 0.3
    for name in changes.counts:
        weights[name] += 2 if position.owners[name] == seat else 0.1
    if advance := position.turn.advance:
        weights[advance.target] += sum(weights.values())
    return weights
