"""`/log`, its exports, and `/forget`."""

import csv
import io
import re
import sqlite3
from contextlib import closing
from functools import partial

import discord
import pytest
from simcord.builders import ChannelHandle

from bot.log.audit.export import MOST_BYTES_AN_ENTRY
from bot.log.audit.verify import verify_files
from bot.log.store import Store
from tests.bot.club import asker


def numbers(answer):
    return [int(number) for number in re.findall(r"\*\*#(\d+)\*\*", answer.text)]


async def test_pages_run_newest_first_and_turn_after_a_restart(club):
    for n in range(10):
        await club.say("/roll", club.bob if n % 3 == 0 else club.ann)
    first = await club.say("/log")
    assert (first.private, numbers(first), list(first.buttons)) == (
        True,
        [*range(10, 2, -1)],
        ["Older"],
    )
    await club.restart()
    second = await club.press(first, "Older")
    assert (second.message.id, numbers(second)) == (first.message.id, [2, 1])
    assert numbers(await club.press(second, "Newer")) == [*range(10, 2, -1)]
    for line in f"<@{club.bob.id}>", "@BOB", "server @bob":
        assert numbers(await club.say(f"/log {line}")) == [10, 7, 4, 1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("99", "no roll #99"),
        (str(2**64), "so large"),
        ("exprot", "`export`"),
        ("dice", "which roll"),
        ("page 0", "Pages run"),
        ("1 2", "one roll"),
        ("export me", "every player"),
        ("'; DROP TABLE entries", "No rolls here that mention"),
        ("page", "which page"),
        ("export part 2", "only 1 part"),
        ("# " + "x" * 101, "at most 100 characters"),
    ],
)
async def test_bad_queries_name_their_cause(club, line, cause):
    await club.say("/roll")
    assert cause in (await club.say(f"/log {line}")).headline


@pytest.mark.parametrize(
    ("typed", "mended"),
    [
        ("/log server exprot", ["server export"]),
        ("/log 1 dcie", ["1 dice"]),
        ("/log pgae 2", ["page 2"]),
        ("/log me 2", ["2", "me page 2"]),
        ("/log @Ann @Bob", ["@Ann", "@Bob"]),
        ("/log 2 me page 3", ["2"]),
        ("/log export 2", ["2", "export page 2"]),
        ("/luck ann", ["@Ann"]),
        ("/luck @Ann, @Bob", ["@Ann", "@Bob"]),
        ("/void lsat oops", ["last # oops"]),
        ("/void wrong stack 1", ["1 # wrong stack"]),
        ("/void 1 and 2 oops", ["1 # oops", "2 # oops"]),
        ("/void last 2", ["last"]),
    ],
)
async def test_a_slip_is_offered_the_players_own_line(club, typed, mended):
    await club.say("/roll")
    assert (list((await club.say(typed)).buttons), club.count()) == (mended, 1)


async def test_a_search_finds_notes_as_text_whatever_their_case_and_accents(club):
    notes = ["Perú, turn 3", "PERU", "100% sure", "a_b", "nice", "the server", "Урал", "axb"]
    for note in notes:
        await club.say(f"/roll # {note}", club.bob if note == "PERU" else club.ann)
    searches = {
        "peru": [2, 1],
        "me peru": [1],
        "server Perú": [2, 1],
        "turn 3": [1],
        "# turn 3": [1],
        "%": [3],
        "a_b": [4],
        "nice": [5],  # found, so no slip for `dice`
        '"server"': [6],
        "УРАЛ": [7],
        "**@everyone": [],
    }
    assert {line: numbers(await club.say(f"/log {line}")) for line in searches} == searches


async def test_searches_and_pages_run_across_queries_and_channels(club, monkeypatch):
    monkeypatch.setattr("bot.log.store.search._ROWS", 2)
    other, note, expected = club.guild.create_text_channel("other"), "é" * 100, []
    for n in range(20):
        wanted = n % 5 != 0
        await club.say(
            f"/attack {100 + n} 1 @Cat, 1 @Dan # {note if wanted else 'x'}",
            channel=other if n % 3 else club.channel,
        )
        expected = [str(100 + n)] * wanted + expected
    first = await club.say(f"/log server @Dan {note}")
    shown = re.findall(r": (\d+) v", first.text)
    second = await club.press(first, "Older")
    assert (shown + re.findall(r": (\d+) v", second.text), [*second.buttons]) == (
        expected,
        ["Newer"],
    )


async def test_void_last_takes_ones_own_latest_roll_and_never_a_second(club):
    assert "no roll here" in (await club.say("/void last")).headline
    for player in club.ann, club.ann, club.bob:
        await club.say("/roll", player)
    await club.say("/void last wrong dice")
    assert "#2 was struck out already" in (await club.say("/void last")).headline
    assert club.sql("SELECT voids, note FROM entries WHERE voids") == [(2, "wrong dice")]


