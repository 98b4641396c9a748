"""Can I kill him? The answer from totals alone. See docs/maths.md, "From totals".

The territories are taken to lie along one path. The answer is a range, between the defenders'
best and worst ways of standing along it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import permutations
from math import comb
from typing import NamedTuple

import numpy as np

from engine.errors import RiskError
from engine.odds.balanced import balanced_battle
from engine.odds.curves import Curve, Wins, moved_in, wins_of
from engine.odds.every_stack import ATTACKER, NEARLY_SURE
from engine.odds.needs import checked_chance, stacks_needed
from engine.odds.spread import Chances
from engine.rules import CLASSIC, MAX_TERRITORIES, Defence, Rules, Territory
from engine.rules.checks import whole
from engine.text import spaced

MAX_TOTAL_DEFENDERS, MAX_TOTAL_ATTACKERS = 500, 1_000
MAX_BALANCED_TOTAL = 150  # defenders. Balanced Blitz takes a table for every size of battle

# Every way is tried while each of these stays small enough to take a fraction of a second.
_MOST_WAYS = 5_000_000
_MOST_HALVES = 30_000  # ways for half of the path to stand
_MOST_ROWS = 6_000  # of the battles' tables, together
_MOST_FIGHTERS = 200

_GAIN = 1e-5  # less is no reason to climb on
_MOST_STEPS, _MOST_ENDS = 6, 3  # of a climb; and the runs' ends that it tries, from each side
_MARGIN = 10  # armies, beyond what the first guesses need
_ROUNDING = 1e-13

Way = tuple[int, ...]  # the armies on each territory, in the order in which they are attacked


@dataclass(frozen=True)
class Totals:
    """The armies of the defence's one territory, spread somehow over this many."""

    defence: Defence
    territories: int

    def __post_init__(self) -> None:
        defence = self.defence
        if len(defence.path) > 1 or defence.path[0].terrain or defence.stop:
            raise RiskError(
                "Totals take no terrain, and no stop but `keep`. List the territories for those."
            )
        if whole(self.territories, "The territories", least=1) > MAX_TERRITORIES:
            raise RiskError(f"A campaign has at most {MAX_TERRITORIES} territories.")
        if self.defenders < self.territories:
            raise RiskError(
                f"Each territory has an army, so {self.territories} hold at least that many. "
                f"For {self.defenders} on each, write `{self.territories} territories of "
                f"{self.defenders}`."
            )
        if self.defenders > (MAX_BALANCED_TOTAL if defence.balanced else MAX_TOTAL_DEFENDERS):
            raise RiskError(
                f"From totals, I work with up to {MAX_TOTAL_DEFENDERS} defenders, "
                f"or {MAX_BALANCED_TOTAL} with Balanced Blitz."
            )

    @property
    def defenders(self) -> int:
        return self.defence.path[0].armies

    @property
    def ways(self) -> int:
        """How many ways of standing there are."""
        return comb(self.defenders - 1, self.territories - 1)

    def standing(self, way: Way) -> Defence:
        return replace(self.defence, path=tuple(map(Territory, way)))

    def line(self, armies: int | None = None, assumed: Rules | None = None) -> str:
        """The canonical line: for `/odds` with the attacker's armies, and else for `/need`."""
        defence = self.defence
        return spaced(
            armies or "",
            *defence.gear,
            "v" if armies or defence.gear else "",
            f"{self.defenders} on {self.territories} territories",
            defence.rules if defence.rules != assumed else "",
            f"keep {defence.keep}" if defence.keep != 1 else "",
            "balanced" if defence.balanced else "",
        )

    def __str__(self) -> str:
        return self.line(assumed=CLASSIC)


class OddsRange(NamedTuple):
    least: float  # the chance to take them all, if they stand in the `hardest` way
    most: float
    hardest: Way
    easiest: Way
    proven: bool  # every way was tried; or else a search found these, and the range may be wider
    certain_with: int | None  # the fewest armies that can't lose, however the defenders stand


class NeedRange(NamedTuple):
    """The armies for each chance, with None where no stack within the limit will do."""

    fewest: list[int | None]  # if the defenders stand in the easiest way
    most: list[int | None]  # however they stand
    proven: bool


