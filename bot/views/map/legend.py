"""The panel under the world: the turn and round, a key to the marks, and a card for each player."""

from collections.abc import Sequence
from math import ceil

from PIL import Image

from bot.views.map.atlas import atlas
from bot.views.map.capitals import paint_castle
from bot.views.map.framing import Frame, whole
from bot.views.map.highlights import Changes
from bot.views.map.lettering import MEDIUM, clipped, drawable, font, write
from bot.views.map.palette import CARD, FAINT, INK, NEUTRAL, PANEL, PAPER, Look, look, mix
from bot.views.map.patterns import paint_pattern
from bot.views.map.shapes import Point
from bot.views.map.signs import paint_dart, paint_mark
from bot.views.map.stencils import plate, stroke
from bot.views.map.symbols import CROWN, symbol
from bot.views.map.words import game_facts, map_facts, prospects, standing, team_name
from engine.board import Map, Position
from engine.maps.layout.atlas import WIDTH

_MARGIN, _HEADING, _CARD, _NOTES = 12, 106, 128, 50  # heights, in pixels


def legend(position: Position, names: Sequence[str], changes: Changes, frame: Frame) -> Image.Image:
    seats = len(position.order)
    columns = len(position.teams) or (2 if seats in (2, 4) else 3)  # teams take turns to play
    height = _HEADING + ceil(seats / columns) * (_CARD + _MARGIN)
    picture = _panel(height, position.map, frame)
    turn = f"{'Turn' if position.winner is None else 'Won on turn'} {position.turn.number}"
    write(picture, 24 + 31j, turn, font(38), PAPER, "l")
    _paint_key(picture, WIDTH - 24 + 31j, position, changes)
    write(picture, 24 + 76j, " · ".join(game_facts(position)), font(34, MEDIUM), PAPER, "l")
    for place, seat in enumerate(position.order):
        name = drawable(names[seat], look(seat).name)
        _paint_card(picture, position, seat, name, *card_box(place, columns))
    return picture


def bare_legend(map_: Map) -> Image.Image:
    """The panel under a map with no game on it: its name and its size."""
    picture = _panel(76, map_, whole(atlas(map_)))
    name = clipped(drawable(map_.name, "Map"), font(44), 560)
    write(picture, 24 + 38j, name, font(44), PAPER, "l")
    write(picture, WIDTH - 24 + 38j, " · ".join(map_facts(map_)), font(34, MEDIUM), FAINT, "r")
    return picture


def card_box(place: int, columns: int) -> tuple[Point, float]:
    """The top left corner and the width of a card in the panel, by its place in the order."""
    width = (WIDTH - _MARGIN) / columns - _MARGIN
    row, column = divmod(place, columns)
    top = _HEADING + row * (_CARD + _MARGIN)
    return complex(_MARGIN + column * (width + _MARGIN), top), width


def _panel(height: int, map_: Map, frame: Frame) -> Image.Image:
    """An empty panel that high, and below it a key to whatever signs this map has."""
    world, face = atlas(map_), font(30, MEDIUM)
    missing = sum(not world.shows(border) for border in (*map_.borders, *map_.one_way))
    is_part = frame != whole(world)
    noted = world.marks or map_.one_way or missing or is_part
    picture = Image.new("RGB", (WIDTH, height + (_NOTES if noted else 0)), PANEL)
    at = complex(24, height + _NOTES / 2 - 4)

    def note(words: str, sign: int = 48) -> Point:
        nonlocal at
        write(picture, at + sign, words, face, FAINT, "l")
        middle, at = at + 18, at + sign + face.getlength(words) + 36
        return middle

    if is_part:
        _paint_locator(picture, note("part of the map: /map shows all", 56), frame, whole(world))
    if world.marks:
        paint_mark(picture, note("the same letter is a border"), "A")
    if map_.one_way:
        paint_dart(picture, note("one way"), 1)
    if missing:
        note(f"{missing:,} borders not drawn", 0)
    return picture


