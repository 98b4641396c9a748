"""Games on other maps than the classic one."""

import json
from hashlib import sha256

import pytest

from bot.log.audit.faults import Fault
from bot.log.audit.fingerprint import Fingerprint
from bot.log.audit.verify import verify_files
from engine.maps.files import read_map_file
from engine.maps.shipped import shipped_map
from tests.bot.commands.board.map_files import attach
from tests.engine.board.positions import board


async def solo(table, line):
    table.players = [table.club.ann]
    return await table.say(f"/game start solo {line}", table.club.ann)


async def suggested(club, command, typed):
    found = await club.ann.autocomplete(club.channel, command, "line", typed)
    return [choice["name"] for choice in found]


@pytest.mark.parametrize(
    ("line", "territories"),
    [
        ("europe 1 easy 2 rounds", len(shipped_map("europe").territories)),
        ("random 1 easy 2 rounds", 42),
        ("random 20 1 easy 2 rounds", 20),
        ("isles with 2 computers 3 rounds", 9),
    ],
)
async def test_a_game_ends_and_verifies_with_no_database(club, table, line, territories):
    await attach(club)
    assert f"{territories} territories" in (await solo(table, line)).text
    await club.say("/map remove isles")
    await club.restart()
    await table.play_alone()
    assert club.sql("SELECT ended IS NOT NULL FROM games") == [(1,)]
    export = await table.exported()
    club.sql("UPDATE games SET map = ''")
    (game,) = verify_files(export).games
    assert game.fingerprint
    assert game.board.position.owners == table.position.owners
    assert len(game.board.position.owners) == territories


@pytest.mark.parametrize(
    "change",
    [
        lambda game: game.update(map=game["map"].replace("at 10 10", "at 11 10")),
        lambda game: game.update(map=game["map"].replace("bonus 2", "bonus 02")),
        lambda game: game.pop("map"),
    ],
)
async def test_an_export_with_another_map_is_refused(club, table, change):
    await attach(club)
    await solo(table, "isles 1 easy 1 round")
    await table.play_alone()
    export = await table.exported()
    whole = json.loads(export.read_text())
    change(whole["channels"][0]["games"][0])
    export.write_text(json.dumps(whole))
    with pytest.raises(Fault):
        verify_files(export)


async def test_a_path_longer_than_the_classic_map_verifies(club, table, monkeypatch):
    road = "".join(
        f"Mile {n},Road,Mile {max(n - 1, 1)},Mile {min(n + 1, 48)}\n" for n in range(1, 49)
    )
    file = f"[Continents]\nRoad=1\n[Territories]\n{road}".encode()
    await attach(club, "add road", data=file)
    start = board({"Mile 1": (1, 500)}, [[], []], rest=0, map_=read_map_file(file, "road").map)
    table.deal_as(start)
    monkeypatch.setattr("bot.log.audit.board_checks.deal", lambda *_: start)
    await solo(table, "road 1 normal")
    await table.say("/done")
    assert max(move.count(">") for move in table.moves) == 47
    assert verify_files(await table.exported()).games[0].board.position.winner == 1


def test_a_fingerprint_takes_the_map_after_its_first_line():
    digits = sha256(b"riskbot/fingerprint/1:abc\nmap 1; isles\n").hexdigest()[:20]
    assert str(Fingerprint("abc", "map 1; isles")).replace("-", "") == digits


async def test_a_rematch_keeps_the_map_but_not_a_random_world(club, table):
    await attach(club)
    for line in "isles 1 easy", "random 20 1 easy":
        await solo(table, line)
        await club.say("/map remove isles")
        await table.end()
        await club.say("/game rematch")
        await table.end()
    isles, same, world, other = (text for (text,) in club.sql("SELECT map FROM games ORDER BY id"))
    assert "Skye" in isles
    assert same == isles
    assert other != world
    assert len(table.position.map.territories) == 20


async def test_a_solo_game_has_as_many_computers_as_a_small_map_has_room_for(club):
    await attach(club)
    dealt = await club.say("/game start solo isles easy")
    assert "for 3 players" in dealt.headline
    assert dealt.text.count("easy computer") == 2


async def test_too_many_players_for_a_small_map_are_refused(club, table):
    await attach(club)
    for line in "solo isles 3 computers", "solo isles 2v2", "board isles 2v2":
        answer = await club.say(f"/game start {line}")
        assert (answer.private, "too small for 4 players" in answer.headline) == (True, True)
    assert club.sql("SELECT * FROM games") == []
    lobby = await table.open(3, "isles")
    assert "too small for 4" in (await club.press(lobby, "Join", club.join("Dan"))).headline
    assert "too small for 4" in (await club.press(lobby, "Add computer")).headline


async def test_a_map_alone_is_offered_as_a_board(club):
    assert list((await club.say("/game start europe")).buttons) == ["start board europe"]


async def test_autocomplete_offers_maps_and_then_their_territories(club, table):
    await attach(club, "add Western Isles")
    assert {"start solo europe", "start solo random", "start solo Western Isles"} <= set(
        await suggested(club, "game", "start solo")
    )
    assert "start board 12h Western Isles" in await suggested(
        club, "game", "start board 12h western i"
    )
    assert "Western Isles" in await suggested(club, "map", "wes")
    assert "remove Western Isles" in await suggested(club, "map", "remove")
    await solo(table, "western isles 1 easy")
    own = table.position.territories(0)[0]
    assert any(own.lower() in line.lower() for line in await suggested(club, "place", own[:2]))


def test_the_terminal_plays_another_map(riskbot):
    assert riskbot("game start board britain @ann @bob @cat").status == 0
    now = json.loads(riskbot("map --json").out)
    assert (now["map"], tuple(now["territories"])) == (
        "britain",
        shipped_map("britain").territories,
    )
