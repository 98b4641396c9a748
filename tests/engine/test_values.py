"""Values built in Python: their lines, what they carry, and the nonsense that they refuse."""

import re

import numpy as np
import pytest

from engine import (
    Attack,
    Defence,
    Dice,
    RiskError,
    Rules,
    Territory,
    armies_needed,
    attack_odds,
    fight,
    round_odds,
)
from engine.battle import simulate, throws
from engine.lanchester import Law
from engine.luck import luck_of
from engine.odds.needs import garrisons_needed, rule_of_thumb, stacks_needed
from engine.odds.rounds import losses_over
from engine.rules import PlainDice, Round, Stop
from engine.stored import read_attack

SEED = bytes(range(32))
THREE = (Territory(3),)
EVERYTHING = Attack(
    20, (Territory(10, ("d8",)),), Rules(3, 3), 1, "@x", "note", ("leader",), Stop(5, 2, True), True
)
SHARED = Attack(11, (Territory(3, mention="@Bob"), Territory(2, mention="@Cat")))


@pytest.mark.parametrize(
    ("value", "line"),
    [
        (EVERYTHING, "20 leader 10 d8 risiko retreat 5 down to 2 tournament balanced @x # note"),
        (SHARED, "11 3 @Bob, 2 @Cat"),
        (Defence((Territory(10),), gear=("leader",)), "leader v 10"),
        (Round(3, 2, ("1d8",), ("leader",)), "3 leader v 2 1d8"),
        (Round(3, 2, ("leader", "d8", "capital")), "3v2 capital d8 leader"),
        (PlainDice(3), "3d6"),
    ],
)
def test_canonical_lines(value, line):
    assert str(value) == line


def test_every_field_is_carried():
    bare = "leader 10 d8 risiko retreat 5 down to 2 tournament balanced"
    assert str(EVERYTHING.bare) == f"20 {bare}"
    assert str(EVERYTHING.defence.against(7)) == f"7 {bare}"
    assert str(EVERYTHING.after(3, 0)) == f"17 {bare} @x # note"
    assert str(EVERYTHING.after(0, 4).path[0]) == "6 d8"
    assert str(Round(3, 2, ("1d8",), ("leader",)).as_attack()) == "3 leader 2 1d8 keep 0"


def test_each_territory_has_a_defender():
    assert (SHARED.mentions, str(SHARED.bare)) == (("@Bob", "@Cat"), "11 3,2")
    assert Attack(9, THREE * 2, mention="@Ann").mentions == ("@Ann", "@Ann")
    assert Attack(9, (*THREE, SHARED.path[1])).mentions == ("", "@Cat")


@pytest.mark.parametrize(
    ("line", "last_losses", "ending_losses"),
    [
        ("10 5", (8, 4), (9, 4)),
        ("10 5", (8, 4), (8, 5)),
        ("10 5 keep 4", (5, 0), (6, 0)),
        ("10 5 retreat 4", (5, 0), (6, 0)),
        ("10 5 down to 2", (0, 2), (0, 3)),
        ("10 5 risiko tournament", (7, 3), (7, 2)),
    ],
)
def test_when_a_battle_is_finished(line, last_losses, ending_losses):
    assert not read_attack(line).after(*last_losses).finished
    assert read_attack(line).after(*ending_losses).finished


def test_lists_and_numpy_numbers_make_the_same_value():
    made = Attack(np.int64(9), [Territory(np.int8(3), ["wall", "capital"])], gear=["d8"])
    assert {made} == {read_attack("9 d8 3 capital wall")}
    assert type(made.armies) is int


