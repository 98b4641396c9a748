"""One comparison covers a game. The expected digest is that of the docs' own recipe."""

import doctest
import json
from pathlib import Path

import pytest

from bot.log.audit.export import MOST_BYTES_AN_ENTRY
from bot.log.audit.faults import Fault
from bot.log.audit.verify import verify_files
from bot.log.store import Store
from engine import parse_attack
from tests import oracles
from tests.bot.club import asker
from tests.fake_discord import ROOT

EVENING = ["/attack 9 4", "/game start", "/attack 4 30 @bob # Siam", "/battle 30 30"]
EVENING += ["/battle roll 3", "/roll 3d6", "/roll", "/battle blitz 4", "/void 6"]


def by_the_docs(export):
    names = {}
    page = (ROOT / "docs/verification.md").read_text("utf-8")
    for example in doctest.DocTestParser().get_examples(page):
        exec(example.source, names)
    (channel,) = export["channels"]
    return names["fingerprint"](channel["games"][0], channel["entries"])


@pytest.fixture
async def ask(tmp_path):
    async with Store(tmp_path / "risk.db") as store:
        ask = asker(store)
        for typed in EVENING:
            assert not (await ask(typed)).is_error
        yield ask


async def exported(ask):
    return json.loads((await ask("/log export")).files[1].content)


def printed(export):
    Path("log.json").write_text(json.dumps(export))
    (game,) = verify_files(Path("log.json")).games
    return game.fingerprint


async def test_the_end_and_the_verifier_give_the_fingerprint_whatever_happens_later(ask):
    assert printed(await exported(ask)) is None
    end = await ask("/game end")
    posted = end.data["fingerprint"]
    assert f"Fingerprint: `{posted}`" in end.body
    assert posted.replace("-", "") == by_the_docs(await exported(ask))
    for later in "/void 2", "/attack 5 3", "/forget me":
        await ask(later)
        assert printed(await exported(ask)) == posted
    assert (await ask("/game status")).data["fingerprint"] == posted


async def test_a_defeat_turned_into_a_win_has_another_fingerprint(ask):
    posted = (await ask("/game end")).data["fingerprint"]
    export = await exported(ask)
    (channel,) = export["channels"]
    entry, seed = channel["entries"][1], bytes.fromhex(channel["games"][0]["seed"])
    lost, killed, _ = oracles.roll(parse_attack("90 30"), seed, int(entry["nonce"]))
    entry.update(line="90 30", attacker_losses=lost, defender_losses=killed)
    assert printed(export) not in (posted, None)


async def test_plain_dice_are_replayed(ask):
    await ask("/game end")
    assert (await ask("/verify 5")).data["verified"]
    export = await exported(ask)
    faces = export["channels"][0]["entries"][4]["faces"]
    faces[0] = faces[0] % 6 + 1
    with pytest.raises(Fault, match="Entry #5 does not hold: it logs other faces"):
        printed(export)


async def test_parts_made_at_different_times_verify_together(ask):
    async def part(number):
        reply = await ask(f"/log export page {number}", file_limit=3 * MOST_BYTES_AN_ENTRY)
        Path(f"{number}.json").write_bytes(reply.files[1].content)
        return Path(f"{number}.json")

    first = await part(1)
    await ask("/void 2")
    posted = (await ask("/game end")).data["fingerprint"]
    second, third = await part(2), await part(3)
    assert [game.fingerprint for game in verify_files(third, first, second).games] == [posted]
    assert [game.fingerprint for game in verify_files(second, third).games] == [None]
    with pytest.raises(Fault, match="lacks a part"):
        verify_files(first, third)
