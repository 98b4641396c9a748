"""A board game in the log: whole games, restarts and races."""

import json
import re
import sqlite3
import threading
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from bot.log import progress
from bot.log.audit.verify import verify_files
from bot.log.events import Moved
from bot.log.replay import Replay
from engine import Attack, Territory
from engine.board import read_move
from tests import oracles
from tests.bot.club import asker
from tests.bot.commands.board.table import Table
from tests.engine.board.positions import board

HELD = {"Siam": (0, 60), "Alaska": (2, 3)}


async def exported(club, name="log.json"):
    Path(name).write_bytes(await (await club.say("/log export")).file("riskbot-log.json"))
    return Path(name)


async def test_a_whole_game_by_typing(club, table, maps, caplog):
    await table.begin(3)
    await table.play(lambda position: position.turn.number == 7)
    ((seed,),) = club.sql("SELECT seed FROM games")
    running = (await exported(club)).read_text("utf-8")
    (found,) = verify_files(Path("log.json")).games
    assert (found.board.position, found.board.moves) == (None, len(table.moves))
    assert any(table.position.hand(seat) for seat in range(3))
    assert not re.search(f"{seed.hex()}|infantry|cavalry|artillery|hand", running)

    last = await table.play(lambda position: position.winner is not None)
    end, position = last.then, table.position
    assert f"<@{table.players[position.winner].id}> **wins the game**" in end.headline
    assert (maps[-1], list(end.attachments)) == (position, ["map.png"])
    assert (last.buttons.keys() - {"Show dice"}, list(last.attachments)) == (set(), ["chart.png"])
    turns = [message for message in table.public() if "**your turn**" in message.content]
    assert len(turns) == position.turn.number == len(club.pinged()) - 3  # two out, and the winner
    attacks = sum(" attack " in move for move in table.moves)
    trades = sum(" trade " in move for move in table.moves)
    notices = sum(message.content.endswith("put you out.") for message in table.public()[:-1])
    assert len(table.public()) == 2 + len(turns) + attacks + trades + notices + 1
    assert [each.message.id for each in club.messages() if seed.hex() in each.text] == [
        end.message.id
    ]
    lasting = {label for each in club.messages() for label in [*each.buttons, *each.menus]}
    assert lasting <= {"Show dice", "Rematch", "Review"}

    (found,) = verify_files(await exported(club)).games
    assert found.board.position == position
    assert f"fingerprint {found.fingerprint}" in end.footer
    assert "has won" in (await club.say("/map")).headline
    assert "**won**" in (await club.say("/game status")).text
    assert "10 v 5" in (await club.say("/attack 10 5")).headline
    assert seed.hex() not in caplog.text


async def test_a_restart_in_mid_turn_keeps_the_controls_and_the_undo(club, table):
    turn = await table.begin(position=board(HELD, to_place=3))
    turn = await table.pick(turn, "Place all", "Siam")
    await club.restart()
    turn = await table.pick(await table.press(turn, "Undo"), "Place all 3", "Siam")
    attack = await table.pick(turn, "Attack", "Siam 63 → Indonesia")
    await club.restart()
    await table.press(attack, "N. Guinea")
    assert table.position.owners["New Guinea"] == 0


@pytest.mark.parametrize("label", ["N. Guinea", "End turn", "Move in"])
async def test_twenty_presses_at_once_make_one_move(club, table, label):
    await table.begin(position=board(HELD))
    attack = await table.say("/attack siam indonesia")
    pressed = next(id_ for each, id_ in attack.buttons.items() if label in each)
    before = len(table.public())
    await club.deliver(*(club.forge(attack, pressed, club.ann) for _ in range(20)))
    assert len(table.moves) == 2
    assert len(table.public()) - before == (label != "Move in")  # which changes its own message


async def test_an_attack_delivered_twice_is_one_move_with_the_same_answer(club, table):
    await table.begin(position=board({**HELD, "China": (1, 60)}))
    command = club.command("battle", "after 1.1 siam china")
    (first,) = await club.deliver(command)
    await club.restart()
    await club.deliver(command)
    assert (len(table.moves), table.public()[-1].content) == (1, first.headline)


