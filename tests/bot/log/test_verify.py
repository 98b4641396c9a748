"""`riskbot verify FILE`, and the stored formats that every release must open."""

import hashlib
import json
import os
import re
import resource
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bot.log.audit.faults import Fault
from bot.log.audit.verify import verify_files
from bot.log.store import Store
from bot.log.store.file import MIGRATIONS
from bot.messages import Channel, Rights
from engine import RiskError, parse_attack
from tests import oracles
from tests.bot.club import asker
from tests.fake_discord import ROOT

V1 = Path(__file__).parents[2] / "data" / "v1"
TEXT = (V1 / "export.json").read_text("utf-8")


def test_the_first_export_format_verifies(riskbot):
    run = riskbot("verify", V1 / "export.json", "--json")
    assert run.status == 0
    assert json.loads(run.out).items() >= {"verified": True, "replayed": 5, "sealed": 1}.items()
    assert "Outside any game: 1 roll" in run.out
    assert "from #2 to #9" in run.out
    assert not Path("risk.db").exists()


def test_another_verifier_agrees_with_the_first_export():
    (channel,) = json.loads(TEXT)["channels"]
    seed = bytes.fromhex(channel["games"][0]["seed"])
    assert hashlib.sha256(seed).hexdigest() == channel["games"][0]["hash"]
    campaign = channel["entries"][1]
    rolled = oracles.roll(parse_attack(campaign["line"]), seed, int(campaign["nonce"]))
    assert rolled[:2] == (campaign["attacker_losses"], campaign["defender_losses"])


async def test_the_first_database_opens_whole_and_takes_new_rolls(tmp_path):
    shutil.copy(V1 / "risk.db", tmp_path)
    (saved,) = json.loads(TEXT)["channels"]
    async with Store(tmp_path / "risk.db") as store:
        place = Channel(*(await store.rows("SELECT server, channel FROM entries"))[0])

        def ask(command, line):
            return asker(store)(f"/{command} {line}", place=place, rights=Rights(moderator=True))

        (exported,) = json.loads((await ask("log", "export")).files[1].content)["channels"]
        for kind in "games", "entries":
            for now, then in zip(exported[kind], saved[kind], strict=True):
                assert now.items() >= then.items()
        await ask("game", "end")
        for number in 1, 2, 3, 5, 6, 10:
            assert (await ask("verify", str(number))).data["verified"]
        assert (await ask("attack", "9 4")).data["number"] == 11


