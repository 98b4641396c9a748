"""`/attack` and `/roll`, through the real client."""

import re
from itertools import islice

import pytest
from simcord.builders import ChannelHandle

from engine import parse_attack
from tests import oracles
from tests.bot.club import Answer


def dice_in(line):
    """The attacker's and the defender's, known by their look and their badges."""
    ours, theirs = line.removeprefix("⚔").split("🛡")
    faces = re.findall("(.)\ufe0f\u20e3", ours), re.findall("` (.) `", theirs)
    return [list(map(int, hand)) for hand in faces]


def highest_first(rounds):
    return [[sorted(hand, reverse=True) for hand in hands] for hands in rounds]


async def test_an_attack_is_public_logged_and_true_to_its_seed(club):
    answer = await club.say("/attack 100 40 # Siam to Indonesia")
    ((player, line, note, seed, nonce, *logged),) = club.sql(
        "SELECT player, line, note, seed, nonce, attacker_losses, defender_losses FROM entries"
    )
    lost, killed, _ = oracles.roll(parse_attack("100 40"), seed, nonce)
    assert (player, line, note, logged) == (
        str(club.ann.id),
        "100 40",
        "Siam to Indonesia",
        [lost, killed],
    )
    assert not answer.private
    assert answer.headline == "Ann **takes the territory** · 100 v 40 · Siam to Indonesia"
    assert answer.embed.description.startswith(
        f"**{100 - lost} left** (−{lost}). Move in at least 3"
    )
    assert answer.footer == "#1 · the chance was >99.99% · classic"


async def test_the_sample_roll_reads_as_it_should(club, monkeypatch):
    await club.say("/attack 100 40")
    # The stream's test vector: this costs each side 40.
    club.sql("UPDATE entries SET seed = ?, nonce = 1", bytes(range(32)))
    text = (await club.say("/log 1")).text
    assert "**60 left** (−40). Move in at least 3." in text
    assert "ucky" not in text
    dice = await club.say("/log 1 dice")
    assert b"\n1: 5 5 2 | 4 2 -> 100 v 38\n2: 5 5 2 | 4 3 -> 100 v 36\n" in await dice.file(
        "dice-1.txt"
    )


async def test_show_dice_works_after_a_restart_and_is_private(club):
    answer = await club.say("/attack 20 14")
    await club.restart()
    dice = await club.press(answer, "Show dice", club.bob)
    ((seed, nonce),) = club.sql("SELECT seed, nonce FROM entries")
    thrown = oracles.roll(parse_attack("20 14"), seed, nonce)[2]
    assert dice.private
    assert list(map(dice_in, dice.embed.description.split("\n"))) == highest_first(thrown)


async def test_a_huge_battles_dice_come_as_a_file_that_says_it_is_cut_short(club):
    dice = await club.press(await club.say("/attack 1,000,000 1,000,000"), "Show dice")
    assert "Cut short: the first 10,000 of" in dice.text
    assert (await dice.file("dice-1.txt")).splitlines()[-1].startswith(b"Cut short")


async def test_one_round_shows_each_sides_dice(club):
    answer = await club.say("/roll")
    ((line, seed, nonce),) = club.sql("SELECT line, seed, nonce FROM entries")
    lost, _, thrown = oracles.roll(parse_attack("4 2"), seed, nonce, rounds=1)
    assert line == "3v2"
    assert [dice_in(answer.embed.description)] == highest_first(thrown)
    assert ["defender loses 2", "each loses 1", "attacker loses 2"][lost] in answer.headline


async def test_d8s_and_leaders_are_marked_on_the_side_that_has_them(club):
    for _ in range(5):
        shown = (await club.say("/roll 3 1d8 v 2 leader")).embed.description
        ((seed, nonce),) = club.sql("SELECT seed, nonce FROM entries ORDER BY number DESC LIMIT 1")
        thrown = oracles.roll(parse_attack("4 1d8 v 2 leader"), seed, nonce, rounds=1)[2]
        (((eight, *_), theirs),) = thrown
        assert [dice_in(shown)] == highest_first(thrown)
        assert re.findall("(.)\ufe0f\u20e3ᵈ⁸", shown) == [str(eight)]
        assert (shown.count("ᵈ⁸"), shown.count("+1")) == (1, 1)
        assert f"🛡\ufe0f ` {max(theirs)} `+1" in shown


