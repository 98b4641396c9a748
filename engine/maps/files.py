"""A map file of Conquest or Domination, made into a `Map`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from charset_normalizer import from_bytes

from engine.board import FEWEST_SEATS, MOST_SEATS, Continent, Map, most_seats
from engine.errors import RiskError
from engine.maps.formats import DraftContinent, DraftTerritory, at_line, read_draft
from engine.maps.naming import distinct_names, plain_name
from engine.text import listed

MOST_BYTES = 256 * 1024
MOST_BORDERS = 2_000  # land in one plane has under three for each territory
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_MOST_EXAMPLES = 3
# What is attached by mistake, by its first bytes: maps are handed round zipped, with their art.
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM.{4}\0{4}|RIFF.{4}WEBP", re.DOTALL)
_ARCHIVE = re.compile(rb"PK\x03\x04|Rar!\x1a|7z\xbc\xaf|\x1f\x8b")

Names = Mapping[DraftTerritory | DraftContinent, str]


@dataclass(frozen=True)
class MapFile:
    map: Map
    oddities: tuple[str, ...]  # sentences on what its author may not have meant


def read_map_file(data: bytes, name: str) -> MapFile:
    """Read a file in either format, as a map of that name. An error gives its line and cause."""
    continents, territories = read_draft(_text(data))
    homes = {each.continent for each in territories}
    peopled = [each for each in continents if each in homes]
    drafts: list[DraftTerritory | DraftContinent] = [*territories, *peopled]
    plain = [*_placed_names(territories), *(plain_name(each.name) for each in peopled)]
    names = dict(zip(drafts, distinct_names(plain, len(territories)), strict=True))
    map_ = _built(plain_name(name), continents, territories, names)
    if (borders := len(map_.borders) + len(map_.one_way)) > MOST_BORDERS:
        raise RiskError(f"A map has at most {MOST_BORDERS:,} borders, not {borders:,}.")
    _check_one_piece(map_, {names[each]: each.line for each in territories})
    return MapFile(map_, (*_changes(continents, territories, names), *_quirks(map_)))


def check_file_size(size: int) -> None:
    if size > MOST_BYTES:
        raise RiskError(
            f"A map file is at most {MOST_BYTES // 1024} KB, and that one is "
            f"{-(-size // 1024):,} KB. Give the `.map` file alone, without its pictures."
        )


def _text(data: bytes) -> str:
    if _PICTURE.match(data):
        raise RiskError("That is a picture. Give the `.map` file, which is text.")
    if _ARCHIVE.match(data):
        raise RiskError("That is an archive. Unpack it, and give the `.map` file inside.")
    check_file_size(len(data))
    decoded = from_bytes(data, cp_isolation=_ENCODINGS).best()
    if decoded is None:
        raise RiskError("That is not a map: a `.map` file is text, in UTF-8 or a Windows encoding.")
    if not str(decoded).strip():
        raise RiskError("That file is empty.")
    return str(decoded)


def _placed_names(territories: list[DraftTerritory]) -> Iterator[str]:
    """Their plain names. One that two continents share gets its continent's name before it."""
    homes: dict[str, set[DraftContinent]] = {}
    for each in territories:
        homes.setdefault(each.name.casefold(), set()).add(each.continent)
    for each in territories:
        shared = len(homes[each.name.casefold()]) > 1
        yield plain_name(f"{each.continent.name} {each.name}" if shared else each.name)


def _built(
    name: str, continents: list[DraftContinent], territories: list[DraftTerritory], names: Names
) -> Map:
    def land(continent: DraftContinent) -> tuple[str, ...]:
        return tuple(names[each] for each in territories if each.continent is continent)

    points = {names[each]: each.point for each in territories if each.point}
    usable = len(points) == len(territories) and len(set(points.values())) > 1
    return Map(
        (Continent(names[each], each.bonus, land(each)) for each in continents if each in names),
        borders=(),
        name=name,
        one_way=(  # a border that both ends list comes out two-way
            (names[each], names[other])
            for each in territories
            for other in each.neighbours
            if other is not each
        ),
        points=points if usable else None,
    )


def _check_one_piece(map_: Map, lines: Mapping[str, int]) -> None:
    pieces, left = [], list(map_.territories)
    while left:
        pieces.append(_reached(left[0], map_.neighbours, map_.approaches))
        left = [name for name in left if name not in pieces[-1]]
    if len(pieces) > 1:
        smallest = min(reversed(pieces), key=len)
        cut_off = [name for name in lines if name in smallest]
        raise at_line(
            lines[cut_off[0]],
            f"the map is in {len(pieces)} separate pieces. "
            f"No border joins {_some(cut_off)} to the rest.",
        )


def _reached(start: str, *ways: Mapping[str, Sequence[str]]) -> set[str]:
    reached, unvisited = {start}, [start]
    while unvisited:
        here = unvisited.pop()
        new = {name for way in ways for name in way[here]} - reached
        reached |= new
        unvisited += new
    return reached


def _changes(
    continents: list[DraftContinent], territories: list[DraftTerritory], names: Names
) -> Iterator[str]:
    """Where the map is not quite what the file says."""
    renamed = [
        f"{name} (line {each.line})"
        for each, name in names.items()
        if name != " ".join(each.name.replace("_", " ").split())
    ]
    if renamed:
        yield f"Names were changed so that each can be typed and told apart: {_some(renamed)}."
    if empty := [plain_name(each.name) for each in continents if each not in names]:
        yield f"A continent with no territories is left out: {_some(empty)}."
    if looped := [names[each] for each in territories if each in each.neighbours]:
        yield f"A territory's border with itself is left out: {_some(looped)}."
    if unplaced := [names[each] for each in territories if not each.point]:
        yield f"The map is laid out from its borders, as there is no point for {_some(unplaced)}."
    elif len({each.point for each in territories}) == 1:
        yield "The map is laid out from its borders, as all of its points are the same."


def _quirks(map_: Map) -> Iterator[str]:
    """What makes the map play unlike most."""
    if one_way := [f"{start} to {end}" for start, end in map_.one_way]:
        yield f"A border that only one side lists is one-way: {_some(one_way)}."
    if dead_ends := [name for name in map_.territories if not map_.neighbours[name]]:
        yield f"No army can leave {_some(dead_ends)}."
    if safe := [name for name in map_.territories if not map_.approaches[name]]:
        yield f"Nothing can attack {_some(safe)}, so a game may need a round limit to end."
    seats = most_seats(map_)
    if seats < MOST_SEATS:
        room = "no game" if seats < FEWEST_SEATS else f"up to {seats} players"
        yield f"Each player needs three territories, so the map has room for {room}."


def _some(things: Sequence[str]) -> str:
    more = len(things) - _MOST_EXAMPLES
    return listed([*things[:_MOST_EXAMPLES], f"{more:,} more"] if more > 0 else things)
