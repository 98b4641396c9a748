"""A turn on a phone: few taps, few messages, and the map with the controls."""

import json
from hashlib import sha256

import pytest

from bot.commands.board._advice.runs import Leg
from bot.log.audit.faults import Fault
from bot.log.audit.verify import verify_files
from bot.log.store import StoreError
from bot.log.store.entries import Entries
from engine.board import CLASSIC_MAP, Invade
from engine.maps.worlds import new_world
from tests.bot.commands.test_registry import check
from tests.engine.board.positions import board
from tests.engine.board.test_any_map import RIVER

AUSTRALIA = CLASSIC_MAP.continent("Australia").territories
ASIA = CLASSIC_MAP.continent("Asia").territories
HELD = {"Siam": (0, 60), "Indonesia": (1, 3), "Peru": (2, 2)}
STEP = 10**12  # between nonces, as docs/verification.md has it


def nonces(club):
    return [each for (each,) in club.sql("SELECT nonce FROM entries WHERE kind = 'invade'")]


def options(answer, prompt):
    return [each["label"] for each in answer.menus[prompt]["options"]]


def now(club, answer):
    """That message as it now stands."""
    return next(each for each in club.all_messages() if each.message.id == answer.message.id)


async def test_a_long_sweep_takes_at_most_six_taps_and_six_messages(club, table):
    held = {"Siam": (0, 200), "Peru": (2, 2), "Alaska": (1, 1)}
    turn = await table.begin(position=board(held, to_place=3))
    before, taps = len(club.all_messages()), 1
    advice = await table.press(turn, "Plan")
    while table.position.winner is None and table.position.turn.seat == 0:
        await table.press(now(club, advice), "Go")
        taps += 1
    posted = club.all_messages()[before:]
    assert len(table.position.territories(0)) >= 35
    assert (taps <= 6, len(posted) <= 6) == (True, True), [each.headline for each in posted]
    assert not [each for each in posted if "Go" in each.buttons]


async def test_a_run_is_one_public_message_whose_id_gives_every_nonce(club, table):
    await table.begin(position=board(HELD, to_place=3))
    advice, before = await table.say("/plan australia"), len(table.public())
    await table.press(advice, "Go")
    (run,) = club.messages()[before:]
    assert run.headline.replace("\xa0", " ") == "🔺 Ann **takes 4 territories** from 🔷 Bob"
    assert "places 3 on Siam" in run.text
    assert "Indonesia **taken** · 63 v 3" in run.text
    assert nonces(club) == [run.message.id + STEP * each for each in range(4)]
    assert not any("go" in id_.split() for id_ in run.buttons.values())
    assert "You hold Australia" in now(club, advice).headline
    assert "takes Western Australia" in (await table.press(run, "Details")).text
    await table.end()
    assert f"plus {STEP:,}" in (await club.say(f"/verify {entry_of(club, 2)}")).text


def entry_of(club, nth):
    return club.sql("SELECT number FROM entries WHERE nth = ?", nth)[0][0]


@pytest.mark.parametrize(
    ("forgery", "fault"),
    [({"nonce": "77"}, "next nonce"), ({"nth": 5}, "out of its place")],
)
async def test_the_verifier_holds_a_run_to_its_nonces(club, table, forgery, fault):
    await table.begin(position=board(HELD))
    await table.press(await table.say("/plan australia"), "Go")
    path = await table.exported()
    verify_files(path)
    export = json.loads(path.read_text())
    next(each for each in export["channels"][0]["entries"] if each["nth"] == 3).update(forgery)
    path.write_text(json.dumps(export))
    with pytest.raises(Fault, match=fault):
        verify_files(path)


@pytest.mark.parametrize(
    ("target", "planned", "chance", "goes_on"),
    [
        ("India", False, 0.5, True),  # no risk, and against the plan's own enemy
        ("Brazil", False, 1.0, False),  # no risk, but the player may have a truce with Cat
        ("China", False, 0.9, False),  # a risk that was never shown
        ("China", True, 0.8, True),
        ("China", True, 0.7, False),  # the plan's chance has fallen far from 90%
    ],
)
async def test_go_stops_at_a_real_choice(table, monkeypatch, target, planned, chance, goes_on):
    held = {"Siam": (0, 60), "Venezuela": (0, 30), "Brazil": (2, 1), "Japan": (2, 2)}
    held |= {"Mongolia": (0, 20), "China": (1, 18), "Ural": (0, 30), "Afghanistan": (0, 30)}
    source = {"India": "Afghanistan", "Brazil": "Venezuela", "China": "Mongolia"}[target]
    shown = frozenset(["Indonesia", *[target] * planned])
    first = Leg([Invade(0, "Siam", ("Indonesia",))], 0.9, shown)
    later = iter([Leg([Invade(0, source, (target,))], chance, frozenset([target])), Leg([], 1)])
    await table.begin(position=board(held))
    advice = await table.say("/plan")
    monkeypatch.setattr("bot.commands.board._advice.go.next_leg", lambda *_: first)
    monkeypatch.setattr("bot.commands.board._advice.runs.next_leg", lambda *_: next(later))
    await table.press(advice, "Go")
    assert len(table.moves) == 1 + goes_on


