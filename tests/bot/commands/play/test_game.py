"""A game night, from the sealed seed to offline verification."""

import asyncio
import hashlib
import json
import logging
import re
from collections import Counter

import discord
import pytest

from bot.log.store import StoreError
from bot.log.store.games import Games
from engine import parse_attack
from tests import oracles


def luck_by_hand(club, seed):
    """Each player's losses saved and kills gained, round by round, in the rolls that stand."""
    luck = Counter()
    for kind, line, nonce, attacker, defender in club.sql(
        "SELECT kind, line, nonce, player, defender FROM entries WHERE nonce AND number != 8"
    ):
        attack = parse_attack("4 3 risiko" if kind == "roll" else line)
        rounds = 1 if kind in ("roll", "round") else None
        for ours, theirs in oracles.roll(attack, seed, nonce, rounds)[2]:
            counts = oracles.round_counts(len(ours), len(theirs), ())
            mean = sum(loss * ways for loss, ways in enumerate(counts)) / sum(counts)
            gain = 2 * (mean - oracles.attacker_loss(ours, theirs, ()))
            luck[attacker] += gain
            luck[defender] -= gain
    del luck[""]
    return luck


async def test_a_whole_game_of_three_players_verifies_offline(club, riskbot, tmp_path, caplog):
    caplog.set_level(logging.INFO)
    ann, bob, cat = club.ann, club.bob, club.cat
    start = await club.say("/game start risiko # Friday")
    ((seed,),) = club.sql("SELECT seed FROM games")
    assert hashlib.sha256(seed).hexdigest() in start.text

    first = await club.say(f"/attack 90 60 <@{bob.id}> # Siam", ann)
    said = [start, first, await club.press(first, "Show dice")]
    said.append(await club.say(f"/attack 20 5,3 capital,2 classic <@{cat.id}>", bob))
    said.append(await club.say("/battle 30 30 @ann", cat))
    for label in "Roll", "Roll", "Blitz":
        said.append(await club.press(said[-1], label, cat))
    said.append(await club.say("/roll", bob))
    said.append(await club.say("/attack 900 900", bob))
    for typed in (
        "/void 8 # wrong stack",
        "/luck",
        "/game status",
        "/log",
        "/log 1",
        "/verify 1",
        "/odds 9 4",
    ):
        said.append(await club.say(typed, bob))
    assert "still sealed" in said[-2].headline
    assert "risiko" in said[-1].footer

    # The roll comes from the seed and from the id of the message that everybody saw.
    lost, _, _ = oracles.roll(parse_attack("90 60 risiko"), seed, first.message.id)
    assert f"**{90 - lost}" in first.text and f"(−{lost})" in first.text
    assert club.sql("SELECT defender FROM entries WHERE number = 3") == [(str(ann.id),)]

    early = await club.say("/log export")
    seen = [answer.text + str(answer.buttons) for answer in said] + [caplog.text]
    seen += [(await early.file(name)).decode() for name in early.attachments]
    assert not any(seed.hex() in text or repr(seed) in text for text in seen)
    (tmp_path / "early.json").write_bytes(await early.file("riskbot-log.json"))
    assert "Not checked: 7 rolls" in (await asyncio.to_thread(riskbot, "verify early.json")).out

    end = await club.say("/game end")
    assert seed.hex() in end.text
    assert "Friday · 6 rolls" in end.headline
    assert "**Biggest battle**: #1, Ann, 90 v 60" in end.text  # #8 was bigger, but is void
    luck = luck_by_hand(club, seed)
    best = max(luck, key=luck.get)
    name = {str(ann.id): "Ann", str(bob.id): "Bob", str(cat.id): "Cat"}[best]
    assert f"**Luckiest**: {name}, {luck[best]:+z.1f} armies." in end.text.replace("−", "-")
    assert "**holds**" in (await club.say("/verify 1")).headline

    await club.forget(bob)
    export = json.loads(await (await club.say("/log export")).file("riskbot-log.json"))
    (tmp_path / "log.json").write_text(json.dumps(export))
    run = await asyncio.to_thread(riskbot, "verify log.json")
    assert (run.status, run.out.split("\n")[0]) == (
        0,
        "Verified: 7 rolls replayed with the logged outcome",
    )

    export["channels"][0]["entries"][1]["attacker_losses"] += 1
    (tmp_path / "log.json").write_text(json.dumps(export))
    run = await asyncio.to_thread(riskbot, "verify log.json")
    assert (run.status, run.err.startswith("Entry #2 does not hold")) == (1, True)


async def test_the_biggest_upset_is_the_least_likely_ending(club):
    await club.say("/game start")
    # Each 2 v 1 is won 15 times in 36, so a win is an upset and a loss is not.
    while "takes" not in (answer := await club.say("/attack 2 1")).headline:
        pass
    number = re.match(r"#\d+", answer.footer)[0]
    assert (
        f"{number}, where Ann won. The chance of that was 41.7%"
        in (await club.say("/game end")).text
    )


