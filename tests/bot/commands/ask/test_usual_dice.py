"""`/odds always balanced`: whose questions it changes, and what it leaves alone."""

import pytest

from tests.bot.commands.board.table import Table

QUESTIONS = [
    "/odds 20 15 # Siam",
    "/odds 5 4",
    "/odds 12+8 v 15",
    "/odds 30 v 12 hold 20",
    "/odds 9 v 5 on 2 territories",
    "/need 10",
    "/hold 10",
    "/hold 10 against 11",
    "/plan 5 on 8 4; 3 5",
    "/luck 20 v 15 left 8 v 0",
]


@pytest.mark.parametrize("typed", QUESTIONS)
async def test_a_line_that_names_no_dice_gets_the_remembered_ones(club, typed):
    body, _, _ = typed.partition(" #")
    fair, balanced = [(await club.say(line)).text for line in (typed, f"{body} bb")]
    await club.say("/odds always balanced")
    answer = await club.say(typed)
    assert answer.text == balanced != fair
    assert (await club.say(f"{body} fair")).text == fair
    assert (await club.say(typed, club.bob)).text == fair
    switched = await club.press(answer, "Fair dice")
    assert switched.text == fair
    assert (await club.press(switched, "Share")).headline == switched.headline


async def test_the_choice_outlasts_a_restart_and_holds_on_every_server(club):
    await club.press(await club.say("/odds 20 15 bb"), "Always Balanced Blitz")
    await club.restart()
    assert "Balanced Blitz" in (await club.say("/odds 20 15")).headline
    assert club.sql("SELECT * FROM balanced_players") == [(str(club.ann.id),)]  # with no server
    await club.press(await club.say("/odds 20 15 fair"), "Always fair dice")
    assert "Balanced Blitz" not in (await club.say("/odds 20 15")).headline


async def test_forget_me_erases_only_the_askers_choice(club):
    for player in club.ann, club.bob:
        await club.say("/odds always bb", player)
    await club.forget()
    assert club.sql("SELECT * FROM balanced_players") == [(str(club.bob.id),)]


@pytest.mark.parametrize("typed", ["/odds 3v2", "/odds 3v2 rounds 9", "/odds 2000 v 900, 900"])
async def test_what_balanced_blitz_cannot_answer_is_answered_for_fair_dice(club, typed):
    fair = (await club.say(typed)).text
    await club.say("/odds always balanced")
    assert (await club.say(typed)).text == fair
    assert "fair dice" in fair.lower()


async def test_it_touches_no_roll(club):
    await club.say("/odds always balanced")
    await club.say("/attack 20 15")
    await club.press(await club.say("/odds 9 4 fair"), "Attack")
    assert club.sql("SELECT line FROM entries") == [("20 15",), ("9 4",)]


async def test_it_leaves_the_bots_board_alone_but_not_a_bystanders_numbers(club, monkeypatch):
    table, bystander = Table(club, monkeypatch), club.join("Zed")
    await table.begin()
    for player in table.mover, bystander:
        await club.say("/odds always balanced", player)
        assert "Balanced" not in (await club.say("/need siam", player)).headline
    seated = await club.say("/odds 20 15", table.mover)
    assert "Balanced" not in seated.text + "".join(seated.buttons)
    assert "Balanced" in (await club.say("/odds 20 15 bb", table.mover)).headline
    assert "Balanced" in (await club.say("/odds 20 15", bystander)).headline


async def test_always_needs_one_kind_of_dice(club):
    assert list((await club.say("/odds always")).buttons) == ["always balanced", "always fair"]
    assert club.sql("SELECT * FROM balanced_players") == []
