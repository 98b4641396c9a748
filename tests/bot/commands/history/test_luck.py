import random
import re
from fractions import Fraction

import numpy as np
import pytest

from bot.log.events import Roll, Tossed
from bot.log.standings import PlayerLuck, courses, highlights, standings
from bot.log.store import Store
from bot.log.store.figures import Span
from bot.messages import Channel, Origin, Player, Request
from bot.pipeline.context import Context
from bot.pipeline.recording import Draft, record
from bot.pipeline.scheduler import Limits, Scheduler
from bot.views.luck import ranking
from engine import Dice, fight, parse_attack
from engine.luck import luck_of
from tests import oracles
from tests.bot.club import asker
from tests.engine.test_luck import LoadedDice
from tests.replies.figures import SEED, Fortune, mean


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

    ann, bob = [await club.say(f"/luck <@{player.id}>") for player in (club.ann, club.bob)]
    ours, theirs = (re.sub(r"\s+", " ", luck.text.replace("−", "-")) for luck in (ann, bob))
    assert (f"Attacking {armies:+z.1f}" in ours, "Defending" in ours) == (True, False)
    assert (f"Defending {-armies:+z.1f}" in theirs, "Attacking" in theirs) == (True, False)
    assert "thrown " + " ".join(str(dice.count(face)) for face in range(1, 7)) in ours
    assert "chart.png" in ann.attachments


async def test_each_defender_of_a_path_has_their_own_rounds(tmp_path, monkeypatch):
    monkeypatch.setattr("secrets.token_bytes", lambda size: SEED)
    garrisons, defenders = [3, 4, 2, 6], ["@bob", "@cat", "", "@bob"]
    expected, place = {key: Fortune() for key in defenders}, 0
    for ours, theirs in oracles.roll(parse_attack("60 3,4,2,6"), SEED, 0)[2]:
        share, lost = expected[defenders[place]], oracles.attacker_loss(ours, theirs, ())
        share.rounds += 1
        share.armies += 2 * (lost - mean(oracles.round_counts(len(ours), len(theirs), ())))
        share.theirs.update(theirs)
        garrisons[place] -= min(len(ours), len(theirs)) - lost
        place += garrisons[place] == 0

    async with Store(tmp_path / "risk.db") as store:
        ask = asker(store)
        await ask("/attack 60 3 @Bob, 4 @Cat, 2, 6 @Bob")
        players = {p["player"]: p["defending"] for p in (await ask("/luck")).data["players"]}
    assert set(players) == {"1", "@bob", "@cat"}
    for key in "@bob", "@cat":
        share = expected[key]
        assert players[key]["rounds"] == share.rounds
        assert players[key]["armies"] == pytest.approx(share.armies)
        assert players[key]["faces"] == tuple(share.theirs[face] for face in range(1, 7))


async def test_d8s_stay_out_of_the_faces_and_plain_dice_out_of_the_armies(tmp_path, monkeypatch):
    monkeypatch.setattr("secrets.token_bytes", lambda size: SEED)
    async with Store(tmp_path / "risk.db") as store:
        ask = asker(store)
        await ask("/roll 3 d8 v 2 1d8 @Bob")
        ann, bob = (await ask("/luck")).data["players"]
        assert (sum(ann["attacking"]["faces"]), sum(bob["defending"]["faces"])) == (0, 1)
        request = Request("roll", "", Player("1"), Channel(0, 0), Origin())
        await record(Context(request, store, Scheduler(Limits())), Draft(Tossed("5d6", Roll())))
        assert (await ask("/log")).data["entries"][0]["faces"] == [4, 3, 4, 3, 4]
        after, _ = (await ask("/luck")).data["players"]
    assert after == ann | {"plain_faces": (0, 0, 2, 3, 0, 0)}


async def test_sums_are_the_same_however_the_log_is_cut_up(tmp_path, monkeypatch):
    async with Store(tmp_path / "risk.db") as store:
        ask, place = asker(store), Channel(0, 0)
        await ask("/battle 200 200 @Bob")
        for step in range(1, 40, 2):  # 40 armies fall, a round at a time
            await ask(f"/battle roll {max(1, step - 1)}")
            await ask(f"/attack 9 1 @a{step}, 1 @b{step}, 1 @Bob", "2")
        await ask("/void 3", "2")
        monkeypatch.setattr("bot.log.store.figures._ROWS", 4)
        found = await highlights(store, place, Span(1, 42))
        players = await standings(store, place, Span(1, 42))
        ran = await courses(store, place, Span(1, 42), [s.player for s in players[:3]])
        rows = await store.rows(
            "SELECT number, luck FROM entries WHERE player = '2' AND number > 3"
        )
    assert (found.rolls, found.voids, found.biggest[0].number, found.biggest[1]) == (39, 1, 1, 40)
    assert sum(standing.armies for standing in players) == pytest.approx(0, abs=1e-9)
    assert [course[42] for course in ran] == pytest.approx([s.armies for s in players[:3]])
    course = ran[[standing.player.key for standing in players].index("2")]
    assert course == pytest.approx({n: sum(x for at, x in rows if at <= n) for n in course})


async def test_too_few_rolls_are_not_judged(club):
    assert "No rolls to judge" in (await club.say("/luck")).headline
    await club.say("/roll", club.join(r"$\frac{ 漢字 🎲"))
    luck = await club.say("/luck")
    assert "Too few rolls" in luck.text
    assert "Too few dice" in luck.text
    assert "chart.png" in luck.attachments


async def test_a_few_paths_with_many_defenders_are_heavy_work(tmp_path):
    async with Store(tmp_path / "risk.db") as store:
        ask, promised = asker(store), []

        async def acknowledge():
            promised.append(True)

        await ask("/game start")
        for path in range(14):
            await ask("/luck", acknowledge=acknowledge)
            await ask("/attack 200 " + ", ".join(f"1 @d{path}x{n}" for n in range(40)))
        assert not promised
        assert len((await ask("/luck", acknowledge=acknowledge)).data["players"]) == 1 + 14 * 40
        await ask("/game status", acknowledge=acknowledge)
        assert len(promised) == 2


def tables(count, players, dice=Dice):
    """What `/luck` says after an evening at which each player has attacked twice."""
    rng = random.Random(5)
    fights = [
        luck_of(fight(parse_attack(f"{rng.randint(20, 60)} 35"), dice(rng.randbytes(32), 0)))[0]
        for _ in range(count * players * 2)
    ]
    for _ in range(count):
        table = [PlayerLuck(Player(f"@{n}"), fights.pop() + fights.pop()) for n in range(players)]
        yield " ".join(ranking(table, table, None).body)


@pytest.mark.parametrize("players", [2, 6])
def test_fair_dice_are_remarked_on_at_one_table_in_twenty_however_many_play(players):
    texts = list(tables(500, players))
    # Three standard errors. Testing each of six at 5% would give 26%.
    assert np.mean(["Unusually" in text for text in texts]) == pytest.approx(0.05, abs=0.03)
    assert np.mean(["Uneven faces" in text for text in texts]) < 0.01


def test_loaded_dice_are_called_out():
    assert [text.count("**Uneven faces") for text in tables(5, 2, LoadedDice)] == [2] * 5
