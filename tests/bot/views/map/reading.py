"""Reading a map back from its pictures, as a player would, with no help from its layout.

Six colours can't tell 255 territories apart, so several pictures are drawn, in which each
territory's owners spell out its number. Type is noted as it is painted.
"""

import io
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from PIL import Image, ImageColor

from bot.views.map import LOOKS, lettering, map_chart, world
from bot.views.map.captions import write_caption
from bot.views.map.palette import LANE, PANEL, mix
from bot.views.map.stencils import Stencil
from engine.board import CLASSIC_MAP, deal
from engine.board.map import name_key
from tests.bot.views.map.pictures import near

TOUCHING, APART = 14, 22  # pixels: the line between neighbours is 4 wide, and its dots are 12
_A_BORDER = 15  # pixels of contact, at the least
_NOBODY = -1


class Type(NamedTuple):
    text: str
    size: int
    left: int
    top: int
    right: int
    bottom: int

    def overlaps(self, other):
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def around(self, margin):
        rows = slice(max(self.top - margin, 0), self.bottom + margin)
        return rows, slice(max(self.left - margin, 0), self.right + margin)


@dataclass
class Reading:
    """Borders are sets of two names."""

    borders: set  # the map's own
    touching: set
    too_close: set  # those that don't border, and look as though they might
    lanes: set
    marks: set
    names: dict  # the lines of type on each territory, without its count
    counts: dict
    captions: dict  # by the continent that each is on or nearest to
    overlaps: list

    @property
    def unshown(self):
        return self.borders - self.touching - self.lanes - self.marks

    def is_whole(self, territory):
        return name_key("".join(line.text for line in self.names[territory])) == name_key(territory)

    def has_bonus(self, continent):
        caption = self.captions.get(continent.name)
        return bool(caption) and caption.text.endswith(f"+{continent.bonus}")


def read_back(map_, armies=28):
    names = map_.territories
    land, lane, written = _numbered(map_, armies)

    def named(pairs):
        return {frozenset(names[each] for each in pair) for pair in pairs}

    def nearest(piece, labels=land):
        for margin in 4, 12, 30, 60:
            under = labels[piece.around(margin)]
            if (under >= 0).any():
                return np.bincount(under[under >= 0]).argmax()
        return None

    homes = np.array([map_.continents.index(map_.continent_of[name]) for name in names] + [-1])
    home_of = homes.astype(np.int16)[land]
    pale = lane.copy()
    on, counts, letters, captions = defaultdict(list), {}, defaultdict(list), {}
    for piece in sorted(written, key=lambda piece: piece.top):
        if "+" in piece.text:
            if (home := nearest(piece, home_of)) is not None:
                captions[map_.continents[home].name] = piece
        elif (each := nearest(piece)) is None:
            continue
        elif lane[piece.around(2)].mean() > 0.25:
            letters[piece.text.strip("→")].append(each)
            pale[piece.around(8)] = False
        elif piece.text == str(armies) and piece.size % 2 == 0:
            counts[names[each]] = piece
        else:
            on[names[each]].append(piece)
    for piece in captions.values():  # its plate hides what is under it
        land[piece.around(7)] = _NOBODY
        pale[piece.around(7)] = False
    borders = {frozenset(pair) for pair in (*map_.borders, *map_.one_way)}
    return Reading(
        borders,
        named(pair for pair, long in _contacts(land, TOUCHING).items() if long >= _A_BORDER),
        named(_contacts(land, APART)) - borders,
        named(_lanes(land, pale, bool(map_.one_way))),
        named(ends for ends in letters.values() if len(ends) == 2),
        dict(on),
        counts,
        captions,
        [pair for pair in combinations(written, 2) if Type.overlaps(*pair)],
    )