async def test_go_leaves_a_forced_trade_to_the_player(club, table):
    """Indonesia is all that Bob has, and his two cards make six."""
    await table.begin(position=board(HELD, [ASIA[:4], ASIA[4:6], ()], rest=2))
    advice = await table.say("/plan australia")
    await table.press(advice, "Go")
    assert table.position.territories(0) == ("Siam", "Indonesia")
    assert len(table.position.hand(0)) == 6
    await table.press(now(club, advice), "Go")
    assert set(AUSTRALIA) < set(table.position.territories(0))


async def test_a_run_that_the_log_cuts_short_shows_what_stands(club, table, monkeypatch):
    await table.begin(position=board(HELD))
    advice, append = await table.say("/plan australia"), Entries.append

    async def failing_after_two(*args):
        if len(nonces(club)) == 2:
            raise StoreError("is locked", "")
        return await append(*args)

    monkeypatch.setattr(Entries, "append", failing_after_two)
    await table.press(advice, "Go")
    assert "takes Indonesia and" in club.messages()[-1].headline
    assert "Go had to stop" in now(club, advice).text


async def test_a_run_that_could_log_nothing_does_not_stay_attacking(club, table, monkeypatch):
    await table.begin(position=board(HELD))
    advice = await table.say("/plan australia")

    async def failing(*_):
        raise StoreError("is locked", "")

    monkeypatch.setattr(Entries, "append", failing)
    await table.press(advice, "Go")
    assert "cut short" in club.messages()[-1].headline
    assert table.moves == []


async def test_only_the_latest_attack_has_the_map_and_the_controls(club, table, maps):
    await table.begin(position=board(HELD))
    first = await table.say("/attack siam indonesia")
    assert "map.png" in first.attachments
    assert maps[-1].owners["Indonesia"] == 0
    second = await table.pick(first, "Attack", "Indonesia")
    assert ("map.png" in second.attachments, "Fortify from…" in second.menus) == (True, True)
    first = now(club, first)
    assert (first.attachments, first.menus) == ({}, {})
    assert "takes Indonesia" in first.headline


async def test_moving_in_changes_the_attacks_own_message(club, table, maps):
    await table.begin(position=board(HELD))
    attack = await table.say("/attack siam indonesia")
    before, left = len(club.all_messages()), table.position.armies["Indonesia"]
    await table.press(attack, "Move in 3")
    moved = now(club, attack)
    assert (moved.headline, moved.footer) == (attack.headline, attack.footer)
    assert f"Siam **{left - 2}** → Indonesia **3**" in moved.text
    assert maps[-1].armies["Indonesia"] == 3
    await table.press(moved, "Undo")
    assert now(club, attack).text == attack.text
    assert len(club.all_messages()) == before


async def test_a_forced_trade_leaves_the_attack_on_its_message(club, table):
    hands = [ASIA[:4], ASIA[4:6], ()]
    await table.begin(position=board(HELD, hands, rest=2))
    attack = await table.say("/attack siam indonesia")
    await table.press(attack, "Trade a set")
    traded = now(club, attack)
    assert traded.headline == attack.headline
    assert [prompt for prompt in traded.menus if prompt.startswith("Place all")]
    assert "trades" in club.messages()[-1].headline


async def test_fortifying_from_an_attack_takes_a_pick_and_two_presses(club, table):
    await table.begin(position=board(HELD | {"Siam": (0, 400), "China": (0, 1)}))
    attack = await table.say("/attack siam indonesia")
    where = await table.pick(attack, "Fortify", "Indonesia")
    await table.press(where, "China")
    assert len(now(club, where).buttons) == 10
    await club.press(now(club, where), "2")
    assert table.moves[-1] == "seat 0 fortify 2 Indonesia > China"
    assert "You draw" in now(club, where).text


