"""One screen, passed round a table."""

import json
import re
import shlex
from collections import Counter
from pathlib import Path

import pytest

from engine.board import CLASSIC_MAP
from tests.engine.board.positions import CARDS, board


def asked(riskbot, command):
    data = json.loads(riskbot(f"{command} --json").out)
    return {key: value for key, value in data.items() if key not in ("text", "files")}


@pytest.fixture
def set_up(riskbot, monkeypatch):
    def start(position):
        monkeypatch.setattr("bot.log.progress.deal", lambda *_: position)
        return riskbot("game start board @ann @bob @cat")

    return start


def test_a_game_begins_at_once_and_saves_its_map(riskbot):
    assert riskbot("game start board @ann @Bob --chart map.png").status == 0
    assert Path("map.png").read_bytes() == b"\x89PNG"
    now = asked(riskbot, "map")
    assert now["player"] == now["players"][0]["name"]
    assert Counter(held["owner"] for held in now["territories"].values()) == {
        "ann": 14,
        "Bob": 14,
        None: 14,
    }


def test_the_shapes_for_scripts(riskbot, set_up):
    set_up(board({"Siam": (0, 3), "Peru": (None, 2)}, [["Peru", "wild", "Egypt"], [], ["Ural"]], 4))
    others = {name: {"owner": "bob", "armies": 1} for name in CLASSIC_MAP.territories}
    assert asked(riskbot, "map") == {
        "map": "classic",
        "turn": 1,
        "player": "ann",
        "to_place": 4,
        "winner": None,
        "winners": [],
        "teams": [],
        "round": 1,
        "rounds": None,
        "capitals": None,
        "players": [
            {"name": "ann", "cards": 3, "out": False},
            {"name": "bob", "cards": 0, "out": False},
            {"name": "cat", "cards": 1, "out": False},
        ],
        "territories": others
        | {"Siam": {"owner": "ann", "armies": 3}, "Peru": {"owner": None, "armies": 2}},
    }
    hand = [
        {"territory": "Peru", "symbol": CARDS["Peru"].symbol},
        {"territory": None, "symbol": "wild"},
        {"territory": "Egypt", "symbol": CARDS["Egypt"].symbol},
    ]
    assert asked(riskbot, "cards") == {
        "hand": hand,
        "partners": [],
        "can_trade": True,
        "mission": None,
    }
    riskbot("place siam")
    assert asked(riskbot, "cards") == {
        "hand": hand,
        "partners": [],
        "can_trade": False,
        "mission": None,
    }


def test_each_command_is_made_by_the_player_whose_turn_it_is(riskbot, set_up):
    set_up(board({"Siam": (0, 60), "Alaska": (2, 3)}))
    assert "takes China" in riskbot("battle siam china", typing="b\n").out
    ended = riskbot("done --chart map.png")
    assert ("bob, your turn" in ended.out, Path("map.png").exists()) == (True, True)
    assert not re.search("infantry|cavalry|artillery|wild", ended.out)
    assert riskbot("game skip").status == 2
    assert "Resign as 🔷\xa0bob?" in riskbot("game resign", typing="n\n").out
    assert "cat, your turn" in riskbot("game resign", typing="y\n").out
    assert "ann wins the game" in riskbot("game resign confirm").out
    assert asked(riskbot, "map")["winner"] == "ann"
    made = [(entry["player"], entry["move"]) for entry in asked(riskbot, "log")["entries"]]
    assert made[:3] == [
        ("@cat", "seat 2 resign"),
        ("@bob", "seat 1 resign"),
        ("@ann", "seat 0 done"),
    ]


def test_a_game_can_be_played_from_its_hints_alone_and_verifies(riskbot):
    run = riskbot("game start board @ann @bob @cat")
    for _ in range(25):
        assert not re.search(r"\*\*|`|<[@#t]|[\x00-\x09\x0b-\x1f]| /[a-z]|after \d+\.\d", run.out)
        run = riskbot(*shlex.split(re.search(r"(?m): riskbot ((?!cards$|map$).*)", run.out)[1]))
        assert run.status == 0, run
    riskbot("game end")
    riskbot("log export")
    assert "25 moves were played again" in riskbot("verify riskbot-log.json").out


@pytest.mark.parametrize("players", ["", "@ann", "@ann @Ann", "ann bob"])
def test_a_table_needs_two_to_six_names(riskbot, players):
    run = riskbot(f"game start board {players}")
    assert (run.status, "board @ann @bob @cat" in run.err) == (2, True)
    assert "2 to 6 players, not 7" in riskbot("game start board @a @b @c @d @e @f @g").err
    assert "No game is running" in riskbot("game status").out


@pytest.mark.parametrize("players", ["", "@dan", "@dan @Dan", "dan eve"])
def test_the_line_offered_with_names_keeps_the_options(riskbot, players):
    refused = riskbot(f"game start board europe fixed {players}")
    assert "start board europe fixed @ann @bob @cat" in refused.err