async def test_a_placing_delivered_twice_is_made_once(club, table):
    await table.begin(position=board(HELD, to_place=5))
    command = club.command("place", "1 siam")
    (first,) = await club.deliver(command)
    await table.say("/place 1 siam")
    (again,) = await club.deliver(command)
    assert (again.headline, table.position.armies["Siam"]) == (first.headline, 62)


async def test_a_move_is_checked_again_if_another_process_got_in_first(club, table, monkeypatch):
    await table.begin(position=board(HELD))
    append = club.store.entries.append

    async def after_a_rival(replay, once):
        monkeypatch.setattr(club.store.entries, "append", append)
        await append(Replay(replace(replay.entry, event=Moved("seat 0 done", follows=1))), None)
        return await append(replay, once)

    monkeypatch.setattr(club.store.entries, "append", after_a_rival)
    answer = await club.say("/attack siam china")
    assert (answer.headline, table.moves) == ("It is 🔷\xa0Bob's turn.", ["seat 0 done"])


async def test_no_dice_are_shown_and_nothing_moves_if_the_commit_fails(club, table, monkeypatch):
    monkeypatch.setattr("bot.log.store.database.PATIENCE", 0.05)
    await table.begin(position=board(HELD))
    with closing(sqlite3.connect(club.store.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "Nothing was rolled" in (await club.say("/attack siam china")).headline
    assert "60 v 1" in (await table.say("/attack siam china")).footer


async def test_a_win_that_was_logged_but_never_announced_is_finished_later(club, table):
    await table.begin(position=board({"Siam": (0, 60), "China": (1, 1)}, [[], []], rest=0))
    await table.say("/attack china")
    club.sql("UPDATE games SET ended = NULL, last = NULL, result = NULL, due = 0")
    await club.restart()
    assert "wins the game" in (await table.say("/map", club.bob)).then.text
    assert "starts a game" in (await club.say("/game start")).headline


async def test_a_late_move_replays_nothing_and_a_cold_board_is_rebuilt_off_the_loop(
    club, table, monkeypatch
):
    await table.begin(6)
    await table.play(lambda _: len(table.moves) >= 40)
    threads = []

    def counted(line):
        threads.append(threading.current_thread())
        return read_move(line)

    monkeypatch.setattr(progress, "read_move", counted)
    await table.play(lambda _: len(table.moves) >= 41)
    assert len(threads) == 1
    threads.clear()
    await club.restart()
    await table.say("/cards")
    assert len(threads) == 41
    assert threading.main_thread() not in threads


async def test_the_cache_is_bounded_and_a_game_that_fell_out_plays_on(club, table, monkeypatch):
    monkeypatch.setattr("bot.log.positions.Positions.MOST_GAMES", 1)
    other = Table(club, monkeypatch, club.guild.create_text_channel("other"))
    await table.begin()
    await other.begin()
    for each in table, other, table:
        await each.play(lambda position, now=each.position: position.turn.number > now.turn.number)
    assert len(club.store.positions._latest) == 1


async def test_log_luck_and_verify_know_the_board_and_every_defender(club, table):
    held = {"Siam": (0, 90), "China": (1, 9), "Mongolia": (None, 2), "Japan": (2, 7)}
    await table.begin(position=board(held, to_place=3))
    await table.say("/place siam")
    attack = await table.say("/attack siam china mongolia japan # eastward")
    ((seed,),) = club.sql("SELECT seed FROM games")
    path = Attack(93, (Territory(9), Territory(2), Territory(7)))
    lost = oracles.roll(path, seed, attack.message.id)[0]

    assert (await table.say("/log")).embed.description.splitlines()[1:] == [
        "**#3** Ann takes China, Mongolia and Japan from Bob and Cat: "
        f"93 v 9, 2, 7 → {93 - lost} v 0 · eastward",
        "**#2** Ann places 3 on Siam",
        "**#1** Ann deals for 3 players",
    ]
    for sought in "@cat", "mongolia":
        assert re.findall(r"#\d", (await table.say(f"/log {sought}")).text) == ["#3"]
    assert f"Japan **{90 - lost}**" in (await table.say("/log 3")).text
    assert "Ann places 3 on Siam" in (await table.say("/log 2")).headline
    assert "The dice of #3" in (await table.press(attack, "Show dice")).headline
    luck = (await table.say("/luck")).text
    assert all(name in luck for name in ("Ann", "Bob", "Cat"))
    assert "still sealed" in (await table.say("/verify 3")).headline

    ended = await table.end()
    assert (seed.hex() in ended.text, list(ended.attachments)) == (True, ["map.png"])
    assert "#3 **holds**" in (await club.say("/verify 3")).headline
    assert "is a move on the board" in (await club.say("/void 3")).headline
    (channel,) = json.loads((await exported(club)).read_text("utf-8"))["channels"]
    assert channel["entries"][2]["defenders"] == [str(club.bob.id), "", str(club.cat.id)]


async def test_a_game_goes_on_after_kill_9(far_end, tmp_path):
    async def mover(line):
        """Whoever's turn it is."""
        for player in 1, 2:
            if "turn." not in (text := await far_end.ask(line, player=player)):
                return text
        raise AssertionError(text)

    async with far_end.process(tmp_path) as process:
        await far_end.ask("/game start board")
        await far_end.ask("/game join", player=2)
        await far_end.ask("/game begin")
        line = re.search("`(/place .*)`", await mover("/done"))[1]
        assert "places 1 on" in await mover(f"{line} 1")
        before = await mover("/done")
        process.kill()
    async with far_end.process(tmp_path):
        assert await mover("/done") == before
        assert "attack, fortify or end" in await mover(line)


@pytest.mark.parametrize("plain_rolls", [0, 300])
async def test_the_status_has_its_chart_in_private_however_long_the_game(club, table, plain_rolls):
    """A long game is summed as heavy work, so its answer is promised before it is known private."""
    await table.begin(position=board(HELD))
    await table.say("/done")
    ask = asker(club.store)
    for _ in range(plain_rolls):
        await ask("roll 1d6", place=(club.guild.id, club.channel.id))
    before = len(table.public())
    status = await table.say("/game status")
    assert (status.private, list(status.attachments)) == (True, ["chart.png"])
    assert len(table.public()) == before


async def test_the_log_says_what_a_trade_paid(table):
    await table.begin(position=board(HELD, [["Siam", "wild", "Peru"], [], []], to_place=3))
    await table.say("/cards trade")
    assert "Ann trades Siam, Peru and wild for 4 and 2 on Siam" in (await table.say("/log")).text


async def test_looking_back_again_replays_only_a_little(club, table, monkeypatch):
    monkeypatch.setattr("bot.pipeline.boards._AT_ONCE", 5)
    await table.begin(6)
    await table.play(lambda position: position.turn.number == 8)
    shown, replayed = await table.say("/map turn 7"), []
    monkeypatch.setattr(
        progress, "read_move", lambda line: replayed.append(line) or read_move(line)
    )
    shown = await table.press(shown, "◀")
    assert (shown.headline, 0 < len(replayed) <= 5) == ("After turn 6", True)


@pytest.mark.parametrize("line", ["/done", "/attack siam china", "/map turn 0", "/game status"])
async def test_a_command_that_races_the_servers_erasure_is_refused_at_any_point(
    club, table, monkeypatch, line
):
    """The log goes from under it before each statement in turn. The club allows no error."""
    rows = club.store.rows
    for cut in range(12):
        await table.begin(position=board(HELD))
        await table.say("/attack siam india")
        left = iter(range(cut, -100, -1))

        async def erasing(sql, left=left, **values):
            if (step := next(left)) <= 0:
                club.sql("DELETE FROM seats")
                club.sql("DELETE FROM entries WHERE number > ?", 1 + step)
                club.store.positions.clear()
            return await rows(sql, **values)

        with monkeypatch.context() as patched:
            patched.setattr(club.store, "rows", erasing)
            assert "went wrong" not in (await club.say(line.replace("siam", "india"))).text
        for name in "entries", "seats", "games":
            club.sql(f"DELETE FROM {name}")
        table._read_to = 0
