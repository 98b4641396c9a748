"""A database and an export made by the released code. make_data.py lists what is in them."""

import asyncio
import json
from hashlib import sha256

from engine import parse_attack
from tests import oracles
from tests.released.promises import as_released
from tests.released.server import DATA


async def exported(club, server):
    answer = await club.say("/log server export", server.ann, server.casual)
    return await answer.file("riskbot-log.json")


async def test_every_entry_and_game_exports_as_it_did(club, server):
    released = json.loads((DATA / "export.json").read_bytes())
    assert [len(channel["entries"]) for channel in released["channels"]] == [13, 9]
    today = json.loads(await exported(club, server))
    assert as_released(today["channels"], released["channels"]) == released["channels"]


def test_the_export_verifies(riskbot):
    run = riskbot("verify", DATA / "export.json", "--json")
    expected = {"verified": True, "replayed": 11, "sealed": 3, "outside_games": 9}
    assert (run.status, as_released(json.loads(run.out), expected)) == (0, expected)


async def test_every_entry_opens_and_shows_no_running_games_seed(club, server):
    ((sealed,),) = club.sql("SELECT seed FROM games WHERE ended IS NULL")
    for channel, last in (server.casual, 13), (server.league, 9):
        for number in range(1, last + 1):
            answer = await club.say(f"/log {number}", server.bob, channel)
            assert f"#{number}" in answer.footer  # a refusal has no footer
            assert sealed.hex() not in answer.text


async def test_the_running_game_goes_on_with_its_seed_and_rules(club, server, riskbot, tmp_path):
    ((game, seed),) = club.sql("SELECT id, seed FROM games WHERE ended IS NULL")
    status = await club.say("/game status", server.ann, server.league)
    assert (sha256(seed).hexdigest() in status.text, seed.hex() in status.text) == (True, False)

    roll = await club.say("/attack 50 30", server.ann, server.league)
    lost, killed, _ = oracles.roll(parse_attack("50 30 risiko"), seed, roll.message.id)
    logged = "SELECT number, game, attacker_losses, defender_losses FROM entries WHERE nonce = ?"
    assert club.sql(logged, roll.message.id) == [(10, game, lost, killed)]

    assert (await club.say("/game end", server.ann, server.league)).private  # Bob started it
    assert seed.hex() in (await club.say("/game end", server.bob, server.league)).text
    (tmp_path / "now.json").write_bytes(await exported(club, server))
    verdict = json.loads((await asyncio.to_thread(riskbot, "verify now.json --json")).out)
    assert (verdict["verified"], verdict["replayed"], verdict["sealed"]) == (True, 15, 0)


async def test_an_old_roll_is_voided_by_its_author_alone_and_only_once(club, server):
    attempts = [(server.bob, 1), (server.cat, 3), (server.ann, 5), (server.ann, 1)]
    for player, number in attempts:  # Cat rolled #3, and was then forgotten
        await club.say(f"/void {number}", player, server.casual)
    voids = "SELECT number, voids FROM entries WHERE channel = ? AND kind = 'void' ORDER BY number"
    assert club.sql(voids, server.casual.id) == [(6, 5), (14, 1)]


async def test_luck_counts_named_defenders_but_no_void_and_no_forgotten_player(club, server):
    counted = "SELECT sum(luck) FROM entries WHERE channel = ? AND number IN ({})"

    def luck(numbers):
        return club.sql(counted.format(numbers), server.casual.id)[0][0]

    expected = {
        "@Dan": -luck("10"),
        "@Zoë": -luck("2"),
        "me": luck("1, 10, 11, 12, 13") - luck("3"),
    }
    for name, armies in expected.items():
        answer = await club.say(f"/luck {name}", server.ann, server.casual)
        assert f"{armies:+z.1f}".replace("-", "−") in answer.text
    everybody = await club.say("/luck", server.ann, server.casual)
    assert "Cat" not in everybody.text
    assert str(server.cat.id) not in everybody.text


async def test_a_player_of_old_rolls_can_be_forgotten(club, server):
    traces = "SELECT count(*) FROM entries WHERE ? IN (player, defender) OR player_name = 'Bob'"
    assert club.sql(traces, str(server.bob.id)) == [(9,)]
    await club.press(
        await club.say("/forget me", server.bob, server.casual), "Erase them", server.bob
    )
    assert (club.sql(traces, str(server.bob.id)), club.count()) == ([(0,)], 22)
