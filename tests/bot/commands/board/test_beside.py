"""Lines of numbers beside a running board game."""

import json

import pytest

from bot.log.audit.faults import Fault
from bot.log.audit.verify import verify_files
from engine.board import Phase, attacks


def beside(club):
    return club.sql("SELECT kind, line FROM entries WHERE game IS NULL ORDER BY number")


@pytest.fixture
async def solo(table):
    table.players = [table.club.ann]
    await table.say("/game start solo risiko", table.club.ann)
    return table


async def test_a_bystander_rolls_beside_a_solo_game_which_still_verifies(solo, club):
    moves = solo.moves
    rolled = await club.say("/attack 100 40", club.bob)
    assert not rolled.private
    assert rolled.headline.startswith("Bob ") and "100 v 40" in rolled.headline
    assert "not on the board" in rolled.footer
    opened = await club.say("/battle 30 20", club.bob)
    await club.press(opened, "Roll", club.bob)
    await club.say("/roll", club.bob)
    await club.press(await club.say("/odds 9 v 4", club.bob), "Attack", club.bob)
    await club.say("/attack Siam 10 -> India 5", club.bob)
    assert list(filter(None, solo.moves)) == moves
    assert beside(club) == [
        ("attack", "100 40"),
        ("battle", "30 20"),
        ("round", "30 20"),
        ("roll", "3v2"),
        ("attack", "9 4 risiko"),  # as the odds were
        ("attack", "10 5"),
    ]

    await solo.play_alone(turns=5)
    last = await club.say("/roll 2d6", club.bob)
    assert "**holds**" in (await club.say(f"/verify {last.footer.split()[0]}", club.bob)).headline
    hashes = await club.press(await solo.end(), "Hashes")
    found = verify_files(await solo.exported())
    (game,) = found.games
    assert (found.outside_games, game.board.moves) == (6, len(list(filter(None, solo.moves))))
    assert game.fingerprint in hashes.text


async def test_the_player_on_turn_is_asked_and_either_answer_is_one_tap(table, club):
    await table.begin()
    await table.play(until=lambda now: now.turn.phase is Phase.ATTACK)
    position, moves = table.position, len(table.moves)
    source, target = attacks(position)[0].path
    line = f"/attack {position.armies[source]} v {position.armies[target]}"
    asked, again = await table.say(line), await table.say(line)
    assert asked.private and (len(table.moves), beside(club)) == (moves, [])

    await table.press(asked, "Only dice")
    assert beside(club) == [("attack", f"{position.armies[source]} {position.armies[target]}")]
    assert len(table.moves) == moves
    await table.press(again, f"{source} → {target}")
    assert f"{source} > {target}" in table.moves[moves]


async def test_numbers_that_fit_no_attack_offer_the_turns_controls(solo, club):
    asked = await club.say("/battle 100 40")
    assert list(asked.buttons) == ["On the board", "Only dice"]
    assert (await club.press(asked, "On the board")).menus
    assert "Blitz" in (await club.press(asked, "Only dice")).buttons


async def test_a_seated_player_out_of_turn_rolls_numbers_but_not_names(table, club):
    await table.begin()
    assert "'s turn" in (await table.say("/attack siam 10 > india 5", table.waiter)).headline
    assert "fair dice" in (await table.say("/attack 10 5 balanced", table.waiter)).headline
    await table.say("/attack 10 5", table.waiter)
    assert beside(club) == [("attack", "10 5")]


async def test_rolls_beside_count_in_the_channels_luck_and_not_the_games(table, club):
    await table.begin(2)
    await table.play(until=lambda now: now.turn.attacked)
    rolled = await club.say("/attack 900 800", club.cat)
    own, games = await club.say("/luck", club.cat), await club.say("/luck", club.ann)
    assert "this channel" in own.headline and "Cat" in own.text
    assert "this game" in games.headline and "Cat" not in games.text
    assert "900" not in (await club.say("/game status")).text
    assert "900 v 800" in (await club.say("/log")).text

    number = int(rolled.footer.split()[0][1:])
    assert "`/game undo`" in (await club.say(f"/void {number - 1}", table.mover)).headline
    assert f"their own #{number}" in (await club.say("/void last", club.cat)).headline
    assert "Cat" not in (await club.say("/luck", club.cat)).text
    await table.end()
    assert verify_files(await table.exported()).games[0].fingerprint


async def test_a_move_cannot_be_passed_off_as_a_roll_beside_the_board(table):
    await table.begin()
    await table.play(until=lambda now: now.turn.attacked)
    await table.end()
    path = await table.exported()
    export = json.loads(path.read_text())
    export["channels"][0]["entries"][-1]["game"] = None
    path.write_text(json.dumps(export))
    with pytest.raises(Fault, match="is not in the game"):
        verify_files(path)
