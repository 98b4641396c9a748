"""`riskbot verify` on a board game, and the second formats, which every release must open."""

import doctest
import json
import shutil
from pathlib import Path

import pytest

from bot.log.audit.export import MOST_BYTES_AN_ENTRY
from bot.log.audit.faults import Fault
from bot.log.audit.verify import verify_files
from bot.log.store import Store
from bot.messages import Channel
from engine import parse_attack
from tests import oracles
from tests.bot.club import asker
from tests.fake_discord import ROOT

V2 = Path(__file__).parents[2] / "data" / "v2"
TEXT = (V2 / "export.json").read_text("utf-8")
(SAVED,) = json.loads(TEXT)["channels"]
WON, RUNNING = SAVED["games"]
MOVES = [e for e in SAVED["entries"] if e["game"] == WON["id"] and e["follows"]]


def documented_fingerprint(game, entries):
    page = (ROOT / "docs/verification.md").read_text("utf-8")
    names = {}
    for example in doctest.DocTestParser().get_examples(page):
        exec(example.source, names)
    return names["fingerprint"](game, entries)


def verified(change=lambda channel: None):
    export = json.loads(TEXT)
    change(export["channels"][0])
    Path("log.json").write_text(json.dumps(export), "utf-8")
    return verify_files(Path("log.json"))


def first(channel, word):
    return next(entry for entry in channel["entries"] if word in entry["move"])


def last(channel, word):
    won = [entry for entry in channel["entries"] if entry["game"] == WON["id"]]
    return first({"entries": won[::-1]}, word)


def test_the_second_export_format_verifies(riskbot):
    assert {"dice", "deal", "move", "invade"} <= {entry["kind"] for entry in SAVED["entries"]}
    assert len(SAVED["entries"][1]["defenders"]) == 3
    run = riskbot("verify", V2 / "export.json")
    assert run.status == 0
    assert f"{len(MOVES)} moves were played again, and all were legal" in run.out
    assert "Not checked: whether its" in run.out
    printed = WON["fingerprint"]
    assert printed in run.out
    assert printed.replace("-", "") == documented_fingerprint(WON, SAVED["entries"])


def test_another_verifier_agrees_with_every_attack():
    for entry in (entry for entry in MOVES if entry["kind"] == "invade"):
        seed, nonce = bytes.fromhex(WON["seed"]), int(entry["nonce"])
        rolled = oracles.roll(parse_attack(entry["line"]), seed, nonce)
        assert rolled[:2] == (entry["attacker_losses"], entry["defender_losses"])


async def test_the_second_database_opens_whole_and_its_game_goes_on(tmp_path):
    shutil.copy(V2 / "risk.db", tmp_path)
    async with Store(tmp_path / "risk.db") as store:
        place = Channel(*(await store.rows("SELECT server, channel FROM entries"))[0])

        def ask(line):
            return asker(store)(line, SAVED["entries"][-1]["player"], place)

        (exported,) = json.loads((await ask("/log export")).files[1].content)["channels"]
        for kind in "games", "entries":
            for now, then in zip(exported[kind], SAVED[kind], strict=True):
                assert now.items() >= then.items()
        before = (await ask("/map")).data
        assert (await ask("/game undo")).data["follows"] == SAVED["last"]
        assert (await ask("/map")).data["to_place"] == before["to_place"] + 1


def test_any_one_move_changed_fails():
    """For the end of a turn, or else for a resignation: one of them is another move."""
    for entry in MOVES:
        seat = entry["move"][:7]
        other = seat + ("resign" if entry["move"].endswith("done") else "done")
        with pytest.raises(Fault):
            verified(lambda c, n=entry["number"], move=other: c["entries"][n - 1].update(move=move))


def test_a_legal_change_that_upsets_no_other_move_still_fails():
    def ended_in_time(channel):
        skipped = first(channel, "skipped")
        skipped.update(move=skipped["move"].replace("skipped", "done"), player="")

    with pytest.raises(Fault, match="other moves than its fingerprint"):
        verified(ended_in_time)


