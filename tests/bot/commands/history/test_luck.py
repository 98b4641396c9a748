import random
import re
from fractions import Fraction

import numpy as np
import pytest

from bot.log.store import Store
from engine import parse_attack
from tests import oracles
from tests.bot.club import asker
from tests.engine.test_luck import LoadedDice


def by_hand(line, seed, nonce):
    """The attacker's luck, round by round, and both sides' dice."""
    luck, thrown = Fraction(0), oracles.roll(parse_attack(line), seed, nonce)[2]
    for ours, theirs in thrown:
        counts = oracles.round_counts(len(ours), len(theirs), ())
        mean = Fraction(sum(loss * ways for loss, ways in enumerate(counts)), sum(counts))
        luck += 2 * (mean - oracles.attacker_loss(ours, theirs, ()))
    return float(luck), [die for ours, _ in thrown for die in ours]


async def test_luck_counts_both_sides_and_leaves_out_voids_and_earlier_rolls(club):
    await club.say("/attack 50 50")
    await club.say("/game start")
    answer = await club.say(f"/attack 60 40 <@{club.bob.id}>")
    await club.say("/attack 70 70")
    await club.say("/void 3")
    ((seed,),) = club.sql("SELECT seed FROM games")
    armies, dice = by_hand("60 40", seed, answer.message.id)

    luck = await club.say("/luck")
    text = re.sub(r"\s+", " ", luck.text.replace("−", "-"))
    assert f"Attacking {armies:+z.1f}" in text
    assert f"Defending {-armies:+z.1f}" in text
    assert "thrown " + " ".join(str(dice.count(face)) for face in range(1, 7)) in text
    assert "chart.png" in luck.attachments
    assert "Attacking" not in (await club.say(f"/luck <@{club.bob.id}>")).text


async def test_too_few_rolls_are_not_judged(club):
    assert "No rolls to judge" in (await club.say("/luck")).headline
    await club.say("/roll", club.join(r"$\frac{ 漢字 🎲"))
    luck = await club.say("/luck")
    assert "Too few rolls" in luck.text
    assert "Too few dice" in luck.text
    assert "chart.png" in luck.attachments


async def evenings(tmp_path, monkeypatch, games):
    rng = random.Random(5)
    monkeypatch.setattr("secrets.token_bytes", rng.randbytes)
    async with Store(tmp_path / "risk.db") as store:
        await store.rows("PRAGMA synchronous = OFF")
        ask = asker(store)
        for game in range(games):
            await ask("/game start", place=(0, game))
            for player in "1212":
                line = f"/attack {rng.randint(20, 60)} {rng.randint(20, 50)}"
                await ask(line, player, (0, game))
            yield "\n".join((await ask("/luck", place=(0, game))).body)


async def test_about_one_fair_player_in_twenty_is_called_unusual(tmp_path, monkeypatch):
    texts = [text async for text in evenings(tmp_path, monkeypatch, 300)]
    for verdict in "Unusually", "Uneven faces":
        # Three standard errors, over 600 players.
        assert np.mean([text.count(verdict) / 2 for text in texts]) == pytest.approx(
            0.05, abs=0.027
        )


async def test_loaded_dice_are_called_out(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.log.replay.Dice", LoadedDice)
    assert [text.count("Uneven faces") async for text in evenings(tmp_path, monkeypatch, 5)] == [
        2
    ] * 5
