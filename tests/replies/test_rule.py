"""`/rule`. Each formula's count can be checked by hand: √40 is 6.32, and √34 is 5.83."""

import pytest

from tests.replies.figures import win

FORMULAS = [
    "The sharper rule, for D defenders:",
    "50%: 0.85D + 1",
    "84%: 0.85D + 1.5√D + 1",
    "97.5%: 0.85D + 3√D + 2",
    "The classic rule promises too much:",
    "50%: N = 0.85D",
    "84%: N + 1.15√N",
    "97.5%: N + 2.3√N",
]
ENDING = ["Counts are fighters: add the army that stays behind · classic", "buttons: Share"]


def chance(fighters, defenders):
    return win(f"{fighters + 1} {defenders}")


def table(defenders, *rows):
    lines = ["aim    classic  sharper  exact"]
    for aim, counts in zip((0.5, 0.84, 0.975), rows, strict=True):
        exact = counts[2]
        assert chance(exact - 1, defenders) < aim <= chance(exact, defenders)
        classic, sharper = (f"{n} {chance(n, defenders):.0%}" for n in counts[:2])
        lines.append(f"{f'{100 * aim:g}%':5}{classic:>9}{sharper:>9}{exact:7}")
    return lines


async def test_the_rules_come_with_an_example(reply):
    assert await reply("/rule") == [
        "For an even chance, attack with 85% of the defenders, plus 1",
        *FORMULAS,
        "Against 20, for example: what each rule asks for, and its true chance.",
        *table(20, (17, 18, 18), (22, 25, 25), (27, 33, 33)),
        *ENDING,
    ]


async def test_a_count_comes_before_the_rules(reply):
    assert await reply("/rule 40") == [
        "Against 40: 35 fighters for an even chance, 45 for 84%",
        "What each rule asks for, and its true chance.",
        *table(40, (34, 35, 35), (41, 45, 45), (48, 55, 55)),
        *FORMULAS,
        *ENDING,
    ]


async def test_a_variant_has_its_own_ratio_and_its_exact_column(reply):
    """In a round of 3v3 the attacker loses 1.893 and the defender 1.107."""
    lines = await reply("/rule risiko")
    assert lines[0] == "For an even chance, attack with 171% of the defenders, plus 1"
    exact = int(lines[-3].split()[-1])
    assert win(f"{exact} 20 risiko") < 0.975 <= win(f"{exact + 1} 20 risiko")


@pytest.mark.parametrize(("defenders", "warned"), [(200, False), (201, True)])
async def test_the_rules_are_not_trusted_at_large_sizes(reply, defenders, warned):
    warning = "The rules' rounded constants drift at this size. Trust the exact column."
    assert (warning in await reply(f"/rule {defenders}")) == warned
