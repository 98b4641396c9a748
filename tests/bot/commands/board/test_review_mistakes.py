"""What `/game review` teaches. The games end on a count of armies, so no weights decide them."""

import json
import re
from dataclasses import replace

import pytest
from matplotlib.figure import Figure

from engine.players import stand_in
from tests.bot.commands.board.test_looking_back import MODULE, ending, resign
from tests.engine.board.positions import board
from tests.engine.players.test_mistakes import last_turn
from tests.engine.players.test_review import Fixed

HELD = {"Siam": (0, 9), "India": (1, 1), "Peru": (1, 8)}
AHEAD = last_turn(HELD, to_place=3)  # Ann wins by placing and ending her turn
BLUNDER = "They placed 3 on Siam, then attacked China from Siam, 12 against 9."


@pytest.fixture(autouse=True)
def attackers_lose(monkeypatch):
    monkeypatch.setattr("bot.log.progress.Dice", lambda *_: Fixed([]))
    monkeypatch.setattr("bot.log.replay.Dice", lambda *_: Fixed([]))


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    monkeypatch.setattr(f"{MODULE}.LONGEST_WORK", 600)


def plain(answer):
    return re.sub(r"[*`]|.\xa0", "", answer.text)


async def thrown_away(table):
    await table.begin(options="1 rounds", position=AHEAD)
    for line in "/place siam", "/attack siam china", "/done":
        await table.say(line)


async def test_it_opens_with_the_askers_fall_and_mistake(club, table):
    await thrown_away(table)
    text = plain(await club.say("/game review"))
    fall = re.search(r"went for Ann\nTheir chance fell by about (\d+) points in turn 1,", text)
    assert int(fall[1]) > 70
    assert int(re.search(r"Turn 1 cost about (\d+) points", text)[1]) > 70
    assert BLUNDER in text
    assert "hard would have placed 3 on Siam, then " in text
    assert text.index("went for Ann") < text.index("What the dice gave")
    assert "Bob: none found" in text


async def test_others_have_a_line_and_a_button(club, table):
    await thrown_away(table)
    review = await club.say("/game review", club.bob)
    assert "went for Bob\nI found no decision of theirs" in plain(review)
    assert re.search(r"Ann: turn 1 \(about \d+ points\)", plain(review))
    assert BLUNDER not in plain(review)
    hers = await club.press(review, "Ann's game", club.bob)
    assert BLUNDER in plain(hers)
    assert [*(await club.say("/game review", club.cat)).buttons] == ["Ann's game", "Bob's game"]


async def test_the_button_shows_the_map_as_it_stood_even_in_a_later_game(club, table, maps):
    await thrown_away(table)
    review = await club.say("/game review")
    await club.restart()
    await table.begin(options="1 rounds", position=AHEAD)
    await table.say("/place 1 siam")
    shown = await club.press(review, "Map, turn 1")
    assert (shown.private, "3 to place" in plain(shown)) == (True, True)
    assert (maps[-1].armies, maps[-1].turn.to_place) == (AHEAD.armies, 3)


async def test_a_part_that_the_game_lacks_is_refused(club, table):
    await thrown_away(table)
    assert "no such player" in (await club.say("/game review 1 for 7")).text
    for line in "1 at 99", "1 at 0", "1", "":
        assert "no such move" in (await club.say(f"/map review {line}")).text


async def test_a_game_in_play_has_no_such_map(club, table):
    await table.begin(position=AHEAD)
    assert "not over" in (await club.say("/map review 1 at 1")).text


BEHIND = last_turn({"Siam": (0, 9), "India": (1, 6), "Peru": (1, 7)}, to_place=3)


@pytest.mark.parametrize("away", [False, True])
async def test_the_stand_ins_turn_is_not_theirs(club, table, away):
    await table.begin(options="1 rounds 12h", position=BEHIND)
    if away:
        await club.tick(12.1)
    else:
        await table.say("/place siam")
        await table.say("/done")
    assert table.moves[-2:] == ["seat 0 place 3 Siam", "seat 0 done"]
    assert ("gone for India" in plain(await club.say("/game review"))) is not away


