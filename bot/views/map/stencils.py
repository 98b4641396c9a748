"""Shapes with smooth edges, which Pillow does not draw: each is cut large and then shrunk."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, floor

import numpy as np
from PIL import Image, ImageChops, ImageDraw

from bot.views.map.shapes import Point, Polyline

_FINE = 3


@dataclass(frozen=True)
class Stencil:
    mask: Image.Image
    corner: tuple[int, int]

    def paint(self, picture: Image.Image, colour: str, moved: Point = 0) -> None:
        left, top = self.corner
        picture.paste(colour, (left + round(moved.real), top + round(moved.imag)), self.mask)

    def packed(self) -> "Packed":
        return Packed(zlib.compress(self.mask.tobytes()), self.mask.size, self.corner)

    def patterned(self, tile: Image.Image) -> "Stencil":
        """The stencil with a tile repeated over it, in step with that of any other."""
        (left, top), (width, height) = self.corner, self.mask.size
        rows, columns = np.arange(top, top + height), np.arange(left, left + width)
        pattern = np.asarray(tile)[rows % tile.height][:, columns % tile.width]
        return Stencil(ImageChops.multiply(Image.fromarray(pattern), self.mask), self.corner)

    def striped(self) -> "Stencil":
        fine = Image.new("L", (2 * self.mask.width, 2 * self.mask.height))
        draw, drop = ImageDraw.Draw(fine), fine.height + 40
        for right in range(0, fine.width + drop, 60):
            draw.line((right, -20, right - drop, drop - 20), 255, 17)
        return Stencil(ImageChops.multiply(fine.reduce(2), self.mask), self.corner)


@dataclass(frozen=True, slots=True)
class Packed:
    """A stencil in about a twentieth of its memory, so that those of many maps can be kept."""

    data: bytes
    size: tuple[int, int]
    corner: tuple[int, int]

    def unpacked(self) -> Stencil:
        return Stencil(Image.frombuffer("L", self.size, zlib.decompress(self.data)), self.corner)


class _Sheet:
    """Just enough room for some points and a margin round them."""

    def __init__(self, points: Polyline, margin: float) -> None:
        xs, ys = [point.real for point in points], [point.imag for point in points]
        self.corner = left, top = floor(min(xs) - margin) - 1, floor(min(ys) - margin) - 1
        width, height = ceil(max(xs) + margin) + 1 - left, ceil(max(ys) + margin) + 1 - top
        self.mask = Image.new("L", (width * _FINE, height * _FINE))
        self.draw = ImageDraw.Draw(self.mask)

    def fine(self, points: Iterable[Point]) -> list[tuple[float, float]]:
        left, top = self.corner
        return [((p.real - left) * _FINE, (p.imag - top) * _FINE) for p in points]

    def dots(self, points: Polyline, radius: float, fill: int = 255) -> None:
        for point in self.fine(points):
            self.draw.circle(point, radius * _FINE, fill)

    def stroke(self, line: Polyline, radius: float, fill: int = 255) -> None:
        for segment in pairwise(self.fine(line)):
            self.draw.line(segment, fill, round(2 * radius * _FINE))
        self.dots(line, radius - 0.2, fill)

    def cut(self) -> Stencil:
        return Stencil(self.mask.reduce(_FINE), self.corner)


def area(outline: Polyline, grown: float = 0) -> Stencil:
    """The inside of an outline, grown on every side by some pixels, or shrunk."""
    sheet = _Sheet(outline, max(grown, 0))
    sheet.draw.polygon(sheet.fine(outline), 255)
    if grown:
        sheet.stroke(outline + outline[:1], abs(grown), 255 if grown > 0 else 0)
    return sheet.cut()


def stroke(line: Polyline, width: float) -> Stencil:
    sheet = _Sheet(line, width / 2)
    sheet.stroke(line, width / 2)
    return sheet.cut()


def dots(points: Polyline, radius: float) -> Stencil:
    sheet = _Sheet(points, radius)
    sheet.dots(points, radius)
    return sheet.cut()


def plate(middle: Point, width: float, height: float, radius: float) -> Stencil:
    """A rectangle with round corners."""
    corners = [middle - complex(width, height) / 2, middle + complex(width, height) / 2]
    sheet = _Sheet(corners, 0)
    sheet.draw.rounded_rectangle(sheet.fine(corners), radius * _FINE, 255)
    return sheet.cut()
