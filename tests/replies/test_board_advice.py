"""How advice on the board reads. Seat 0 is Ann, 1 is Bob and 2 is Cat."""

import re
from dataclasses import replace

import pytest

from bot.views.board.advice.judgement import judgement
from engine.board import CLASSIC_MAP
from engine.plans.routes.route import WORK
from engine.players import TurnPlan
from engine.players.counsel import Aim, Prospect
from tests.engine.board.positions import board
from tests.engine.plans.routes.oracle import best
from tests.replies.figures import win

OCEANIA = CLASSIC_MAP.continent("Australia")
AUSTRALIA = OCEANIA.territories
WALLS = dict.fromkeys(CLASSIC_MAP.territories, (None, 40)) | {"Peru": (1, 9), "Japan": (2, 9)}
CHANGE = r"(adds|takes) about \d+ points? (to|off)|hardly changes"
ESTIMATE = rf"{CHANGE}|very likely|unlikely|likely|a toss-up|possible"
A_SET = ("Alaska", "Alberta", "Western United States")  # three infantry


@pytest.fixture
def lines(lines):
    """With every estimate as `~`, since those change whenever the computer is trained."""

    def read(answer):
        said = [re.sub(ESTIMATE, "~", line) for line in lines(answer)]
        depends = ("The best plan is", "Being put out")
        return [line.replace(" Best plan,", "") for line in said if not line.startswith(depends)]

    return read


@pytest.fixture
def routes(table, monkeypatch):
    """The arrows and the placing on each map."""
    drawn = []

    def png(position, names, route, *_):
        drawn.append(route and (set(route.arrows), dict(route.placing)))
        return b"\x89PNG"

    monkeypatch.setattr("bot.views.map.picture.png", png)
    return drawn


@pytest.mark.parametrize(
    ("attacking", "waiting", "said"),
    [
        (0.31, 0.24, "**possible**. This attack adds **about 7 points** to"),
        (0.05, 0.45, "**unlikely**. This attack takes **about 40 points** off"),
        (0.51, 0.50, "**a toss-up**. This attack adds **about 1 point** to"),
        (0.902, 0.90, "**very likely**. This attack hardly changes"),
    ],
)
def test_the_chance_of_winning_comes_in_words_and_as_a_change(attacking, waiting, said):
    quiet = TurnPlan((), (), None, (), 1, waiting, waiting, (), (), (), {}, 0)
    plan = replace(quiet, steps=(("Siam", "India"),), win_overall=attacking)
    assert judgement(plan, quiet) == [f"Winning the game is {said} that chance."]


async def test_a_path_with_and_without_the_armies_in_hand(club, table, lines, routes):
    held = {"Siam": (0, 5), "Indonesia": (1, 2), "New Guinea": (1, 1)}
    arrows = {("Siam", "Indonesia"), ("Indonesia", "New Guinea")}
    await table.begin(position=board(WALLS | held, to_place=3))
    assert lines(await table.say("/plan indonesia, new guinea")) == [
        f"{win('8 2,1'):.1%} to take Indonesia and New Guinea",
        "▸ Place 3 on Siam.",
        "▸ From Siam 8, take Indonesia 2 → New Guinea 1.",
        "Winning the game is ~. This attack ~ that chance.",
        "against 3 armies on 2 territories · classic · exact for this plan",
        "buttons: Go, Share",
        "colour: attacker",
    ]
    assert routes[-1] == (arrows, {"Siam": 3})
    assert lines(await table.say("/odds new guinea, indonesia"))[1:3] == [
        "From Siam 5, take Indonesia 2 → New Guinea 1.",
        "That leaves out your 3 to place.",
    ]
    named = lines(await table.say("/odds siam indonesia new guinea"))
    assert named[1] == "Siam 5 → Indonesia 2 → New Guinea 1"
    assert (named[-4], named[-2]) == ("That leaves out your 3 to place.", "buttons: Share")
    assert routes[-2:] == [(arrows, {})] * 2
    assert lines(await table.say("/odds siam indonesia", club.bob))[1].startswith("🔺 Ann's attack")
    assert lines(await table.say("/odds @ann", club.bob)) == [
        f"{win('2 5'):.1%} to put 🔺 Ann out",
        "From Indonesia 2, take Siam 5.",
        "That leaves out the 3 that you will place next turn.",
        "against 5 armies on 1 territory · classic · exact for this plan",
        "buttons: Place them too, Share",
        "colour: defender",
    ]