async def test_a_mistake_belongs_to_whoever_had_the_seat_then(club, table):
    await table.begin(options="1 rounds", position=AHEAD)
    await table.say("/place siam")
    await table.say("/attack siam china")
    await resign(table, club.ann, "Hand over")
    await club.say("/game join", club.cat)
    await club.say("/done", club.cat)
    assert BLUNDER in plain(await club.say("/game review", club.ann))
    assert "went for Cat" in (text := plain(await club.say("/game review", club.cat)))
    assert BLUNDER not in text


async def test_people_are_judged_one_at_a_time_if_time_is_short(club, table, monkeypatch):
    await table.begin(2, "1 rounds")
    for _ in range(2):
        await table.say(f"/place {table.position.territories(table.position.turn.seat)[0]}")
        await table.say("/done")
    monkeypatch.setattr(f"{MODULE}.LONGEST_WORK", 0)
    part = await club.press(ending(club), "Review")
    assert "judged some" in part.headline
    assert "went for Ann" in plain(await club.press(part, "Go on"))


def test_in_a_terminal_and_no_card_is_named(riskbot, monkeypatch):
    cards = ["Alaska", "Alberta", "wild"]
    start = last_turn(HELD | {"Peru": (1, 13)}, [cards, ["Japan"]], to_place=3)
    monkeypatch.setattr("bot.log.progress.deal", lambda *_: start)
    for line in "game start board @ann @bob 1 rounds", "place siam", "done":
        assert riskbot(line).status == 0
    text, figures = riskbot("game review").out, riskbot("game review --json").out
    (mistake,), bobs = json.loads(figures)["mistakes"]
    assert (mistake["player"], mistake["turn"], bobs) == ("ann", 1, [])
    assert mistake["did"].startswith("placed 3 on Siam, then ended the turn without")
    assert mistake["better"].startswith("traded a set, placed 7 on Siam")
    assert (mistake["chance"], mistake["cost"]) == pytest.approx((0, 1), abs=0.01)
    shown = riskbot(f"{mistake['map']} --json").out
    assert json.loads(shown)["territories"]["Siam"]["armies"] == 9
    assert not [name for name in [*cards, "Japan"] if name in text + figures]
    assert "wild" not in shown


def test_a_computer_has_no_mistakes(riskbot, monkeypatch):
    """It passes up the attack that would have won."""
    owners = {name: {0: 1, 1: 0}.get(owner) for name, owner in BEHIND.owners.items()}
    start = replace(BEHIND, owners=owners, order=(0, 1), turn=replace(BEHIND.turn, seat=1))
    monkeypatch.setattr("bot.log.progress.deal", lambda *_: start)
    monkeypatch.setattr("bot.table.computers.computer", lambda level: stand_in)
    riskbot("game start solo 1 easy 1 rounds")
    review = json.loads(riskbot("game review --json").out)
    assert (review["chances"], review["mistakes"]) == ([[1, 0]], [[], []])


async def test_with_teams_it_speaks_of_sides_and_charts_them(club, table, monkeypatch):
    lines = []

    def saved(figure, file, **_):
        lines[:] = [each for each in figure.axes[0].lines if not each.get_label().startswith("_")]
        file.write(b"PNG")

    held = {"Siam": (0, 60), "India": (2, 1), "China": (3, 1)}
    await table.begin(options="2v2", position=board(held, [[]] * 4, rest=1, teams="2v2"))
    monkeypatch.setattr(Figure, "savefig", saved)
    monkeypatch.setattr("bot.log.progress.Dice", lambda *_: Fixed([6, 6, 6, 1] * 2))
    monkeypatch.setattr("bot.log.replay.Dice", lambda *_: Fixed([6, 6, 6, 1] * 2))
    await table.say("/attack siam india china")
    text = plain(await club.say("/game review"))
    assert "Team 1 (Ann and Bob) won" in text
    assert len(re.findall(r"^Team \d \(.*\) \S+ points?$", text, re.MULTILINE)) == 2
    assert {each.get_label(): each.get_ydata()[-1] for each in lines} == {
        "Team 1: Ann, Bob": 1,
        "Team 2: Cat, Dan": 0,
    }
