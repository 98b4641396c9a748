"""`/game review` and `/game ladder`, as players use them."""

import json
import re
from pathlib import Path

import discord
import numpy as np
import pytest

from bot.discord_app.rendering import Message
from bot.log.ladder import LadderRow, Record
from bot.messages import Player
from bot.views.board.ladder import ladder
from engine.players import win_chances
from tests.bot.commands.board.table import Table
from tests.engine.board.positions import board
from tests.engine.players.test_review import Fixed
from tests.released.board import BOARD_DATA, build_tables
from tests.released.server import copy_database

MODULE = "bot.commands.board._looking_back"
LAST_STAND = board({"Siam": (0, 60), "India": (1, 1)}, [[], []], rest=0)


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """A slow machine is not to turn a review into **Go on**."""
    monkeypatch.setattr(f"{MODULE}.LONGEST_WORK", 600)


async def resign(table, player, how="Yes, resign"):
    return await table.press(await table.say("/game resign", player), how, player)


async def three_rounds(table):
    for _ in range(3 * len(table.players)):
        await table.say(f"/place {table.position.territories(table.position.turn.seat)[0]}")
        await table.say("/done")


async def duel(table, winner, loser):
    await table.begin(players=[winner, loser])
    await three_rounds(table)
    await resign(table, loser)


def ending(club):
    return next(each for each in reversed(club.messages()) if "Review" in each.buttons)


def listed(answer):
    return re.findall(r"\*\* (.+) · \*\*.*\n\s*(.*)", answer.text)


async def test_the_endings_button_reviews_in_public_even_after_a_rematch(club, table):
    await table.begin(position=LAST_STAND)
    await table.say("/attack siam india")
    over = ending(club)
    await club.press(over, "Rematch")
    review = await club.press(over, "Review", club.cat)
    assert not review.private
    assert "Ann won · 1 turn" in review.headline
    assert "estimates" in review.footer
    assert "chart.png" in club.messages()[-1].attachments


async def test_it_tells_the_deciding_turn_and_who_had_the_dice(club, table, monkeypatch):
    """With estimates that stand in for the real ones: a quarter, until the game is won."""

    def chances(positions):
        return np.array([(0.25, 0.75) if each.winner is None else (1, 0) for each in positions])

    monkeypatch.setattr("engine.players.battle_luck.win_chances_of", chances)
    monkeypatch.setattr("engine.players.review.win_chances", lambda at: tuple(chances([at])[0]))
    monkeypatch.setattr("bot.log.progress.Dice", lambda *_: Fixed([6]))
    monkeypatch.setattr("bot.log.replay.Dice", lambda *_: Fixed([6]))
    await table.begin(position=board({"Siam": (0, 2), "India": (1, 1)}, [[], []], rest=0))
    await club.say("/attack siam india")
    text = re.sub(r"\*|.\xa0", "", (await club.say("/game review")).text)
    assert "Turn 1 decided it. Ann took 1 territory, completed Asia and put Bob out." in text
    assert "They destroyed 1 army and lost 0." in text
    assert "Ann's chance rose by about 75 points" in text
    assert "%" not in text.replace("A point is 1%", "")
    assert "Ann +44 points\nBob −44 points" in text  # 75 points, which 21 throws in 36 would miss
    assert "won more by the dice than by the play" in text


async def test_there_is_no_review_of_a_game_in_play_or_of_none(club, table):
    assert "No board game" in (await club.say("/game review")).text
    await table.begin()
    answer = await club.say("/game review")
    assert answer.private
    assert "not over" in answer.text


async def test_a_seat_that_changed_hands_goes_by_its_colour(club, table):
    await table.begin(2)
    await resign(table, club.ann, "Hand over")
    await club.say("/game join", club.cat)
    await resign(table, club.bob)
    review = await club.say("/game review")
    assert "Cat won" in review.headline
    assert "Red (Ann and Cat) **0 points**" in review.text
    assert re.search(r"Turn 1 decided it.*Bob left the game.\n.*Red's chance rose", review.text)


