"""Go, in Discord and in the terminal."""

import json
import shlex

import pytest

from bot.log.store import StoreError
from bot.log.store.boards import Boards
from bot.terminal import converse
from engine.board import CLASSIC_MAP
from engine.plans.routes.viewpoint import MOST_ARMIES
from tests.engine.board.positions import board

AUSTRALIA = CLASSIC_MAP.continent("Australia").territories
HELD = {"Siam": (0, 60), "Indonesia": (1, 3), "Peru": (2, 2)}
FULL_HAND = ("Alaska", "Alberta", "Western United States", "Peru", "Japan")


async def test_one_tap_a_step_trades_places_attacks_and_moves_in(table):
    await table.begin(position=board(HELD, (FULL_HAND, (), ()), to_place=3))
    answer, before = await table.say("/plan australia, india"), len(table.public())
    while "Go" in answer.buttons:
        made = len(table.moves)
        answer = await table.press(answer, "Go")
        assert len(table.moves) == made + 1
    kinds = [move.split()[2] for move in table.moves]
    assert kinds[:4] == ["trade", "place", "attack", "move"]
    assert set(table.position.territories(0)) == {"Siam", "India", *AUSTRALIA}
    public = table.public()[before:]
    assert ["takes" in each.content for each in public] == [False, *[True] * 5]  # the trade first
    assert "Shared" not in answer.text
    assert "What next?" in answer.buttons


async def test_a_stale_go_and_anothers_go_change_nothing(table, club):
    await table.begin(position=board(HELD))
    advice = await table.say("/odds australia")
    attack = await table.press(advice, "Go")
    assert "moved on" in (await table.press(advice, "Go")).headline
    assert "turn" in (await table.press(attack, "Go", club.bob)).headline
    assert len(table.moves) == 1


async def test_a_public_go_that_is_no_attack_only_asks_and_in_private(table, club):
    await table.begin(position=board(HELD, to_place=3))
    advice = await table.say("/plan australia")
    forged = advice.buttons["Go"].replace("replace:plan", "public:attack")
    (answer,) = await club.deliver(club.forge(advice, forged, club.ann))
    assert (answer.private, table.moves) == (True, [])
    assert (answer.text, answer.buttons) == (advice.text, advice.buttons)
    assert "Australia" in answer.headline


async def test_typing_go_only_asks(table):
    await table.begin(position=board(HELD, to_place=3))
    assert "Go" in (await table.say("/plan go australia")).buttons
    assert table.moves == []


async def test_with_nothing_to_attack_go_places_and_ends_the_turn(table):
    walls = dict.fromkeys(CLASSIC_MAP.territories, (1, 50))
    await table.begin(position=board(walls | {"Siam": (0, 2), "Peru": (2, 2)}, to_place=3))
    placed = await table.press(await table.say("/plan"), "Go")
    ended = await table.press(placed, "Go")
    assert table.moves == ["seat 0 place 3 Siam", "seat 0 done"]
    assert "your turn" in ended.then.headline


async def test_go_can_win_the_game(table):
    await table.begin(position=board({"Siam": (0, 60), "India": (1, 1)}, ((), ()), rest=None))
    advice = await table.say("/plan")
    assert "and win" in advice.headline
    won = await table.press(advice, "Go")
    assert table.position.winner == 0
    assert won.then
    assert "Go" not in won.buttons


@pytest.fixture
def riskbot(tmp_path, capsys):
    async def run(typed):
        command, *line = shlex.split(typed)
        status = await converse(command, " ".join(line), tmp_path / "log.db", True, None)
        shown = capsys.readouterr()
        assert status == 0, shown.err
        return json.loads(shown.out)

    return run


async def test_the_steps_of_plan_play_a_game_when_they_are_typed(riskbot):
    await riskbot("game start board @ann @bob @cat")
    while (now := await riskbot("map"))["turn"] < 14 and not now["winner"]:
        steps = (await riskbot("plan"))["steps"]
        assert steps
        for step in steps:
            await riskbot(step)


@pytest.mark.parametrize("question", ["odds australia", "odds siam indonesia", "plan australia"])
async def test_steps_place_first_and_go_follows_them_up(riskbot, monkeypatch, question):
    position = board(HELD, (FULL_HAND, (), ()), to_place=3)
    monkeypatch.setattr("bot.log.boards.deal", lambda *_: position)
    await riskbot("game start board @ann @bob @cat")
    answer = await riskbot(question)
    assert answer["win"] > 0.999
    assert [step.split()[0] for step in answer["steps"]] == ["cards", "place", "attack"]
    for step in [*answer["steps"], *["plan go australia"] * 3]:
        await riskbot(step)
    held = (await riskbot("map"))["territories"]
    assert {held[name]["owner"] for name in AUSTRALIA} == {"ann"}


async def test_a_move_is_shown_even_if_it_takes_the_board_past_the_limit_of_advice(table):
    others = len(CLASSIC_MAP.territories) - 2
    held = {"Siam": (0, 60), "Peru": (2, MOST_ARMIES - 60 - others)}
    await table.begin(position=board(held, to_place=3))
    placed = await table.press(await table.say("/plan australia"), "Go")
    assert table.moves == ["seat 0 place 3 Siam"]
    assert "3 on Siam" in placed.text


async def test_an_attack_is_shown_even_if_the_log_cannot_be_read_afterwards(table, monkeypatch):
    await table.begin(position=board(HELD))
    advice, moves = await table.say("/plan australia"), Boards.moves

    async def failing_once_it_is_made(*args):
        if table.moves:
            raise StoreError("is locked", "")
        return await moves(*args)

    monkeypatch.setattr(Boards, "moves", failing_once_it_is_made)
    assert "takes Indonesia" in (await table.press(advice, "Go")).headline