async def test_only_the_starter_or_a_moderator_ends_a_game(club):
    await club.say("/game start")
    for typed, player in ("/game end", club.bob), ("/game start", club.ann):
        assert (await club.say(typed, player)).private
    assert club.sql("SELECT ended FROM games") == [(None,)]
    assert not (await club.say("/game end", club.join("Mod", manage_messages=True))).private
    assert "No game is running" in (await club.say("/game end")).headline


async def test_only_the_author_or_a_moderator_voids_and_only_once(club):
    await club.say("/attack 9 4")
    assert (await club.say("/void 1", club.bob)).private
    void = await club.say("/void 1 # wrong stack", club.join("Mod", manage_messages=True))
    assert (void.private, void.headline.endswith("strikes out Ann's #1 · wrong stack")) == (
        False,
        True,
    )
    for typed in "/void 1", "/void 2", "/void 3", f"/void {2**63}":
        assert (await club.say(typed)).private
    assert club.count() == 2
    assert "Struck out by #2" in (await club.say("/log 1")).text


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("#1", ""),
        ("1 oops", "oops"),
        ("#1 # 12 was meant", "12 was meant"),
        ("１＃ typo", "typo"),
        ("1, typo", "typo"),
        ("1 2", None),
        ("1 and 2", None),
        ("1-2", None),
        ("last", ""),
    ],
)
async def test_voids_as_people_type_them(club, line, reason):
    await club.say("/attack 9 4")
    await club.say(f"/void {line}")
    assert club.sql("SELECT note FROM entries WHERE voids") == (
        [] if reason is None else [(reason,)]
    )


async def test_verify_catches_an_edited_database(club):
    await club.say("/attack 90 40")
    club.sql("UPDATE entries SET attacker_losses = attacker_losses + 1")
    assert "does not hold" in (await club.say("/verify 1")).headline


async def test_one_server_cannot_reach_anothers_rolls_even_by_a_forged_button(club):
    await club.say("/battle 77 44 # secret")
    await club.say("/attack 77 44 # secret")
    other = club.env.create_guild("other")
    channel = other.create_text_channel("risk")
    spy = other.add_member(
        club.env.create_user("Spy"),
        roles=[other.create_role("all", permissions=discord.Permissions.all())],
    )
    own = await club.say("/odds 9 4", spy, channel)
    lines = [
        "log",
        "log 2",
        "log 2 dice",
        "log server",
        "log server export",
        "verify 2",
        "void 2",
        "battle roll 1",
        "luck",
        "forget server confirm",
    ]
    for line in lines:
        (answer,) = await club.deliver(club.forge(own, f"private:{line}", spy))
        assert not re.search("77|secret|Ann", answer.text)
        assert not answer.attachments
    assert club.count() == 2


async def test_a_start_delivered_twice_keeps_its_hash_and_status_can_post_it_again(club):
    start = club.command("game", "start")
    answer, _ = await club.deliver(start, start)
    ((seed,),) = club.sql("SELECT seed FROM games")
    shared = await club.press(await club.say("/game status", club.bob), "Share", club.bob)
    for public in answer, shared:
        assert (public.private, hashlib.sha256(seed).hexdigest() in public.text) == (False, True)


async def test_anybody_can_end_a_game_whose_starter_is_forgotten(club):
    await club.say("/game start")
    await club.forget()
    assert "ends the game" in (await club.say("/game end", club.bob)).headline


async def test_the_seed_is_revealed_even_if_the_summary_cannot_be_read(club, monkeypatch):
    async def failing(*_):
        raise StoreError("is locked", "")

    await club.say("/game start")
    await club.say("/roll")
    monkeypatch.setattr(club.store.figures, "counts", failing)
    ended = await club.say("/game end")
    assert club.sql("SELECT seed FROM games")[0][0].hex() in ended.text
    assert "Fingerprint: `" not in ended.text


async def test_a_slow_log_does_not_make_a_private_reply_public(club, monkeypatch):
    rows = club.store.rows

    async def slowly(sql, **values):
        await asyncio.sleep(1.2)
        return await rows(sql, **values)

    monkeypatch.setattr(club.store, "rows", slowly)
    for typed in "/void 99", "/game status":
        answer = await club.say(typed)
        assert answer.private
    assert sum(request.method == "DELETE" for request in club.env.http_requests) == 2
    assert club.channel.history(viewer=club.bob) == []


@pytest.mark.parametrize(
    ("game", "line"), [("risiko", "/roll"), ("risiko", "/attack 9 5"), ("board", "/attack 9 5")]
)
async def test_a_line_read_without_its_game_is_not_rolled(club, monkeypatch, game, line):
    """The log comes back in time for the commit, but the line was read by the wrong rules."""
    await club.say(f"/game start {game}")
    running, faults = Games.running, [StoreError("is locked", "")] * (1 + ("attack" in line))

    async def failing_at_first(*args):
        if faults:
            raise faults.pop()
        return await running(*args)

    monkeypatch.setattr(Games, "running", failing_at_first)
    assert "Nothing was rolled" in (await club.say(line)).headline
    assert club.count() == 0
