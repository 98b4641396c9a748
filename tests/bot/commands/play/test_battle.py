"""`/battle`, round by round."""

import pytest

from engine import parse_attack
from tests import oracles


async def test_rounds_follow_one_another_in_one_message_across_a_restart(club):
    opening = await club.say("/battle 30 20 bunker")
    assert list(opening.buttons) == ["Roll", "Blitz", "Retreat"]
    first = await club.press(opening, "Roll")
    await club.restart()
    second = await club.press(first, "Roll")
    last = await club.press(second, "Blitz")
    assert (last.message.id, last.buttons.keys() - {"Show dice"}) == (opening.message.id, set())

    ours, theirs = 30, 20
    steps = club.sql("SELECT kind, line, seed, nonce FROM entries WHERE number > 1 ORDER BY number")
    for (kind, line, seed, nonce), shown in zip(steps, [first, second, last], strict=True):
        assert line == f"{ours} {theirs} bunker"
        lost, killed, _ = oracles.roll(
            parse_attack(line), seed, nonce, 1 if kind == "round" else None
        )
        assert kind == "blitz" or f"now **{ours - lost} v {theirs - killed} bunker**" in shown.text
        ours, theirs = ours - lost, theirs - killed
    assert (f"**{ours} left**" if theirs == 0 else "**1** (−") in last.text
    assert ours == 1 or theirs == 0


async def test_only_the_attacker_presses(club):
    opening = await club.say("/battle 12 10")
    for label in opening.buttons:
        refusal = await club.press(opening, label, club.join("Mod", manage_guild=True))
        assert refusal.private
        assert "Only Ann, who opened this battle" in refusal.headline
    assert club.count() == 1


@pytest.mark.parametrize("in_a_game", [False, True])
async def test_twenty_simultaneous_presses_roll_one_round(club, in_a_game):
    if in_a_game:
        await club.say("/game start")
    opening = await club.say("/battle 30 30")
    presses = [club.forge(opening, opening.buttons["Roll"], club.ann) for _ in range(20)]
    answers = await club.deliver(*presses)
    assert sum(not answer.private for answer in answers) == 1
    assert club.count() == 2


async def test_a_press_on_an_old_message_rolls_nothing_and_offers_the_way_on(club):
    await club.say("/game start")
    opening = await club.say("/battle 30 30")
    first = await club.press(opening, "Roll")
    assert first.message.id != opening.message.id
    stale = await club.press(opening, "Blitz")
    assert (stale.private, club.count()) == (True, 2)
    assert not (await club.press(stale, "Roll")).private
    assert club.sql("SELECT follows FROM entries WHERE number = 3") == [(2,)]


async def test_a_retreat_ends_the_battle(club):
    retreat = await club.press(await club.say("/battle 12 10"), "Retreat")
    assert ("retreats at 12 v 10" in retreat.headline, retreat.buttons) == (True, {})
    assert "is over" in (await club.say("/battle roll 1")).headline
    assert club.count() == 2


async def test_a_battle_does_not_outlive_its_games_seed(club):
    await club.say("/game start")
    opening = await club.say("/battle 12 10")
    await club.say("/game end")
    refusal = await club.press(opening, "Roll")
    assert refusal.private
    assert "`/battle 12 10 classic`" in refusal.headline
    assert club.count() == 1


async def test_in_a_game_a_roll_cannot_reuse_a_known_message_id(club):
    await club.say("/game start")
    opening = await club.say("/battle 12 10")
    (refusal,) = await club.deliver(club.forge(opening, "replace:battle roll 1", club.ann))
    assert (refusal.private, club.count()) == (True, 1)


async def test_a_voided_battle_is_void_whole_and_stops(club):
    first = await club.press(await club.say("/battle 30 30"), "Roll")
    assert "strikes out their own #1" in (await club.say("/void 2")).headline
    assert "struck out by #3" in (await club.press(first, "Roll")).headline
    assert (await club.say("/log")).text.count("(void)") == 2


async def test_a_button_of_an_erased_battle_does_not_roll_the_new_one_with_its_number(club):
    owner = club.join("Owner", manage_guild=True)
    old = await club.say("/battle 30 30")
    await club.press(await club.say("/forget server", owner), "Erase the log", owner)
    await club.say("/battle 5 4")
    assert "erased" in (await club.press(old, "Blitz")).headline
    assert club.count() == 1