def test_a_released_migration_is_never_edited():
    assert hashlib.sha256(MIGRATIONS[0].encode()).hexdigest()[:16] == "8509ed83bdb1219f"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_an_export_saved_again_by_an_editor_verifies(riskbot, encoding):
    tidied = json.dumps(json.loads(TEXT), indent=2, sort_keys=True, ensure_ascii=False)
    Path("my log.json").write_bytes(tidied.replace("\n", "\r\n").encode(encoding, "replace"))
    assert riskbot("verify", "my log.json").out.startswith("Verified: 5 rolls")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (TEXT.encode()[:2000], "cut off"),
        (TEXT.encode("utf-16")[:4001], "cut off"),
        (TEXT.replace('"kind"', "kind", 1).encode(), "not valid JSON: see line 2"),
        ((V1 / "export.csv").read_bytes(), "Give the .json file"),
        ((V1 / "risk.db").read_bytes(), "not a riskbot export"),
        (b'{"name": "package"}', "not a riskbot export"),
        (b'{"a":' * 20_000 + b"0" + b"}" * 20_000, "not a riskbot export"),
        (json.dumps(json.loads(TEXT))[:-1].encode() + b",}", "not valid JSON"),
        (TEXT.replace('"version": 1', '"version": 99').encode(), "newer riskbot"),
        (b" " * 200_001, "more than any export"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_export_is_refused_with_its_cause(riskbot, monkeypatch, content, cause):
    monkeypatch.setattr("bot.log.audit.reading.MAX_FILE_BYTES", 200_000)
    Path("log.json").write_bytes(content)
    run = riskbot("verify log.json")
    assert (run.status, run.out) == (2, "")
    assert cause in run.err


def test_an_export_cut_anywhere_is_called_cut_off():
    for length in range(1, len(TEXT.strip()), 7):
        Path("log.json").write_text(TEXT[:length], "utf-8")
        with pytest.raises(RiskError, match="cut off"):
            verify_files(Path("log.json"))


def entry(number, **changes):
    return lambda channel: channel["entries"][number - 1].update(changes)


def game(**changes):
    return lambda channel: channel["games"][0].update(changes)


def without_the_first(channel):
    del channel["entries"][0]
    channel["first"] = 2


def taken_out_of_the_game(channel):
    """To give it a seed of one's own choosing."""
    channel["entries"][1].update(game=None, seed=channel["games"][0]["seed"])
    channel["games"][0]["first"] = 3


def then_a_void(number):
    def tamper(channel):
        void = next(entry for entry in channel["entries"] if entry["kind"] == "void")
        game = channel["games"][-1]["id"]
        channel["entries"].append({**void, "number": 11, "voids": number, "game": game})
        channel["last"] = 11

    return tamper


def without_the_games_end(channel):
    del channel["entries"][7:]
    del channel["games"][1:]
    channel["last"] = 7
    channel["entries"][2]["voided_by"] = None


@pytest.mark.parametrize(
    ("tamper", "named"),
    [
        (entry(1, defender_losses=39), "Entry #1 does not hold: it logs losses"),
        (entry(2, seed="00" * 32, game=None), "Entry #2 does not hold: it is not in the game"),
        (entry(3, voided_by=None), "Entry #3 does not hold: it disagrees with the log's voids"),
        (entry(4, line="31 20 zombies risiko"), "Entry #5 does not hold: it does not go on"),
        (
            entry(8, attacker_losses=3),
            "Entry #8 does not hold: it has a value of `attacker_losses`",
        ),
        (
            lambda c: c["entries"][2].update(nonce=c["entries"][1]["nonce"]),
            "Entry #3 does not hold: it uses a nonce",
        ),
        (lambda c: c["entries"].pop(2), "Entry #3 does not hold: it is missing"),
        (lambda c: c["entries"].pop(), "Entry #10 does not hold: it is missing"),
        (lambda c: c["entries"].append(c["entries"][0]), "beyond its last"),
        (without_the_first, "it has lost the start of a channel"),
        (without_the_games_end, "Entry #8 does not hold: it is missing"),
        (game(seed="00" * 32), "Game 1 does not hold: it has a seed that does not match"),
        (entry(1, voided_by=999), "Entry #1 does not hold: it disagrees with the log's voids"),
        (taken_out_of_the_game, "Entry #2 does not hold: it has a game's nonce"),
        (game(first=10), "Game 1 does not hold: it overlaps another, or is empty"),
        (lambda c: c["games"][1].update(first=9), "Game 2 does not hold: it overlaps another"),
        (game(seed=None, ended=None, last=None), "Game 2 does not hold: it overlaps another"),
        (lambda c: c["games"][1].update(first=12), "Game 2 does not hold: it has none of these"),
        (lambda c: c["games"][1].update(id=1), "has another game's id"),
        (lambda c: c["games"].insert(1, c["games"][0]), "has another game's hash"),
        (game(seed=None), "Game 1 does not hold: it has ended, but has no seed"),
        (game(ended=None), "Game 1 does not hold: it shows its seed, but has not ended"),
        (game(rules="chess"), "Game 1 does not hold"),
        (entry(1, voids=1), "Entry #1 does not hold: it has a value of `voids`"),
        (entry(1, follows=1), "Entry #1 does not hold: it has a value of `follows`"),
        (entry(1, faces=[1]), "Entry #1 does not hold: it has a value of `faces`"),
        (entry(1, seed=None), "Entry #1 does not hold: it has no seed"),
        (entry(2, seed="00" * 32), "Entry #2 does not hold: it has a seed of its own"),
        (entry(1, line="100 vs 40"), "Entry #1 does not hold: '100 vs 40' is not the canonical"),
        (
            entry(1, line="100 40 balanced"),
            "Entry #1 does not hold: it has dice that the bot never",
        ),
        (entry(1, line=f"{10**15} {10**15}"), "Entry #1 does not hold: it is larger than"),
        (entry(1, line=f"{10**15} 40"), "Entry #1 does not hold: it is larger than"),
        (entry(4, line="1 20"), "Entry #4 does not hold: 1 army cannot attack"),
        (entry(10, attacker_losses=10**6), "Entry #10 does not hold: it logs losses that no dice"),
        (entry(10, attacker_losses=0, defender_losses=0), "it logs losses that no dice"),
        (then_a_void(None), "Entry #11 does not hold: it has a value of `voids`"),
        *[
            (then_a_void(number), "Entry #11 does not hold: it voids no earlier roll")
            for number in (11, 12, 99)
        ],
        (then_a_void(5), "does not hold"),  # a step: a battle is struck out by its opening
        (then_a_void(3), "does not hold"),  # struck out already
    ],
)
def test_tampering_names_the_first_entry_that_does_not_hold(riskbot, tamper, named):
    export = json.loads(TEXT)
    tamper(export["channels"][0])
    Path("log.json").write_text(json.dumps(export))
    run = riskbot("verify log.json")
    assert run.status == 1
    assert named in run.err


@pytest.mark.parametrize("junk", [None, "\x1b[2J", [1], {}, -1, 1e400, True, 1.5])
def test_junk_anywhere_but_in_a_name_or_note_is_refused(riskbot, junk):
    export = json.loads(TEXT)
    channel = export["channels"][0]
    for record in export, channel, channel["games"][0], channel["entries"][4]:
        for key, value in record.items():
            record[key] = junk
            Path("log.json").write_text(json.dumps(export))
            record[key] = value
            run = riskbot("verify log.json")
            free_text = key in ("name", "note", "player_name") and isinstance(junk, str)
            assert (run.status == 0) == (free_text or junk is value), (key, run)
            assert "\x1b" not in run.out + run.err


@pytest.mark.parametrize("ending", ["+00:00", ".000Z", ".1234567+00:00", "-0500", ""])
def test_times_that_a_json_tool_has_rewritten_verify(riskbot, ending):
    rewritten, times = re.subn(r'(:\d\d)Z"', rf'\g<1>{ending}"', TEXT)
    Path("log.json").write_text(rewritten, "utf-8")
    assert times > 10
    assert riskbot("verify log.json").out.startswith("Verified: 5 rolls")


@pytest.mark.parametrize("length", [9_000, 100_001])
def test_no_message_shows_a_pattern_or_much_of_a_long_value(length):
    export = json.loads((V1.with_name("released_board") / "export.json").read_bytes())
    (channel,) = export["channels"] = export["channels"][-1:]
    attack = next(entry for entry in channel["entries"] if entry["kind"] == "invade")
    for record in channel, channel["games"][0], attack:
        for key, value in record.items():
            if length < 10_000 and key in ("name", "note", "player_name"):
                continue  # free text
            record[key] = f"{value} > Siam".ljust(length, "m")
            Path("log.json").write_text(json.dumps(export))
            record[key] = value
            with pytest.raises(Fault) as fault:
                verify_files(Path("log.json"))
            message = str(fault.value)
            assert len(message) < 500
            assert not re.search(r"regex|\\[AdZ]", message)
            assert length < 10_000 or f".{key}`" in message  # refused before it is parsed


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"part": 0}, "malformed"),
        ({"parts": 0}, "malformed"),
        ({"part": 2}, "part 2 of 1"),
        ({"channels": []}, "has no entries"),
        ({"channels": json.loads(TEXT)["channels"] * 2}, "lists a channel twice"),
        ({"channels": [[]] * 1000}, "malformed"),
    ],
)
def test_a_file_that_the_bot_could_not_have_cut_so_is_refused(riskbot, changes, cause):
    Path("log.json").write_text(json.dumps(json.loads(TEXT) | changes))
    run = riskbot("verify log.json")
    assert (run.status, cause in run.err) == (1, True), run