async def test_whoever_took_a_seat_over_wins_with_it(club, table):
    await table.begin(2)
    await three_rounds(table)
    await resign(table, club.ann, "Hand over")
    await club.say("/game join", club.cat)
    await resign(table, club.bob)
    assert listed(await club.say("/game ladder")) == [
        ("Cat", "won 1 of 1"),
        ("Ann", "won 0 of 1"),
        ("Bob", "won 0 of 1"),
    ]


async def test_a_long_review_is_made_in_parts_and_comes_to_the_same(club, table, monkeypatch):
    await table.begin(2, "1 rounds")
    await table.play(lambda position: position.winner is not None)
    whole = await club.say("/game review")
    await club.restart()
    monkeypatch.setattr(f"{MODULE}.LONGEST_WORK", 0)
    monkeypatch.setattr(f"{MODULE}._AT_ONCE", 4)
    answer, presses = await club.say("/game review"), 0
    while "Go on" in answer.buttons:
        assert answer.private
        answer, presses = await club.press(answer, "Go on"), presses + 1
    assert presses == (len(table.moves) + 1) // 4 + 1  # and one between the two people
    assert (answer.text, answer.private) == (whole.text, False)


async def test_erasure_reaches_both(club, table):
    await duel(table, club.ann, club.bob)
    await club.say("/game review")
    await club.forget(club.ann)
    review = await club.say("/game review", club.bob)
    assert "Red won" in review.headline
    assert "Ann" not in review.text
    assert listed(await club.say("/game ladder", club.bob)) == [("Bob", "won 0 of 1")]
    owner = club.join("Olga", manage_guild=True)
    question = await club.say("/forget server", owner)
    await club.press(question, next(each for each in question.buttons if "Erase" in each), owner)
    assert "empty" in (await club.say("/game ladder", club.bob)).headline


async def test_the_ladder_spans_a_servers_channels_and_no_more(club, table, monkeypatch):
    await duel(table, club.ann, club.bob)
    other = Table(club, monkeypatch, club.guild.create_text_channel("other"))
    await duel(other, club.ann, club.cat)
    assert listed(await club.say("/game ladder"))[0] == ("Ann", "won 2 of 2")
    guild = club.env.create_guild()
    stranger, there = guild.add_member(club.env.create_user("Sam")), guild.create_text_channel("x")
    assert "empty" in (await club.say("/game ladder", stranger, there)).headline
    assert "number of a page" in (await club.say("/game ladder top")).text


async def test_dealing_and_resigning_earns_nothing(club, table):
    await table.begin(2)
    await resign(table, club.bob)
    assert listed(await club.say("/game ladder")) == [("Bob", "won 0 of 1")]


async def test_the_ladder_is_private_and_keeps_to_the_askers_channels(club, table):
    hidden = {club.cat: discord.PermissionOverwrite(view_channel=False)}
    table.channel = club.guild.create_text_channel("staff", overwrites=hidden)
    await duel(table, club.ann, club.bob)
    assert "empty" in (await club.say("/game ladder", club.cat)).headline
    own = await club.say("/game ladder")
    shared = await club.press(own, "Share")
    assert (own.private, shared.private, "Shared by" in shared.text) == (True, False, True)
    assert listed(own) == listed(shared) == [("Ann", "won 1 of 1"), ("Bob", "won 0 of 1")]


async def test_only_share_makes_a_page_of_the_ladder_public(club, table, monkeypatch):
    await duel(table, club.ann, club.bob)
    await duel(table, club.ann, club.bob)
    club.sql("UPDATE games SET result = NULL")
    monkeypatch.setattr(f"{MODULE}.LONGEST_WORK", 0)
    monkeypatch.setattr("bot.views.board.ladder.PAGE", 1)
    first = await club.press(await club.say("/game ladder"), "Go on")
    assert (first.private, "page 1 of 2" in first.headline) == (True, True)
    second = await club.press(first, "More")
    assert (second.private, "page 2 of 2" in second.headline) == (True, True)
    shared = await club.press(second, "Share")
    assert (shared.private, shared.headline) == (False, second.headline)


