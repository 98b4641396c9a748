"""Every released `--json` key, with a value that shows its meaning. Keys may be added.

The seed is fixed. Outside a game its dice begin 4 3 4 3 4, 5 5 2 1 6, 5 1 2 4.
"""

import json
import shlex
from datetime import UTC, datetime
from hashlib import sha256
from math import sqrt
from statistics import mean, stdev
from unittest.mock import ANY

import pytest
from pytest import approx

from tests import oracles
from tests.released.promises import as_released
from tests.replies import figures
from tests.replies.figures import SEED

HASH = sha256(SEED).hexdigest()
LOSS = (2611 + 2 * 2275) / 7776  # the attacker's, in a round of 3v2
VARIANCE = (2611 + 4 * 2275) / 7776 - LOSS**2


class Now:
    def __eq__(self, text):
        then = datetime.strptime(text, "%Y-%m-%dT%H:%M:%SZ").replace(tzinfo=UTC)
        return abs((datetime.now(UTC) - then).total_seconds()) < 600


def entry(kind, line, lost=0, killed=0, **others):
    dice = {"seed": SEED.hex(), "nonce": "0"} if lost + killed else {"seed": None, "nonce": None}
    return {
        **{"number": 1, "time": Now(), "kind": kind, "line": line, "note": ""},
        **{"player": "@ann", "player_name": "ann", "defender": ""},
        **{"attacker_losses": lost, "defender_losses": killed},
        **dict.fromkeys(["battle", "follows", "voids", "voided_by", "game"]),
        **dice,
        **others,
    }


def game(**others):
    start = {"id": 1, "name": "Friday", "rules": "risiko", "started": Now(), "first": 1}
    return {**start, "hash": HASH, "ended": None, "last": None, "seed": None, **others}


def win(line):
    return approx(figures.win(line))


def odds(line):
    taken, *losses = figures.odds(line)
    lost, killed = (approx(figures.mean(side)) for side in losses)
    means = {"mean_attacker_losses": lost, "mean_defender_losses": killed}
    return {"line": f"{line} classic", "win": win(line), "taken": approx(taken), **means}


def spread(centre, deviation):
    return {"mean": approx(centre), "deviation": approx(deviation)}


def law(attackers, defenders, parity):
    return {"attackers": approx(attackers), "defenders": approx(defenders), "parity": parity}


def simulation(rounds):
    losses = figures.simulated(rounds)
    error = approx(stdev(losses) / sqrt(rounds))
    return {"mean_attacker_loss": approx(mean(losses)), "standard_error": error}