async def test_a_fork_before_and_after_its_first_conquest(table, lines):
    held = {"Siam": (0, 9), "Indonesia": (1, 2), "India": (1, 1)}
    await table.begin(position=board(WALLS | held))
    assert lines(await table.say("/plan indonesia, india"))[:3] == [
        f"{best(table.position, ['Indonesia', 'India']):.1%} to take Indonesia and India",
        "▸ From Siam 9, take Indonesia 2. Move in 3.",
        "▸ Back in Siam, take India 1.",
    ]
    await table.say("/attack siam indonesia")  # which loses one
    assert lines(await table.say("/plan india"))[:3] == [
        f"{win('5 1'):.1%} to take India",
        "▸ Move 3 into Indonesia, and leave the rest in Siam.",
        "▸ From Siam 5, take India 1.",
    ]


async def test_several_stacks_on_one_target_and_on_two(table, lines, routes):
    held = {"Siam": (0, 3), "India": (0, 4), "Ural": (0, 2), "China": (1, 2)}
    await table.begin(position=board(WALLS | held | {"Brazil": (0, 5), "Argentina": (2, 1)}))
    assert lines(await table.say("/plan china"))[1] == (
        "Attack China 2 from India 4, and if that fails from Siam 3, then Ural 2."
    )
    assert routes[-1] == ({("India", "China"), ("Siam", "China"), ("Ural", "China")}, {})
    assert lines(await table.say("/plan china, argentina"))[1:3] == [
        f"▸ From India 4, take China 2. ({win('4 2'):.0%})",
        f"▸ From Brazil 5, take Argentina 1. ({win('5 1'):.0%})",
    ]
    assert lines(await table.say("/need china"))[1] == (
        "China has 2. You have 4 on India, 3 on Siam and 2 on Ural."
    )


async def test_what_a_trade_is_worth_and_who_else_might_make_one(table, lines, routes):
    held = {"Siam": (0, 2), "Indonesia": (1, 4)}
    await table.begin(position=board(WALLS | held, (A_SET, A_SET, A_SET), to_place=3))
    assert lines(await table.say("/plan indonesia"))[:5] == [
        f"{win('9 4'):.1%} to take Indonesia",
        "▸ Trade Alaska, Alberta and Western United States for 4 armies.",
        "▸ Place 7 on Siam.",
        "▸ From Siam 9, take Indonesia 4.",
        f"Without the trade it is {win('5 4'):.1%}.",
    ]
    assert "Without the trade it is out of reach." in lines(await table.say("/plan @bob"))


async def test_defending_a_continent_comes_before_a_weaker_border(table, lines, routes):
    held = dict.fromkeys(AUSTRALIA, (0, 1)) | {"Indonesia": (0, 3), "Siam": (1, 4)}
    held |= {"Brazil": (0, 1), "Alaska": (0, 90)}
    await table.begin(position=board(WALLS | held, ((), A_SET, ()), to_place=5))
    assert lines(await table.say("/plan defend")) == [
        f"{win('7 3'):.1%} that Indonesia falls, which guards Australia",
        "Place 5 on Indonesia.",
        f"To fall after that: Indonesia {win('7 8'):.0%}.",
        "Australia, 2 a turn: keeping it for a round is ~",
        f"{win('7 3'):.0%} Indonesia 3 to 🔷 Siam 4+3",
        "Other borders",
        ">99% Brazil 1 to 🔷 Peru 9+3",
        "🔷 Bob may also trade a set, which is not counted.",
        "each against its strongest neighbour, with all their reinforcements (+) placed there",
        "buttons: Place, Share",
        "colour: defender",
    ]
    assert routes[-1] == ({("Siam", "Indonesia"), ("Peru", "Brazil")}, {"Indonesia": 5})
    named = await table.say("/plan defend brazil")
    assert lines(named)[1:4] == [
        "Place 5 on Brazil.",
        f"To fall after that: Brazil {win('12 6'):.0%}.",
        ">99% Brazil 1 to 🔷 Peru 9+3",
    ]
    await table.press(await table.say("/plan defend australia"), "Place")
    assert table.moves == ["seat 0 place 5 Indonesia"]