async def test_a_file_of_dice_marks_d8s_and_leaders(club):
    dice = await club.press(await club.say("/attack 99 leader v 99 d8"), "Show dice")
    ((seed, nonce),) = club.sql("SELECT seed, nonce FROM entries")
    thrown = oracles.roll(parse_attack("99 leader v 99 d8"), seed, nonce, rounds=1)[2]
    (((a, b, c), (d, e)),) = highest_first(thrown)
    first = f"* marks a d8\n1: {a} {b} {c} (as {a + 1} {b} {c}) | {d}* {e}* -> "
    assert first in (await dice.file("dice-1.txt")).decode()


async def test_plain_dice_are_true_to_their_seed(club):
    answer = await club.say("/roll 20d6")
    ((seed, nonce),) = club.sql("SELECT seed, nonce FROM entries")
    faces = [byte % 6 + 1 for byte in islice(oracles.kept_bytes(seed, nonce), 20)]
    assert re.findall("(.)\ufe0f", answer.embed.description) == list(map(str, faces))
    assert answer.headline == f"Ann rolls 20d6 · **{sum(faces)}**"


@pytest.mark.parametrize("command", ["attack", "battle"])
async def test_refused_lines_are_private_and_leave_no_trace(club, command):
    for row in oracles.cases("typed_lines.csv"):
        if not row["same as"]:
            answer = await club.say(f"/{command} {row['typed']}")
            assert answer.private
            assert f"/{command} 100 40" not in answer.headline.replace("100 400", "")
    assert club.count() == 0


async def test_lines_as_people_type_them_are_logged_as_clean_ones(club):
    rows = [row for row in oracles.cases("typed_lines.csv") if row["same as"]]
    rows.append({"typed": "/attack 7 3", "same as": "7 3"})  # pasted whole into the option
    for row in rows:
        await club.say(f"/attack {row['typed']}")
    assert club.sql("SELECT line FROM entries ORDER BY number") == [
        (row["same as"],) for row in rows
    ]


async def test_a_players_text_stays_text(club):
    answer = await club.say(
        "/attack 5 3 # **x** @everyone <@&1> [a](http://b.c) \x02face:6\x03 `/y`"
    )
    assert answer.headline.endswith(
        r"\*\*x\*\* @"
        + "\u200b"
        + r"everyone \<@"
        + "\u200b"
        + r"&1\> \[a\]\(http\://b.c\) face\:6 \`/y\`"
    )
    assert club.env.bot.allowed_mentions.to_dict() == {"parse": []}


async def test_a_thread_and_a_direct_message_each_have_their_own_log(club):
    thread = ChannelHandle(
        club.env, club.guild, club.env.backend.create_thread(club.channel.id, "game", club.ann.id)
    )
    await club.env.settle()
    await club.say("/attack 5 3")
    assert (await club.say("/attack 6 3", channel=thread)).footer.startswith("#1 ")
    alone = club.env.create_user("Dee")
    assert Answer(await alone.slash("attack", line="7 3")).footer.startswith("#1 ")
    direct = Answer(await alone.slash("log", line="server")).text
    assert ("7 v 3" in direct, "5 v 3" in direct) == (True, False)


async def test_a_forged_button_cannot_make_a_roll_private(club):
    for show in "private", "replace":
        odds = await club.say("/odds 9 4")
        (answer,) = await club.deliver(club.forge(odds, f"{show}:attack 9 4", club.ann))
        assert not answer.private
        assert answer.message.id != odds.message.id


async def test_a_bug_gets_an_apology_and_a_traceback_in_the_log(club, monkeypatch, caplog):
    monkeypatch.setattr("bot.commands.ask.odds.attack_odds", None)
    answer = await club.say("/odds 9 4")
    assert answer.private
    assert answer.headline.startswith("Sorry")
    assert "Traceback" in caplog.text
    caplog.clear()
