"""From `/game start board` to the deal."""

import asyncio
import re

import pytest

from bot.log.audit.verify import verify_files
from bot.log.store import StoreError
from bot.log.store.boards import Boards
from engine.board import CLASSIC_MAP, deal
from tests.bot.commands.board.examples import ON_A_BOARD
from tests.bot.commands.board.table import Table


def seated(lobby):
    return [line[2:] for line in lobby.embed.description.splitlines() if not line[:1].isascii()]


async def test_players_join_and_leave_in_the_one_message(club, table):
    lobby = await table.open(3)
    assert seated(lobby) == ["Ann", "Bob", "Cat"]
    lobby = await club.press(lobby, "Leave", club.bob)
    lobby = await club.press(lobby, "Join", club.bob)
    assert seated(lobby) == ["Ann", "Cat", "Bob"]
    assert "already" in (await club.press(lobby, "Join", club.cat)).headline
    assert "no seat" in (await club.press(lobby, "Leave", club.join("Dan"))).headline
    assert len(table.public()) == 1


async def test_the_deal_comes_from_the_seed_and_the_id_of_begins_message(club, table, maps):
    begun = await club.press(await table.open(3), "Begin")
    ((seed,),) = club.sql("SELECT seed FROM games")
    expected = deal(CLASSIC_MAP, 3, seed, begun.message.id)
    assert (maps[-1].owners, maps[-1].armies) == (expected.owners, expected.armies)
    assert club.pinged() == [table.players[expected.order[0]].id]


async def test_only_the_starter_or_a_moderator_begins_and_only_with_two(club, table):
    lobby = await table.open(1)
    assert "It takes 2 players" in (await club.press(lobby, "Begin")).headline
    await club.press(lobby, "Join", club.bob)
    assert "Only its starter (Ann)" in (await club.press(lobby, "Begin", club.bob)).headline
    assert club.count() == 0
    begun = await club.press(lobby, "Begin", club.join("Mod", manage_messages=True))
    assert "neutral" in begun.text
    for label, player in ("Join", club.cat), ("Leave", club.bob), ("Begin", club.ann):
        late = await club.press_late(lobby, label, player)
        assert (late.private, "has begun" in late.headline) == (True, True)
    assert (club.count(), club.sql("SELECT count(*) FROM seats")) == (1, [(2,)])


async def test_a_lobby_outlives_its_starter(club, table):
    lobby = await table.open(3)
    await club.forget(club.ann)
    assert "for 2 players" in (await club.press(lobby, "Begin", club.cat)).headline
    assert club.sql("SELECT name FROM seats ORDER BY joined") == [("Bob",), ("Cat",)]


async def test_ten_at_once_fill_six_seats_and_twenty_begins_deal_once(club, table):
    lobby = await table.open(1)
    crowd = [club.forge(lobby, lobby.buttons["Join"], club.join(f"P{n}")) for n in range(10)]
    refusals = [answer for answer in await club.deliver(*crowd) if "are taken" in answer.headline]
    assert (len(refusals), club.sql("SELECT count(*) FROM seats")) == (5, [(6,)])
    await club.deliver(*(club.forge(lobby, lobby.buttons["Begin"], club.ann) for _ in range(20)))
    assert club.sql("SELECT move FROM entries") == [("deal 6 seats",)]
    assert len(table.public()) == 3


async def test_a_player_who_joins_during_begin_is_dealt_in(club, table, monkeypatch):
    lobby, append = await table.open(2), club.store.entries.append

    async def after_a_late_join(*entry):
        await asyncio.sleep(0)
        club.sql(
            "INSERT OR IGNORE INTO seats VALUES (1, 3, ?, 'Cat', '@cat', NULL)", str(club.cat.id)
        )
        return await append(*entry)

    monkeypatch.setattr(club.store.entries, "append", after_a_late_join)
    await club.press(lobby, "Begin")
    assert club.sql("SELECT move FROM entries") == [("deal 3 seats",)]


async def test_an_old_lobbys_buttons_do_nothing_to_a_new_game(club, table):
    old = await table.open(2)
    assert "closes the lobby" in (await club.say("/game end")).text
    assert not club.messages()[0].buttons
    await table.open(1)
    assert "That game is over" in (await club.press_late(old, "Join", club.cat)).headline


async def test_a_lobby_can_be_found_again_and_joined_by_typing(club, table):
    await table.open(1)
    for line in "/map", "/odds australia", "/place siam":
        assert "not begun" in (await club.say(line)).headline
    assert "Join" in (await club.say("/game status", club.bob)).buttons
    await club.say("/game join", club.bob)
    assert (await club.say("/game begin")).then.menus


@pytest.mark.parametrize(
    "line",
    [
        line
        for line in ON_A_BOARD
        if not re.search(r"start|list|ladder|europe|cards (\d|inf|set)", line)
    ],
)
async def test_with_no_board_a_command_says_how_to_start_one(club, line):
    for _ in range(2):
        answer = await club.say(line)
        assert (answer.private, "`/game start board`" in answer.headline) == (True, True)
        await club.say("/game start")