def odds_range(totals: Totals, armies: int) -> OddsRange:
    """The least and the greatest chance that this stack takes every territory."""
    fighters = max(0, whole(armies, "The attacker's armies") - totals.defence.keep)
    ways = _Ways(totals, fighters)
    hardest, easiest = ways.extremes(fighters)
    least, most = (float(ways.curve(way)[fighters]) for way in (hardest, easiest))
    proven = ways.can_try_all(fighters) or fighters < totals.territories
    if not (certain := certain_range(totals)):
        return OddsRange(min(least, NEARLY_SURE), most, hardest, easiest, proven, None)
    # So near to 1, rounding can't tell the ways apart, and the count for certainty decides.
    most = 1.0 if armies >= certain[0] else most
    least = 1.0 if armies >= certain[1] else min(least, NEARLY_SURE)
    return OddsRange(least, most, hardest, easiest, proven or least == 1, certain[1])


def certain_range(totals: Totals) -> tuple[int, int] | None:
    """The armies that can't lose against the easiest way, and against any, with Balanced Blitz.

    Only a battle's worst ending matters, so the extremes follow territory by territory, with no
    search. There are none with fair dice.
    """
    defence, spare = totals.defence, totals.defenders - totals.territories
    if not defence.balanced:
        return None
    most = 3 * totals.defenders + 2 * totals.territories + _MARGIN
    enough = []  # [extra defenders][survivors]: the fighters from which so many always survive
    for defenders in range(1, spare + 2):
        wins, defeats = balanced_battle(defence.full_round(), defenders, most)
        worst = np.where(defeats.any(axis=1), 0, (wins > 0).argmax(axis=1))
        from_here_on = np.minimum.accumulate(worst[::-1])[::-1]
        enough.append(from_here_on.searchsorted(np.arange(most + 3)).tolist())
    extremes = []
    for pick in (min, max):
        needs = [row[1] for row in enough]  # for the last territory, by its extra defenders
        for _ in range(totals.territories - 1):
            needs = [
                pick(enough[here][needs[extra - here] + 1] for here in range(extra + 1))
                for extra in range(spare + 1)
            ]
        extremes.append(needs[spare])
    fewest, surest = extremes
    return (fewest + defence.keep, surest + defence.keep) if surest <= most else None


def need_range(totals: Totals, chances: list[float]) -> NeedRange:
    """The armies needed. The extremes change with the stack, so each answer is checked anew."""
    defence, known = totals.defence, list(_first_guesses(totals))
    aims = [checked_chance(chance, defence.balanced) for chance in chances]
    fair = replace(totals, defence=replace(defence, balanced=False))
    highest = 0.99 if defence.balanced else max(aims)
    certain = certain_range(totals) if 1 in aims else None
    enough = [stacks_needed(fair.standing(way), [highest])[0] for way in known]
    largest = max(armies or MAX_TOTAL_ATTACKERS for armies in enough) + _MARGIN + totals.territories
    ways = _Ways(totals, max(1, min(largest, MAX_TOTAL_ATTACKERS) - defence.keep))

    def armies_for(aim: float, always: bool) -> int | None:
        if aim == 1:
            return certain[always] if certain else None
        while True:
            curves = np.array([ways.curve(way) for way in known])
            meets = np.flatnonzero((curves.min(0) if always else curves.max(0)) >= aim - _ROUNDING)
            if not meets.size:
                return None
            fighters = int(meets[0])
            # Could a way that is not yet known beat this stack, or fall to a smaller one?
            way = ways.extremes(fighters)[0] if always else ways.extremes(fighters - 1)[1]
            if way in known:
                return fighters + defence.keep
            known.append(way)

    fewest, most = ([armies_for(aim, always) for aim in aims] for always in (False, True))
    searched = (count for aim, count in zip(aims, most, strict=True) if count and aim < 1)
    return NeedRange(fewest, most, all(ways.can_try_all(n - defence.keep) for n in searched))


