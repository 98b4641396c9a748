"""The engine beside its peers, in one run, with its caches emptied before each try."""

import ctypes
import random
import subprocess
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from time import process_time

import icepool
import numpy as np

from bench import duration, row
from engine import Dice, attack_odds, fight, parse_attack, parse_defence
from engine.battle import simulate
from engine.odds import bulk, cards, rounds
from engine.odds.needs import garrisons_needed, stacks_needed
from engine.rules import Round
from engine.stored import read_attack
from tests.oracles import round_counts

SEED = bytes(range(32))


def forget_tables() -> None:
    caches = rounds.round_tables, rounds._counted, rounds._hands, bulk._near_visits
    for cached in (*caches, cards._best_trades):
        cached.cache_clear()


def timed(job: Callable[[], object], tries: int) -> float:
    times = []
    for _ in range(tries):
        forget_tables()
        start = process_time()
        job()
        times.append(process_time() - start)
    return median(times)


def ours(size: int) -> float:
    return whole_distribution(f"{size} {size} keep 0")


def whole_distribution(line: str) -> float:
    odds = attack_odds(read_attack(line))
    assert len(odds.attacker_losses) and len(odds.defender_losses)  # they are worked out on demand
    return odds.win


def compiled(folder: Path) -> Callable[[int], float]:
    source, library = Path(__file__).with_name("plain.c"), folder / "plain.so"
    subprocess.run(["cc", "-O2", "-shared", "-fPIC", source, "-o", library], check=True)
    plain = ctypes.CDLL(str(library)).plain
    plain.restype = ctypes.c_double
    table = np.zeros((4, 3, 3))
    for a, d in np.ndindex(3, 2):
        counts = round_counts(a + 1, d + 1, ())
        table[a + 1, d + 1, : len(counts)] = np.array(counts) / sum(counts)

    def run(size: int) -> float:
        won, lost = np.zeros(size + 1), np.zeros(size + 1)
        return plain(size, size, table.ctypes, won.ctypes, lost.ctypes)

    return run


def with_icepool(size: int) -> float:
    """One `map` for each round, which is quicker here than its solver for absorbing chains."""

    def losses(a: int, d: int) -> icepool.Die:
        def score(attack: tuple[int, ...], defence: tuple[int, ...]) -> int:
            return sum(x <= y for x, y in zip(attack[::-1], defence[::-1], strict=False))

        return icepool.map(score, icepool.d6.pool(a).expand(), icepool.d6.pool(d).expand())

    tables = {(a, d): losses(a, d) for a in (1, 2, 3) for d in (1, 2)}

    def step(a: int, d: int) -> object:
        if not a or not d:
            return a, d
        dice = min(a, 3), min(d, 2)
        return tables[dice].map(lambda loss: (a - loss, d - min(dice) + loss))

    state = icepool.Die([(size, size)])
    while any(a and d for a, d in state):
        state = state.map(step, star=True)
    return float(state.marginals[1].probability(0))


def with_randint(fighters: int, defenders: int) -> None:
    while fighters and defenders:
        attack = sorted([random.randint(1, 6) for _ in range(min(3, fighters))], reverse=True)
        defence = sorted([random.randint(1, 6) for _ in range(min(2, defenders))], reverse=True)
        for a, d in zip(attack, defence, strict=False):
            if a > d:
                defenders -= 1
            else:
                fighters -= 1


def versus(work: str, our_time: float, peer: str, their_time: float) -> None:
    row(
        work,
        duration(our_time),
        f"{peer}: {duration(their_time)}",
        f"{their_time / our_time:,.1f}×",
    )


def balanced_blitz(in_c: Callable[[int], float]) -> None:
    """A battle may take twice a fair one's time, and the campaign a fifth of C's."""
    for line in "30 30", "8540 10000", "853500 1000000":  # close fights, which are the most work
        balanced = timed(partial(whole_distribution, f"{line} balanced"), 41)
        fair = timed(partial(whole_distribution, line), 41)
        verdict = f"{balanced / fair:.2f}× the time; the target is at most 2"
        row(f"`{line} balanced`", duration(balanced), f"fair: {duration(fair)}", verdict)
    path = ",".join(["8"] * 20)
    campaign = timed(partial(whole_distribution, f"200 {path} balanced"), 21)
    bar = timed(partial(in_c, 10_000), 5)
    row(
        "200 along 20 territories of 8, `balanced`",
        duration(campaign),
        f"C at 10,000: {duration(bar)}",
        f"{campaign / bar:.2f}× the time; the target is at most 0.2",
    )


async def engine(folder: Path) -> None:
    in_c = compiled(folder)
    assert abs(in_c(1000) - ours(1000)) < 1e-12
    assert abs(with_icepool(20) - ours(20)) < 1e-12

    versus(
        "whole distribution, 10,000 a side",
        timed(partial(ours, 10_000), 21),
        "C",
        timed(partial(in_c, 10_000), 5),
    )
    versus(
        "whole distribution, 100 a side",
        timed(partial(ours, 100), 21),
        "icepool",
        timed(partial(with_icepool, 100), 3),
    )
    rolling = partial(fight, parse_attack("1000000 1000000"))
    versus(
        "rolling 1,000,000 a side",
        timed(lambda: rolling(Dice(SEED, 1)), 7),
        "randint",
        timed(partial(with_randint, 10**6, 10**6), 3),
    )

    large, largest = (timed(partial(ours, size), 21) for size in (10**5, 10**6))
    tracemalloc.start()
    ours(10**6)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    row(
        "100,000 → 1,000,000 a side",
        f"{duration(large)} → {duration(largest)}",
        f"{largest / large:.1f}× the time",
        f"{peak / 1e6:.0f} MB extra",
    )

    balanced_blitz(in_c)

    bar, chances = timed(partial(in_c, 30_000), 3), [0.5, 0.8, 0.95, 0.99]
    path = " ".join(["200"] * 42)
    limits = {
        "`/need 1000000`": partial(stacks_needed, parse_defence("1000000"), chances),
        "`/need`, 42 territories of 200": partial(stacks_needed, parse_defence(path), chances),
        "`/need`, 42 of 100, `dice 5v5`": partial(
            stacks_needed, parse_defence("100 " * 42 + "dice 5v5"), chances
        ),
        "odds of 10,000 against 42 of 238": partial(
            attack_odds, parse_attack("10000" + " 238" * 42)
        ),
        "`/need`, 42 of 20, `balanced`": partial(
            stacks_needed, read_attack(f"9 {','.join(['20'] * 42)} balanced").defence, chances
        ),
        "`/hold 9999 fortified bunker dice 5v5`": partial(
            garrisons_needed, parse_attack("9999 1 fortified bunker dice 5v5"), chances
        ),
        "odds of 900,000 against 1,000,000, `retreat 50000`": partial(
            whole_distribution, "900000 1000000 retreat 50000"
        ),
        "odds of 100 a side, `dice 5v5`, all d8s": partial(
            whole_distribution, "100 d8 100 d8 dice 5v5"
        ),
        "1,000,000 simulated rounds": lambda: simulate(Round(3, 2), Dice(SEED, 1), 10**6),
    }
    for work, job in limits.items():
        versus(work, timed(job, 3), "C at 30,000", bar)