@pytest.mark.parametrize(("moves", "games"), [([], []), (["place 1 siam"], [1])])
def test_ending_a_solo_game_is_a_loss_once_it_is_under_way(riskbot, monkeypatch, moves, games):
    start = board({"Siam": (0, 3)}, [[], []], to_place=3)
    monkeypatch.setattr("bot.log.progress.deal", lambda *_: start)
    for line in "game start solo 1 easy", *moves, "game end":
        assert riskbot(line).status == 0
    rows = json.loads(riskbot("game ladder --json").out)["ladder"]
    assert [row["against_computer"] for row in rows] == [{"wins": 0, "games": n} for n in games]


async def test_missing_results_are_stored_a_few_at_a_time(club, table, monkeypatch):
    await duel(table, club.ann, club.bob)
    await duel(table, club.ann, club.bob)
    results = club.sql("SELECT result FROM games")
    club.sql("UPDATE games SET result = NULL")
    monkeypatch.setattr(f"{MODULE}.LONGEST_WORK", 0)
    first = await club.say("/game ladder")
    assert "1 left" in first.headline
    assert listed(await club.press(first, "Go on"))[0] == ("Ann", "won 2 of 2")
    assert club.sql("SELECT result FROM games") == results


async def test_with_time_to_spare_they_are_all_stored_at_once(club, table):
    await duel(table, club.ann, club.bob)
    await duel(table, club.ann, club.bob)
    club.sql("UPDATE games SET result = NULL")
    assert listed(await club.say("/game ladder"))[0] == ("Ann", "won 2 of 2")


async def test_a_game_of_an_earlier_release(club, table, tmp_path):
    server = build_tables(club)
    copy_database(BOARD_DATA, tmp_path / "risk.db")
    await club.restart()
    positions = json.loads((BOARD_DATA / "positions.json").read_bytes())
    ((channel, then),) = [each for each in positions.items() if each[1]["winner"] is not None]
    winner, where = ["Ann", "Bob", "Cat"][then["winner"]], getattr(server, channel)
    assert listed(await club.say("/game ladder", server.ann, where))[0] == (winner, "won 1 of 1")
    assert f"{winner} won" in (await club.say("/game review", server.ann, where)).headline


def test_hundreds_of_hostile_names_fit_a_page():
    players = [Player(str(key), "@everyone **`<#1>" * 9) for key in range(1, 501)]
    standings = [LadderRow(each, 30, 1, 27, Record(999, 9999), Record(99, 999)) for each in players]
    second = ladder(standings, 2, players[-1])
    text = Message(second).embeds[0].description
    assert re.findall(r"\*\*(\d+)\.\*\*", text) == [*map(str, range(11, 21)), "500"]
    assert "@everyone" not in text
    assert "<#" not in text
    assert len(text) < 1500
    assert ([button.line for button in second.buttons], len(second.data["ladder"])) == (
        ["ladder 3"],
        500,
    )
    assert not ladder(standings, 999, players[0]).buttons


def test_in_a_terminal(riskbot, monkeypatch):
    start = board({"Siam": (0, 60), "India": (1, 1), "Peru": (2, 90)}, rest=2)
    monkeypatch.setattr("bot.log.progress.deal", lambda *_: start)
    for line in "game start board @ann @bob @cat", "attack siam india", "done", "game end":
        assert riskbot(line).status == 0
    review = json.loads(riskbot("game review --json --chart review.png").out)
    assert Path("review.png").exists()
    assert review["players"] == ["ann", "bob", "cat"]
    assert review["start"] == pytest.approx(win_chances(start))
    assert [(row[1], sum(row)) for row in review["chances"]] == [(0, pytest.approx(1))] * 2
    assert sum(review["dice"]) == pytest.approx(0, abs=1e-6)
    assert "no winner" in riskbot("game review").out
    assert json.loads(riskbot("game ladder --json").out)["ladder"] == []


def test_resigning_a_solo_game_is_a_loss_to_the_computer(riskbot, monkeypatch):
    monkeypatch.setattr("bot.log.progress.deal", lambda *_: board({"Siam": (0, 3), "Peru": (2, 3)}))
    riskbot("game start solo 2 easy")
    riskbot("game resign confirm")
    (ann,) = json.loads(riskbot("game ladder --json").out)["ladder"]
    assert (ann["name"], ann["rating"], ann["games"]) == ("ann", None, 0)
    assert ann["against_computer"] == {"wins": 0, "games": 1}
