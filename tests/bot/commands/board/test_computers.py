"""Computers at the table."""

import json
import re
import shlex
from itertools import pairwise

import pytest

from bot.log.audit.faults import Fault
from bot.log.audit.verify import verify_files
from bot.log.store import StoreError
from bot.messages import Channel
from tests.bot.commands.board.table import Table
from tests.engine.board.positions import board

# Each computer has a stack beside the weak, so it attacks, and another that keeps it in the game.
OPEN = {"Siam": (0, 90), "Peru": (1, 9), "Alaska": (2, 9), "Congo": (3, 9)}
OPEN |= {"Indonesia": (1, 90), "New Guinea": (2, 90), "Eastern Australia": (3, 90)}
OPEN |= {"Western Australia": (None, 900)}


@pytest.fixture
def solo(club, table, monkeypatch):
    async def start(line="", position=None):
        table.players = [club.ann]
        if position:
            table.deal_as(position)
        return await club.say(f"/game start solo {line}")

    return start


def nonces(club):
    return [n for (n,) in club.sql("SELECT nonce FROM entries WHERE player GLOB 'bot*' AND nonce")]


async def test_a_solo_game_plays_to_its_end_and_verifies(club, table, solo):
    await solo("1 hard")
    answer = await table.play_alone()
    assert re.search("wins the game", answer.then.headline)
    assert "Time is up" not in "".join(each.text for each in club.messages())
    (game,) = verify_files(await table.exported()).games
    assert game.board.position == table.position
    assert "Dealt" in (await club.press(answer.then, "Rematch")).headline


async def test_all_the_computers_turns_go_in_one_message_whose_id_gives_their_nonces(
    club, table, solo
):
    await solo(position=board(OPEN, [[]] * 4, rest=None))
    before = len(club.messages())
    await table.say("/done")
    told, turn = club.messages()[before:]
    assert f"<@{club.ann.id}>, **your turn**" in turn.headline
    assert nonces(club) == [told.message.id + n * 10**12 for n in range(max(3, len(nonces(club))))]
    for name in "🔷\xa0Bot1", "⭐\xa0Bot2", "🟢\xa0Bot3":
        assert re.search(f"(?m)^{name} took .* from ", told.text)
    assert "drew a card" not in turn.text  # which would tell of the last of them again
    details = await club.press(told, "Details")
    assert (details.private, "**#3** Bot1 places" in details.text) == (True, True)
    assert "no clock" in (await club.say("/game pause")).headline
    assert await club.tick(1000) == []


async def test_a_fault_in_mid_turn_rolls_nothing_twice(club, table, solo, monkeypatch):
    await solo(position=board(OPEN, [[]] * 4, rest=None))
    append = club.store.entries.append

    async def until_the_second_attack(*entry):
        if len(nonces(club)) == 2:
            raise StoreError("is on a disk that is full or failing", "")
        return await append(*entry)

    monkeypatch.setattr(club.store.entries, "append", until_the_second_attack)
    await table.say("/done")
    thinking = club.messages()[-1]
    assert "Bot" in (await club.say("/done")).headline
    await club.restart()
    (turn,) = await club.tick(0.01)
    assert nonces(club) == [
        thinking.message.id + n * 10**12 for n in range(max(3, len(nonces(club))))
    ]
    assert ("Bot3 took" in club.messages()[-2].text, "your turn" in turn.headline) == (True, True)


async def test_the_verifier_refuses_a_computers_chosen_nonce(club, table, solo):
    await solo("5 hard")
    await table.play_alone(turns=12)
    path = await table.exported()
    export = json.loads(path.read_text("utf-8"))
    attacks = [e for e in export["channels"][0]["entries"] if e["nonce"] and "bot" in e["player"]]
    later = next(b for a, b in pairwise(attacks) if int(b["nonce"]) == int(a["nonce"]) + 10**12)
    later["nonce"] = str(int(later["nonce"]) + 1)
    path.write_text(json.dumps(export), "utf-8")
    with pytest.raises(Fault, match="next nonce"):
        verify_files(path)


async def test_with_its_last_person_out_the_game_ends(club, table, solo):
    await solo(
        "2 hard",
        board({"Siam": (0, 1), "China": (1, 90), "Peru": (2, 900)}, [["Ural"], [], []], rest=None),
    )
    ending = (await table.say("/done")).then
    assert f"<@{club.ann.id}>, 🔷\xa0Bot1 has put you out" in ending.headline
    assert ("No person was left" in ending.text, table.position.turn.number) == (True, 2)


async def test_one_person_has_three_solo_games_at_most(club, monkeypatch):
    tables = [Table(club, monkeypatch, club.guild.create_text_channel(name)) for name in "abcd"]
    for each in tables[:3]:
        await each.say("/game start solo 1 easy", club.ann)
    assert "3 solo games" in (await tables[3].say("/game start solo", club.ann)).headline
    lobby = await tables[3].open(1, "1 computer")
    assert "3 solo games" in (await club.press(lobby, "Begin")).headline
    await tables[0].press(await tables[0].say("/game end", club.ann), "Yes", club.ann)
    assert "deals" in (await club.press(lobby, "Begin")).headline


async def test_a_solo_game_that_is_left_for_a_week_no_longer_counts(club, table):
    channels = [club.guild.create_text_channel(name) for name in "abcd"]
    for channel in channels[:3]:
        await club.say("/game start solo 1 easy", channel=channel)
    table.wait(hours=169)
    assert "Dealt" in (await club.say("/game start solo 1 easy", channel=channels[3])).headline


async def test_anybody_may_end_a_solo_game_that_has_been_left_for_a_week(club, table, solo):
    await solo("1 easy")
    table.wait(hours=167)
    assert "still playing" in (await club.say("/game end", club.bob)).headline
    table.wait(hours=2)
    assert "Yes, end it" in (await club.say("/game end", club.bob)).buttons


async def test_computers_are_never_offered_as_defenders(club, table, solo):
    await solo("1 easy")
    assert [
        each.name
        for each in await club.store.players.known(Channel(club.guild.id, club.channel.id))
    ] == ["Ann"]


def test_in_a_terminal_the_computers_play_before_the_command_returns(riskbot):
    run = riskbot("game start board @ann 2 computers easy 2 rounds")
    for _ in range(200):
        if "Rematch" in run.out:
            break
        assert "thinking" not in run.out
        assert json.loads(riskbot("map --json").out)["player"] == "ann"
        run = riskbot(*shlex.split(re.findall(r"(?m): riskbot ((?:place|done).*)", run.out)[-1]))
    assert "after 2 rounds" in run.out
    riskbot("log export")
    assert "all were legal" in riskbot("verify riskbot-log.json").out