def other_options(channel):
    channel["games"][0]["rules"] = "board classic 12h"


def other_options_throughout(channel):
    channel["games"][0]["rules"] = first(channel, "deal")["line"] = "board fixed classic 13h"


def a_card_never_held(channel):
    trade = first(channel, "trade")
    trade["move"] = f"{trade['move'][:7]}trade wild, wild, wild"


def another_stack(channel):
    """With the same dice it loses the same, so only the board can tell."""
    entry = next(e for e in channel["entries"] if e["kind"] == "invade" and lost_none(e))
    armies, defenders = entry["line"].split()
    entry["line"] = f"{int(armies) + 1} {defenders}"


def lost_none(entry):
    return not entry["attacker_losses"] and int(entry["line"].split()[0]) > 3


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda c: first(c, "attack").update(player="777"), "to another player"),
        (lambda c: last(c, "attack").update(player="777"), "to another player"),
        (lambda c: last(c, "attack").update(defender="777"), "to another player"),
        (lambda c: first(c, "attack").update(player="bot:stand-in"), "time had not run out"),
        (lambda c: first(c, "trade").update(paid="40"), "another set's worth"),
        (other_options, "other options than its game"),
        (other_options_throughout, "other moves than its fingerprint"),
        (a_card_never_held, "not a legal move. You hold no"),
        (another_stack, "but the board had"),
        (lambda c: c["games"][0].update(rules="classic"), "its game has no board"),
        (lambda c: c["games"][0].pop("fingerprint"), "fingerprint"),
        (lambda c: first(c, "deal").update(nonce="12345"), "not a legal move|the board had"),
        (lambda c: first(c, "deal").update(move="deal 7 seats"), "too many"),
        (lambda c: first(c, "deal").update(move="deal"), "how many seats"),
        (lambda c: first(c, "attack").update(nonce=first(c, "deal")["nonce"]), "second time"),
        (lambda c: first(c, "attack").update(kind="attack", move="", follows=None), "board allows"),
        (lambda c: first(c, "place").update(move=first(c, "attack")["move"]), "with no dice"),
        (lambda c: first(c, "place").update(move="seat 0 place all"), "not the canonical line"),
        (lambda c: first(c, "place").update(attacker_losses=1), "its kind never has"),
        (lambda c: c["entries"][-1].update(follows=RUNNING["first"]), "does not follow"),
    ],
)
def test_what_the_bot_could_not_have_written_fails(change, fault):
    with pytest.raises(Fault, match=fault):
        verified(change)


async def test_a_game_is_played_again_across_parts(tmp_path):
    shutil.copy(V2 / "risk.db", tmp_path)
    size, paths = WON["last"] // 3, []
    async with Store(tmp_path / "risk.db") as store:
        place = Channel(*(await store.rows("SELECT server, channel FROM entries"))[0])
        for part in range(1, -(-SAVED["last"] // size) + 1):
            line, limit = f"/log export page {part}", size * MOST_BYTES_AN_ENTRY
            name, content = (await asker(store)(line, place=place, file_limit=limit)).files[1]
            paths.append(Path(name))
            paths[-1].write_bytes(content)
    won = verify_files(*paths).games[0]
    assert (won.board.moves, won.fingerprint) == (len(MOVES), WON["fingerprint"])
    assert won.board.position.winner is not None
    replayed = [verify_files(path).games[0].board.position is not None for path in paths]
    assert replayed == [True] + [False] * (len(paths) - 1)

    paths[1].write_text(paths[1].read_text("utf-8").replace(" place ", " place 1", 1), "utf-8")
    with pytest.raises(Fault, match="not a legal move"):
        verify_files(*paths)


@pytest.mark.parametrize("players", ["@a @b", "@a @b @c @d @e @f"])
def test_the_smallest_and_the_largest_table_verify(riskbot, players):
    for line in f"game start board {players}", "game resign confirm", "game end", "log export":
        riskbot(line)
    (game,) = verify_files(Path("riskbot-log.json")).games
    assert len(game.board.position.seats) == len(players.split())
