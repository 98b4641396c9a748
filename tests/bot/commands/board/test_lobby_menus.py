"""What a lobby's menus choose."""

import pytest

from tests.bot.commands.board.map_files import attach


async def picked(table, lobby, *labels):
    for label in labels:
        (prompt,) = (
            prompt
            for prompt, menu in lobby.menus.items()
            if any(option["label"].startswith(label) for option in menu["options"])
        )
        lobby = await table.club.pick(lobby, prompt, label)
    return lobby


@pytest.mark.parametrize(
    ("start", "labels", "line"),
    [
        (
            "",
            ["Clock: 15 m", "Clock: relaxed", "Sets: fixed", "Advice: off", "Fortify", "Dice"],
            "board fixed adjacent risiko 15m relaxed no advice",
        ),
        ("fixed", ["Sets: no cards", "Teams: 3v3"], "board classic 24h no cards teams 3v3"),
        (
            "2v2 no cards no advice relaxed adjacent risiko 1h",
            ["No teams", "Sets: rising", "Advice", "Clock: strict", "Fortify", "Dice", "Clock: 24"],
            "board classic 24h",
        ),
    ],
)
async def test_the_menus_set_what_the_start_line_can(club, table, start, labels, line):
    await picked(table, await table.open(1, start), *labels)
    assert club.sql("SELECT rules FROM games") == [(line,)]
    assert len(table.public()) == 1


async def test_the_lobby_shows_its_map_and_makes_another_world(club, table, maps):
    await attach(club)
    lobby = await picked(table, await table.open(2), "isles")
    assert ("The map is isles" in lobby.text, maps[-1].name) == (True, "isles")
    lobby = await picked(table, lobby, "A small random")
    first = maps[-1]
    assert "Only its starter" in (await club.press(lobby, "New world", club.bob)).headline
    lobby = await club.press(lobby, "New world")
    second = maps[-1]
    assert (second != first, len(second.territories)) == (True, 24)
    assert (len(lobby.message.components), list(lobby.attachments)) == (5, ["map.png"])
    assert "Share" in (await club.say("/game status", club.bob)).buttons
    await club.press(lobby, "Begin")
    assert table.position.map == second


async def test_the_classic_map_can_be_chosen_again(club, table):
    lobby = await picked(table, await table.open(1, "random"), "classic")
    assert (lobby.attachments, "New world" in lobby.buttons) == ({}, False)
    assert club.sql("SELECT map, random_map FROM games") == [("", 0)]


async def test_a_choice_that_could_never_be_dealt_is_refused(club, table):
    await attach(club)
    lobby = await table.open(5, "missions")
    assert "too small for 5" in (await picked(table, lobby, "isles")).headline
    assert "secret way to win" in (await picked(table, lobby, "Teams: 3v3")).headline
    lobby = await picked(table, lobby, "Conquer")
    assert "takes 4 players, not 5" in (await picked(table, lobby, "Teams: 2v2")).headline
    await club.say("/map remove isles")
    assert "no map of that name" in (await picked(table, lobby, "isles")).headline
    assert club.sql("SELECT rules, map FROM games") == [("board classic 24h", "")]


async def test_an_earlier_releases_menus_seat_a_computer_but_change_no_rule(club, table):
    lobby = await table.open(1)
    (refusal,) = await club.deliver(club.forge(lobby, "replace:game win 1 capitals", club.ann))
    assert (refusal.private, "the word `win`" in refusal.text) == (True, True)
    assert club.sql("SELECT rules FROM games") == [("board classic 24h",)]
    await club.deliver(club.forge(lobby, "replace:game computer 1 hard", club.ann))
    assert club.sql("SELECT player FROM seats WHERE joined = 2") == [("bot:hard:1",)]