async def test_a_hopeless_attack_is_not_offered_but_can_be_typed(table):
    held = {"Siam": (0, 3), "India": (1, 9), "China": (1, 2), "Peru": (2, 2)}
    turn = await table.begin(position=board(held))
    assert [label.split()[3] for label in options(turn, "Attack…")] == ["Indonesia", "China"]
    await table.say("/attack siam india")
    assert table.moves == ["seat 0 attack Siam > India"]


async def test_a_partners_land_is_placed_on_and_fortified_by_taps(club, table):
    held = {"Siam": (0, 9), "India": (1, 2), "Peru": (3, 2)}
    position = board(held, [()] * 4, to_place=3, rest=2)
    turn = await table.begin(options="2v2", position=position)
    assert options(turn, "Place all 3 on…") == ["Siam (9)"]
    how_many = await table.pick(turn, "Give your partner", "🔷 India")
    await table.pick(how_many, "Place", "3")
    where = await table.pick(now(club, how_many), "Fortify", "Siam")
    await table.press(await table.press(where, "🔷 India"), "Move 8")
    assert table.position.armies["India"] == 2 + 3 + 8


async def test_a_solo_games_hashes_are_behind_a_button(club, table):
    dealt = await club.say("/game start solo")
    ((seed,),) = club.sql("SELECT seed FROM games")
    hash_ = sha256(seed).hexdigest()
    running = await club.press(dealt, "Hashes")
    assert (hash_ in dealt.text, hash_ in running.text, running.private) == (False, True, True)
    assert seed.hex() not in running.text
    table.players = [club.ann]
    ending = await table.end()
    assert seed.hex() not in ending.text
    assert seed.hex() in (await club.press(ending, "Hashes")).text
    club.sql("UPDATE games SET seed = ?", bytes(32))
    assert "does not match" in (await club.press(dealt, "Hashes")).headline


async def test_menus_follow_one_way_borders(table):
    """The river runs from A to B to C, so A threatens B, and C can't send armies back."""
    held = {"B": (0, 9), "C": (0, 9), "D": (1, 2)}
    turn = await table.begin(position=board(held, [(), ()], map_=RIVER))
    assert [label[:9] for label in options(turn, "Attack…")] == ["C 9 → D 2"]
    (source,) = turn.menus["Fortify from…"]["options"]
    assert (source["label"], source["description"]) == ("B (9)", "beside 🔷 A 1")
    assert list((await table.pick(turn, "Fortify", "B")).buttons) == ["C (9)"]


async def test_on_the_largest_map_what_matters_is_first_and_all_fits_discord(table):
    world = new_world(1, 255)
    ours, (last, *_) = world.territories[:200], world.continents[0].territories
    held = dict.fromkeys(ours, (0, 30)) | {last: (2, 15)}
    turn = await table.begin(position=board(held, map_=world))
    assert "puts them out" in turn.menus["Attack…"]["options"][0]["description"]
    targets = [each["value"].split(" > ")[1] for each in turn.menus["Attack…"]["options"]]
    beside = {name for each in ours if each != last for name in table.position.enemies(each)}
    assert len(set(targets)) == min(25, len(beside))
    where = await table.pick(turn, "Fortify", "")
    assert (len(where.buttons), len(options(where, "Somewhere else…"))) == (20, 25)
    for answer in turn, where, await table.pick(turn, "Attack", ""):
        check(answer)


async def test_a_turns_message_does_not_repeat_the_computers(club, table):
    held = dict.fromkeys(AUSTRALIA, (1, 1)) | {"Indonesia": (1, 60), "New Guinea": (0, 1)}
    table.deal_as(board(held | {"Peru": (0, 900)}, [(), ()], rest=None))
    await club.say("/game start solo 1 easy")
    await club.say("/done")
    computers, turn = club.messages()[-2:]
    assert "won **Australia**" in computers.text
    assert ("Australia" in turn.text, "Guinea" in turn.text) == (False, False)
    assert "You lost 1 army." in turn.text


async def test_a_busy_bot_gives_an_attack_its_controls_without_the_map(club, table):
    await table.begin(position=board(HELD))
    club.env.bot.dispatcher.referee.at_work += 10  # in other channels
    attack = await table.say("/attack siam indonesia")
    assert (attack.attachments, "Fortify from…" in attack.menus) == ({}, True)
    assert "`/map` shows the board" in attack.text
    assert "map.png" in (await table.say("/map")).attachments
