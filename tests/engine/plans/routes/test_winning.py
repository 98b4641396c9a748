"""The ways to a mission of so many territories, against plain odds and the real dice."""

from dataclasses import replace
from math import sqrt

import pytest

from engine import Attack, Dice, Territory, fight
from engine.board import CLASSIC_MAP, Fortify, Invade, Mission, MoveIn, apply
from engine.plans.routes import way_to_win
from tests import oracles
from tests.engine.board.positions import SEED, board

WALLS = dict.fromkeys(CLASSIC_MAP.territories, (None, 50)) | {"Japan": (1, 50), "Irkutsk": (2, 50)}
WEST = CLASSIC_MAP.territories[:22]  # none is beside Siam or Australia
EIGHTEEN = Mission(territories=18, armies_each=2)


def game(mission, held, **more):
    position = board(WALLS | held, missions=True, **more)
    first, *others = position.seats
    return replace(position, seats=(replace(first, mission=mission), *others))


def followed(position, nonce):
    """Whether asking again after every move wins."""
    for step in range(20):
        if position.winner is not None or not (moves := way_to_win(position, 0).moves):
            break
        position, _ = apply(position, moves[0], Dice(SEED, 20 * nonce + step))
    return position.winner == 0


def test_24_does_at_least_as_well_as_a_plain_path():
    held = dict.fromkeys(WEST[:21], (0, 1)) | {"Siam": (0, 9), "India": (None, 1)}
    held |= {"Indonesia": (None, 2), "New Guinea": (None, 1)}
    route = way_to_win(game(Mission(territories=24), held), 0)
    path = Attack(9, (Territory(2), Territory(1)))
    assert len(route.targets) == 2
    assert route.win >= oracles.plain_odds(path)[0][-1] - 1e-12
    assert not route.proven


def test_24_is_out_of_reach_with_too_few_armies():
    route = way_to_win(game(Mission(territories=24), {"Siam": (0, 9)}), 0)
    assert (route.win, route.moves) == (0, ())


def test_the_chance_of_two_on_each_is_that_of_the_real_dice():
    held = dict.fromkeys(WEST[:15], (0, 2)) | {"Siam": (0, 7)}
    position = game(EIGHTEEN, held | {"Indonesia": (None, 2), "New Guinea": (None, 1)}, to_place=2)
    plan, tries, won = way_to_win(position, 0), 4000, 0
    assert plan.paths == (("Siam", "Indonesia", "New Guinea"),)
    for nonce in range(tries):
        dice, armies = Dice(SEED, nonce), 9
        for defenders in (2, 1):
            if armies > 2:
                armies -= (
                    2 + fight(Attack(armies, (Territory(defenders),), keep=2), dice).attacker_losses
                )
            else:
                armies = 0
        won += armies >= 2
    assert won / tries == pytest.approx(plan.win, abs=4 * sqrt(0.25 / tries))
    wins = sum(followed(position, nonce) for nonce in range(60))
    assert wins / 60 == pytest.approx(plan.win, abs=0.2)


def test_a_fortification_mans_the_last_territory():
    held = dict.fromkeys(WEST[:18], (0, 2)) | {WEST[0]: (0, 1), WEST[1]: (0, 3)}
    plan = way_to_win(game(EIGHTEEN, held), 0)
    assert (plan.win, plan.moves) == (1, (Fortify(0, WEST[1], WEST[0], 1),))


def test_an_army_is_left_behind_after_a_conquest():
    held = dict.fromkeys(WEST[:16], (0, 2)) | {"Siam": (0, 40), "India": (None, 1)}
    position, _ = apply(game(EIGHTEEN, held), Invade(0, "Siam", ("India",)), Dice(SEED, 0))
    assert way_to_win(position, 0).moves == (MoveIn(0, position.armies["India"] - 1),)
    assert followed(position, 0)