def _paint_locator(picture: Image.Image, middle: Point, frame: Frame, world: Frame) -> None:
    """Paint a small box for the whole map, with the part that is shown lit."""
    scale = 42 / max(world)
    plate(middle, world.right * scale, world.bottom * scale, 3).paint(picture, NEUTRAL.colour)
    off = complex(frame.left + frame.right - world.right, frame.top + frame.bottom - world.bottom)
    width, height = (frame.right - frame.left) * scale, (frame.bottom - frame.top) * scale
    plate(middle + off / 2 * scale, width, height, 3).paint(picture, PAPER)


def _paint_key(picture: Image.Image, right: Point, position: Position, changes: Changes) -> None:
    """Paint the key from right to left, with only the marks that this picture has."""

    def entry(words: str, colour: str) -> Point:
        nonlocal right
        face = font(32, MEDIUM)
        write(picture, right, words, face, FAINT, "r")
        swatch = right - face.getlength(words) - 36
        plate(swatch, 52, 40, 10).paint(picture, colour)
        right = swatch - 58
        return swatch

    if changes.counts or changes.conquests:
        swatch = entry(f"changed {changes.when}", FAINT)
        plate(swatch, 46, 34, 8).paint(picture, INK)
        write(picture, swatch, "5", font(32), PAPER)
    if changes.conquests:
        swatch = entry("taken", mix(FAINT, INK, 0.25))
        for across in (-12, 0, 12):
            stroke([swatch + across - 8 + 13j, swatch + across + 8 - 13j], 5).paint(picture, PAPER)
    if position.territories(None):
        entry("neutral", NEUTRAL.colour)
    if position.capitals:
        paint_castle(picture, entry("capital", PANEL), Look("Any", FAINT, "", ""), 30)


def _paint_card(
    picture: Image.Image, position: Position, seat: int, name: str, corner: Point, width: float
) -> None:
    """Paint a player's card: lit for whoever is to play or has won, and dimmed if they are out."""
    player, won = look(seat), seat in position.winners
    lit = won or (position.winner is None and position.turn.seat == seat)
    if lit:
        ground, strong, weak = player.colour, INK, INK
    elif position.seats[seat].out:
        ground, strong, weak = PANEL, mix(player.colour, INK, 0.3), FAINT
    else:
        ground, strong, weak = CARD, player.colour, FAINT
    middle = corner + complex(width, _CARD) / 2
    plate(middle, width, _CARD, 16).paint(picture, player.colour if lit else CARD)
    plate(middle, width - 6, _CARD - 6, 13).paint(picture, ground)
    symbol(player.symbol, 34).paint(picture, strong, corner + 34 + 29j)
    if position.teams:
        _paint_team(picture, corner + width - 12 + 104j, position, seat)
    room = width - 78
    if lit:
        room -= _paint_tag(picture, corner + width - 12 + 29j, won, player.colour)
    write(picture, corner + 62 + 29j, clipped(name, font(40), room), font(40), strong, "l")
    figures = standing(position, seat, " · ", land="land")
    to_come = " · ".join(prospects(position, seat))
    lines = [(70j, figures, width - 30), (104j, to_come, width - (160 if position.teams else 30))]
    for down, text, room in lines:
        faces = [font(size, MEDIUM) for size in (32, 30, 26)]
        face = next((each for each in faces if each.getlength(text) <= room), faces[-1])
        if text:
            write(picture, corner + 17 + down, text, face, weak, "l")


def _paint_team(picture: Image.Image, right: Point, position: Position, seat: int) -> None:
    """Paint a sample of a seat's land, in its team's pattern, with the team's number."""
    player, middle = look(seat), right - 62
    plate(middle, 130, 42, 11).paint(picture, INK)
    sample = plate(middle, 124, 36, 8)
    sample.paint(picture, player.colour)
    paint_pattern(picture, sample, position, seat, player.shade)
    write(picture, middle, team_name(position, seat), font(28), INK)


def _paint_tag(picture: Image.Image, right: Point, won: bool, colour: str) -> float:
    """Paint `to play` or `winner`, and return the width that it took."""
    words, face = "winner" if won else "to play", font(30)
    width = face.getlength(words) + (64 if won else 28)
    plate(right - width / 2, width, 40, 20).paint(picture, INK)
    write(picture, right - 14 - 1j, words, face, colour, "r")
    if won:
        symbol(CROWN, 24).paint(picture, colour, right - width + 28)
    return width + 4
