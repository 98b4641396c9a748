"""The secret missions, and the pack that they are dealt from: frozen, in docs/board-format.md."""

from dataclasses import dataclass
from functools import lru_cache

from engine.board.classic import CLASSIC_MAP, CLASSIC_MISSIONS
from engine.board.map import Map

FEWEST_FOR_MISSIONS = 3
_OF_CONTINENTS = 6  # the most such missions in a pack


@dataclass(frozen=True, slots=True)
class Mission:
    """What its holder must do to win: hold continents, hold territories, or put a seat out."""

    continents: tuple[str, ...] = ()
    other_continents: int = 0  # any, besides those named
    territories: int = 0
    armies_each: int = 1  # on each of those territories
    put_out: int | None = None


def fallback_mission(map_: Map) -> Mission:
    """What replaces a target who is the holder, or who goes out by any other hand."""
    return Mission(territories=map_.scaled(24))


def missions_for(seats: int, map_: Map = CLASSIC_MAP) -> tuple[Mission, ...]:
    """Every mission of a game with so many seats. The order fixes the deal, so it is frozen."""
    return (
        *_of_continents(map_),
        fallback_mission(map_),
        Mission(territories=map_.scaled(18), armies_each=2),
        *(Mission(put_out=seat) for seat in range(seats)),
    )


@lru_cache(maxsize=64)
def _of_continents(map_: Map) -> tuple[Mission, ...]:
    if map_.continents == CLASSIC_MAP.continents:
        return tuple(Mission(named, others) for named, others in CLASSIC_MISSIONS)
    starts = (turn * len(map_.continents) // _OF_CONTINENTS for turn in range(_OF_CONTINENTS))
    groups = dict.fromkeys(_group_from(map_, start) for start in starts)
    return tuple(Mission(group) for group in groups if group)


def _group_from(map_: Map, start: int) -> tuple[str, ...]:
    """Continents from that one on, with about a classic mission's share of the land, or none."""
    chosen, size = set(), 0
    for continent in map_.continents[start:] + map_.continents[:start]:
        if size + len(continent.territories) <= map_.scaled(21):
            chosen.add(continent.name)
            size += len(continent.territories)
        if size >= map_.scaled(13):
            return tuple(each.name for each in map_.continents if each.name in chosen)
    return ()
