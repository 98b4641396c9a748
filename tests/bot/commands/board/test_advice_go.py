"""Go, in Discord and in the terminal."""

import json
import re
import shlex
from itertools import count

import pytest

from bot.log.store import StoreError
from bot.log.store.boards import Boards
from bot.terminal import converse
from engine import Dice, fight
from engine.board import CLASSIC_MAP, Invade
from engine.plans.routes.viewpoint import MOST_ARMIES
from tests.engine.board.positions import SEED, board
from tests.engine.plans.routes.oracle import best

AUSTRALIA = CLASSIC_MAP.continent("Australia").territories
HELD = {"Siam": (0, 60), "Indonesia": (1, 3), "Peru": (2, 2)}
FULL_HAND = ("Alaska", "Alberta", "Western United States", "Peru", "Japan")


async def test_one_tap_trades_places_attacks_and_moves_in(table):
    await table.begin(position=board(HELD, (FULL_HAND, (), ()), to_place=3))
    advice, before = await table.say("/plan australia, india"), len(table.public())
    answer = await table.press(advice, "Go")
    kinds = [move.split()[2] for move in table.moves]
    assert kinds[:4] == ["trade", "place", "attack", "move"]
    assert set(table.position.territories(0)) == {"Siam", "India", *AUSTRALIA}
    assert (kinds.count("attack"), len(table.public())) == (5, before + 1)
    assert ("trades" in answer.then.text, "You hold" in answer.headline) == (True, True)
    assert "Shared" not in answer.text


async def test_a_stale_go_and_anothers_go_change_nothing(table, club):
    await table.begin(position=board(HELD))
    advice = await table.say("/odds australia")
    posted = advice.buttons["Go"]
    onwards = await table.press(advice, "Go")
    made = table.moves
    assert (onwards.message.ephemeral, bool(made)) == (True, True)
    (stale,) = await club.deliver(club.forge(advice, posted, club.ann))
    assert "moved on" in stale.headline
    (theirs,) = await club.deliver(club.forge(onwards, onwards.buttons["Go"], club.bob))
    assert "turn" in theirs.headline
    assert table.moves == made


async def test_the_table_sees_a_run_of_one_battle_as_a_plain_attack(table, club):
    await table.begin(position=board(HELD))
    await table.press(await table.say("/plan indonesia"), "Go")
    shown = club.messages()[-1]
    assert ("takes Indonesia" in shown.headline, "60 v 3" in shown.footer) == (True, True)
    assert not any(re.search(r":plan|\bgo(al)?\b", id_) for id_ in shown.buttons.values())


LONG_SHOT = {"Siam": (0, 30), "Indonesia": (1, 15), "New Guinea": (1, 12), "Peru": (2, 2)}


@pytest.fixture
def bad_dice(monkeypatch):
    """Siam takes Indonesia, but with the first dice that leave it 8 armies or fewer."""
    attack = board(LONG_SHOT).attack("Siam", "Indonesia")
    dice = (Dice(SEED, nonce) for nonce in count())
    lost = next(r for each in dice if 22 <= (r := fight(attack, each)).attacker_losses < 27)

    def rigged(fought, *others):
        return lost if fought == attack else fight(fought, *others)

    monkeypatch.setattr("engine.board.fighting.fight", rigged)


async def test_a_plan_that_fails_is_followed_by_fresh_advice_and_no_go(table, bad_dice):
    await table.begin(position=board(LONG_SHOT))
    advice = await table.say("/plan indonesia, new guinea")
    after = await table.press(advice, "Go")
    assert "failed" in after.headline
    assert f"from {best(board(LONG_SHOT), ['Indonesia', 'New Guinea']):.0%}" in after.headline
    assert (await table.say("/plan")).headline in after.text
    assert "Go" not in after.buttons
    await table.press(await table.press(after, "Try it anyway"), "Go")
    assert table.moves[1:] == ["seat 0 attack Indonesia > New Guinea"]


async def test_go_is_an_ordinary_word_in_a_typed_attack(table):
    await table.begin(position=board(HELD))
    offered = await table.say("/attack go india")
    assert table.moves == []
    await table.press(offered, "india")
    assert table.moves == ["seat 0 attack Siam > India"]