def test_a_file_cut_down_and_called_a_part_says_so_and_has_no_fingerprint(riskbot):
    export = json.loads(TEXT) | {"part": 2, "parts": 3}
    (channel,) = export["channels"]
    channel |= {"first": 2, "last": 3, "entries": channel["entries"][1:3]}
    del channel["games"][1:]
    Path("log.json").write_text(json.dumps(export))
    found = json.loads(riskbot("verify log.json --json").out)
    assert found["text"].startswith("Verified in part: 2 rolls")
    assert "Only part of this game is here, #2 to #3" in found["text"]
    assert (found["whole"], found["fingerprint"]) == (False, None)


@pytest.mark.skipif(sys.platform != "linux", reason="caps the address space")
def test_a_flood_of_empty_lists_is_refused_under_a_memory_cap():
    Path("log.json").write_text(TEXT[: TEXT.index("[") + 1] + "[]," * 10**7 + "[]]}")
    run = subprocess.run(
        [sys.executable, "-m", "bot", "verify", "log.json"],
        env={**os.environ, "PYTHONPATH": str(ROOT)},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (512 * 2**20,) * 2),
        capture_output=True,
        text=True,
    )
    assert (run.returncode, "malformed" in run.stderr, "Traceback" in run.stderr) == (
        1,
        True,
        False,
    )
