"""Lines on a map with awkward names, a one-way border and partners."""

from dataclasses import replace
from itertools import pairwise

import pytest

from engine import RiskError
from engine.board import Continent, Fortify, Invade, Map, Options, Phase, Place, deal
from engine.grammar.board.attack_lines import parse_invade
from engine.grammar.board.move_lines import parse_move
from engine.grammar.board.names import Names
from engine.grammar.board.need_lines import parse_need_on_board
from engine.grammar.board.place_lines import parse_place
from engine.grammar.board.questions import parse_board_goal
from engine.grammar.board.scanning import Seated
from engine.maps.shipped import SHIPPED, shipped_map

NAMES = (
    *("Keep", "12", "7", "The Wall", "All", "To", "A", "Area 1", "Area 12", "3 Rivers"),
    *("Côte d'Ivoire", "Trinidad & Tobago", "Georgia (US)", "Rhine/Ruhr", "Japan", "Москва"),
)
RING = list(zip(NAMES, (*NAMES[1:], NAMES[0]), strict=True))
MAP = Map([Continent("Japan region", 2, NAMES)], RING, one_way=[("Japan", "Area 1")])


def position(others, to_place=0):
    """Seat 0, whose partner is seat 1, has ten armies on all but the `others`."""
    start = deal(MAP, 4, bytes(32), 0, Options(teams="2v2"))
    phase = Phase.PLACE if to_place else Phase.ATTACK
    return replace(
        start,
        owners=dict.fromkeys(NAMES, 0) | others,
        armies=dict.fromkeys(NAMES, 10),
        turn=replace(start.turn, seat=0, to_place=to_place, phase=phase),
    )


@pytest.mark.parametrize(("source", "target"), RING)
def test_the_lines_of_buttons_read_back_whatever_the_names(source, target):
    route = f"{source} > {target}".lower()
    invasion = parse_invade(f"{route} keep 2", position({target: 2}), 0)
    assert invasion == Invade(0, source, (target,), keep=2)
    assert parse_move(f"3 {route}", position({}), 0) == Fortify(0, source, target, 3)
    placing = parse_place(f"3 {source}, 2 {target}".lower(), position({}, 5), 0)
    assert placing == Place(0, ((source, 3), (target, 2)))


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("cote", "Côte d'Ivoire"),
        ("trinidad_tobago", "Trinidad & Tobago"),
        ("trin & tob", "Trinidad & Tobago"),
        ("georgia us", "Georgia (US)"),
        ("rhine", "Rhine/Ruhr"),
        ("ar 1", "Area 1"),
        ("area12", "Area 12"),
        ("3 riv", "3 Rivers"),
        ("japan", "Japan"),
        ("моск", "Москва"),
        ("moskva", "Москва"),
        ("12", "12"),
        ('"all"', "All"),
    ],
)
def test_any_name_can_be_typed_and_shortened(typed, name):
    assert parse_place(typed, position({}, 5), 0) == Place(0, ((name, 5),))


def test_a_name_can_be_typed_in_latin_letters_unless_another_is_then_the_same():
    names = ("東京", "Tromsø", "Łódź", "山西", "陕西", "Рим", "Rim")
    read = Names(Map([Continent("World", 2, names)], pairwise(names))).matching
    assert list(map(read, ["dongjing", "tromso", "lodz"])) == [("東京",), ("Tromsø",), ("Łódź",)]
    assert (read("shanxi"), read("rim"), read("рим")) == (("山西", "陕西"), ("Rim",), ("Рим",))


def test_a_one_way_border_is_crossed_only_its_own_way():
    partners = {"A": 1, "Area 12": 1, "Rhine/Ruhr": 1, "Москва": 1}
    assert parse_invade("area 1", position({"Area 1": 2, **partners}), 0).source == "Japan"
    with pytest.raises(RiskError, match="No territory of yours"):
        parse_invade("japan", position({"Japan": 2, **partners}), 0)


def test_a_partner_is_no_target_and_lends_no_stack():
    board = position({"Japan": 1, "Москва": 2})
    players = [Seated(name, name, [name], "") for name in ("@ann", "@bob", "@cat", "@dee")]
    for parse, line in (
        (parse_invade, "japan"),
        (parse_need_on_board, "japan"),
        (parse_board_goal, "bob"),
    ):
        with pytest.raises(RiskError, match="your partner"):
            parse(line, board, 0, players)
    assert parse_invade("москва", board, 0).source == "Keep"


@pytest.mark.parametrize("name", SHIPPED)
def test_any_two_neighbours_can_be_typed_as_the_board_prints_them(name):
    map_ = shipped_map(name)
    names = Names(map_)
    for source, targets in map_.neighbours.items():
        for target in targets:
            named = names.in_line(f"{map_.labels[source]} {map_.labels[target]}")
            assert [each.territories for each in named] == [(source,), (target,)]
