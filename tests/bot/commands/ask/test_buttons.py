"""A question's buttons carry all of it, however long, and whatever game is running by then."""

import re

import pytest

from bot.views.formatting import TABLE_WIDTH
from tests.bot.club import asker

pytestmark = pytest.mark.usefixtures("undrawn")

TERRAIN = "capital wall zombies"
FORKS = "3,(2,(1),(2),(3),(4 wall)),(5,(1),(2),(3,1,1),(4)),(1,(2,2),(3),(4,(1),(2)),(5))"
NESTED = "900 " + "2,(3),(" * 20 + "1" + ")" * 20
QUESTIONS = [
    "/odds 20 leader v 10 d8 retreat 5 down to 2 tournament",
    "/odds 20 1d8 v 5,3 capital keep 3",
    "/odds 12 leader+8 v 15 d8 keep 2",
    f"/odds 200 {FORKS}; 9 5,1 end 3; 12+8 v 15 capital # Friday",
    "/odds 300 " + "2 wall, " * 41 + "1",
    f"/odds {NESTED}",
    "/need leader v 10 d8 retreat 4 90%",
    "/need 2d8 v 5,3,2 end 6 keep 2",
    f"/need {FORKS},(1 {TERRAIN}) 95%",
    "/hold 30 leader v d8 keep 4 90%",
    "/hold 30 d8",
    "/hold 30 v d8",
    "/plan 12 on 8 leader 4,(3),(2 d8); 3 5,1 keep 2",
    "/plan 30 to hold " + "; ".join(f"{n} v 12 {TERRAIN}" for n in range(4, 10)),
]
LARGEST = [
    f"/odds {NESTED}",
    f"/odds 160 {FORKS}; " + "160 1,(2),(3);" * 5,
    "/odds " + "+".join(f"{n} 2d8 leader" for n in range(160, 166)) + f" v 1000 {TERRAIN} d8",
    "/odds 1000 " + ",".join(f"({n},{n + 1},{n + 2} end {n + 90})" for n in range(50, 54)),
    f"/need {NESTED[4:]} balanced",
    "/need 900 fortified,(50),(50)",
    "/plan 900 on " + "; ".join(f"{n} 20,(1,(2),(3)),(4,(5),(6))" for n in range(1, 7)),
    "/plan 990 to hold " + "; ".join(f"160 2d8 leader v 1 {TERRAIN} d8 leader" for _ in range(6)),
]


def body(answer):
    """Without the long lines that buttons keep in the footer."""
    footer = answer.footer.partition("Your line")[0].strip()
    return answer.headline, answer.embed.description, footer


@pytest.mark.parametrize("typed", QUESTIONS, ids=lambda typed: typed[:40])
async def test_the_dice_switch_and_back_under_the_rules_first_asked(club, typed):
    await club.say("/game start risiko")
    fair = await club.say(typed)
    first = body(fair)
    await club.say("/game end")
    balanced = await club.press(fair, "Balanced Blitz")
    assert balanced.message.id == fair.message.id
    assert "Balanced Blitz" in balanced.headline
    assert not [label for label in balanced.buttons if label.startswith("Attack")]
    name, _, line = typed.partition(" ")
    assert body(balanced) == body(await club.say(f"{name} risiko balanced {line}"))

    back = await club.press(balanced, "Fair dice")
    assert body(back) == first
    assert "fair dice" in back.footer


@pytest.mark.parametrize(
    "typed",
    [
        *QUESTIONS[::3],
        "/odds 3v3",
        "/odds 3 dice leader v 2 d8",
        "/odds 3 leader v 2 d8 rounds 10",
        "/need 20 100% balanced",
        "/hold 30 d8 v leader balanced",
        "/rule leader v d8",
        "/rule 1d8 v 40",
        "/lanchester 30 leader v 20 d8",
    ],
    ids=lambda typed: typed[:40],
)
async def test_a_shared_answer_is_the_same_answer(club, typed):
    await club.say("/game start risiko")
    asked = await club.say(typed)
    await club.say("/game end")
    shared = await club.press(asked, "Share")
    assert not shared.private
    assert asked.headline == shared.headline
    assert shared.embed.description == f"{asked.embed.description}\nShared by Ann."


async def test_certainty_is_not_asked_of_fair_dice(club):
    fair = await club.press(await club.say("/need 10 100% balanced"), "Fair dice")
    assert fair.headline.startswith("**15 armies** for 80%")


async def test_no_switch_is_offered_past_the_other_dices_limit(club):
    assert list((await club.say("/odds 2000 900, 800")).buttons) == ["Attack", "Share"]


@pytest.mark.parametrize(
    ("typed", "label"), [("3v2", "Roll"), ("9 4", "Attack"), ("9 (1),(2)", "Attack 9 v 2")]
)
async def test_a_roll_from_a_private_answer_is_seen_by_all(club, typed, label):
    asked = await club.say(f"/odds {typed}")
    rolled = await club.press(asked, label)
    assert rolled.message.id in [message.id for message in club.channel.history(viewer=club.bob)]


async def test_where_the_dice_lead_the_button_rolls_one_round(club):
    await club.press(await club.say("/odds 3v2 bunker"), "Roll")
    assert club.sql("SELECT kind, line FROM entries") == [("roll", "3v2 bunker")]


@pytest.mark.parametrize("typed", LARGEST, ids=lambda typed: typed[:40])
async def test_the_largest_plans_fit_discord_and_a_phone(club, typed):
    answer = await club.say(typed)
    assert "Share" in answer.buttons
    assert len(answer.headline) < 200
    assert len(answer.text.splitlines()) <= 28
    assert len(answer.embed.description or "") < 1500
    for table in re.findall("```\n(.*?)```", answer.text, re.DOTALL):
        assert max(map(len, table.splitlines())) <= TABLE_WIDTH


@pytest.mark.parametrize(
    ("typed", "queues"),
    [
        ("need 10", False),
        ("hold 30 balanced", False),
        ("need 5,3,1,4,2 balanced", False),
        ("odds 25 4,3,(2,5),(1,1)", False),
        ("plan 10 to hold 8 4; 6 2; 16 12", False),
        ("need 5000", True),
        ("hold 5000", True),
        ("need 5,3 end 900", True),
        ("odds 5 dice v 5 d8", True),
        ("odds 4+5+6+7+8+9 v 15", True),
        ("plan 900 on 8 4; 3 5", True),
    ],
)
async def test_only_heavy_questions_wait_for_a_bench(club, typed, queues):
    promised = []

    async def acknowledge():
        promised.append(typed)

    reply = await asker(club.store)(typed, acknowledge=acknowledge)
    assert (reply.is_error, bool(promised)) == (False, queues)
