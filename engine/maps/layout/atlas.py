"""Where everything is in a map's picture. A point is a complex number, x + yj, in pixels."""

from collections.abc import Mapping
from dataclasses import dataclass, field

Point = complex
Polyline = list[Point]
Pair = tuple[str, str]

WIDTH = 1440  # of a picture that a phone shows whole
NAME_ABOVE, COUNT_BELOW, NAME_LINE = -29j, 18j, 29j  # from a region's middle
NAME_SIZE, CAPTION_SIZE, CASTLE_SIZE = 33, 34, 50
MARK_SIZE, ONE_WAY_MARK = 36, 60  # the second is a width


@dataclass(frozen=True)
class Region:
    outline: Polyline  # clockwise
    middle: Point  # of its name and its count
    room: float  # the greatest width that its count may have
    name: tuple[str, ...]  # in one line or two
    name_room: float
    capital: Point  # where its castle stands, if it is one


@dataclass(frozen=True)
class Caption:
    """Where a continent's name and bonus go."""

    middle: Point
    room: float
    ashore: bool = False


@dataclass(frozen=True)
class Atlas:
    width: int
    height: int
    regions: Mapping[str, Region]
    captions: Mapping[str, Caption]
    # These three have each border under both orders of its two names.
    borders: Mapping[Pair, Polyline]  # by land: the stretch of the first one's outline
    lanes: Mapping[Pair, Polyline]  # by sea, from the first to the second
    marks: Mapping[Pair, Point] = field(default_factory=dict)  # by neither: the first one's mark
    round_the_back: Mapping[str, Polyline] = field(default_factory=dict)  # from a shore to an edge

    def shows(self, border: Pair) -> bool:
        if border in self.borders or border in self.lanes or border in self.marks:
            return True
        return set(border) == set(self.round_the_back)
