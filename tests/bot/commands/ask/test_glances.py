"""The answer in the first suggestion: it is right, optional, and harmless once picked."""

import pytest

from bot.commands.dispatch import Dispatcher
from bot.messages import Channel, Origin, Player, Request
from bot.pipeline import scheduler
from engine.grammar.glances import without_glance
from tests.bot.commands.board.table import Table
from tests.bot.commands.test_suggestions import choices


async def first(club, typed):
    command, _, line = typed[1:].partition(" ")
    return (await choices(club, command, line))[0][0]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("/odds 20 15", "20 v 15 # 82.2% to win"),
        ("/odds 25 15 bb", "25 v 15 balanced # 100.0% to win"),
        ("/odds 30 12 hold 20", "30 v 12 hold 20 # 38.9% to stay yours"),
        ("/need 12 hold 20", "12 hold 20 # 81.0% with 41 armies"),
        ("/need 20 bb", "20 balanced # 100.0% with 26 armies"),
        ("/hold 15 against 25", "15 against 25 # 5.0% to stay yours"),
        ("/cards 6", "6 # 50.5% for 2 sets"),
        ("/cards 4 # 42.3% for a set", "4 # 81.7% for a set"),
        ("/odds 20 v 15 # 12.3% to win", "20 v 15 # 82.2% to win"),
        ("/odds 20 15 # Siam", "20 v 15 # Siam"),
        ("/odds 2000 1500", "2000 v 1500"),
        ("/odds 3v2", "3v2"),
        ("/attack 20 15", "20 v 15"),
    ],
)
async def test_a_quick_question_is_answered_in_its_first_suggestion(club, typed, name):
    assert await first(club, typed) == name


async def test_a_suggestion_says_when_the_remembered_dice_are_or_are_not_used(club):
    await club.say("/odds always balanced")
    assert await first(club, "/hold 30 against 9") == "30 against 9 balanced # 100.0% to stay yours"
    assert await first(club, "/odds 20 15 fair") == "20 v 15 fair # 82.2% to win"


@pytest.mark.parametrize(
    "note", ["82.2% to win", ">99.99% to stay yours", "9.1% with 1,200 armies"]
)
def test_a_note_that_is_cut_short_anywhere_is_still_taken_off(note):
    for length in range(note.index("%") + 1, len(note) + 1):
        cut = f"20 v 15 # {note[:length]}"
        assert without_glance(cut) == "20 v 15"
        for more in "wall", "hold 20", "tournament", "bb # Siam":
            assert without_glance(f"{cut.strip()} {more}") == f"20 v 15 {more}"
    assert without_glance(f"20 v 15 # {note.partition('%')[0]}") == "20 v 15"


@pytest.mark.parametrize("line", ["20 15 # 50% of my army", "20 15 # turn 3", "9 4 # a # 1.5% b"])
def test_a_players_own_note_stays(line):
    assert without_glance(line) == line


async def test_a_picked_suggestion_can_be_edited_and_its_note_is_never_logged(club):
    picked = await first(club, "/odds 20 15")
    edited = await club.say(f"/odds {picked.replace('15', '16')} capital")
    assert edited.text == (await club.say("/odds 20 16 capital")).text
    await club.press(edited, "Attack")
    assert club.sql("SELECT line, note FROM entries") == [("20 16 capital", "")]


async def test_a_busy_bot_suggests_the_line_without_its_answer(club, monkeypatch):
    dispatcher = Dispatcher(club.store)

    async def name():
        request = Request("odds", "20 15", Player("1"), Channel(1, 1), Origin())
        return (await dispatcher.suggest(request))[0].name

    with dispatcher.scheduler.heavy_commands.one_for("2"):
        assert await name() == "20 v 15"
    assert await name() == "20 v 15 # 82.2% to win"
    ticks = iter(range(100))
    monkeypatch.setattr(scheduler, "thread_time", lambda: next(ticks))  # an answer takes a second
    assert [await name(), await name()] == ["20 v 15 # 82.2% to win", "20 v 15"]


async def test_a_bystander_beside_a_board_is_answered_too(club, monkeypatch):
    await Table(club, monkeypatch).begin(players=[club.bob, club.join("Cy"), club.join("Di")])
    assert await first(club, "/odds 20 15") == "20 v 15 # 82.2% to win"
    assert await first(club, "/odds 20 v 15 # 12.3% to win") == "20 v 15 # 82.2% to win"
