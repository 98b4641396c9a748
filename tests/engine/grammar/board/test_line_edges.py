"""Which way a line sends armies, and how many, at the edges of what is allowed."""

from dataclasses import replace

import pytest

from engine import RiskError
from engine.board import Advance, MoveIn
from engine.grammar.board.attack_lines import parse_invade, parse_order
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


@pytest.mark.parametrize("line", ["siam with 3 indo", "in siam 3 indo", "reinforce siam 3 indo"])
def test_a_fortification_that_could_go_either_way_is_not_made(line):
    with pytest.raises(RiskError):
        parse_move(line, ATTACKING, 0)


@pytest.mark.parametrize(
    ("parse", "position", "line", "cause"),
    [
        (parse_place, PLACING, "2 siam, 3 stay indo", "stay"),
        (parse_place, PLACING, "siam, indo", "its own count"),
        (parse_place, PLACING, "siam indo each", "`each`"),
        (parse_place, PLACING, "rest siam, rest indo", "its own count"),
        (parse_move, ATTACKING, "3 siam indo keep 4", "one count"),
        (parse_move, ATTACKING, "from siam from indo", "`from` and `to`"),
        (parse_move, ATTACKING, "to siam to indo", "`from` and `to`"),
        (parse_move, TOOK_INDIA, "leave siam with 5", "`leave`"),
        (parse_invade, ATTACKING, "siam india move 3", "a move of its own"),
        (parse_order, ATTACKING, "siam india china move 3 into india", "`move 3 into india`"),
        (parse_order, ATTACKING, "siam india move 3 keep 2", "either"),
        (parse_order, ATTACKING, "siam india china keep 2 in india", "`in india`"),
        (parse_move, ATTACKING, "siam indo keep 3 in indo", "that the rest leave"),
        (parse_move, ATTACKING, "siam indo 3 back", "how many move"),
        (parse_trade, PLACING, "3 cannons", "that many"),
    ],
)
def test_a_line_that_could_cost_armies_is_refused(parse, position, line, cause):
    with pytest.raises(RiskError, match=cause):
        parse(line, position, 0)


def test_two_counts_after_a_conquest_must_add_up():
    assert parse_move("4 india 7 siam", TOOK_INDIA, 0) == MoveIn(0, 4)
    with pytest.raises(RiskError, match="have 11 armies") as refusal:
        parse_move("4 india 3 siam", TOOK_INDIA, 0)
    offered = [parse_move(line, TOOK_INDIA, 0) for line in refusal.value.examples]
    assert offered == [MoveIn(0, 4), MoveIn(0, 8)]
    with pytest.raises(RiskError, match="have 11 armies"):
        parse_move("4 india 8 siam", TOOK_INDIA, 0)
