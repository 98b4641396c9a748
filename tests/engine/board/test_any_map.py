"""The rules that depend on the map."""

from dataclasses import replace
from itertools import pairwise

import pytest

from engine import RiskError
from engine.board import (
    CLASSIC_MAP,
    Continent,
    Done,
    Fortify,
    Invade,
    Map,
    Mission,
    Options,
    Resign,
    Seat,
    deal,
    read_map,
)
from tests.engine.board.positions import SEED, board, play


def road(length):
    names = tuple(f"Mile {number}" for number in range(length))
    return Map([Continent("Road", 1, names)], pairwise(names))


RIVER = Map(
    [Continent("River", 1, tuple("ABCDEF"))],
    pairwise("CDEF"),
    one_way=[("A", "B"), ("B", "C"), ("D", "C")],
)


def test_a_one_way_border_is_crossed_one_way_by_attacks_and_by_fortifying():
    position = board({"B": (0, 50)}, hands=((), ()), map_=RIVER)
    assert (position.enemies("B"), position.attackers("B")) == (("C",), ("A",))
    assert RIVER.one_way == (("A", "B"), ("B", "C"))
    with pytest.raises(RiskError, match="one-way, from A to B"):
        play(position, Invade(0, "B", ("A",)))
    downstream, _ = play(position, Invade(0, "B", ("C",)))
    with pytest.raises(RiskError, match="one-way, from B to C"):
        play(downstream, Fortify(0, "C", "B", 1))
    assert (downstream.reachable("B"), downstream.reachable("C")) == (("C",), ())


@pytest.mark.parametrize(("size", "seats", "armies"), [(9, 3, 8), (24, 2, 23), (255, 6, 122)])
def test_starting_armies_follow_the_size_of_the_map(size, seats, armies):
    start = deal(road(size), seats, SEED, 0)
    assert {start.total_armies(seat) for seat in range(seats)} == {armies}
    assert len(start.deck.pile) == size + 2


def test_a_seat_needs_three_territories_so_a_tiny_duel_has_no_neutrals():
    assert [len(deal(road(size), 2, SEED, 0).territories(None)) for size in (6, 8, 9)] == [0, 0, 3]
    with pytest.raises(RiskError, match=r"too small for 4 players: each needs 3 .* it has 11"):
        deal(road(11), 4, SEED, 0)


def test_no_card_is_drawn_when_all_are_in_hands():
    start = board({"Mile 0": (0, 50)}, hands=((), ()), map_=road(6))
    empty = replace(start.deck, pile=())
    hoarded = replace(start, deck=empty, seats=(Seat(), Seat(start.deck.pile)))
    after, outcome = play(hoarded, Invade(0, "Mile 0", ("Mile 1",)), Done(0))
    assert (after.hand(0), outcome.drew_card) == ((), False)


def test_a_mission_whose_target_leaves_becomes_the_maps_share_of_territories():
    start = deal(road(21), 3, SEED, 0, Options(missions=True))
    hunting = replace(start, seats=(Seat(mission=Mission(put_out=2)), *start.seats[1:]))
    assert play(hunting, Resign(2))[0].seats[0].mission == Mission(territories=12)


def test_an_error_on_a_large_map_stays_short():
    start = board({"Mile 0": (1, 1)}, hands=((), ()), rest=0, map_=road(255))
    with pytest.raises(RiskError, match=r"Mile 24 and 230 more\.$"):
        play(start, Invade(0, "Mile 0", ("Mile 1",)))


def test_the_classic_map_comes_back_whole_from_its_text():
    assert read_map(str(CLASSIC_MAP)) is CLASSIC_MAP


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("map 1", "map 2"),
        ("bonus 1", "bonus 01"),
        ("2 B", "9 B"),
        ("to 3 5", "to 5 3"),
        ("to 3 5", "to 3 7"),
        ("\n2 B", "\r\n2 B"),
        ("2 B", "2 `B`"),
        ("2 B", "2 B; at 1 1"),
    ],
)
def test_a_maps_text_has_one_spelling(old, new):
    assert read_map(str(RIVER)) == RIVER
    with pytest.raises(RiskError):
        read_map(str(RIVER).replace(old, new))
