"""The `riskbot` command."""

import json
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot import __version__
from bot.commands.registry import COMMANDS
from tests.bot.commands.board.examples import WITHOUT_A_BOARD
from tests.fake_discord import ROOT


def entries(riskbot):
    return json.loads(riskbot("log --json").out)["entries"]


def test_a_roll_is_shown_and_logged(riskbot):
    run = riskbot("attack", "100", "40", "# [red]Siam[/red] \x1b[2J:dog:")
    assert run.out.startswith("ann takes the territory · 100 v 40 · [red]Siam[/red] [2J:dog:\n")
    (entry,) = entries(riskbot)
    assert f"\n{100 - entry['attacker_losses']} left" in run.out
    assert Path("risk.db").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("name", WITHOUT_A_BOARD)
def test_every_example_prints_without_discords_markup(riskbot, name):
    for _ in range(12):
        riskbot("attack 4 2 @Ann")
    for line in WITHOUT_A_BOARD[name]:
        for flags in [], ["--json"]:
            if name == "game":
                riskbot("game end" if line.startswith("start") else "game start")
            if name == "void":
                with closing(sqlite3.connect("risk.db")) as file, file:
                    file.execute("DELETE FROM entries WHERE kind = 'void'")
            run = riskbot(name, line, *flags)
            assert run.status == 0, run
            text = json.loads(run.out)["text"] if flags else run.out
            assert text
            assert not re.search(r"\*\*|`|<[@#t]|[\x00-\x09\x0b-\x1f\ufe0f]| /[a-z]", text), text


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("attack 1 1", "1 army cannot attack: one stays behind."),
        ("attack -5 3", "negative"),
        ("attack", "attacker's armies"),
        ("atack 5 3", 'Did you mean "attack"? Try "riskbot attack 5 3"'),
        ("fortify siam india 3", 'Try "riskbot help move"'),
        ("end turn", 'Try "riskbot help done"'),
        ("attack 5 3 --jsno", "no option --jsno"),
        ("attack 5 3 --chart out.pdf", ".png"),
        ("verify missing.json", "No such file"),
        ("backup", "one file's name"),
    ],
)
def test_bad_input_goes_to_stderr_and_logs_nothing(riskbot, words, cause):
    run = riskbot(words)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err
    assert entries(riskbot) == []


def test_a_battle_prompts_stops_at_the_end_of_input_and_goes_on_later(riskbot):
    run = riskbot("battle 30 30", typing="r\nwhat\n\nROLL\r\n")
    assert (run.status, run.out.splitlines()[-1]) == (0, "Stopped. To go on: riskbot battle roll 3")
    assert "retreats" in riskbot("battle roll 3", typing="re\n").out
    assert [entry["kind"] for entry in entries(riskbot)] == ["retreat", *["round"] * 3, "battle"]


def test_a_game_uses_roll_numbers_as_nonces_and_verifies(riskbot):
    for words in "roll", "game start", "attack 9 4", "roll", "game end", "log export", "log export":
        assert riskbot(words).status == 0
    assert [entry["nonce"] for entry in entries(riskbot)] == ["3", "2", "0"]
    assert riskbot("verify riskbot-log-2.json").out.startswith("Verified: 3 rolls")


def test_json_and_a_chart(riskbot):
    run = riskbot("odds 100 40 capital --json --chart odds.png")
    assert json.loads(run.out)["win"] == pytest.approx(0.9530253996, abs=1e-10)
    assert Path("odds.png").read_bytes().startswith(b"\x89PNG")


def test_help_lines_up_what_to_type_with_what_it_does(riskbot):
    lines = riskbot("help board").out.splitlines()
    assert 'riskbot place siam             or "3 siam, 2 india"' in lines
    assert "riskbot attack siam indonesia  or a path" in lines


def test_help_and_version(riskbot):
    assert all(f"  {name}" in riskbot("--help").out for name in [*COMMANDS, "serve", "doctor"])
    assert "plan '12 on 8 4,3,2; 3 5,1'" in riskbot("--help").out  # a shell would stop at the `;`
    assert "riskbot odds 3v2 rounds 10" in riskbot("odds --help").out
    assert riskbot("--version").out == f"riskbot {__version__}\n"


def test_colour_is_only_for_a_terminal_that_wants_it(riskbot, monkeypatch):
    assert "\x1b" not in riskbot("odds 20 15").out
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert "\x1b[" in riskbot("odds 20 15").out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in riskbot("odds 20 15").out


def test_a_roll_loads_neither_discord_nor_matplotlib_and_survives_an_ascii_locale():
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "bot", "attack", "100", "40"],
        env={**os.environ, "PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "ascii"},
        capture_output=True,
        text=True,
    )
    assert "takes the territory" in run.stdout
    assert not re.search(r"\b(discord|matplotlib)\b", run.stderr)


def test_forget_server_asks_and_says_whose_log_it_is(riskbot):
    riskbot("roll")
    run = riskbot("forget server")
    assert "this terminal (not Discord's)" in run.out
    assert (run.out.endswith("Nothing was erased.\n"), len(entries(riskbot))) == (True, 1)
    riskbot("forget server", typing="erase\n")
    assert entries(riskbot) == []


def test_json_for_a_reader_that_has_gone_gives_no_traceback():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "bot", "odds", "20", "15", "--json"]
    run = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (run.returncode, run.stderr) == (1, b"")
