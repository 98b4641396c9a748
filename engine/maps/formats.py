"""The lines of a Conquest or a Domination file, read into a draft of its map."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.board.map import FARTHEST_POINT, MOST_BONUS, check_map_size
from engine.errors import RiskError
from engine.maps.naming import plain_name
from engine.text import fold

_LONGEST_LINE = 4_000
_WHOLE = r"[0-9]{1,18}"
_NUMBER = rf"-?{_WHOLE}(?:\.[0-9]*)?"
_SECTION = re.compile(r"\[([^,=]*)\]")
_CONQUEST_CONTINENT = re.compile(rf"(.+?) ?= ?([-+]?{_WHOLE})")
_DOMINATION_CONTINENT = re.compile(rf"(.+?) ([-+]?{_WHOLE})(?: \S+)?")
_DOMINATION_TERRITORY = re.compile(rf"({_WHOLE}) (.+?) ({_WHOLE})(?: ({_NUMBER}) ({_NUMBER}))?")

FileLine = tuple[int, str]  # its number, from 1, and its text


@dataclass(eq=False)
class DraftContinent:
    line: int
    name: str  # as the file has it
    bonus: int


@dataclass(eq=False)
class DraftTerritory:
    line: int
    name: str
    continent: DraftContinent
    point: tuple[float, float] | None
    neighbours: set["DraftTerritory"] = field(default_factory=set, repr=False)


Draft = tuple[list[DraftContinent], list[DraftTerritory]]


def read_draft(text: str) -> Draft:
    """What a file says, in whichever format its sections show it to be."""
    sections = _sections(text)
    conquest = "territories" in sections
    if not conquest and "countries" not in sections:
        raise RiskError("That is not a map: it has no [Territories] or [countries] section.")
    needed = ("continents", "territories") if conquest else ("continents", "countries", "borders")
    for name in needed:
        if not sections.get(name):
            raise RiskError(f"The map's [{name}] section is missing or empty.")
    parts = [sections[name] for name in needed]
    check_map_size(territories=len(parts[1]), continents=len(parts[0]))
    return _conquest(*parts) if conquest else _domination(*parts)


def at_line(number: int, cause: str) -> RiskError:
    return RiskError(f"Line {number}: {cause}")


def _sections(text: str) -> dict[str, list[FileLine]]:
    sections: dict[str, list[FileLine]] = {}
    lines: list[FileLine] = []
    for number, written in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        if len(written) > _LONGEST_LINE:
            raise at_line(number, f"a map file's lines have at most {_LONGEST_LINE:,} characters.")
        line = fold(written).rstrip(", ")
        if heading := _SECTION.fullmatch(line):
            lines = sections.setdefault(heading[1].strip().casefold(), [])
        elif line and not line.startswith(";"):
            lines.append((number, line))
    return sections


def _conquest(continent_lines: list[FileLine], territory_lines: list[FileLine]) -> Draft:
    continents = [_continent(*line, _CONQUEST_CONTINENT, "Isles=3") for line in continent_lines]
    continents_by_name, territories = _ByName(continents), []
    listed: dict[DraftTerritory, list[str]] = {}
    for number, line in territory_lines:
        name, *rest = (part.strip() for part in line.split(","))
        point = None
        if len(rest) > 2 and all(re.fullmatch(f"({_NUMBER})?", part) for part in rest[:2]):
            x, y, *rest = rest
            point = _point(number, x, y)
        if not name or not rest:
            raise at_line(number, "a territory is written like `Skye,44,80,Isles,Mull,Lewis`.")
        homes = [continents[place] for place in continents_by_name.places(rest[0])]
        if len(homes) != 1:
            how_many = "more than one" if homes else "no"
            raise at_line(number, f"the map has {how_many} continent called {plain_name(rest[0])}.")
        territories.append(DraftTerritory(number, name, homes[0], point))
        listed[territories[-1]] = [each for each in dict.fromkeys(rest[1:]) if each]
    _join_by_name(territories, listed)
    return continents, territories


def _join_by_name(
    territories: list[DraftTerritory], listed: dict[DraftTerritory, list[str]]
) -> None:
    """Give each its neighbours. Of several with one name, those that list it in turn are meant."""
    by_name = _ByName(territories)
    folded = {each: {name.casefold() for name in names} for each, names in listed.items()}
    for territory, names in listed.items():
        own = territory.name.casefold()
        for name in names:
            found = [territories[place] for place in by_name.places(name)]
            meant = [each for each in found if own in folded[each]] if found[1:] else found
            if not meant:
                why = "the name of several territories" if found else "not a territory of the map"
                cause = f"{plain_name(territory.name)} borders {plain_name(name)}, which is {why}."
                raise at_line(territory.line, cause)
            territory.neighbours.update(meant)


class _ByName:
    """Finds continents or territories by name: as it is written, or failing that in any case."""

    def __init__(self, named: Sequence[DraftContinent | DraftTerritory]) -> None:
        self._exact: dict[str, list[int]] = {}
        self._folded: dict[str, list[int]] = {}
        for place, each in enumerate(named):
            self._exact.setdefault(each.name, []).append(place)
            self._folded.setdefault(each.name.casefold(), []).append(place)

    def places(self, name: str) -> list[int]:
        return self._exact.get(name) or self._folded.get(name.casefold(), [])


def _domination(
    continent_lines: list[FileLine], territory_lines: list[FileLine], border_lines: list[FileLine]
) -> Draft:
    continents = [_continent(*line, _DOMINATION_CONTINENT, "Isles 3") for line in continent_lines]
    territories: dict[int, DraftTerritory] = {}
    for number, line in territory_lines:
        if not (found := _DOMINATION_TERRITORY.fullmatch(line)):
            raise at_line(number, "a territory is written like `1 Skye 1 44 80`.")
        own, name, home, x, y = found.groups("")
        if int(own) in territories:
            raise at_line(number, f"line {territories[int(own)].line} has the number {own} too.")
        if not 1 <= int(home) <= len(continents):
            raise at_line(number, f"the map has no continent number {home}.")
        continent = continents[int(home) - 1]
        territories[int(own)] = DraftTerritory(number, name, continent, _point(number, x, y))
    for number, line in border_lines:
        named = []
        for word in line.replace(",", " ").split():
            if not re.fullmatch(_WHOLE, word):
                raise at_line(number, "borders are the numbers of territories, like `1 2 3`.")
            if int(word) not in territories:
                raise at_line(number, f"the map has no territory number {word}.")
            named.append(territories[int(word)])
        named[0].neighbours.update(named[1:])
    return continents, list(territories.values())


def _continent(number: int, line: str, pattern: re.Pattern[str], example: str) -> DraftContinent:
    if not (found := pattern.fullmatch(line)):
        raise at_line(number, f"a continent is written with its bonus, like `{example}`.")
    if not 0 <= int(found[2]) <= MOST_BONUS:
        raise at_line(number, f"a continent's bonus is from 0 to {MOST_BONUS}, not {found[2]}.")
    return DraftContinent(number, found[1], int(found[2]))


def _point(number: int, x: str, y: str) -> tuple[float, float] | None:
    if not (x and y):
        return None
    if max(abs(float(x)), abs(float(y))) > FARTHEST_POINT:
        raise at_line(number, f"a territory's x and y are at most {FARTHEST_POINT:,}.")
    return float(x), float(y)