async def test_a_large_log_says_that_its_file_is_rewritten_later(tmp_path, monkeypatch):
    async with Store(tmp_path / "risk.db") as store:
        ask = asker(store)
        for limit, later in (10**9, False), (0, True):
            monkeypatch.setattr("bot.log.store.database.QUICK_TO_SWEEP", limit)
            await ask("/roll")
            assert ("within an hour" in (await ask("/forget me")).body[-1]) == later


def closed(club, **denied):
    rule = {club.guild.default_role: discord.PermissionOverwrite(**denied)}
    return club.guild.create_text_channel("staff", overwrites=rule)


def thread(club, parent, kind=discord.ChannelType.public_thread):
    made = club.env.backend.create_thread(parent.id, "plans", club.ann.id, type=kind.value)
    return ChannelHandle(club.env, club.guild, made)


UNREADABLE = {
    "unseen": lambda club: closed(club, view_channel=False),
    "no history": lambda club: closed(club, read_message_history=False),
    "thread, unseen": lambda club: thread(club, closed(club, view_channel=False)),
    "thread, no history": lambda club: thread(club, closed(club, read_message_history=False)),
    "private thread": lambda club: thread(club, club.channel, discord.ChannelType.private_thread),
}


@pytest.mark.parametrize("kind", UNREADABLE)
async def test_no_way_into_the_servers_log_shows_a_channel_that_the_asker_cannot_read(club, kind):
    admin, hidden = club.join("Admin", administrator=True), UNREADABLE[kind](club)
    await club.say("/attack 11 1 @Cat # Xanadu", admin, hidden)
    await club.say("/attack 22 1 @Cat # Xanadu", admin, club.guild.create_text_channel("open"))
    await club.say("/attack 33 1 @Cat # Xanadu", admin, thread(club, club.channel))
    for reader, visible in (club.bob, {"22", "33"}), (admin, {"11", "22", "33"}):
        for line in "server", f"server <@{admin.id}>", "server @Cat", "server xanadu":
            page = await club.say(f"/log {line}", reader)
            assert set(re.findall(r": (\d\d) v", page.text)) == visible, line
        export = await club.say("/log server export", reader)
        for name in "riskbot-log.json", "riskbot-log.csv":
            assert set(re.findall(r"\b(\d\d) 1\b", (await export.file(name)).decode())) == visible


@pytest.mark.parametrize("typed", ["/log", "/log server", "/log 9", "/log exprot", "/forget me"])
async def test_no_button_of_the_log_shows_the_channel_anything(club, typed):
    for _ in range(9):
        await club.say("/attack 30 20")
    seen = len(club.channel.history(viewer=club.bob))
    labels = [*(await club.say(typed)).buttons]
    assert labels
    for label in reversed(labels):  # erasing last
        await club.press(await club.say(typed), label)
    assert len(club.channel.history(viewer=club.bob)) == seen


async def test_a_spreadsheet_takes_notes_and_ids_as_text(club):
    notes = ["=1+1", "+x", "-2", "@SUM(A1)", 'Ñ, "quoted";=2']
    for note in notes:
        await club.say(f"/roll # {note}", club.join("=evil"))
    raw = await (await club.say("/log export")).file("riskbot-log.csv")
    rows = list(csv.DictReader(io.StringIO(raw.decode("utf-8-sig"))))
    assert [row["note"] for row in rows] == ["'=1+1", "'+x", "'-2", "'@SUM(A1)", notes[-1]]
    assert (rows[0]["player_name"], rows[0]["channel"]) == ("'=evil", f"'{club.channel.id}")


async def test_a_long_log_comes_in_parts_that_fit_and_verify(club, monkeypatch, tmp_path):
    limit = 3 * MOST_BYTES_AN_ENTRY
    monkeypatch.setattr("bot.discord_app.client._MOST_FILE_BYTES", limit)
    player, second = club.join("🎲" * 32), club.guild.create_text_channel("second")
    for _ in range(4):
        await club.say("/game start # " + "🎲" * 100, player)
        await club.say(f"/attack 900 {'2 bunker,' * 36}1 @{'🎲' * 32} # " + "🎲" * 100, player)
        await club.say("/game end", player)
    battle = await club.say("/battle 50 50", channel=second)
    for _ in range(3):
        battle = await club.press(battle, "Roll")

    answer, replayed = await club.say("/log server export"), 0
    for part in 1, 2, 3:
        assert f"part {part} of 3" in answer.headline
        assert answer.private
        assert all(file.size <= limit for file in answer.attachments.values())
        (tmp_path / "part.json").write_bytes(await answer.file(f"riskbot-log-part-{part}.json"))
        replayed += verify_files(tmp_path / "part.json").replayed
        answer = await club.press(answer, "Next part") if part < 3 else answer
    assert (replayed, answer.buttons) == (7, {})


def on_disk(club):
    return b"".join(file.read_bytes() for file in club.store.path.parent.glob("risk.db*"))


