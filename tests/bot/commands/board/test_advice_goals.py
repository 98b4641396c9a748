"""Advice in games of missions and capitals, and its secrets. Ann, Bob and Cat are seats 0 to 2."""

import re
from dataclasses import replace

from engine import Dice
from engine.board import CLASSIC_MAP, Mission
from engine.players import turn_plans
from tests.bot.commands.board.table import Table
from tests.bot.commands.board.test_advice import A_SET, NO_SET, about, battle, said
from tests.engine.board.positions import SEED, board
from tests.engine.plans.routes.oracle import best

WALLS = dict.fromkeys(CLASSIC_MAP.territories, (1, 4))
HELD = WALLS | {"Venezuela": (0, 9), "Peru": (2, 2), "Brazil": (2, 1), "Siam": (0, 12)}
HUNTING_CAT, TWO_CONTINENTS = Mission(put_out=2), Mission(("Asia", "Africa"))


def with_missions(position, *missions):
    seats = zip(position.seats, missions, strict=True)
    return replace(position, seats=tuple(replace(s, mission=m, dealt_mission=m) for s, m in seats))


async def begin(table, mission, held=HELD, **more):
    position = with_missions(board(held, **more), mission, TWO_CONTINENTS, TWO_CONTINENTS)
    await table.begin(options="missions", position=position)


async def test_a_mission_has_its_exact_chance_and_plan_goes_for_it(table):
    await begin(table, HUNTING_CAT, to_place=3)
    answer = await table.say("/plan mission")
    assert said(answer) == about(best(table.position, ["Peru", "Brazil"], 3))
    assert "Cat out" in answer.text
    assert "found" not in answer.headline
    assert (await table.say("/plan")).headline == answer.headline


async def test_go_finishes_a_mission(table):
    await begin(table, HUNTING_CAT, HELD | {"Venezuela": (0, 90)}, to_place=3)
    await table.press(await table.say("/plan mission"), "Go")
    assert table.position.winner == 0


async def test_advice_on_a_mission_cannot_be_shared(table, club):
    await begin(table, HUNTING_CAT)
    answer, before = await table.say("/plan mission"), len(table.public())
    assert "Share" not in answer.buttons
    (refused,) = await club.deliver(club.forge(answer, "public:plan mission", club.ann))
    assert "secret" in refused.headline
    assert len(table.public()) == before


async def test_any_territories_will_do_for_24(table):
    held = dict.fromkeys(CLASSIC_MAP.territories[:22], (0, 1)) | {"Siam": (0, 5), "India": (2, 1)}
    await begin(table, Mission(territories=24), WALLS | held)
    assert len(table.position.territories(0)) == 23
    answer = await table.say("/plan mission")
    assert said(answer) == about(battle(5, 1))
    assert "the best that I found" in answer.headline
    assert "you have 23" in answer.text


async def test_placing_can_finish_18_with_two_on_each(table):
    held = dict.fromkeys(CLASSIC_MAP.territories[:19], (0, 2)) | {"Japan": (2, 1)}
    held |= dict.fromkeys(CLASSIC_MAP.territories[:3], (0, 1))
    await begin(table, Mission(territories=18, armies_each=2), WALLS | held, to_place=3)
    answer = await table.say("/plan")
    assert "no dice" in answer.headline
    await table.press(answer, "Go")
    assert table.position.winner == 0


async def test_capitals_and_the_defence_of_ones_own(table, club):
    position = replace(board(HELD | {"Alaska": (0, 1)}), capitals=("Siam", "India", "Peru"))
    await table.begin(options="capitals", position=position)
    answer = await table.say("/plan capitals")
    assert said(answer) == about(best(position, ["India", "Peru"]))
    assert (await table.press(answer, "Share")).headline == answer.headline
    assert "**Siam**, a capital" in (await table.say("/plan defend")).text
    assert "Siam falls, a capital" in (await table.say("/plan defend siam")).headline
    assert "no missions" in (await table.say("/plan mission")).headline


def same_dice(init):
    return lambda dice, *_: init(dice, SEED, 1)


async def test_unseen_cards_and_missions_change_nothing_that_others_see(club, monkeypatch):
    """Ann shares advice, and makes the same moves by Go. Bob asks for advice of his own."""
    monkeypatch.setattr("engine.dice.Dice.__init__", same_dice(Dice.__init__))
    seen, own = [], []
    for hand, mission, cats in [(A_SET, HUNTING_CAT, NO_SET), (NO_SET, TWO_CONTINENTS, A_SET)]:
        table = Table(club, monkeypatch, club.guild.create_text_channel(f"risk {len(seen)}"))
        cats = [{"Alaska": "Ontario", "Alberta": "Quebec"}.get(name, name) for name in cats]
        position = board(HELD, (hand, (), cats), to_place=3)
        position = with_missions(position, mission, Mission(territories=24), mission)
        await table.begin(options="missions", position=position)
        begun, texts = len(table.public()), []
        for line in ("/plan", "/plan australia", "/plan defend", "/plan break europe"):
            private = await table.say(line)
            own.append(private.text)
            assert not (await table.press(private, "Share")).private
            texts.append((await table.say(line, club.bob)).text)
        await table.say("/place 3 venezuela")
        await table.press(await table.say("/plan peru"), "Go")  # Brazil too would end one game
        for message in club.messages(table.channel)[begun:]:
            texts += [message.text, *message.buttons, *message.buttons.values()]
        seen.append([re.sub(r"after \d+\.", "", text) for text in texts])
    assert own[0] != own[4]
    assert any("Peru" in text or "Brazil" in text for text in seen[0][-12:])
    assert seen[0] == seen[1]


async def test_a_long_shot_at_the_win_is_offered_beside_the_best_plan(table, monkeypatch):
    def waiting_is_better(seen):
        return (replace(*turn_plans(seen, most=1), win_after=0.6, win_overall=0.6),)

    monkeypatch.setattr("engine.players.counsel.turn_plans", waiting_is_better)
    await begin(table, HUNTING_CAT, HELD | {"Venezuela": (0, 6), "Peru": (2, 7)})
    answer, chance = await table.say("/plan"), best(table.position, ["Peru", "Brazil"])
    assert f"**{chance:.1%}** to finish your mission" in answer.embed.description
    assert said(await table.press(answer, "Try to win now")) == about(chance)


async def test_two_on_each_by_an_attack_keeps_two_behind(table):
    held = dict.fromkeys(CLASSIC_MAP.territories[:16], (0, 2)) | {"Siam": (0, 9), "India": (2, 1)}
    await begin(table, Mission(territories=18, armies_each=2), WALLS | held)
    assert (
        "From **Siam** 9, keeping 2 there, take India 1." in (await table.say("/plan mission")).text
    )


async def test_two_on_each_may_be_out_of_reach(table):
    await begin(table, Mission(territories=18, armies_each=2))
    answer = await table.say("/plan mission")
    assert ("Out of reach" in answer.headline, "Go" in answer.buttons) == (True, False)


async def test_with_only_neutrals_around_there_is_nothing_to_defend(table):
    await table.begin(position=board({"Siam": (0, 3), "Peru": (1, 3), "Japan": (2, 3)}, rest=None))
    assert (await table.say("/plan defend")).headline == "**No rival borders you**"
