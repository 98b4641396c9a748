"""Programs import the engine, so a released name stays, and takes the arguments that it took."""

import dataclasses
import importlib
import inspect
import pkgutil
from fractions import Fraction

import pytest

import engine
from tests.released.board import BOARD_DATA
from tests.released.server import DATA

# A line is a name's path from `engine`, with its parameters if it is called. `=` marks one with a
# default, and `:` one that is given only by keyword.
FIRST_NAMES = (DATA / "engine_names.txt").read_text("utf-8").splitlines()
PACKAGES_NAMES = (BOARD_DATA / "engine_names.txt").read_text("utf-8").splitlines()
MODULES = (BOARD_DATA / "engine_modules.txt").read_text("utf-8").split()
AT_THE_TOP = {
    "battle": ["Result", "fight"],
    "dice": ["Dice"],
    "errors": ["RiskError"],
    "notation": ["parse_attack", "parse_defence"],
    "odds": ["Odds", "attack_odds"],
    "planning": ["armies_needed"],
    "rounds": ["round_odds"],
    "rules": ["Attack", "Defence", "Rules", "Territory"],
}


@pytest.mark.parametrize("module", AT_THE_TOP)
def test_the_package_offers_its_modules_names(module):
    for name in AT_THE_TOP[module]:
        assert name in engine.__all__
        assert getattr(engine, name) is getattr(importlib.import_module(f"engine.{module}"), name)


def test_every_released_module_can_be_imported():
    for module in MODULES:
        assert importlib.import_module(module) is pkgutil.resolve_name(module)


def test_every_package_offers_what_it_offered():
    for line in PACKAGES_NAMES:
        owner, name = found(line.partition("(")[0])
        assert not inspect.ismodule(owner) or name in owner.__all__, line


def found(path):
    within, _, name = f"engine.{path}".rpartition(".")
    return pkgutil.resolve_name(within), name


@pytest.mark.parametrize("line", FIRST_NAMES + PACKAGES_NAMES)
def test_a_name_is_there_and_can_be_called_as_before(line):
    path, called, listed = line.removesuffix(")").partition("(")
    owner, name = found(path)
    if not called:
        fields = dataclasses.fields(owner) if dataclasses.is_dataclass(owner) else ()
        assert hasattr(owner, name) or name in [field.name for field in fields]
        return

    parameters = listed.replace(",", " ").split()
    signature = inspect.signature(getattr(owner, name))
    instance = ["self"] if "self" in signature.parameters else []
    released = instance + [word for word in parameters if not word.startswith(":")]
    keywords = [word.strip(":=") for word in parameters if word.startswith(":")]
    named = [word.removesuffix("=") for word in released if not word.startswith("*")]
    assert list(signature.parameters)[: len(named)] == named
    # Each of these raises TypeError if the call would.
    signature.bind(*released)
    signature.bind(**dict.fromkeys(named + keywords))
    signature.bind(*(word for word in released if word.isidentifier()))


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
