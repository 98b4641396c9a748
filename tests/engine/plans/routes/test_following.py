"""Advice followed with the real dice and the real rules."""

import random
from math import sqrt

import pytest

from engine import Rules
from engine.board import CLASSIC_MAP, Options, Trade
from engine.plans.routes import best_route
from tests import advised, scripted
from tests.engine.board.positions import board
from tests.engine.plans.routes.oracle import skirmish


@pytest.mark.parametrize(
    ("number", "size", "to_place", "tries"), [(4, 1, 0, 200), (1, 4, 3, 100), (6, 7, 2, 20)]
)
def test_go_succeeds_as_often_as_it_said(number, size, to_place, tries):
    position, targets = skirmish(random.Random(number), size, most=2 * size + 2, to_place=to_place)
    said = best_route(position, 0, targets).win
    assert 0.25 < said < 0.9
    ends = (advised.go(position, targets, scripted.seed_of(each))[1] for each in range(tries))
    won = sum(set(targets) <= set(end.territories(0)) for end in ends)
    assert won / tries >= said - 2.5 * sqrt(said * (1 - said) / tries)


def test_go_trades_and_places_when_an_elimination_on_the_way_brings_six_cards():
    held = {"Siam": (0, 30), "Indonesia": (2, 1)}
    hands = (("Alaska", "Peru"), (), ("Japan", "Egypt", "Congo", "Ural"))
    targets = ["India", *CLASSIC_MAP.continent("Australia").territories]
    made, end = advised.go(board(held, hands), targets, scripted.seed_of(0))
    assert set(end.territories(0)) == {"Siam", *targets}
    assert sum(isinstance(move, Trade) for move in made) == 1


def test_the_plan_makes_only_legal_moves_with_more_players_and_other_rules():
    options = Options(fixed=True, adjacent=True, rules=Rules(3, 3))
    played = scripted.game(4, 0, options, advised.by_go)
    assert any(each.after.turn.number == 12 for each in played)
