"""No button or menu of an earlier game changes the next one, even where its move would be legal."""

import pytest

from tests.bot.commands.board.table import Table
from tests.engine.board.positions import board
from tests.released.board import as_a_menu

STACKS = {"Siam": (0, 20), "India": (0, 9), "Alaska": (2, 3)}
HANDS = [["Peru", "wild", "Egypt"], [], ["Ural"]]


async def lobby(table):
    """Each of these gives the answers with controls, and who could use them."""
    club, answer = table.club, await table.open(2)
    return [(answer, player) for player in (club.ann, club.bob, club.cat)]


async def placing(table):
    turn = await table.begin(position=board(STACKS, HANDS, 4))
    answers = [turn, await table.pick(turn, "Place some", "Siam"), await table.say("/place 1 siam")]
    answers += [await table.say(line) for line in ("/cards", "/plan", "/place 99 siam")]
    return [(answer, table.mover) for answer in answers]


async def attacking(table):
    await table.begin(position=board(STACKS, HANDS))
    lines = ["/attack siam china", "/battle china ural", "/plan", "/map"]
    answers = [await table.say(line) for line in lines]
    answers.append(await table.pick(answers[-1], "Fortify from", "China"))
    answers.append(await table.press(await table.pick(answers[-2], "Fortify", "China"), ""))
    return [(answer, table.mover) for answer in answers]


async def leaving(table):
    await table.begin(options="relaxed", position=board(STACKS, HANDS))
    await table.club.tick(25)
    asked = [("resign", table.mover), ("resign", table.waiter), ("skip", table.waiter)]
    asked.append(("end", table.waiter))
    return [(await table.say(f"/game {word}", player), player) for word, player in asked]


async def end(table):
    await table.end()


async def erase(table):
    """The next game's entries then have the same numbers as this one's."""
    owner = table.club.join("Owner", manage_guild=True)
    await table.press(await table.say("/forget server", owner), "Erase the log", owner)


def controls(answer):
    """The ids, each with what is picked if it is a menu's."""
    buttons = [(id_, None) for id_ in answer.buttons.values()]
    return buttons + [(m["custom_id"], m["options"][0]["value"]) for m in answer.menus.values()]


@pytest.mark.parametrize("finish", [end, erase])
@pytest.mark.parametrize("stage", [lobby, placing, attacking, leaving])
async def test_an_old_games_controls_leave_the_new_game_alone(club, monkeypatch, stage, finish):
    old, new = Table(club, monkeypatch), Table(club, monkeypatch)
    posted = await stage(old)
    await finish(old)
    await stage(new)

    def stored():
        return [club.sql(f"SELECT * FROM {table}") for table in ("entries", "seats", "games")]

    before = stored()
    uses = {
        (id_, value, player.id): (answer, player)
        for answer, player in posted
        for id_, value in controls(answer)
    }
    assert uses
    for (id_, value, _), (answer, player) in uses.items():
        record, payload = club.forge(answer, id_, player)
        if value:
            as_a_menu(payload, value)
        await club.deliver((record, payload))
        assert stored() == before, id_