async def test_forget_me_leaves_no_trace_in_the_file_or_its_wal(club):
    leaver = club.join("Zebedee")
    await club.say("/attack 9 4 @Zebedee")  # before the bot knows who that is
    await club.say("/game start # Xanadu", leaver)
    for n in range(40):  # enough to split pages
        await club.say(f"/attack 9 4 # Xanadu {'.' * 80}", leaver)
        await club.say(
            f"/attack 9 4 <@{leaver.id}> # take that, <@{leaver.id}>", [club.ann, club.bob][n % 2]
        )
    traces = [b"Xanadu", b"Zebedee", b"zebedee", str(leaver.id).encode()]
    assert all(trace in on_disk(club) for trace in traces)

    assert "**erased**" in (await club.forget(leaver)).headline
    assert not any(trace in on_disk(club) for trace in traces)
    assert "A forgotten player" in (await club.say("/log")).text
    await club.say("/game end", club.join("Mod", manage_messages=True))
    for number in 2, 3:
        assert "**holds**" in (await club.say(f"/verify {number}")).headline


async def test_an_erasure_that_a_reader_holds_up_says_so_and_finishes_later(club, monkeypatch):
    monkeypatch.setattr("bot.log.store.database.PATIENCE", 0.05)
    await club.say("/roll # Xanadu")
    with closing(sqlite3.connect(club.store.path)) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM entries").fetchall()
        assert "not complete" in (await club.forget()).headline
    assert "**erased**" in (await club.forget()).headline
    assert b"Xanadu" not in on_disk(club)


async def test_forget_server_needs_manage_server_asks_first_and_spares_other_servers(club):
    await club.say("/game start # Xanadu")
    await club.press(await club.say("/battle 9 9 # Xanadu"), "Roll")
    await club.say("/void 1")
    await club.env.create_user("Dee").slash("roll")
    owner = club.join("Owner", manage_guild=True)

    refusal = await club.say("/forget server", club.join("Mod", manage_messages=True))
    assert ("Manage Server" in refusal.headline, refusal.buttons) == (True, {})
    (forged,) = await club.deliver(
        club.forge(await club.say("/rule"), "replace:forget server confirm", club.ann)
    )
    assert "Manage Server" in forged.headline
    await club.press(await club.say("/forget server", owner), "Keep it", owner)
    question = await club.say("/forget server confirm", owner)  # typing is no confirmation
    assert club.count() == 4

    await club.press(question, "Erase the log", owner)
    assert (club.count(), club.sql("SELECT * FROM games")) == (1, [])
    assert b"Xanadu" not in on_disk(club)
    assert club.sql("PRAGMA integrity_check") == [("ok",)]


async def test_a_page_of_the_longest_entries_fits(club):
    terrain = "capital wall zombies bunker shortage fortified"
    player = club.join("_" * 32)
    for line in [f"1000000 1000000 {terrain}"] * 8 + ["9000 " + f"1000 {terrain}, " * 6] * 8:
        await club.say(f"/attack {line} # {'_' * 100}", player)
    first = await club.say("/log server")
    assert numbers(first) + numbers(await club.press(first, "Older")) == [*range(16, 0, -1)]
    assert "bunker throughout" in (await club.say("/log 16")).footer


async def test_an_export_verifies_whatever_is_logged_while_it_is_made(tmp_path):
    async with Store(tmp_path / "risk.db") as store:
        ask = asker(store)

        async def meanwhile():
            await ask("/void 1")
            await ask("/game end")

        await ask("/game start")
        await ask("/roll")
        export = await ask("/log export", acknowledge=meanwhile)
    (tmp_path / "log.json").write_bytes(export.files[1].content)
    assert verify_files(tmp_path / "log.json").entries == 1


async def test_a_stray_word_forgets_nothing(club):
    await club.say("/roll")
    answer = await club.say("/forget me maybe")
    assert ("Say what to forget" in answer.headline, answer.buttons) == (True, {})


async def test_an_export_that_is_read_in_batches_has_every_entry_once(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.commands.history._export._AT_ONCE", 2)
    async with Store(tmp_path / "risk.db") as store:
        ask = asker(store)
        for last in range(1, 6):
            await ask(f"/roll # {last}")
            sheet = (await ask("/log export")).files[0].content.decode("utf-8-sig")
            notes = [int(row["note"]) for row in csv.DictReader(io.StringIO(sheet))]
            assert notes == [*range(1, last + 1)]


async def test_a_log_that_is_erased_while_it_is_exported_is_refused(tmp_path):
    async with Store(tmp_path / "risk.db") as store:
        ask = asker(store)
        for _ in range(3):
            await ask("/roll")
        first_slice = partial(store.rows, "DELETE FROM entries WHERE number = 3")
        refusal = await ask("/log export", acknowledge=first_slice)
    assert ("being erased" in refusal.headline, list(refusal.files)) == (True, [])
