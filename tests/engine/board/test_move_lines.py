"""Which way a line sends armies, and how many, at the edges of what is allowed."""

from dataclasses import replace

import pytest

from engine import RiskError
from engine.board import Advance, Fortify, Invade, MoveIn, parse_invade, parse_move
from tests.engine.board.positions import board

ATTACKING = board({"Siam": (0, 12), "Indonesia": (0, 6), "India": (1, 3)})
_TAKEN = board({"Siam": (0, 1), "India": (0, 10)})
TOOK_INDIA = replace(_TAKEN, turn=replace(_TAKEN.turn, advance=Advance("Siam", "India", 1, 10)))


@pytest.mark.parametrize(
    ("line", "armies"),
    [("9 fewer", 1), ("9 back", 1), ("all back", 1), ("1 fewer", 9), ("1 back", 9), ("keep 10", 1)],
)
def test_one_army_may_be_all_that_stays_in_a_conquest_or_all_that_leaves_it(line, armies):
    assert parse_move(line, TOOK_INDIA, 0) == MoveIn(0, armies)


@pytest.mark.parametrize(
    ("line", "armies"),
    [
        ("from siam with 3 indo", 3),
        ("in siam move 3 to indo", 3),
        ("at siam indo keep 4 in siam", 8),
    ],
)
def test_any_one_mark_settles_which_way_a_fortification_goes(line, armies):
    assert parse_move(line, ATTACKING, 0) == Fortify(0, "Siam", "Indonesia", armies)


@pytest.mark.parametrize("line", ["siam with 3 indo", "in siam 3 indo", "reinforce siam 3 indo"])
def test_with_no_mark_it_is_asked_about(line):
    with pytest.raises(RiskError, match="Which way"):
        parse_move(line, ATTACKING, 0)


def test_a_word_for_the_defender_is_harmless_once_both_ends_or_a_count_are_given():
    for line in "siam v india defending", "india 3 defending":
        assert parse_invade(line, ATTACKING, 0) == Invade(0, "Siam", ("India",))
    with pytest.raises(RiskError):
        parse_invade("defend india", ATTACKING, 0)
