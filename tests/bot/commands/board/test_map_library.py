"""A server's own maps: adding, listing, showing and removing them."""

import json
import threading
from pathlib import Path

import aiohttp
import pytest

from bot.messages import Channel, Player
from engine.maps.files import read_map_file
from tests.bot.club import Answer
from tests.bot.commands.board.map_files import ISLES, NOT_MAPS, attach


def stored(club):
    return [name for (name,) in club.sql("SELECT name FROM maps ORDER BY key")]


async def test_a_file_is_answered_with_its_picture_and_its_oddities(club, maps):
    answer = await attach(club)
    assert answer.headline == "**Added** the map isles · 9 territories · 2 continents · 10 borders"
    assert "one-way\\: Rum to Skye" in answer.text
    assert "`/game start solo isles` plays it" in answer.text
    assert (list(answer.attachments), maps[-1].name) == (["map.png"], "isles")
    shared = await club.press(answer, "Share")
    assert (shared.private, list(shared.attachments)) == (False, ["map.png"])
    assert "isles · 9 territories · added by Ann" in (await club.say("/map list", club.bob)).text
    assert "The map isles" in (await club.say("/map ISLES", club.bob)).headline


async def test_a_first_picture_is_prepared_as_heavy_work(club, monkeypatch):
    threads = []

    def preparation(map_):
        return lambda: threads.append(threading.current_thread().name)

    monkeypatch.setattr("bot.views.board.library.preparation", preparation)
    await club.say("/map europe")
    assert [name.partition("_")[0] for name in threads] == ["heavy"]


@pytest.mark.parametrize(
    ("line", "file", "name"),
    [
        ("", "Western_Isles.map", "Western Isles"),
        ("add Hebrides", "isles.map", "Hebrides"),
        ("Hebrides", "isles.map", "Hebrides"),
        ("add **@everyone**", "isles.map", "everyone"),
        ("add", "Europe.map", "custom Europe"),
        ("add", "random.map", "custom random"),
        ("add", "capitals.map", "custom capitals"),
        ("add", "2v2.map", "custom 2v2"),
        ("add", "1914.map", "custom 1914"),
        ("add", "europe_2.map", "custom europe 2"),
        ("add", "_03_Asteroids.map", "03 Asteroids"),
    ],
)
async def test_a_map_gets_a_name_that_the_start_line_takes(club, line, file, name):
    await attach(club, line, file)
    assert stored(club) == [name]
    assert f"The map is {name}," in (await club.say(f"/game start board {name} 12h")).text


async def test_a_name_that_is_taken_is_refused(club):
    await attach(club)
    assert "here already" in (await attach(club, "add IS-LES", player=club.bob)).headline
    for name in "usa", "hard", "fixed", "no cards", "15 rounds", "???":
        assert "can't be called" in (await attach(club, f"add {name}")).headline
    assert stored(club) == ["isles"]


async def test_what_is_no_map_gets_its_cause_and_is_not_stored(club):
    for cause, data in NOT_MAPS.items():
        answer = await attach(club, data=data)
        assert (answer.private, cause in answer.headline) == (True, True), answer.headline
    assert "Attach a `.map` file" in (await club.say("/map add")).headline
    assert stored(club) == []


def test_the_terminal_refuses_the_same(riskbot):
    for cause, data in NOT_MAPS.items():
        Path("isles.map").write_bytes(data)
        run = riskbot("map add isles.map")
        assert (run.status, cause in run.err) == (2, True), run.err
    assert "No such file" in riskbot("map add lost.map").err
    assert "is not a file" in riskbot("map add .").err
    assert json.loads(riskbot("map list --json").out)["added"] == []


def test_the_terminal_adds_a_file_and_gives_its_counts(riskbot):
    Path("my isles #2.map").write_bytes(ISLES)
    added = json.loads(riskbot("map", "add", "my isles #2.map", "as", "Hebrides", "--json").out)
    counts = {"name": "Hebrides", "territories": 9, "continents": 2, "borders": 10, "one_way": 1}
    assert counts.items() <= added.items()
    assert "North Isles +2: Lewis, Harris, Skye, Barra" in riskbot("map hebrides").out
    assert riskbot("map remove hebrides").status == 0
    assert riskbot("map hebrides").status == 2