async def test_a_go_that_is_pressed_as_public_only_asks_and_in_private(table, club):
    await table.begin(position=board(HELD, to_place=3))
    advice = await table.say("/plan australia")
    forged = advice.buttons["Go"].replace("replace:plan", "public:plan")
    (answer,) = await club.deliver(club.forge(advice, forged, club.ann))
    assert (answer.private, table.moves) == (True, [])
    assert (answer.headline, answer.buttons) == (advice.headline, advice.buttons)
    assert "Australia" in answer.headline


async def test_typing_go_only_asks(table):
    await table.begin(position=board(HELD, to_place=3))
    assert "Go" in (await table.say("/plan go australia")).buttons
    assert table.moves == []


async def test_with_nothing_to_attack_go_places_and_ends_the_turn(table):
    walls = dict.fromkeys(CLASSIC_MAP.territories, (1, 50))
    await table.begin(position=board(walls | {"Siam": (0, 2), "Peru": (2, 2)}, to_place=3))
    ended = await table.press(await table.say("/plan"), "Go")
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
    monkeypatch.setattr("bot.log.progress.deal", lambda *_: position)
    await riskbot("game start board @ann @bob @cat")
    answer = await riskbot(question)
    assert answer["win"] > 0.999
    assert [step.split()[0] for step in answer["steps"]] == ["cards", "place", "attack"]
    for step in [*answer["steps"], *["plan go australia"] * 3]:
        await riskbot(step)
    held = (await riskbot("map"))["territories"]
    assert {held[name]["owner"] for name in AUSTRALIA} == {"ann"}


async def test_in_a_terminal_go_stops_until_the_lower_chance_is_typed(
    riskbot, monkeypatch, bad_dice
):
    monkeypatch.setattr("bot.log.progress.deal", lambda *_: board(LONG_SHOT))
    await riskbot("game start board @ann @bob @cat")
    assert "failed" in (await riskbot("plan go new guinea"))["text"]
    before = await riskbot("map")
    for line in ("plan go new guinea", "plan go 60% new guinea"):
        failed = (await riskbot(line))["failed"]
        assert failed["win"] < failed["was"] / 2
    assert await riskbot("map") == before
    assert "won" in await riskbot("plan go 0% new guinea")


async def test_a_move_is_shown_even_if_it_takes_the_board_past_the_limit_of_advice(table):
    others = len(CLASSIC_MAP.territories) - 2
    held = {"Siam": (0, 60), "Peru": (2, MOST_ARMIES - 60 - others)}
    await table.begin(position=board(held, to_place=3))
    placed = await table.press(await table.say("/plan australia"), "Go")
    assert table.moves == ["seat 0 place 3 Siam", "seat 0 attack Siam > Indonesia"]
    assert "3 on Siam" in placed.then.text


async def test_an_attack_is_shown_even_if_the_log_cannot_be_read_afterwards(table, monkeypatch):
    await table.begin(position=board(HELD))
    advice, moves = await table.say("/plan indonesia"), Boards.moves

    async def failing_once_it_is_made(*args):
        if table.moves:
            raise StoreError("is locked", "")
        return await moves(*args)

    monkeypatch.setattr(Boards, "moves", failing_once_it_is_made)
    assert "takes Indonesia" in (await table.press(advice, "Go")).then.headline


@pytest.mark.parametrize(
    ("terms", "made"), [("", {}), ("with 2 dice", {"dice": 2}), ("keep 2", {"keep": 2})]
)
async def test_the_go_of_two_stacks_attacks_on_the_terms_asked_about(table, terms, made):
    await table.begin(position=board(HELD | {"Siam": (0, 9), "Ural": (0, 3), "China": (1, 4)}))
    await table.press(await table.say(f"/odds siam + ural v china {terms}"), "Go")
    assert table.moves[0] in [str(Invade(0, name, ("China",), **made)) for name in ("Siam", "Ural")]


async def test_once_all_are_placed_there_are_none_to_place_too(table):
    await table.begin(position=board(HELD))
    assert list((await table.say("/odds australia")).buttons) == ["Go", "Share"]


async def test_a_script_is_told_what_each_border_guards(riskbot, monkeypatch):
    held = dict.fromkeys([*AUSTRALIA, "Japan"], (0, 2)) | {"Peru": (2, 2)}
    monkeypatch.setattr("bot.log.progress.deal", lambda *_: board(held))
    await riskbot("game start board @ann @bob @cat")
    borders = (await riskbot("plan defend"))["borders"]
    guards = {each["territory"]: each["guards"] for each in borders}
    assert guards == {"Indonesia": ["Australia"], "Japan": []}
