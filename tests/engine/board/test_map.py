"""A map of one's own."""

import pytest

from engine import RiskError
from engine.board import CLASSIC_MAP, Continent, Map
from engine.grammar.board.names import names_of

NORTH, SOUTH = Continent("North", 2, ("Moor", "High Fell")), Continent("South", 1, ("Bay",))
BORDERS = ("Bay", "Moor"), ("Moor", "High Fell")


def test_a_map_knows_its_borders_both_ways_and_its_other_names():
    made = Map([NORTH, SOUTH], BORDERS, {"Bay": ["harbour"]}, {"High Fell": "Top"})
    assert made.neighbours == {
        "Moor": ("High Fell", "Bay"),
        "High Fell": ("Moor",),
        "Bay": ("Moor",),
    }
    assert made.labels == {"Moor": "Moor", "High Fell": "Top", "Bay": "Bay"}
    found = [named.territory() for named in names_of(made).in_line("harb, top, h fell")]
    assert found == ["Bay", "High Fell", "High Fell"]
    assert (made.continent("South"), made.continent_of["Moor"]) == (SOUTH, NORTH)
    with pytest.raises(RiskError, match="no continent called Moor"):
        made.continent("Moor")


@pytest.mark.parametrize(
    ("south", "border", "cause"),
    [
        ((), BORDERS[1], "each with a territory"),
        (("Moor",), BORDERS[1], "Moor is on the map twice"),
        (("North",), BORDERS[1], "North is on the map twice"),
        (("Wild",), BORDERS[1], "`Wild` can't be a name"),
        (("Bay, East",), BORDERS[1], "'Bay, East' can't be a name"),
        (("Highfell",), BORDERS[1], "Highfell is on the map twice, once as High Fell"),
        (("Bay",), ("Bay", "Bay"), "Bay–Bay doesn't join"),
        (("Bay",), ("Bay", "North"), "Bay–North doesn't join"),
    ],
)
def test_a_map_that_could_not_be_played_is_refused(south, border, cause):
    with pytest.raises(RiskError, match=cause):
        Map([NORTH, Continent("South", 1, south)], [border])


def test_a_continent_may_have_another_name_too():
    assert names_of(CLASSIC_MAP).matching("Oceania") == ("Australia",)
