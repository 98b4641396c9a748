"""A map: territories, borders and continents. A territory is its name."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from reprlib import repr as brief

from engine.errors import RiskError

WILD = "wild"  # what a move calls a wild card, so no territory may be called that
MOST_TERRITORIES = 255
MOST_CONTINENTS = 64
MOST_BONUS = 999
FARTHEST_POINT = 999_999  # from 0, either way
LONGEST_NAME = 40
SIGNS_IN_A_NAME = " .'-&/()!"  # none of them parts a stored line, or is markup

Border = tuple[str, str]


@dataclass(frozen=True)
class Continent:
    name: str
    bonus: int
    territories: tuple[str, ...]


class Map:
    """Never changed once made. Everything in it is in the order of the continents' territories.

    `borders` can be crossed both ways, and `one_way` only from the first name to the second.
    `points` has whole numbers (x, y), with y downwards, for every territory or else for none.
    `str()` gives the canonical text, which `read_map` reads.
    """

    def __init__(
        self,
        continents: Iterable[Continent],
        borders: Iterable[Border],
        aliases: Mapping[str, Iterable[str]] | None = None,
        labels: Mapping[str, str] | None = None,
        nicknames: Mapping[str, Iterable[str]] | None = None,
        *,
        name: str = "unnamed",
        one_way: Iterable[Border] = (),
        points: Mapping[str, tuple[float, float]] | None = None,
    ) -> None:
        self.name = name
        self.continents = tuple(continents)
        self.territories = tuple(name for each in self.continents for name in each.territories)
        self._check_size()
        self._check_names()
        self.continent_of: Mapping[str, Continent] = {
            name: each for each in self.continents for name in each.territories
        }
        crossings = {*one_way}
        for one, other in borders:
            crossings.update([(one, other), (other, one)])
        self._join(crossings)
        self.points = self._whole(points) if points else {}
        self.aliases: Mapping[str, tuple[str, ...]] = {
            name: tuple((aliases or {}).get(name, ()))
            for name in (*self.territories, *(each.name for each in self.continents))
        }
        self.labels: Mapping[str, str] = {  # short enough to draw
            name: (labels or {}).get(name, name) for name in self.territories
        }
        self.nicknames: Mapping[str, tuple[str, ...]] = {  # aliases that can't be cut short
            name: tuple(own) for name, own in (nicknames or {}).items()
        }

    def __repr__(self) -> str:
        return f"<Map of {len(self.territories)} territories>"

    def __str__(self) -> str:
        return self._text

    def __hash__(self) -> int:
        return hash(self._text)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Map) and self._facts() == other._facts())

    def continent(self, name: str) -> Continent:
        """The continent with exactly this name."""
        for continent in self.continents:
            if continent.name == name:
                return continent
        raise RiskError(f"This map has no continent called {name}.")

    def check_has(self, *territories: str) -> None:
        for name in territories:
            if name not in self.continent_of:
                raise RiskError(f"This map has no territory called {name}.")

    def scaled(self, classic: int) -> int:
        """A count that suits the 42 territories of the standard game, made to suit this map."""
        return -(-classic * len(self.territories) // 42)

    def _facts(self) -> tuple[object, ...]:
        return self._text, self.aliases, self.labels, self.nicknames

    @cached_property
    def _text(self) -> str:
        numbers = {name: number for number, name in enumerate(self.territories, 1)}
        lines = [f"map 1; {self.name}"]
        for continent in self.continents:
            lines.append(f"continent {continent.name}; bonus {continent.bonus}")
            for name in continent.territories:
                parts = [f"{numbers[name]} {name}"]
                if self.points:
                    parts.append("at {} {}".format(*self.points[name]))
                if self.neighbours[name]:
                    parts.append("to " + " ".join(str(numbers[n]) for n in self.neighbours[name]))
                lines.append("; ".join(parts))
        return "\n".join(lines)

    def _join(self, crossings: set[Border]) -> None:
        """Work out the borders and the neighbours from every step that an army can take."""
        place = {name: number for number, name in enumerate(self.territories)}
        for one, other in crossings:
            if one == other or one not in place or other not in place:
                one, other = sorted((one, other))
                raise RiskError(f"The border {one}–{other} doesn't join two of the territories.")
        steps = sorted(crossings, key=lambda step: (place[step[0]], place[step[1]]))
        self.one_way = tuple(step for step in steps if step[::-1] not in crossings)
        self.borders = tuple(
            (one, other)
            for one, other in steps
            if place[one] < place[other] and (other, one) in crossings
        )
        # Where a territory can attack or fortify to, and from where it can be reached.
        self.neighbours = self._by_start(steps)
        self.approaches = self._by_start(step[::-1] for step in steps)

    def _by_start(self, steps: Iterable[Border]) -> Mapping[str, tuple[str, ...]]:
        ends: dict[str, list[str]] = {name: [] for name in self.territories}
        for start, end in steps:
            ends[start].append(end)
        return {name: tuple(own) for name, own in ends.items()}

    def _whole(self, points: Mapping[str, tuple[float, float]]) -> Mapping[str, tuple[int, int]]:
        if points.keys() != set(self.territories):
            raise RiskError("A map has a point for each of its territories, or for none.")
        if not all(abs(part) <= FARTHEST_POINT for point in points.values() for part in point):
            raise RiskError(f"A map's points are at most {FARTHEST_POINT:,} from 0.")
        return {name: (round(points[name][0]), round(points[name][1])) for name in self.territories}

    def _check_size(self) -> None:
        if not self.territories or not all(each.territories for each in self.continents):
            raise RiskError("A map needs continents, each with a territory.")
        check_map_size(len(self.territories), len(self.continents))
        if not all(0 <= each.bonus <= MOST_BONUS for each in self.continents):
            raise RiskError(f"A continent's bonus is from 0 to {MOST_BONUS}.")

    def _check_names(self) -> None:
        _check_name(self.name)
        seen: dict[str, str] = {}
        for name in (*self.territories, *(continent.name for continent in self.continents)):
            _check_name(name)
            key = name_key(name)
            if key == WILD:
                raise RiskError(f"`{name}` can't be a name: it is what a wild card is called.")
            if key in seen:
                also = "" if seen[key] == name else f", once as {seen[key]}"
                raise RiskError(f"{name} is on the map twice{also}.")
            seen[key] = name


def check_map_size(territories: int, continents: int) -> None:
    if territories > MOST_TERRITORIES:
        raise RiskError(f"A map has at most {MOST_TERRITORIES} territories, not {territories:,}.")
    if continents > MOST_CONTINENTS:
        raise RiskError(f"A map has at most {MOST_CONTINENTS} continents, not {continents:,}.")


def name_key(name: str) -> str:
    """A name's letters and digits, with no case or accents. No two on a map have the same."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


def fits_a_name(char: str) -> bool:
    """Whether a name may hold this: a letter, its accent, a digit, or one of a few signs."""
    return char in SIGNS_IN_A_NAME or unicodedata.category(char)[0] in "LMN"


def _check_name(name: str) -> None:
    plain = len(name) <= LONGEST_NAME and all(map(fits_a_name, name))
    if not (plain and name_key(name) and name == " ".join(name.split())):
        raise RiskError(
            f"{brief(name)} can't be a name. A name has up to {LONGEST_NAME} letters, digits, "
            f"single spaces and the signs {SIGNS_IN_A_NAME.strip()}"
        )
