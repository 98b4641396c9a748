"""Advice plays for the side. Ann and Bob (seats 0 and 1) play Cat and Dan (2 and 3)."""

import json
import re
from dataclasses import replace

from engine import Dice
from engine.board import CLASSIC_MAP, Map
from tests.bot.commands.board.table import Table
from tests.bot.commands.board.test_advice import A_SET, NO_SET, about, battle, said
from tests.bot.commands.board.test_advice_goals import same_dice
from tests.bot.commands.board.test_teams import teams
from tests.engine.board.positions import CARDS, board

WALLS = dict.fromkeys(CLASSIC_MAP.territories, (2, 4))
BOBS = dict.fromkeys(["New Guinea", "Western Australia", "Eastern Australia"], (1, 1))
HELD = WALLS | BOBS | {"Siam": (0, 9), "Indonesia": (3, 3), "Peru": (3, 2)}


async def test_a_partners_land_counts_as_taken(table):
    await table.begin(options="2v2", position=teams(HELD))
    assert said(await table.say("/odds australia")) == about(battle(9, 3))
    assert "Your team holds New Guinea" in (await table.say("/plan new guinea")).headline
    assert "your partner" in (await table.say("/plan kill bob")).text
    assert "Indonesia is the easiest" in (await table.say("/plan break australia")).text


async def test_a_continent_of_two_rivals_is_there_to_break(table):
    held = HELD | {"Central America": (0, 9)}
    await table.begin(options="2v2", position=teams(held))
    assert "breaks ⭐\xa0Cat's South America" in (await table.say("/plan break dan")).text


async def test_defence_covers_a_partners_border(table):
    held = HELD | {"Indonesia": (1, 1), "Siam": (2, 6), "Argentina": (0, 60)}
    await table.begin(options="2v2", position=teams(held, to_place=3))
    answer = await table.say("/plan defend australia")
    assert "that Indonesia falls, which guards Australia" in answer.headline
    await table.press(answer, "Place")
    assert table.position.armies["Indonesia"] == 4


async def test_autocomplete_offers_nothing_of_a_partners(club, table):
    await table.begin(options="2v2", position=teams(HELD))
    offered = set()
    for typed in "", "@", "new":
        choices = await club.ann.autocomplete(club.channel, "plan", "line", typed)
        offered |= {choice["value"].lower() for choice in choices}
    assert {"@cat", "@dan", "australia"} <= offered
    assert not {"@bob", "new guinea"} & offered


async def test_need_names_only_the_stacks_that_a_one_way_border_lets_in(table):
    position = board({"Siam": (0, 9), "New Guinea": (0, 7), "Peru": (2, 1)})
    one_way = [("Siam", "Indonesia"), ("Indonesia", "New Guinea")]
    two_way = [each for each in CLASSIC_MAP.borders if set(each) not in map(set, one_way)]
    map_ = Map(CLASSIC_MAP.continents, two_way, one_way=one_way)
    await table.begin(position=replace(position, map=map_))
    assert "You have 9 on Siam." in (await table.say("/need indonesia")).text


async def test_a_sides_hands_change_nothing_that_its_rivals_see(club, monkeypatch):
    """Ann and Bob hold other cards, and Ann draws another. Cat and an onlooker ask for all."""
    monkeypatch.setattr("engine.dice.Dice.__init__", same_dice(Dice.__init__))
    others = [["Ontario", "Quebec", "Siam"], ["wild", "Japan", "Congo"]]
    seats = [club.ann, club.bob, club.cat, club.join("Dan")]
    eve, seen, own = club.join("Eve"), [], []
    for anns, bobs, drawn in [(A_SET, others[0], "Ural"), (NO_SET, others[1], "Egypt")]:
        table = Table(club, monkeypatch, club.guild.create_text_channel(f"risk {len(seen)}"))
        position = teams(HELD, [anns, bobs, ["Peru"], ["India"]], to_place=3)
        position = replace(position, deck=replace(position.deck, pile=(CARDS[drawn],)))
        await table.begin(options="2v2", position=position, players=seats)
        begun, answers = len(table.public()) - 1, []
        for line in "/plan", "/plan australia", "/plan defend":
            await table.press(await table.say(line), "Share")
            answers.append(await table.say(line, club.cat))
        for line in "/place siam", "/attack siam indonesia", "/done":
            await table.say(line, club.ann)
        own.append((await table.say("/cards", club.bob)).text)
        for line in "/cards", "/map", "/map turn 1", "/plan kill bob", "/odds @ann":
            answers += [await table.say(line, each) for each in (club.cat, eve)]
        answers += club.messages(table.channel)[begun:]
        texts = [text for each in answers for text in (each.text, *each.buttons.values())]
        texts += [file.description or "" for each in answers for file in each.attachments.values()]
        exported = await (await table.say("/log export", club.cat)).file("riskbot-log.json")
        (channel,) = json.loads(exported)["channels"]
        assert [game["seed"] for game in channel["games"]] == [None]
        assert not any(name.encode() in exported for name in ["Alaska", "Quebec", "Japan", drawn])
        texts += [entry["move"] for entry in channel["entries"]]
        seen.append([re.sub(r"after \d+\.|<t:.*?>", "", text) for text in texts])
    assert "Ural" in own[0]
    assert "Egypt" in own[1]
    assert seen[0] == seen[1]
