"""Playing for a side, without cards, and across one-way borders."""

from dataclasses import replace

import pytest

from engine.board import CLASSIC_MAP, Options, Place, apply, deal
from engine.players import LEVELS, keep_chances, out_chance, stand_in, turn_plans, win_chances
from engine.players.counsel import Aim, counsel
from tests.engine.board.positions import SEED, board
from tests.engine.players.test_games import RIVER
from tests.engine.players.test_tactics import AUSTRALIA, FOUR_CARDS, after_turn


def two_a_side(held, hands=((),) * 4, **more):
    """Seats 0 and 1 play 2 and 3."""
    return replace(board(held, hands, teams="2v2", **more), order=(0, 2, 1, 3))


def on_the_river(held, to_place=0):
    start = deal(RIVER, 3, SEED, 0, Options())
    full = {name: held.get(name, (None, 1)) for name in RIVER.territories}
    return replace(
        start,
        owners={name: owner for name, (owner, _) in full.items()},
        armies={name: count for name, (_, count) in full.items()},
        order=(0, 1, 2),
        turn=replace(start.turn, seat=0, to_place=to_place),
    )


def test_partners_share_one_chance_even_when_one_is_out():
    position = two_a_side({"Peru": (0, 90), "Japan": (2, 9), "Egypt": (3, 9)}, rest=None)
    seats = (position.seats[0], replace(position.seats[1], out=True), *position.seats[2:])
    chances = win_chances(replace(position, seats=seats))
    assert chances[0] == chances[1] > 0.8
    assert chances[2] == chances[3] == pytest.approx(1 - chances[0])


@pytest.mark.parametrize("level", LEVELS)
def test_it_spares_a_partner_whose_cards_it_could_take(level):
    held = {"Brazil": (0, 30), "Peru": (1, 1), "Japan": (2, 20), "Ural": (3, 20)}
    after = after_turn(two_a_side(held, ((), FOUR_CARDS, (), ()), to_place=3, rest=2), level)
    assert after.owners["Peru"] == 1 and after.turn.seat == 2


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_shut_in_behind_its_partner_it_places_on_the_partner(level):
    held = dict.fromkeys(AUSTRALIA, (0, 1)) | {"Siam": (1, 10), "India": (2, 12), "China": (3, 9)}
    assert after_turn(two_a_side(held, to_place=5, rest=None), level).armies["Siam"] == 15


def test_a_partner_is_no_danger():
    held = dict.fromkeys(AUSTRALIA, (0, 1)) | {"Peru": (2, 3), "Alaska": (3, 3)}
    guarded = two_a_side(held | {"Siam": (1, 60)}, (FOUR_CARDS, (), (), ()), rest=None)
    exposed = replace(guarded, owners={**guarded.owners, "Siam": 2, "Peru": 1})
    assert out_chance(guarded, 0) < 0.05 < 0.5 < out_chance(exposed, 0)
    assert keep_chances(guarded, 0)["Australia"] > 0.9 > keep_chances(exposed, 0)["Australia"]


def test_it_completes_a_continent_with_its_partner():
    held = dict.fromkeys(AUSTRALIA, (1, 1)) | {"Indonesia": (0, 9), "New Guinea": (2, 1)}
    position = two_a_side(held | {"Peru": (2, 9), "Alaska": (3, 9)}, to_place=3, rest=None)
    assert turn_plans(position)[0].takes == ("Australia",)


def test_the_stand_in_guards_the_side_s_continent_on_its_partner_s_land():
    held = dict.fromkeys(AUSTRALIA, (0, 1)) | {"Indonesia": (1, 1), "Siam": (2, 9), "Peru": (3, 9)}
    assert stand_in(two_a_side(held, to_place=5, rest=None)) == Place(0, (("Indonesia", 5),))


def test_with_no_cards_no_attack_is_made_for_one():
    held = {"Peru": (0, 12), "Japan": (1, 12), "Egypt": (2, 12)}
    held |= dict.fromkeys(CLASSIC_MAP.neighbours["Peru"], (None, 4))
    with_cards = replace(board(held, to_place=3, rest=None), sets_traded=8)
    without = board(held, to_place=3, rest=None, cards=False)
    assert counsel(with_cards, 0).prospect is not None
    prospect = counsel(without, 0).prospect
    assert prospect is None or prospect.aim is not Aim.CARD


def test_a_stack_downstream_of_a_one_way_border_is_no_danger():
    rivals = {"Hill 0": (2, 2), "Vale 0": (0, 1)}
    upstream = on_the_river(rivals | {"Hill 3": (1, 40)})
    in_the_sea = on_the_river({"Hill 0": (2, 2), "Fen 1": (0, 8), "Sea": (1, 40)})
    assert out_chance(in_the_sea, 0) < 0.05 < out_chance(upstream, 0)


def test_the_stand_in_guards_against_a_border_that_it_cannot_cross():
    held = {f"Vale {number}": (0, 1) for number in range(4)} | {"Hill 3": (1, 9), "Fen 0": (2, 30)}
    position = on_the_river(held, to_place=5)
    assert apply(position, stand_in(position))[0].armies["Vale 0"] == 6
