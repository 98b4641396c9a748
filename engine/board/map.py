"""A map: territories, borders and continents. A territory is its name."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from engine.errors import RiskError

WILD = "wild"  # what a move calls a wild card, so no territory may be called that
_FIT_FOR_A_LINE = re.compile(r"[^\W\d_](?:[^\W\d_]|[ .'-])*")


@dataclass(frozen=True)
class Continent:
    name: str
    bonus: int
    territories: tuple[str, ...]


class Map:
    """Never changed once made. Everything in it is in the order of the continents' territories."""

    def __init__(
        self,
        continents: Iterable[Continent],
        borders: Iterable[tuple[str, str]],
        aliases: Mapping[str, Iterable[str]] | None = None,
        labels: Mapping[str, str] | None = None,
        nicknames: Mapping[str, Iterable[str]] | None = None,
    ) -> None:
        self.continents = tuple(continents)
        self.territories = tuple(name for each in self.continents for name in each.territories)
        self.borders = tuple(borders)
        self._check()
        self.continent_of: Mapping[str, Continent] = {
            name: each for each in self.continents for name in each.territories
        }
        joined = {*self.borders, *((other, one) for one, other in self.borders)}
        self.neighbours: Mapping[str, tuple[str, ...]] = {
            name: tuple(other for other in self.territories if (name, other) in joined)
            for name in self.territories
        }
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

    def _check(self) -> None:
        names = [*self.territories, *(continent.name for continent in self.continents)]
        if not self.territories or not all(each.territories for each in self.continents):
            raise RiskError("A map needs continents, each with a territory.")
        for name in names:
            if names.count(name) > 1:
                raise RiskError(f"{name} is on the map twice.")
            if name.casefold() == WILD or not _FIT_FOR_A_LINE.fullmatch(name):
                raise RiskError(f"`{name}` can't be a name: it would not read back from a line.")
        for one, other in self.borders:
            if one == other or not {one, other} <= set(self.territories):
                raise RiskError(f"The border {one}–{other} doesn't join two of the territories.")