STEP = {"number": 2, "battle": 1, "follows": 1}
WON = {"won": True, "win": win("6 3"), "rounds": 3}
START = "game 'start risiko # Friday'"
# The commands, of which the last is asked for JSON, and what that holds.
REPLIES = {
    "attack '6 3 @Bob # Siam'": entry("attack", "6 3", 2, 3, defender="@bob", note="Siam", **WON),
    "attack 2 3": entry("attack", "2 3", 1, 0, won=False, win=win("2 3"), rounds=1),
    "roll 2v3": entry("roll", "2v3", 2, 0),
    "battle 6 3": entry("battle", "6 3", win=win("6 3")),
    "battle 6 3; battle roll 1": entry("round", "6 3", 1, 1, **STEP, win=win("5 2")),
    "battle 6 3; battle blitz 1": entry("blitz", "6 3", 2, 3, **STEP, **WON),
    "battle 6 3; battle retreat 1": entry("retreat", "6 3", **STEP),
    "roll; void '1 # oops'": entry("void", "", number=2, voids=1, note="oops"),
    "odds 12 8": odds("12 8"),
    "odds 10 3,1,4": odds("10 3,1,4"),
    "odds 1v1": {"round": "1v1", "rolls_by_attacker_loss": [15, 21]},
    "odds 3v2": {**odds("3 2"), "round": "3v2", "rolls_by_attacker_loss": [2890, 2611, 2275]},
    "odds 4 1": {**odds("4 1"), "round": "4v1"}
    | {"rolls_by_attacker_loss": oracles.round_counts(4, 1, ())},
    "odds 3v2 rounds 10": {
        "attacker_losses": spread(10 * LOSS, sqrt(10 * VARIANCE)),
        "defender_losses": spread(20 - 10 * LOSS, sqrt(10 * VARIANCE)),
        "difference": spread(20 - 20 * LOSS, 2 * sqrt(10 * VARIANCE)),
    },
    # tests/replies checks these counts against the plain odds.
    "need 10": {"needed": {"50%": 11, "80%": 15, "95%": 19, "99%": 24}},
    "need 1000000 fortified 90%": {"needed": {"90%": None}},
    "hold 12": {"needed": {"50%": 13, "80%": 18, "95%": 24, "99%": 30}},
    "rule 40": {
        "defenders": 40,
        "aims": [0.5, 0.84, 0.975],
        "classic": [34, 41, 48],  # all in fighters
        "sharper": [35, 45, 55],
        "exact": [35, 45, 55],
    },
    "rule": {"defenders": 20, "classic": [17, 22, 27], "exact": [18, 25, 33]},
    "simulate 3v2 100": {"rounds": 100, "exact": approx(LOSS), **simulation(100)},
    "lanchester 31 10 firepower 1 4": {
        "win": win("31 10"),
        "laws": {
            "linear": law(0, 10 - 30 / 4, 4),
            "n=1.5": law((30**1.5 - 4 * 10**1.5) ** (2 / 3), 0, approx(4 ** (2 / 3))),
            "square": law(sqrt(30**2 - 4 * 10**2), 0, 2),
        },
    },
    START: game(),
    f"{START}; roll; roll; game status": game(rolls=2),
    f"{START}; roll; roll; game end": game(rolls=2, ended=Now(), last=2, seed=SEED.hex()),
    f"{START}; roll; roll": {"line": "3v3", "game": 1, "seed": None, "nonce": "2"},
    "log": {"entries": []},
    "roll; log page 2": {"entries": []},
    "attack 6 3; void 1; log": {
        "entries": [entry("void", "", number=2, voids=1), entry("attack", "6 3", 2, 3, voided_by=2)]
    },
    "attack 6 3; log 1": entry("attack", "6 3", 2, 3, **WON),
    "attack 6 3; log 1 dice": {
        "rounds": 3,
        "dice": [[[4, 4, 3], [4, 3]], [[5, 5, 2], [6, 1]], [[5, 2, 1], [4]]],
    },
    "attack 99 99; log 1 dice": {"rounds": ANY, "dice": ANY, "files": ["dice-1.txt"]},
    "roll; log export": {"files": ["riskbot-log.csv", "riskbot-log.json"]},
    "roll 1v1 @Bob; luck @Bob": {  # 4 beat 3, where a die wins 15 times in 36
        "players": [
            {
                "player": "@bob",
                "attacking": {"rounds": 0, "armies": 0, "variance": 0, "faces": [0] * 6},
                "defending": {
                    "rounds": 1,
                    "armies": approx(-1 - 6 / 36),
                    "variance": approx(1 - (6 / 36) ** 2),
                    "faces": [0, 0, 1, 0, 0, 0],
                },
                "rarity": None,
                "evenness": None,
            }
        ]
    },
    "roll; verify 1": {"verified": True, "seed": SEED.hex(), "nonce": "0"},
    f"{START}; roll; verify 1": {"verified": None, "hash": HASH, "nonce": "1"},
    f"roll; {START}; roll; roll; game end; log export; verify riskbot-log.json": {
        "verified": True,
        "replayed": 3,
        "sealed": 0,
        "outside_games": 1,
    },
    "roll; backup copy.db": {},
    "roll; forget me": {},
    "roll; forget server": {},
    "help": {},
}


@pytest.fixture
def ask(riskbot, monkeypatch):
    monkeypatch.setattr("secrets.token_bytes", lambda size: SEED)

    def ask(commands, status=0):
        runs = [riskbot(*shlex.split(command), "--json") for command in commands.split("; ")]
        assert [run.status for run in runs] == [0] * (len(runs) - 1) + [status]
        return json.loads(runs[-1].out)

    return ask


@pytest.mark.parametrize("commands", REPLIES)
def test_released_keys_keep_their_meaning(ask, commands):
    reply, released = ask(commands), {"files": [], **REPLIES[commands]}
    assert as_released(reply, released) == released
    assert reply["text"].strip()


def test_luck_gives_the_chances_of_straying_so_far_and_of_faces_so_uneven(ask):
    (ann,) = ask("attack 60 60; luck")["players"]
    fortune = figures.fortune("60 60")
    assert ann["attacking"]["armies"] == approx(fortune.armies)
    assert ann["attacking"]["faces"] == [fortune.ours[face] for face in range(1, 7)]
    assert ann["rarity"] == approx(fortune.rarity)
    assert ann["evenness"] == approx(figures.evenness(fortune.ours), abs=1e-4)


def test_a_failed_check_still_prints_json(ask, tmp_path):
    ask("attack 6 3; log export")
    export = tmp_path / "riskbot-log.json"
    export.write_text(export.read_text().replace('"attacker_losses": 2', '"attacker_losses": 1'))
    assert ask("verify riskbot-log.json", status=1)["verified"] is False
    assert ask("doctor", status=1)["faults"] == 1  # there is no token
