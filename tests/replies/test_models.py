"""`/simulate` and `/lanchester`."""

from statistics import stdev

from tests.replies.figures import endings, mean, simulated, win

PARITY = "Parity is the fighters for each defender at which both sides are wiped out."


def left(line, sign):
    """The winner's: the attacker's armies (1), or the defenders (−1)."""
    return mean({abs(end): p for end, p in endings(line).items() if end * sign > 0})


async def test_a_simulation_stands_beside_the_exact_means(reply):
    """A round costs the attacker 7,161 / 7,776 on average, give or take 0.811."""
    losses = simulated(400)
    lost = sum(losses) / 400
    assert await reply("/simulate 3v2 400") == [
        f"Over 400 random rounds of 3v2 the attacker lost {lost:.3f} a round "
        f"and the defender {2 - lost:.3f}",
        "mean loss    rolled   exact",
        f"Attacker     {lost:.4f}  0.9209",
        f"Defender     {2 - lost:.4f}  1.0791",
        f"Std. error  ±{stdev(losses) / 20:.4f}",
        f"That is {abs(lost - 0.9209) / (0.811 / 20):.1f} standard errors from exact. "
        "Up to 2 is usual.",
        "Fair dice, not logged. Share throws new ones.",
        "buttons: Share",
    ]


async def test_the_laws_use_risks_own_firepower(reply):
    """Parity is (0.9209 / 1.0791)^(1/n), and (20ⁿ − 0.8534 · 10ⁿ)^(1/n) are left.

    The board shows one more: the army that stays behind.
    """
    assert await reply("/lanchester 21 10") == [
        "Linear law: attacker wins, 12.5 left · 21 v 10",
        "law       winner  left  parity",
        "linear  attacker  12.5   0.853",
        "n=1.5   attacker  16.7     0.9",
        "square  attacker  18.7   0.924",
        PARITY,
        f"Risk, exactly: the attacker wins {win('21 10'):.1%} of the time, "
        f"with about {left('21 10', 1):.1f} left. Big battles follow the linear law.",
        "20 fight, 1 stays behind · classic · fair dice · firepower 1.079 v 0.9209",
        "buttons: Share",
    ]


async def test_the_laws_can_favour_the_defender_or_nobody(reply):
    """The linear law leaves 10 − 20 / 4 defenders. Under the square law, 20² is 4 · 10²."""
    assert await reply("/lanchester 21 10 fortified exponent 2 firepower 1 4") == [
        "Linear law: defender wins, 5.0 left · 21 v 10 fortified",
        "law       winner  left  parity",
        "linear  defender   5.0       4",
        "square    nobody   0.0       2",
        PARITY,
        f"Risk, exactly: the attacker wins {win('21 10 fortified'):.1%} of the time, "
        f"with about {left('21 10 fortified', 1):.1f} left. Big battles follow the linear law.",
        "20 fight, 1 stays behind · classic · fair dice · firepower 1 v 4",
        "buttons: Share",
    ]


async def test_the_exact_answer_is_for_the_likelier_winner(reply):
    assert (
        f"Risk, exactly: the defender wins {1 - win('8 12'):.1%} of the time, "
        f"with about {left('8 12', -1):.1f} left. Big battles follow the linear law."
    ) in await reply("/lanchester 8 12")


async def test_other_dice_are_simulated_and_set_their_own_firepower(reply):
    """Published for an attacker's leader at 3v2: it loses 1 in 30.568% and 2 in 18.377%."""
    lost = 0.30568 + 2 * 0.18377
    assert (await reply("/simulate 3 leader v 2"))[2].endswith(f"{lost:.4f}")
    assert f"firepower {2 - lost:.4g} v {lost:.4g}" in (await reply("/lanchester 9 leader 5"))[-2]
