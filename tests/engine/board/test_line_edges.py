"""Which way a line sends armies, and how many, at the edges of what is allowed."""

from dataclasses import replace

import pytest

from engine import RiskError
from engine.board import Advance, Fortify, Invade, MoveIn, Place
from engine.grammar.board.attack_lines import AttackOrder, parse_invade, parse_order
from engine.grammar.board.move_lines import parse_move
from engine.grammar.board.place_lines import parse_place
from engine.grammar.board.trade_lines import parse_trade
from tests.engine.board.positions import board

ATTACKING = board({"Siam": (0, 12), "Indonesia": (0, 6), "India": (1, 3)})
PLACING = board({"Siam": (0, 12), "Indonesia": (0, 6)}, [("Alaska", "Ontario", "wild"), (), ()], 5)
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


def test_the_remaining_armies_are_the_rest():
    move = parse_place("2 siam, remaining on indo", PLACING, 0)
    assert move == Place(0, (("Siam", 2), ("Indonesia", 3)))


@pytest.mark.parametrize("line", ["siam move into india", "siam send 12 to india"])
def test_moving_towards_a_target_is_the_attack_itself(line):
    assert parse_order(line, ATTACKING, 0) == AttackOrder(Invade(0, "Siam", ("India",)))


@pytest.mark.parametrize(
    ("parse", "position", "line", "cause"),
    [
        (parse_place, PLACING, "2 siam, 3 stay indo", "stay"),
        (parse_place, PLACING, "siam, indo", "its own count"),
        (parse_place, PLACING, "siam indo each", "its own count"),
        (parse_place, PLACING, "rest siam, rest indo", "its own count"),
        (parse_move, ATTACKING, "3 siam indo keep 4", "one count"),
        (parse_move, ATTACKING, "from siam from indo", "Which is which"),
        (parse_move, ATTACKING, "to siam to indo", "Which is which"),
        (parse_move, TOOK_INDIA, "leave siam with 5", "straight after"),
        (parse_invade, ATTACKING, "siam india move 3", "a move of its own"),
        (parse_order, ATTACKING, "siam india china move 3 into india", "move into China"),
        (parse_order, ATTACKING, "siam india move 3 keep 2", "either"),
        (parse_order, ATTACKING, "siam india china keep 2 in india", "where it starts"),
        (parse_trade, PLACING, "3 cannons", "that many"),
    ],
)
def test_a_line_that_could_cost_armies_is_refused(parse, position, line, cause):
    with pytest.raises(RiskError, match=cause):
        parse(line, position, 0)
