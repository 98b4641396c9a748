"""The docs' examples, run."""

import configparser
import doctest
import re

import pytest

from docs import reference
from tests import oracles
from tests.fake_discord import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize(
    "page", ["README.md", "docs/plans.md", "docs/advice.md", "docs/verification.md"]
)
def test_python_examples(page):
    failed, tried = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


def commands_in_tables(page):
    """Each as its name, its line, and the figure that ends its row if there is one."""
    found = []
    for row in re.findall(r"(?m)^\| .*", (ROOT / page).read_text("utf-8")):
        figure = re.search(r"\| ([\d.]+(?:%| armies)) \|$", row)
        for name, line in re.findall(r"(?:(?<=\| )|(?<=`, ))`/(\w+) ?([^`]*)`", row):
            found.append((name, line, figure[1] if figure else ""))
    return found


@pytest.mark.parametrize(
    "page",
    ["README.md", "docs/calculator.md", "docs/editions.md", "docs/plans.md", "docs/game-master.md"],
)
def test_a_pages_lines_work_in_the_order_given_and_give_its_figures(riskbot, page):
    """In the terminal, where the exit status tells every refusal from an answer."""
    commands = commands_in_tables(page)
    assert commands
    for name, line, figure in commands:
        run = riskbot(name, line)
        assert (run.status, run.err) == (0, ""), f"/{name} {line}"
        assert figure in run.out.partition("\n")[0], f"/{name} {line}"


def test_the_manuals_first_page_lists_every_other():
    linked = re.findall(r"\]\(([\w-]+\.md)", (ROOT / "docs/README.md").read_text("utf-8"))
    assert {*linked, "README.md"} == {page.name for page in PAGES}


def test_the_reference_is_what_the_registry_gives():
    """Run `make reference` if not. The terminal's tests run every line of it."""
    page = reference.PAGE.read_text("utf-8")
    assert reference.tables() in page
    assert reference.rewritten(page) == page


async def test_the_tables_have_every_command_that_discord_offers(club):
    offered = club.ann.available_commands(club.channel)
    assert {name for name, *_ in commands_in_tables("docs/commands.md")} == set(offered)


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
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8", "replace"))
        anchors = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
        assert not anchor or anchor in anchors


def test_the_unit_respects_discords_limit_and_does_not_retry_a_bad_setting(riskbot, monkeypatch):
    unit = configparser.ConfigParser(strict=False)
    unit.read(ROOT / "deploy/riskbot.service", "utf-8")
    assert 24 * 3600 / unit.getint("Service", "RestartSec") < 1000
    monkeypatch.setenv("RISKBOT_LOG_LEVEL", "loud")
    assert unit.getint("Service", "RestartPreventExitStatus") == riskbot("log").status
