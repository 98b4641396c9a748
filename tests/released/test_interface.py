"""The released commands, flags, settings, exit statuses and columns of the CSV file."""

import csv
import re
import sqlite3
from contextlib import closing
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest

NEED_A_LINE = "attack battle odds need hold lanchester game void verify forget"
NEED_NONE = "roll rule simulate log luck help"
TOKEN = f"{'a' * 24}.{'b' * 6}.{'c' * 27}"
COLUMNS = """channel number time kind player player_name defender line note attacker_losses
    defender_losses battle follows voids voided_by game seed nonce"""


async def test_each_slash_command_takes_one_line(club):
    for name in f"{NEED_A_LINE} {NEED_NONE}".split():
        (line,) = club.env.bot.tree.get_command(name).parameters
        assert (line.name, line.autocomplete) == ("line", True)
        assert not line.required or name in NEED_A_LINE.split()


def test_the_installed_script_and_its_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        EntryPoint("riskbot", "bot.cli:main", "console_scripts").load()(["--version"])
    assert re.fullmatch(r"riskbot \d+\.\d+\S*\n", capsys.readouterr().out)


@pytest.mark.parametrize("flag", ["-h", "--help"])
def test_help_is_for_the_program_or_for_one_command(riskbot, flag):
    run = riskbot(flag)
    assert run.status == 0
    for word in f"{NEED_A_LINE} {NEED_NONE} serve doctor backup --json --chart --version".split():
        assert word in run.out
    assert riskbot(f"odds {flag}") == riskbot("help odds")


@pytest.mark.parametrize("words", ["odds 9 4 --chart a.png", "--chart=a.png --json /ODDS 9 4"])
def test_a_chart_is_saved_wherever_the_flag_stands(riskbot, words):
    assert riskbot(words).status == 0
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("words", ["attack 1", "attack 1 --json", "attack 9 4 --fast", "atack"])
def test_bad_input_exits_2_with_nothing_on_stdout(riskbot, words):
    run = riskbot(words)
    assert (run.status, run.out, bool(run.err)) == (2, "", True)


def test_a_backup_holds_the_log(riskbot):
    riskbot("attack 9 4")
    assert riskbot("backup copy.db").status == 0
    with closing(sqlite3.connect("copy.db")) as copy:
        assert copy.execute("SELECT line FROM entries").fetchall() == [("9 4",)]


@pytest.fixture(params=["environment", ".env"])
def setting(request, monkeypatch):
    def setting(name, value):
        if request.param == "environment":
            monkeypatch.setenv(name, value)
        else:
            monkeypatch.delenv(name, raising=False)
            Path(".env").write_text(f"{name}={value}\n")
            Path(".env").chmod(0o600)

    return setting


def test_the_database_setting(riskbot, setting):
    setting("RISKBOT_DB", "club/night.db")
    assert (riskbot("roll").status, Path("club/night.db").is_file()) == (0, True)


def test_the_token_setting(riskbot, setting):
    assert riskbot("doctor").status == 1
    setting("DISCORD_TOKEN", TOKEN)
    assert riskbot("doctor").status == 0


def test_the_log_level_setting(riskbot, setting):
    for level in "debug", "WARN", "WARNING", "ERROR", "CRITICAL", "INFO":
        setting("RISKBOT_LOG_LEVEL", level)
        assert riskbot("help").status == 0
    setting("RISKBOT_LOG_LEVEL", "loud")
    assert riskbot("help").status == 78


def test_no_color_gives_plain_output(riskbot, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert "\x1b[" in riskbot("odds 9 4").out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b[" not in riskbot("odds 9 4").out


def test_the_csv_file_starts_with_the_released_columns(riskbot):
    riskbot("roll")
    riskbot("log export")
    header, _ = csv.reader(Path("riskbot-log.csv").read_text("utf-8-sig").splitlines())
    assert header[: len(COLUMNS.split())] == COLUMNS.split()
