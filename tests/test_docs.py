"""The docs' examples, run."""

import configparser
import doctest
import re

import pytest

from bot.cli import NEEDS_THE_HOST
from bot.commands import COMMANDS
from tests import oracles
from tests.fake_discord import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", ["README.md", "docs/verification.md"])
def test_python_examples(page):
    failed, tried = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("page", ["README.md", "docs/commands.md"])
async def test_every_command_in_a_table_works_in_the_order_given(club, page):
    first_cells = re.findall(r"(?m)^\| (`/.*?) \|", (ROOT / page).read_text("utf-8"))
    lines = [line for cell in first_cells for line in re.findall("`(/.*?)`", cell)]
    player = club.join("Ann", manage_guild=True)
    for line in lines:
        answer = await club.say(line, player)
        assert not re.search("Try `|Sorry|There is no|Slow", answer.headline), line
    assert page == "README.md" or {line[1:].split()[0] for line in lines} == set(COMMANDS)


def test_the_round_table_is_right():
    rows = re.findall(
        r"(?m)^\| (\d)v(\d) \| \d+ \|(.*?)\| \d\.", (ROOT / "docs/maths.md").read_text("utf-8")
    )
    assert len(rows) == 6
    for a, d, counts in rows:
        assert list(map(int, re.findall(r"\d+", counts))) == oracles.round_counts(
            int(a), int(d), ()
        )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", page.read_text("utf-8")):
        headings = re.findall(r"(?m)^#+ (.*)", (page.parent / name).read_text("utf-8", "replace"))
        assert not anchor or anchor in [
            h.lower().replace("'", "").replace(" ", "-") for h in headings
        ]


def test_the_unit_respects_discords_limit_and_does_not_retry_a_refused_token():
    unit = configparser.ConfigParser(strict=False)
    unit.read(ROOT / "deploy/riskbot.service", "utf-8")
    assert 24 * 3600 / unit.getint("Service", "RestartSec") < 1000
    assert unit.getint("Service", "RestartPreventExitStatus") == NEEDS_THE_HOST