class _Ways:
    """The ways of standing, against up to `most` fighters. It remembers their battles."""

    def __init__(self, totals: Totals, most: int) -> None:
        self._totals, self._most = totals, most
        self._spare = totals.defenders - totals.territories
        self._wins: Callable[[int], Wins] = cache(self._battle)
        self._table: Callable[[int], Chances] = cache(self._moving_on)
        self.curve: Callable[[Way], Curve] = lru_cache(maxsize=2_000)(self._curve)
        self.extremes: Callable[[int], tuple[Way, Way]] = cache(self._extremes)

    def can_try_all(self, fighters: int) -> bool:
        half = (self._totals.territories + 1) // 2
        return self._totals.ways == 1 or (
            self._totals.ways <= _MOST_WAYS
            and comb(self._spare + half, half) <= _MOST_HALVES
            and (self._spare + 1) * fighters <= _MOST_ROWS
            and fighters <= _MOST_FIGHTERS
        )

    def _extremes(self, fighters: int) -> tuple[Way, Way]:
        """The hardest way for so many fighters, and the easiest."""
        guesses = _first_guesses(self._totals)
        if self._totals.ways > 1 and self.can_try_all(fighters):
            return self._of_all(fighters)
        return self._climbed(guesses, fighters, -1), self._climbed(guesses, fighters, 1)

    def _battle(self, defenders: int) -> Wins:
        defence = self._totals.defence
        return wins_of(defence.full_round(), ATTACKER, defenders, self._most, defence.balanced)

    def _curve(self, way: Way) -> Curve:
        """The chance to take them all, by the fighters at the start."""
        if not way:
            return np.ones(self._most + 1)
        return self._wins(way[0]).before(moved_in(self.curve(way[1:])))

    def _climbed(self, guesses: list[Way], fighters: int, sign: int) -> Way:
        """From each of the two best guesses, move armies for as long as that gains."""

        def score(way: Way) -> float:
            return sign * float(self.curve(way)[fighters])

        tops = []
        for way in sorted(guesses, key=score)[-2:]:
            for _ in range(_MOST_STEPS):
                best = max(_neighbours(way), key=score, default=way)
                if score(best) <= score(way) + _GAIN:
                    break
                way = best
            tops.append(way)
        return max(tops, key=score)

    def _moving_on(self, defenders: int) -> Chances:
        """[fighters, fighters for the next territory]: the chance of winning with so many."""
        size = min(self._most, _MOST_FIGHTERS, _MOST_ROWS // (self._spare + 1)) + 1
        table = np.zeros((size, size))
        for start in range(1, size):
            table[start, :start] = self._wins(defenders).left(start)[1:]
        return table

    def _of_all(self, fighters: int) -> tuple[Way, Way]:
        """Work forwards through the first half of the path and back through the second.

        A way's chance is then one product, of its first half's survivors and its second's curve.
        """
        size, territories = fighters + 1, self._totals.territories
        tables = [self._table(1 + extra)[:size, :size] for extra in range(self._spare + 1)]
        firsts = _halves(np.eye(size)[fighters], tables, territories // 2)
        seconds = _halves(np.ones(size), [table.T for table in tables], (territories + 1) // 2)
        found = []
        for (starts, survivors), (ends, curves) in zip(firsts, reversed(seconds), strict=True):
            chances = survivors @ curves.T
            for place in (chances.argmin(), chances.argmax()):
                start, end = divmod(int(place), len(ends))
                found.append((chances[start, end], starts[start] + ends[end][::-1]))
        return min(found)[1], max(found)[1]


def _halves(first: Chances, tables: list[Chances], length: int) -> list[tuple[list[Way], Chances]]:
    """For 0, 1, 2 … spare armies: every way to stand on `length` territories, and a row each."""
    ways: list[list[Way]] = [[(1 + spare,)] for spare in range(len(tables))]
    rows = [first[None] @ table for table in tables]
    for _ in range(length - 1):
        spares = range(len(tables))
        ways = [[(*w, 1 + n - used) for used in range(n + 1) for w in ways[used]] for n in spares]
        rows = [np.vstack([rows[used] @ tables[n - used] for used in range(n + 1)]) for n in spares]
    return list(zip(ways, rows, strict=True))


def _first_guesses(totals: Totals) -> list[Way]:
    """One large stack at either end of 1s or of 2s, and an even spread."""
    defenders, territories = totals.defenders, totals.territories
    guesses = []
    for twos in (0, min(territories - 1, defenders - territories)):
        small = (1,) * (territories - 1 - twos) + (2,) * twos
        guesses += [(*small, defenders - sum(small)), (defenders - sum(small), *small)]
    each, more = divmod(defenders, territories)
    guesses.append((each,) * (territories - more) + (each + 1,) * more)
    return list(dict.fromkeys(guesses))


def _neighbours(way: Way) -> Iterator[Way]:
    """Armies moved between two territories, each at an end of a run of equal counts."""
    padded = (0, *way, 0)
    ends = [at for at in range(len(way)) if len(set(padded[at : at + 3])) > 1]
    outermost = sorted({*ends[:_MOST_ENDS], *ends[-_MOST_ENDS:]})
    for giver, taker in permutations(outermost, 2):
        for moved in sorted({1, 2, way[giver] - way[taker], way[giver] - 1}):
            if 0 < moved < way[giver]:
                other = list(way)
                other[giver] -= moved
                other[taker] += moved
                yield tuple(other)
