"""What is refused at a table, in private and with nothing logged."""

import pytest

from tests.engine.board.positions import board

HELD = {
    "Siam": (0, 9),
    "Alaska": (2, 3),
    "Argentina": (0, 2),
    "Peru": (None, 1),
    "Brazil": (None, 1),
}


async def refuse(club, causes):
    before = club.count()
    for line, cause in causes.items():
        answer = await club.say(line)
        assert (cause in answer.text, answer.private) == (True, True), (line, answer.text)
    assert club.count() == before


async def test_in_a_lobby(club, table):
    await table.open(2)
    await refuse(
        club,
        {
            "/game join @cat": "name nobody",
            "/game computer brilliant": "`easy`, `normal` or `hard`",
            "/game computer remove": "No computer has a seat",
            "/game set somehow": "lobby's menus",
        },
    )


async def test_in_a_full_lobby(club, table):
    await table.open(2, "4 computers")
    await refuse(club, {"/game computer easy": "All 6 seats"})


async def test_in_play(club, table):
    await table.begin(position=board(HELD))
    await refuse(
        club,
        {
            "/plan capitals": "no capitals",
            "/plan defend europe": "no armies in Europe",
            "/plan defend argentina": "No rival borders Argentina",
            "/plan go defend": "only what is to be taken",
            "/game undo twice": "takes nothing after it",
            "/game pause briefly": "takes nothing after it",
            "/game review latest": "takes nothing after it",
            "/map yonder": "turn's number",
        },
    )


async def test_in_a_solo_game(club):
    await club.say("/game start solo 1 easy")
    await refuse(club, {"/game skip": "no clock", "/game resume": "no clock"})


@pytest.mark.parametrize("forgotten", [False, True])
def test_a_rematch_at_one_screen_seats_the_same_players_or_nobody(riskbot, forgotten):
    riskbot("game start board @ann @bob @cat")
    riskbot("game end")
    if forgotten:
        riskbot("forget me confirm")
    run = riskbot("game rematch")
    assert ("has been forgotten" in run.err, "Dealt" in run.out) == (forgotten, not forgotten)
