"""The secret missions, and the pack that they are dealt from."""

from dataclasses import dataclass

FEWEST_FOR_MISSIONS = 3


@dataclass(frozen=True, slots=True)
class Mission:
    """What its holder must do to win: hold continents, hold territories, or put a seat out."""

    continents: tuple[str, ...] = ()
    other_continents: int = 0  # any, besides those named
    territories: int = 0
    armies_each: int = 1  # on each of those territories
    put_out: int | None = None


# It replaces a target who is the holder, or who goes out by any other hand.
FALLBACK = Mission(territories=24)

_TO_HOLD = (
    Mission(("Asia", "South America")),
    Mission(("Asia", "Africa")),
    Mission(("North America", "Africa")),
    Mission(("North America", "Australia")),
    Mission(("Europe", "Australia"), other_continents=1),
    Mission(("Europe", "South America"), other_continents=1),
    FALLBACK,
    Mission(territories=18, armies_each=2),
)


def missions_for(seats: int) -> tuple[Mission, ...]:
    """Every mission of a game with so many seats. The order fixes the deal, so it is frozen."""
    return (*_TO_HOLD, *(Mission(put_out=seat) for seat in range(seats)))