async def test_a_life_comes_before_a_continent(table, club, lines):
    held = dict.fromkeys(AUSTRALIA, (2, 1)) | {"Siam": (1, 30), "Japan": (0, 9)}
    await table.begin(position=board(WALLS | held))
    answer = await table.say("/plan defend", club.cat)
    assert re.search(
        "it is (a toss-up|likely|very likely)$", answer.headline
    )  # 33 against four of 1
    said = lines(answer)
    assert said[:2] == [
        "You could be put out before your next turn: it is ~",
        "On your next turn, if the board stays as it is:",
    ]
    assert said[2].startswith("Place 5 on ")
    assert said[-2] == "buttons: Share"


async def test_plan_says_what_its_aim_brings(table, lines):
    held = {"Kamchatka": (0, 5), "Japan": (1, 1), "Peru": (None, 9)}
    await table.begin(position=board(WALLS | held, ((), ())))
    assert lines(await table.say("/plan"))[:-1] == [
        f"{win('5 1'):.1%} to put 🔷 Bob out, and win",
        "From Kamchatka 5, take Japan 1.",
        "Winning the game is ~. This attack ~ that chance.",
        "against 1 army on 1 territory · classic · exact for this plan",
        "buttons: Go, Share",
    ]


@pytest.mark.parametrize(
    ("aim", "targets", "about", "deed"),
    [
        (Aim.CAPITAL, ["Indonesia"], {"rival": 1}, "take Indonesia, 🔷 Bob's capital"),
        (Aim.CARD, ["Indonesia"], {}, "take Indonesia, for a card"),
        (Aim.TAKE, AUSTRALIA, {"continent": OCEANIA}, "take Australia, for 2 a turn"),
        (
            Aim.BREAK,
            ["Indonesia"],
            {"continent": OCEANIA, "rival": 1},
            "break 🔷 Bob's Australia at Indonesia",
        ),
        (Aim.ELIMINATE, AUSTRALIA, {"rival": 1}, "put 🔷 Bob out, for 3 cards"),
        (Aim.GROUND, AUSTRALIA, {}, "take 4 territories"),
    ],
)
async def test_the_headline_of_each_aim(table, lines, monkeypatch, aim, targets, about, deed):
    def prospect(plan, router, seen):
        return Prospect(aim, router.route(targets, WORK), **about)

    monkeypatch.setattr("engine.players.counsel._prospect", prospect)
    held = dict.fromkeys(AUSTRALIA, (1, 1)) | {"Siam": (0, 20), "Peru": (None, 9)}
    await table.begin(position=board(WALLS | held, ((), A_SET, ())))
    assert lines(await table.say("/plan"))[0].endswith(f"% to {deed}")


async def test_with_nothing_in_reach_idle_armies_go_to_the_border(table, lines):
    held = dict.fromkeys(AUSTRALIA, (0, 1)) | {"New Guinea": (0, 4), "Siam": (1, 30)}
    await table.begin(position=board(WALLS | held))
    assert lines(await table.say("/plan"))[0] == "No attack is worth making as things stand"
    assert lines(await table.say("/plan defend australia"))[1] == (
        "Move 3 from New Guinea to Indonesia, to end the turn."
    )
    assert lines(await table.say("/plan @bob"))[:2] == [
        "Out of reach: you can't put 🔷 Bob out in one turn",
        "You have too few armies to go round: that is 39 armies on 2 territories.",
    ]
