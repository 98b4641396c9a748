"""`/rule`. Each formula's count can be checked by hand: √40 is 6.32, and √34 is 5.83."""

import json

import pytest

from tests.replies.figures import win

FORMULAS = [
    "The formulas count fighters against D defenders. Add the army that stays behind.",
    "The sharper rule",
    "50%: 0.85D + 1",
    "84%: 0.85D + 1.5√D + 1",
    "97.5%: 0.85D + 3√D + 2",
    "The classic rule",
    "50%: N = 0.85D",
    "84%: N + 1.15√N",
    "97.5%: N + 2.3√N",
]
ENDING = ["Armies as the board shows them: 1 stays behind · classic · fair dice", "buttons: Share"]


def table(defenders, sharper, classic):
    """From each formula's fighters. At these sizes the sharper rule is exact."""
    lines = ["aim    exact  sharper  classic"]
    for aim, exact, quoted in zip((0.5, 0.84, 0.975), sharper, classic, strict=True):
        assert win(f"{exact} {defenders}") < aim <= win(f"{exact + 1} {defenders}")
        lines.append(f"{f'{100 * aim:g}%':5}{exact + 1:7}{exact + 1:9}{quoted + 1:9}")
    for name, fighters in ("sharper", sharper), ("classic", classic):
        chances = [win(f"{count + 1} {defenders}") for count in fighters]
        lines.append("The {} rule really gives {:.0%}, {:.0%} and {:.0%}.".format(name, *chances))
    return lines


async def test_the_rules_come_with_an_example(reply):
    assert await reply("/rule") == [
        "For an even chance, have 85% of the defenders, plus 2",
        *FORMULAS,
        "Armies to have against 20, for example:",
        *table(20, (18, 25, 33), (17, 22, 27)),
        *ENDING,
    ]


async def test_a_count_is_answered_in_the_boards_armies_before_the_rules(reply):
    assert await reply("/rule 40") == [
        "Against 40: 36 armies for an even chance, 46 for 84%",
        *table(40, (35, 45, 55), (34, 41, 48)),
        *FORMULAS,
        *ENDING,
    ]


def test_the_json_has_fighters_and_the_boards_armies(riskbot):
    data = json.loads(riskbot("rule 40 --json").out)
    assert (data["exact"], data["armies"]["exact"]) == ([35, 45, 55], [36, 46, 56])


@pytest.mark.parametrize(("gear", "terrain"), [("leader", ""), ("", "d8"), ("1d8", "leader")])
async def test_each_sides_own_dice_count(reply, gear, terrain):
    armies = int((await reply(f"/rule {gear} v 10 {terrain}"))[2].split()[1])
    assert win(f"{armies - 1} {gear} 10 {terrain}") < 0.5 <= win(f"{armies} {gear} 10 {terrain}")


async def test_a_variant_has_its_own_ratio_and_its_exact_column(reply):
    """In a round of 3v3 the attacker loses 1.893 and the defender 1.107."""
    lines = await reply("/rule risiko")
    assert lines[0] == "For an even chance, have 171% of the defenders, plus 2"
    exact = int(lines[-5].split()[1])
    assert win(f"{exact - 1} 20 risiko") < 0.975 <= win(f"{exact} 20 risiko")


@pytest.mark.parametrize(("defenders", "warned"), [(200, False), (201, True)])
async def test_the_rules_are_not_trusted_at_large_sizes(reply, defenders, warned):
    warning = "The rules' rounded constants drift at this size. Trust the exact column."
    assert (warning in await reply(f"/rule {defenders}")) == warned
