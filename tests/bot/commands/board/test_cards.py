"""Hands, which only their holders see, and trades, which everybody does."""

import logging
import re
from dataclasses import replace

import pytest

from engine.board import CLASSIC_MAP
from tests.engine.board.positions import CARDS, board

HELD = {"Siam": (0, 60), "Alaska": (2, 3)}
NO_SET = ["Alaska", "Ontario", "Alberta"]


async def test_a_hand_is_private_with_each_rivals_count_and_chance(club, table):
    hands = [["Peru", "wild"], NO_SET, ["Egypt", "Congo", "Japan", "Ural", "China"]]
    await table.begin(position=board(HELD, hands))
    hand = await table.say("/cards")
    assert hand.private
    assert f"{CARDS['Peru'].symbol} · Peru" in hand.text
    assert "Bob: 3 cards · 3" in hand.text  # about one hand of three in three
    assert "Cat: 5 cards · a set for certain" in hand.text
    assert not any(name in hand.text for name in hands[1] + hands[2])
    assert "Peru" not in (await table.say("/cards", club.join("Dan"))).text


async def test_the_trade_button_does_not_tell_who_holds_a_set(table):
    assert len({CARDS[name].symbol for name in NO_SET}) == 2
    turn = await table.begin(position=board(HELD, [NO_SET, [], []], to_place=3))
    refused = await table.press(turn, "Trade a set")
    assert (refused.private, "no set" in refused.headline, table.moves) == (True, True, [])


async def test_a_trade_and_its_undoing_are_announced(table):
    await table.begin(position=board(HELD, [["Peru", "Siam", "wild", "Egypt"], [], []], to_place=3))
    traded = await table.press(await table.say("/cards"), "Trade Siam, Peru and wild")
    assert "Ann trades Siam, Peru and wild for **4 armies, and 2 on Siam**" in traded.then.headline
    assert "**7** to place" in traded.headline
    undone = await table.press(traded, "Undo")
    assert "takes back" in undone.then.headline
    assert (table.position.armies["Siam"], len(table.position.hand(0))) == (60, 4)


async def test_a_mistyped_card_is_mended_in_private(table):
    await table.begin(position=board(HELD, [["Peru", "Siam", "wild"], [], []], to_place=3))
    mended = await table.say("/cards trade peru, siamm, wild")
    assert (mended.private, list(mended.buttons)) == (True, ["trade peru, siam, wild"])
    await table.press(mended, "trade")
    assert table.moves == ["seat 0 trade Peru, Siam, wild"]


async def test_an_elimination_that_brings_six_cards_stops_the_path_for_a_trade(table):
    hands = [NO_SET, [], ["Egypt", "Congo", "Japan"]]
    await table.begin(position=board({"Siam": (0, 60), "Indonesia": (2, 1)}, hands))
    attack = await table.say("/attack siam indonesia new guinea")
    assert "Cat **is out**, and hands over 3 cards" in attack.text
    assert table.position.owners["New Guinea"] == 1
    assert "`/cards trade`" in (await table.say("/done")).headline
    traded = await table.press(attack, "Trade a set")
    assert "Attack…" in (await table.pick(traded, "Place all 4", "Indonesia")).menus
    assert "takes Indonesia" in table.public()[-3].content  # the attack's message is as it was


@pytest.mark.parametrize("show", ["public", "replace"])
@pytest.mark.parametrize("line", ["cards", "done", "move 5 china siam", "cards trade peru"])
async def test_a_forged_button_cannot_show_a_hand_in_public(club, table, show, line):
    start = board(HELD, [["Madagascar"], [], []])
    deck = replace(start.deck, pile=(CARDS["Argentina"],))
    turn = await table.begin(position=replace(start, deck=deck))
    await table.say("/attack siam china")
    await club.deliver(club.forge(turn, f"{show}:{line}", club.ann))
    for message in table.public():
        said = message.content + "".join(embed.description or "" for embed in message.embeds)
        assert not any(word in said for word in ("Madagascar", "Argentina", "cavalry", "infantry"))


async def test_nothing_public_depends_on_a_hand(club, table, caplog):
    """Two games alike but for their secret cards must look alike, byte for byte."""
    caplog.set_level(logging.DEBUG, "bot")
    seen = []
    for hand in NO_SET, ["wild", "Peru", "Egypt"]:
        start = board(HELD, [hand, hand[::-1], []], to_place=3)
        deck = replace(start.deck, pile=(CARDS[hand[1]],))
        turn = await table.begin(position=replace(start, deck=deck))
        placed = await table.pick(turn, "Place all", "Siam")
        shown = [turn, placed, (await table.say("/done")).then]
        shown.append(await table.press(await table.say("/map"), "Share"))
        seen.append([(re.sub("<t:.*>", "", a.text), list(a.buttons), list(a.menus)) for a in shown])
        alts = [file.description for answer in shown for file in answer.attachments.values()]
        seen[-1].append(alts)
        await table.end()
    assert seen[0] == seen[1]
    assert not any(name in caplog.text for name in CLASSIC_MAP.territories)
