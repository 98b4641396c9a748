"""Programs import the engine, so each name that the docs show stays, with its arguments."""

import inspect
import pkgutil
from fractions import Fraction

import pytest

import engine

SHOWN = {
    "engine.Attack": "armies path",
    "engine.Defence": "path",
    "engine.Dice": "seed nonce",
    "engine.Odds": None,
    "engine.Plan": "fronts",
    "engine.Result": None,
    "engine.RiskError": None,
    "engine.Rules": "",
    "engine.Stop": "",
    "engine.Territory": "armies",
    "engine.armies_needed": "defence chance",
    "engine.attack_odds": "attack",
    "engine.best_placing": "reinforcement",
    "engine.fight": "attack dice",
    "engine.goal_odds": "goal",
    "engine.parse_attack": "text",
    "engine.parse_defence": "text",
    "engine.parse_goal": "text",
    "engine.parse_plan": "text",
    "engine.parse_reinforcement": "text",
    "engine.plan_odds": "plan",
    "engine.round_odds": "attack_dice defence_dice",
    "engine.board.CLASSIC_MAP": None,
    "engine.board.Map": "continents borders",
    "engine.board.Position.seen_by": "self seat",
    "engine.board.apply": "position move dice",
    "engine.board.deal": "map_ seats seed nonce",
    "engine.board.legal_moves": "position",
    "engine.plans.Front": "stacks targets",
    "engine.plans.Plan": "fronts",
    "engine.plans.Stack": "armies",
    "engine.plans.Target": "territory",
    "engine.plans.plan_odds": "plan",
    "engine.plans.routes.best_route": "position seat targets",
    "engine.players.computer": "level",
    "engine.players.counsel.counsel": "position seat",
    "engine.players.keep_chances": "position seat",
    "engine.players.out_chance": "position seat",
    "engine.players.plan_to_take": "position targets",
    "engine.players.stand_in": "seen",
    "engine.players.turn_plans": "position",
    "engine.players.win_chances": "position",
    "engine.players.win_chances_of": "positions",
}


@pytest.mark.parametrize(("path", "parameters"), SHOWN.items())
def test_a_name_that_the_docs_show_can_be_called_as_they_show(path, parameters):
    thing = pkgutil.resolve_name(path)
    assert thing is not None
    if parameters is not None:
        signature, names = inspect.signature(thing), parameters.split()
        assert list(signature.parameters)[: len(names)] == names
        signature.bind(*names)  # raises TypeError if the call would


def test_the_defaults_are_classic_rules_with_one_army_kept():
    classic, path = engine.Rules(3, 2), (engine.Territory(4, ()),)
    assert engine.Rules() == classic
    assert engine.Attack(9, (engine.Territory(4),)) == engine.Attack(9, path, classic, 1, "", "")
    assert engine.parse_attack("9 4") == engine.Attack(9, path, classic, 1)
    assert engine.parse_defence("4") == engine.Defence(path) == engine.Defence(path, classic, 1)


def test_the_names_mean_what_they_meant():
    """One die beats another in 15 of 36 throws. The stream is the documented test vector."""
    assert engine.round_odds(1, 1) == (Fraction(15, 36), Fraction(21, 36))
    assert engine.attack_odds(engine.parse_attack("2 1")).win == pytest.approx(15 / 36)
    assert engine.armies_needed(engine.parse_defence("1"), 0.5) == 3
    result = engine.fight(engine.parse_attack("100 40"), engine.Dice(bytes(range(32)), 1))
    assert (result.won, result.attacker_losses, result.defender_losses) == (True, 40, 40)
    error = engine.RiskError("No.", "9 4")
    assert (isinstance(error, ValueError), error.cause, error.examples) == (True, "No.", ("9 4",))