async def test_the_options_are_kept_and_a_mistyped_one_starts_nothing(club, table):
    assert "Try `/game start board fixed`" in (await club.say("/game start board fixd")).headline
    await table.begin(2, "12 hours, ADJACENT risiko fixed # Friday")
    assert club.sql("SELECT rules, name FROM games") == [
        ("board fixed adjacent risiko 12h", "Friday")
    ]
    assert "risiko" in (await table.say("/odds 10 5")).footer
    assert "3 dice v 2 · not on the board" in (await table.say("/roll")).footer


async def test_another_channel_notices_nothing_and_pays_nothing(club, table, monkeypatch):
    await Table(club, monkeypatch, club.guild.create_text_channel("board")).begin()
    monkeypatch.setattr(club.store, "boards", None)
    await club.say("/game start")
    assert "10 v 5" in (await club.say("/attack Siam 10 -> Indonesia 5")).headline
    assert "strikes out" in (await club.say("/void 1")).headline
    assert "1 void" in (await club.say("/game end")).headline


async def test_a_deal_is_told_even_if_the_log_cannot_be_read_afterwards(club, table, monkeypatch):
    lobby, seated = await table.open(2), Boards.sittings

    async def failing_once_it_is_dealt(*args):
        if club.count():
            raise StoreError("is locked", "")
        return await seated(*args)

    monkeypatch.setattr(Boards, "sittings", failing_once_it_is_dealt)
    answer = await club.press(lobby, "Begin")
    assert ("deals" in answer.headline, answer.private, answer.then) == (True, False, None)
    monkeypatch.setattr(Boards, "sittings", seated)
    (turn,) = await club.tick(hours=0.01)
    assert "**your turn**" in turn.headline


async def test_plain_rolls_beside_a_lobby_belong_to_no_game(club, table):
    lobby, dan = await table.open(2, "risiko"), club.join("Dan")
    assert "10 v 5" in (await club.say("/attack 10 5", dan)).headline
    assert "**holds**" in (await club.say("/verify 1", dan)).headline
    battle = await club.say("/battle 30 30", dan)
    await club.press(lobby, "Begin")
    assert "not on the board" in (await club.press(battle, "Roll", dan)).footer
    rows = club.sql("SELECT line, game FROM entries")
    assert rows == [("10 5", None), ("30 30", None), ("board risiko 24h", 1), ("30 30", None)]
    await table.end()
    found = verify_files(await table.exported())
    assert (found.outside_games, found.games[0].first) == (2, 3)


@pytest.mark.parametrize(("line", "done"), [("/game begin", "deals"), ("/game end", "closes")])
async def test_after_a_turns_limit_anybody_seated_may_begin_or_close(club, table, line, done):
    await table.open(2, "12h")
    table.wait(hours=11.9)
    assert "Only its starter (Ann)" in (await club.say(line, club.bob)).headline
    table.wait(hours=0.2)
    assert "Only a player" in (await club.say(line, club.cat)).headline
    assert done in (await club.say(line, club.bob)).headline


async def test_a_lobby_closes_itself_after_a_week(club, table):
    await table.open(2)
    assert await club.tick(hours=167.9) == []
    (closed,) = await club.tick(hours=0.2)
    assert "lobby has closed" in closed.headline
    assert not club.messages()[0].buttons
    assert "starts a game" in (await club.say("/game start", club.cat)).headline


async def test_a_join_that_races_its_players_erasure_leaves_no_seat(club, table, monkeypatch):
    await table.open(2)
    erase = club.store.erasure.player

    async def after_a_late_join(player):
        club.sql("INSERT INTO seats VALUES (1, 3, ?, 'Cat', '@cat', NULL)", player.key)
        return await erase(player)

    monkeypatch.setattr(club.store.erasure, "player", after_a_late_join)
    await club.forget(club.cat)
    assert club.sql("SELECT name FROM seats ORDER BY joined") == [("Ann",), ("Bob",)]


async def test_the_menus_choose_the_way_to_win(club, table):
    lobby = await table.open(2, "fixed")
    assert "Only its starter" in (await table.pick(lobby, "Way", "Secret", club.bob)).headline
    lobby = await table.pick(
        await table.pick(lobby, "Way", "Secret", club.ann), "Way", "15", club.ann
    )
    assert "**secret mission**, or have the most armies after **15 rounds**" in lobby.text
    assert "Add a player" in (await club.press(lobby, "Begin")).headline
    lobby = await table.pick(
        await table.pick(lobby, "Way", "Capitals", club.ann), "Way", "No", club.ann
    )
    await club.press(lobby, "Begin")
    assert club.sql("SELECT line FROM entries") == [("board fixed classic 24h capitals",)]


async def test_computers_are_added_and_removed_and_never_play_alone(club, table):
    lobby = await club.press(await table.open(1, "2 computers hard"), "Add computer")
    lobby = await table.pick(lobby, "computers", "Remove", club.ann)
    lobby = await table.pick(lobby, "computers", "Add a computer: easy", club.ann)
    levels = ["hard", "hard", "easy"]
    assert seated(lobby) == [
        "Ann",
        *(f"Bot{n} · {each} computer" for n, each in enumerate(levels, 1)),
    ]
    assert "Only its starter" in (await club.press(lobby, "Add computer", club.bob)).headline
    await club.press(lobby, "Leave")
    assert "on their own" in (await club.press(lobby, "Begin")).headline


async def test_the_lobby_says_where_the_bot_may_not_post(club, table, muted):
    assert "may not post" not in (await table.open(1)).text
    assert "may not post here" in (await muted.open(1)).text
