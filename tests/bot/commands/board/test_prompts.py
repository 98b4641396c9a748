"""The lines that a player is offered: by autocomplete, and after a refusal."""

import pytest

from tests.bot.commands.board.test_turns import suggested
from tests.engine.board.positions import board

HELD = {"Siam": (0, 27), "India": (0, 3), "Alaska": (2, 3)}
FULL_HAND = ("Alaska", "Alberta", "Western United States", "Peru", "Japan")


async def test_after_a_conquest_come_the_fewest_and_the_most_that_can_move_in(table):
    await table.begin(position=board(HELD))
    await table.say("/attack siam indonesia")
    most = table.position.armies["Indonesia"]
    counts = [line for line in await suggested(table, "/move") if line.isdecimal()]
    assert counts == ["3", *map(str, [most, most - 1, most - 2])]
    assert (await suggested(table, "/move 2 india s"))[1:] == ["2 india siam"]
    assert "3 india siam" not in await suggested(table, "/move 3")
    assert "From 3 to" in (await table.say("/move 4 peru")).headline


async def test_the_map_offers_now_and_the_latest_turns_and_has_arrows_only_to_those_there_are(
    table,
):
    await table.begin()
    await table.play(lambda position: position.turn.number == 3)
    assert await suggested(table, "/map") == ["now", "turn 2", "turn 1", "turn 0", "list", "add"]
    assert (await suggested(table, "/map 1"))[-1:] == ["turn 1"]
    for turn, arrows in (0, ["▶"]), (2, ["◀", "▶"]), (3, ["◀"]):
        seen = await table.say(f"/map turn {turn}", table.waiter)
        assert list(seen.buttons) == [*arrows, "Share"]


@pytest.mark.parametrize(
    ("hand", "line", "ending"),
    [
        ((), "/done", "Try `/place siam`."),
        ((), "/game undo", "."),
        (FULL_HAND, "/done", "Try `/cards trade`."),
    ],
)
async def test_a_refusal_while_placing_points_to_what_comes_first(table, hand, line, ending):
    await table.begin(position=board(HELD, (hand, (), ()), to_place=3))
    said = (await table.say(line)).headline
    assert (said.endswith(ending), "Try" in said) == (True, "Try" in ending)


async def test_a_mended_battle_still_waits_for_its_roll(table):
    await table.begin(position=board(HELD))
    path = await table.say("/battle siam china mongolia")
    assert list(path.buttons) == ["siam > china"]
    assert ("Roll" in (await table.press(path, "siam")).buttons, table.moves) == (True, [])


async def test_a_player_who_cannot_move_is_told_why(club, table):
    await table.begin(position=board(HELD))
    await table.press(await table.say("/game resign", club.cat), "Yes", club.cat)
    players = club.bob, club.cat, club.join("Dan")
    said = [(await table.say("/done", player)).headline for player in players]
    assert [line.partition("It is")[0].strip() for line in said] == [
        "",
        "You are out of this game.",
        "You have no seat in this game.",
    ]


async def test_the_turns_of_a_game_that_has_ended_are_still_offered(club, table):
    await table.begin()
    await table.say("/game end", club.ann)
    assert await suggested(table, "/map") == ["now", "turn 0", "list", "add"]


async def test_a_plan_with_numbers_is_spelt_out_as_it_is_without_a_board(club, table):
    typed = "/plan place 12 on 8 vs 4, 3"
    before = await suggested(table, typed, club.ann)
    await table.begin()
    assert await suggested(table, typed, club.ann) == before
    assert before[0].startswith("12 on 8")


async def test_a_broken_path_is_refused_at_its_break_with_no_shorter_one_offered(table):
    await table.begin(position=board(HELD))
    refusal = await table.say("/need china mongolia peru")
    assert "Peru can't follow Mongolia" in refusal.headline
    assert list(refusal.buttons) == []


async def test_namesakes_are_offered_by_their_colours(club, table):
    await table.begin(position=board(HELD), players=[club.ann, club.bob, club.join("bob")])
    assert {line for line in await suggested(table, "/plan") if "@" in line} == {"@blue", "@yellow"}