NONSENSE = [
    (lambda: Rules(10, 2), "1 to 5 dice, not 10"),
    (lambda: Rules(3, 0), "1 to 5 dice, not 0"),
    (lambda: Rules("3", 2), "whole number, not '3'"),
    (lambda: Round(3, 6), "not 6"),
    (lambda: round_odds(3, 2, "bunkr"), "`bunkr`"),
    (lambda: round_odds(3, 2.0), "not 2.0"),
    (lambda: Rules().full_round(("castle",)), "`castle`"),
    (lambda: Territory(-1), "0 or more, not -1"),
    (lambda: Territory(True), "not True"),
    (lambda: Territory(3, "capital"), "tuple of str, not 'capital'"),
    (lambda: Territory(3, ("wall", "wall")), "`wall` is there twice"),
    (lambda: Territory(3, ("d8", "2d8")), "`d8` and `2d8`"),
    (lambda: Territory(3, ("leader", "bunker")), "`leader` can't go with `bunker`"),
    (lambda: Territory(3, mention=7), "mention"),
    (lambda: Round(3, 2, ("shortage",), ("d8",)), "`d8` can't go with `shortage`"),
    (lambda: Attack(9, (*THREE, Territory(1, ("fortified",))), gear=("1d8",)), "`fortified`"),
    (lambda: Attack(9, THREE, gear=("capital",)), "gear can't be `capital`"),
    (lambda: Attack(-2, THREE), "armies must be 0 or more"),
    (lambda: Attack(9.5, THREE), "not 9.5"),
    (lambda: Attack(9, ()), "at least one territory"),
    (lambda: Attack(9, 3), "tuple of Territory, not 3"),
    (lambda: Attack(9, (3,)), "tuple of Territory"),
    (lambda: Attack(9, THREE, "risiko"), "Rules, not 'risiko'"),
    (lambda: Attack(9, THREE, keep=-1), "`keep`"),
    (lambda: Attack(9, THREE, note=None), "note"),
    (lambda: Attack(9, THREE, balanced="no"), "`balanced`"),
    (lambda: Attack(9, THREE, stop=5), "Stop, not 5"),
    (lambda: Attack(9, THREE, keep=2, stop=Stop(retreat=4)), "`keep` and `retreat`"),
    (lambda: Defence(THREE * 2, stop=Stop(down_to=1)), "`down to 1` is for one territory"),
    (lambda: Stop(retreat=-1), "`retreat`"),
    (lambda: Stop(tournament="yes"), "`tournament`"),
    (lambda: Attack(9, THREE).after(9, 0), "Losses of 9 and 0"),
    (lambda: Attack(9, THREE).after(0, 4), "Losses of 0 and 4"),
    (lambda: Attack(9, THREE).after(-1, 0), "losses must be 0 or more"),
    (lambda: Attack(9, THREE * 2).after(1, 1), "not a campaign"),
    (lambda: PlainDice(0), "1 or more"),
    (lambda: Dice("s" * 32, 1), "not a str"),
    (lambda: Dice(SEED, "1"), "nonce"),
    (lambda: Dice(SEED, 1).take(-1), "0 or more"),
    (lambda: Dice(SEED, 1).roll(3), "PlainDice"),
    (lambda: fight(Attack(9, THREE), SEED), "Dice, not a bytes"),
    (lambda: fight(Attack(9, THREE), Dice(SEED, 1), -1), "rounds"),
    (lambda: simulate("3v2", Dice(SEED, 1), 10), "Round"),
    (lambda: simulate(Round(3, 2), Dice(SEED, 1), 1e4), "rounds"),
    (lambda: losses_over(Round(3, 2), -3), "rounds"),
    (lambda: luck_of(None), "Result"),
    (lambda: armies_needed("10", 0.5), "Defence"),
    (lambda: armies_needed(Defence((Territory(0),)), 0.5), "no defenders"),
    (lambda: armies_needed(Defence(THREE), "80%"), "'80%'"),
    (lambda: armies_needed(Defence(THREE, balanced=True), 1.5), "or 100%"),
    (lambda: stacks_needed(Defence(THREE), 0.5), "list of numbers"),
    (lambda: garrisons_needed(Attack(1, THREE), [0.5])[0], "cannot attack"),
    (lambda: garrisons_needed(Attack(9, THREE), [1])[0], "promise nothing"),
    (lambda: rule_of_thumb(Round(3, 2)).sharper(-4), "defenders"),
    (lambda: rule_of_thumb(Rules()), "Round"),
    (lambda: Law(0, 1, 1), "exponent"),
    (lambda: Law(2, 1, float("nan")), "firepower"),
    (lambda: Law(2, 1, 1).survivors(-5, 3), "attackers"),
    (lambda: Law(2, 1, 1).course(5, 0), "defenders"),
]


@pytest.mark.parametrize(("make", "named"), NONSENSE, ids=[named for _, named in NONSENSE])
def test_nonsense_is_refused_by_name(make, named):
    with pytest.raises(RiskError, match=re.escape(named)):
        make()


@pytest.mark.parametrize(
    "use",
    [
        attack_odds,
        lambda attack: fight(attack, Dice(SEED, 1)),
        lambda attack: throws(attack, Dice(SEED, 1), 5),
    ],
    ids=["odds", "fight", "throws"],
)
@pytest.mark.parametrize(
    ("attack", "named"),
    [
        (Attack(0, THREE), "no armies"),
        (Attack(1, THREE), "one stays behind"),
        (Attack(3, THREE, keep=5), "Keeping 5 of 3"),
        (Attack(9, (Territory(0),)), "no defenders"),
        (Attack(9, (*THREE, Territory(0))), "no defenders"),
        (Attack(4, THREE, stop=Stop(retreat=4)), "retreats at 4"),
        (Attack(9, THREE, stop=Stop(down_to=3)), "already down to 3"),
        (Attack(2, THREE, stop=Stop(tournament=True)), "1 against 2"),
        ("20 10", "Attack, not '20 10'"),
    ],
    ids=str,
)
def test_a_fight_that_cannot_start_is_refused(use, attack, named):
    with pytest.raises(RiskError, match=named):
        use(attack)


def test_a_seed_in_the_wrong_place_is_not_shown():
    seed = b"secret" * 5 + b"!!"
    for misuse in lambda: fight(Attack(9, THREE), seed), lambda: Dice(1, seed):
        with pytest.raises(RiskError) as refusal:
            misuse()
        assert "secret" not in str(refusal.value)