def _numbered(map_, armies):
    """Each pixel's territory; whether it is as pale as a lane; and the type that is on it."""
    count, game = len(map_.territories), deal(CLASSIC_MAP, 6, bytes(32), 1)
    everywhere = dict.fromkeys(map_.territories, armies)
    game = replace(game, map=map_, armies=everywhere)
    game = replace(game, turn=replace(game.turn, armies_before=everywhere))
    # Five seats spell the numbers, as the sixth is as pale as a lane. The last picture has the
    # first one's digits plus 1, which tells land from anything else of the same colour.
    digits = [np.arange(count) // 5**place % 5 for place in range(4) if 5**place < max(count, 2)]
    seen = []
    for owners in [*digits, (digits[0] + 1) % 5]:
        position = replace(game, owners=dict(zip(map_.territories, owners.tolist(), strict=True)))
        picture, written = _drawn(position)
        seen.append(_seats(picture))
    land = sum(seats * 5**place for place, seats in enumerate(seen[:-1]))
    land[(np.min(seen, axis=0) < 0) | (seen[-1] != (seen[0] + 1) % 5) | (land >= count)] = _NOBODY
    pale = near(np.reshape(picture.getpalette(), (-1, 3)), LANE)
    return land, pale[np.asarray(picture)], written


def _drawn(position):
    """A picture without its legend, and the type on it."""
    texts, written, paint, typeset = {}, [], Stencil.paint, lettering._typeset
    canvases = []

    def noted_typeset(text, face, anchor):
        stencil = typeset(text, face, anchor)
        texts[id(stencil)] = text, face.size, stencil  # kept, so that its id stays its own
        return stencil

    def noted_paint(stencil, picture, colour, moved=0):
        if id(stencil) in texts and picture.getpixel((0, 0)) != ImageColor.getrgb(PANEL):
            x, y = stencil.corner[0] + round(moved.real), stencil.corner[1] + round(moved.imag)
            left, top, right, bottom = stencil.mask.getbbox()
            written.append(Type(*texts[id(stencil)][:2], x + left, y + top, x + right, y + bottom))
            canvases.append(picture.size)
        paint(stencil, picture, colour, moved)

    def noted_caption(_, *caption):
        """Leave the land under it to be seen."""
        write_caption(Image.new("RGB", (1, 1)), *caption)

    with (
        patch.object(lettering, "_typeset", noted_typeset),
        patch.object(Stencil, "paint", noted_paint),
        patch.object(world, "write_caption", noted_caption),
    ):
        png = map_chart(position, "ABCDEF").draw()
    return Image.open(io.BytesIO(png)).crop((0, 0, *canvases[-1])), written


def _seats(picture):
    """The seat whose colour, or whose shade at the edge, each pixel has."""
    palette = np.reshape(picture.getpalette(), (-1, 3))
    seats = np.full(256, _NOBODY, np.int16)
    for seat, look in enumerate(LOOKS[:5]):
        for step in range(8):
            colour = ImageColor.getrgb(mix(look.colour, look.shade, step / 7))
            seats[np.flatnonzero((palette == colour).all(axis=1))] = seat
    return seats[np.asarray(picture)]


def _contacts(land, reach):
    """For each two territories within reach of each other, about how long their contact is."""
    longest, slant = defaultdict(int), round(reach * 0.7)
    for one, other in (
        (land[reach:], land[:-reach]),
        (land[:, reach:], land[:, :-reach]),
        (land[slant:, slant:], land[:-slant, :-slant]),
        (land[slant:, :-slant], land[:-slant, slant:]),
    ):
        meet = (one != other) & (one >= 0) & (other >= 0)
        pairs = np.minimum(one, other)[meet].astype(int) * 256 + np.maximum(one, other)[meet]
        for pair, pixels in zip(*np.unique(pairs, return_counts=True), strict=True):
            key = divmod(int(pair), 256)
            longest[key] = max(longest[key], pixels / (reach - 4))
    return longest


def _lanes(land, pale, darts):
    """The two territories at the ends of each pale line. A dart's dark edge is stepped over."""
    pieces = _pieces(set(map(tuple, np.argwhere(pale).tolist())), [1])
    strides = [1, 5, 7] if darts else [1]
    for line in _pieces({pixel for piece in pieces if len(piece) > 70 for pixel in piece}, strides):
        line = _flood(line[-1], set(line), strides)  # from one end to the other
        ends = {_shore(land, *line[0]), _shore(land, *line[-1])} - {None}
        if len(ends) == 2:
            yield ends


def _pieces(pixels, strides):
    while pixels:
        yield _flood(pixels.pop(), pixels, strides)


def _flood(start, pixels, strides):
    """Take out the pixels that are joined to one, nearest first."""
    found = [start]
    pixels.discard(start)
    steps = {(y, x) for far in strides for y in (-far, 0, far) for x in (-far, 0, far)}
    for row, column in found:
        beside = [(row + y, column + x) for y, x in steps if (row + y, column + x) in pixels]
        pixels.difference_update(beside)
        found += beside
    return found


def _shore(land, row, column):
    around = land[max(row - 10, 0) : row + 11, max(column - 10, 0) : column + 11]
    return int(np.bincount(around[around >= 0]).argmax()) if (around >= 0).any() else None
