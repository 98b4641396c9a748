"""Every form of button that the released code posted, pressed today. Effects, never wording."""

import json
import re

import discord
import pytest

from engine import parse_attack
from tests import oracles
from tests.released.make_data import LONG_PATH, QUESTIONS
from tests.released.server import DATA, SMALL_FILES

POSTED = json.loads((DATA / "buttons.json").read_bytes())
ENTRIES = 22


@pytest.fixture
def press(club, server):
    """Presses on a stand-in for the old message, and tells in `replaced` if that was edited."""

    async def press(name, label, player=server.ann):
        posted = POSTED[name]
        host = await club.say("/help", player, getattr(server, posted["channel"]))
        if not posted["private"]:
            (host,) = await club.deliver(club.forge(host, "public:help", player))
        record, payload = club.forge(host, posted["ids"][label], player)
        payload["message"]["id"] = str(posted["message"])
        payload["message"]["embeds"] = [{"type": "rich", "footer": {"text": posted["footer"]}}]
        payload["attachment_size_limit"] = SMALL_FILES
        (answer,) = await club.deliver((record, payload))
        answer.replaced = answer.message.id == host.message.id
        return answer

    return press


def figures(answer):
    return set(re.findall(r"\d[\d.,]*\d|\d", answer.text))


def entry(club, channel, number, columns):
    where = "channel = ? AND number = ?"
    (row,) = club.sql(f"SELECT {columns} FROM entries WHERE {where}", channel.id, number)
    return row


@pytest.mark.parametrize("typed", [*QUESTIONS, "/game status"])
async def test_share_posts_the_answer_to_what_was_typed(club, server, press, typed, monkeypatch):
    monkeypatch.setattr("secrets.token_bytes", bytes)  # `/simulate` throws new dice
    shared = await press(typed, "Share")
    asked = await club.say(typed, server.ann, getattr(server, POSTED[typed]["channel"]))
    assert (shared.private, shared.replaced, club.count()) == (False, False, ENTRIES)
    assert figures(shared) >= figures(asked) != set()


@pytest.mark.parametrize("line", ["12 8", "20 5,3 capital,2 risiko keep 4", f"60 {LONG_PATH}"])
async def test_attack_rolls_the_line_once(club, server, press, line):
    """The last line is too long for an id, so it is read from the footer."""
    assert not (await press(f"/odds {line}", "Attack")).private
    kind, logged, seed, *losses = entry(
        club, server.casual, 14, "kind, line, seed, attacker_losses, defender_losses"
    )
    assert (kind, parse_attack(logged)) == ("attack", parse_attack(line))
    assert tuple(losses) == oracles.roll(parse_attack(line), seed, 0)[:2]
    assert (await press(f"/odds {line}", "Attack")).private
    assert club.count() == ENTRIES + 1


async def test_an_attack_that_was_rolled_stays_rolled(club, press):
    assert (await press("rolled odds", "Attack")).private
    assert club.count() == ENTRIES


@pytest.mark.parametrize("label", ["Roll", "Blitz", "Retreat"])
@pytest.mark.parametrize(
    ("name", "opening", "replaced"),
    [
        ("battle", "30 30 wall", True),
        ("moved on", "30 30 wall", False),
        ("battle in a game", "25 25 risiko", False),
    ],
)
async def test_an_open_battle_goes_on(club, server, press, name, opening, replaced, label):
    channel, last = (server.league, 9) if "game" in name else (server.casual, 10)
    number = 10 if "game" in name else 14
    standing = parse_attack(opening).after(
        *entry(club, channel, last, "attacker_losses, defender_losses")
    )
    assert (await press(name, label, server.bob)).private
    answer = await press(name, label)
    assert (answer.private, answer.replaced, club.count()) == (False, replaced, ENTRIES + 1)

    kind, line, battle, follows = entry(club, channel, number, "kind, line, battle, follows")
    assert kind == {"Roll": "round", "Blitz": "blitz", "Retreat": "retreat"}[label]
    assert (parse_attack(line), battle, follows) == (standing, last - 1, last)
    if "game" in name:
        ((seed,),), nonce = (
            club.sql("SELECT seed FROM games WHERE ended IS NULL"),
            answer.message.id,
        )
    else:
        (seed,), nonce = entry(club, channel, number, "seed"), 0
    rounds = {"Roll": 1, "Blitz": None, "Retreat": 0}[label]
    losses = entry(club, channel, number, "attacker_losses, defender_losses")
    assert losses == oracles.roll(standing, seed, nonce, rounds)[:2]


@pytest.mark.parametrize("name", ["opening", "battle of an ended game"])
async def test_a_step_that_is_out_of_date_rolls_nothing(club, press, name):
    assert (await press(name, "Roll")).private
    assert club.count() == ENTRIES


@pytest.mark.parametrize(
    ("name", "label", "typed", "replaced"),
    [
        ("attack", "Show dice", "/log 1 dice", False),
        ("/log", "Older", "/log page 2", True),
        ("/log page 2", "Newer", "/log", True),
        ("/log me", "Older", "/log me page 2", True),
        ("/log server", "Older", "/log server page 2", True),
    ],
)
async def test_the_log_is_shown_in_private(club, server, press, name, label, typed, replaced):
    answer = await press(name, label)
    asked = await club.say(typed, server.ann, getattr(server, POSTED[name]["channel"]))
    assert (answer.message.ephemeral, answer.replaced) == (True, replaced)
    assert answer.embed.description  # a refusal has none
    assert answer.text == asked.text


@pytest.mark.parametrize(
    ("name", "numbers"),
    [("/log export", [9]), ("/log server export", [9, 10, 11, 12, 13, 1, 2, 3])],
)
async def test_next_part_goes_on_with_the_export(press, name, numbers):
    answer = await press(name, "Next part")
    part = json.loads(await answer.file("riskbot-log-part-2.json"))
    assert answer.private
    assert [one["number"] for channel in part["channels"] for one in channel["entries"]] == numbers


async def test_only_a_managers_yes_erases_the_log(club, server, press):
    role = server.guild.create_role("Owner", permissions=discord.Permissions(manage_guild=True))
    owner = server.guild.add_member(club.env.create_user("Dot"), roles=[role])
    await press("/forget server", "Erase the log", server.ann)
    assert (await press("/forget server", "Keep it", owner)).replaced
    assert club.count() == ENTRIES
    await press("/forget server", "Erase the log", owner)
    assert (club.count(), club.sql("SELECT count(*) FROM games")) == (0, [(0,)])