async def test_a_failed_download_says_so_and_a_large_file_is_not_fetched(club, monkeypatch):
    fetched = []

    async def fail(url):
        fetched.append(url)
        raise aiohttp.ClientError

    monkeypatch.setattr(club.env.bot.http, "get_from_cdn", fail)
    assert "256 KB" in (await attach(club, data=NOT_MAPS["256 KB"])).headline
    assert fetched == []
    assert "could not download" in (await attach(club)).headline
    assert (len(fetched), stored(club)) == (1, [])


async def test_only_whoever_added_a_map_or_a_moderator_removes_it(club):
    await attach(club)
    await attach(club, "add skerries")
    assert "Only Ann" in (await club.say("/map remove isles", club.bob)).headline
    assert "comes with the bot" in (await club.say("/map remove europe")).headline
    assert "Removed" in (await club.say("/map remove isles")).headline
    assert stored(club) == ["skerries"]
    await club.say("/map remove skerries", club.join("Mod", manage_messages=True))
    assert stored(club) == []


async def test_fifty_fit_and_the_list_and_the_lobby_reach_them_all(club, table):
    names = [f"{'Isles-' * 6}n{number:02}" for number in range(50)]
    here, adder = Channel(club.guild.id, club.channel.id), Player("1", "_" * 32)
    for name in names[1:]:
        await club.store.maps.add(here, read_map_file(ISLES, name).map, adder)
    await attach(club, f"add {names[0]}")
    assert "room for 50" in (await attach(club)).headline
    listed = await club.ann.slash(club.channel, "map", line="list")
    text = "".join(each.embeds[0].description for each in [listed.response, *listed.followups])
    assert all(name in text for name in names)
    lobby, offered = await table.open(1), []
    for _ in range(3):
        offered += [option["label"] for option in lobby.menus["Map…"]["options"]]
        last, lobby = lobby, await club.pick(lobby, "Map…", "More maps")
    assert [label for label in offered if label in names] == names
    assert offered[0] == lobby.menus["Map…"]["options"][0]["label"]
    assert last.menus["Map…"]["options"][-2]["label"] == names[-1]


async def test_another_server_and_a_direct_message_have_maps_of_their_own(club):
    await attach(club)
    elsewhere = club.env.create_guild()
    dan, channel = club.join("Dan", elsewhere), elsewhere.create_text_channel("risk")
    assert "isles" not in (await club.say("/map list", dan, channel)).text
    assert "no map of that name" in (await club.say("/map show isles", dan, channel)).headline
    alone = club.env.create_user("Eve")
    assert "Added" in Answer(await alone.slash("map", file=("isles.map", ISLES))).headline
    assert "Removed" in Answer(await alone.slash("map", line="remove isles")).headline
    assert stored(club) == ["isles"]


async def test_removing_a_map_leaves_the_one_that_its_player_added_on_another_server(club):
    await attach(club)
    elsewhere, isles = Channel(club.guild.id + 1, 1), read_map_file(ISLES, "isles").map
    await club.store.maps.add(elsewhere, isles, Player(str(club.ann.id), "Ann"))
    assert "Removed" in (await club.say("/map remove isles")).headline
    assert club.sql("SELECT server FROM maps") == [(elsewhere.server,)]


async def test_forgetting_removes_maps_but_a_game_keeps_its_copy(club, table):
    await attach(club, player=club.cat)
    await attach(club, "add skerries")
    await table.begin(2, "isles")
    assert "maps that you added" in (await club.say("/forget me", club.cat)).text
    await club.forget(club.cat)
    assert stored(club) == ["skerries"]
    await club.restart()
    assert (
        "places"
        in (
            await table.say(f"/place {table.position.territories(table.position.turn.seat)[0]}")
        ).headline
    )
    owner = club.join("Owner", manage_guild=True)
    await club.press(await club.say("/forget server", owner), "Erase the log", owner)
    assert b"Skye" not in club.store.path.read_bytes()
