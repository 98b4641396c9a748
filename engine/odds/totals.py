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
from engine.odds.curves import BalancedWins, Curve, Wins, moved_in
from engine.odds.endings import Counts
from engine.odds.every_stack import NEARLY_SURE, FairWins, fair_wins_up_to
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
_MOST_STEPS, _MOST_STEPS_ON = 6, 2  # of a first climb, and of a later one
_MOST_TRIED = 8  # neighbours at one step, on a long path
_MOST_ENDS = 3  # of runs of equal territories that a step tries, from each side
_CELLS_KEPT = 2_000_000  # of the curves that a climb has seen
_MARGIN = 10  # armies, beyond an estimate of the most that can be needed
_ROUNDING = 1e-13
_HARDEST, _EASIEST = -1, 1  # the sign of the chance that a search makes as large as it can


class Garrison(NamedTuple):
    """What stands on one territory. It is a `Territory` that is quick to hash."""

    armies: int
    terrain: tuple[str, ...] = ()


Way = tuple[Garrison, ...]  # in the order in which they are attacked
Spent = tuple[int, int]  # by part of a path: the armies beyond one a territory, and the capitals


@dataclass(frozen=True)
class Totals:
    """The armies of the defence's one territory, spread somehow over this many.

    If that is a capital, then one of them is.
    """

    defence: Defence
    territories: int

    def __post_init__(self) -> None:
        defence = self.defence
        if len(defence.path) > 1 or self.terrain not in ((), ("capital",)) or defence.stop:
            raise RiskError(
                "Totals take no terrain but one `capital`, and no stop but `keep`. "
                "List the territories for those."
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
    def terrain(self) -> tuple[str, ...]:
        return self.defence.path[0].terrain

    @property
    def spare(self) -> int:
        """The defenders beyond one on each territory."""
        return self.defenders - self.territories

    @property
    def ways(self) -> int:
        """How many ways of standing there are."""
        places = self.territories if self.terrain else 1
        return places * comb(self.defenders - 1, self.territories - 1)

    def standing(self, way: Way) -> Defence:
        return replace(self.defence, path=tuple(Territory(*held) for held in way))

    def line(self, armies: int | None = None, assumed: Rules | None = None) -> str:
        """The canonical line: for `/odds` with the attacker's armies, and else for `/need`."""
        defence = self.defence
        return spaced(
            armies or "",
            *defence.gear,
            "v" if armies or defence.gear else "",
            f"{self.defenders} on {self.territories} territories",
            *self.terrain,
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
    hardest, easiest = ways.extreme(fighters, _HARDEST), ways.extreme(fighters, _EASIEST)
    least, most = (float(ways.curve(way)[fighters]) for way in (hardest, easiest))
    proven = ways.can_try_all(fighters) or fighters < totals.territories
    if not (certain := ways.certain()):
        return OddsRange(min(least, NEARLY_SURE), most, hardest, easiest, proven, None)
    # So near to 1, rounding can't tell the ways apart, and the count for certainty decides.
    most = 1.0 if armies >= certain[0] else most
    least = 1.0 if armies >= certain[1] else min(least, NEARLY_SURE)
    return OddsRange(least, most, hardest, easiest, proven or least == 1, certain[1])


def need_range(totals: Totals, chances: list[float]) -> NeedRange:
    """The armies needed. The extremes change with the stack, so each answer is checked anew."""
    defence, known = totals.defence, list(_first_guesses(totals))
    aims = [checked_chance(chance, defence.balanced) for chance in chances]
    highest = 0.99 if defence.balanced else max(aims)
    # No defender costs more than in one stack, where all of them throw full dice.
    (enough,) = stacks_needed(replace(defence, balanced=False), [highest])
    largest = (enough or MAX_TOTAL_ATTACKERS) + _MARGIN + totals.territories
    ways = _Ways(totals, max(1, min(largest, MAX_TOTAL_ATTACKERS) - defence.keep))
    certain = ways.certain() if 1 in aims else None

    def armies_for(aim: float, always: bool) -> int | None:
        if aim == 1:
            return certain[always] if certain else None
        checked = None
        while True:
            curves = np.array([ways.curve(way) for way in known])
            meets = np.flatnonzero((curves.min(0) if always else curves.max(0)) >= aim - _ROUNDING)
            if not meets.size:
                return None
            fighters = int(meets[0])
            if fighters == checked:
                return fighters + defence.keep
            # Could a way that is not yet known beat this stack, or fall to a smaller one?
            if always:
                known.append(ways.extreme(fighters, _HARDEST))
            else:
                known.append(ways.extreme(fighters - 1, _EASIEST))
            checked = fighters

    fewest, most = ([armies_for(aim, always) for aim in aims] for always in (False, True))
    searched = (count for aim, count in zip(aims, most, strict=True) if count and aim < 1)
    return NeedRange(fewest, most, all(ways.can_try_all(n - defence.keep) for n in searched))


class _Ways:
    """The ways of standing, against at least 0 … `most` fighters. It remembers their battles."""

    def __init__(self, totals: Totals, most: int) -> None:
        defence = totals.defence
        if defence.balanced:  # room for the stack that is certain
            most = max(most, 3 * totals.defenders + 2 * totals.territories + _MARGIN)
        self._totals, self._most = totals, most
        self._fair: dict[Garrison, FairWins] = {}
        for terrain in dict.fromkeys([(), totals.terrain]):
            full = defence.rules.full_round(terrain, defence.gear)
            for armies, wins in enumerate(fair_wins_up_to(full, totals.spare + 1, most), 1):
                self._fair[Garrison(armies, terrain)] = wins
        self._balanced = cache(lambda held: BalancedWins(self._fair[held]))
        self._table: Callable[[Garrison], Chances] = cache(self._moving_on)
        self.curve: Callable[[Way], Curve] = lru_cache(_CELLS_KEPT // (most + 1))(self._curve)
        self._of_all: Callable[[int], dict[int, Way]] = cache(self._trying_all)
        self._tops: dict[int, list[Way]] = {_HARDEST: [], _EASIEST: []}  # of the climbs so far

    def can_try_all(self, fighters: int) -> bool:
        totals, half = self._totals, (self._totals.territories + 1) // 2
        return totals.ways == 1 or (
            totals.ways <= _MOST_WAYS
            and comb(totals.spare + half, half) * (1 + half * len(totals.terrain)) <= _MOST_HALVES
            and (totals.spare + 1) * fighters <= _MOST_ROWS
            and fighters <= _MOST_FIGHTERS
        )

    def extreme(self, fighters: int, sign: int) -> Way:
        """The hardest or the easiest way for so many fighters."""
        if self._totals.ways > 1 and self.can_try_all(fighters):
            return self._of_all(fighters)[sign]
        return self._climbed(fighters, sign)

    def certain(self) -> tuple[int, int] | None:
        """The armies that can't lose against the easiest way, and against any, with Balanced Blitz.

        Only a battle's worst ending matters, so the extremes follow territory by territory, with no
        search. There are none with fair dice.
        """
        totals, keep = self._totals, self._totals.defence.keep
        if not totals.defence.balanced:
            return None
        worst = np.array([self._balanced(held).fewest_left() for held in self._fair])
        from_here_on = np.minimum.accumulate(worst[:, ::-1], axis=1)[:, ::-1]
        survivors = np.arange(self._most + 3)
        enough = np.array([row.searchsorted(survivors) for row in from_here_on])
        enough = enough.reshape(-1, totals.spare + 1, len(survivors))
        fewest = _most_needed(enough, totals.territories, _EASIEST)
        surest = _most_needed(enough, totals.territories, _HARDEST)
        return (fewest + keep, surest + keep) if surest <= self._most else None

    def _wins(self, held: Garrison) -> Wins:
        return self._balanced(held) if self._totals.defence.balanced else self._fair[held]

    def _curve(self, way: Way) -> Curve:
        """The chance to take them all, by the fighters at the start."""
        if not way:
            return np.ones(self._most + 1)
        return self._wins(way[0]).before(moved_in(self.curve(way[1:])))

    def _climbed(self, fighters: int, sign: int) -> Way:
        """From each of the two best guesses, move armies for as long as that gains.

        A later search goes on from the best way so far, since its top will be near.
        """

        def score(way: Way) -> float:
            return sign * float(self.curve(way)[fighters])

        tops = self._tops[sign]
        starts, steps = (1, _MOST_STEPS_ON) if tops else (2, _MOST_STEPS)
        for way in sorted([*_first_guesses(self._totals), *tops], key=score)[-starts:]:
            for _ in range(steps):
                best = max(self._promising(way, fighters, sign), key=score, default=way)
                if score(best) <= score(way) + _GAIN:
                    break
                way = best
            tops.append(way)
        return max(tops, key=score)

    def _promising(self, way: Way, fighters: int, sign: int) -> list[Way]:
        """The neighbours of a way that are worth working out.

        On a long path they are ranked first on just the territories that a step can change, against
        a stack that has about the same chance there.
        """
        places = _outermost(way)
        neighbours = list(_neighbours(way, places))
        if len(way) <= 2 * len(places):
            return neighbours

        def shortened(other: Way) -> Curve:
            return self.curve(tuple(other[at] for at in places))

        alike = np.abs(shortened(way) - self.curve(way)[fighters]).argmin()
        return sorted(neighbours, key=lambda other: sign * shortened(other)[alike])[-_MOST_TRIED:]

    def _moving_on(self, held: Garrison) -> Chances:
        """[fighters, fighters for the next territory]: the chance of winning with so many."""
        size = min(self._most, _MOST_FIGHTERS, _MOST_ROWS // (self._totals.spare + 1)) + 1
        table = np.zeros((size, size))
        for start in range(1, size):
            table[start, :start] = self._wins(held).left(start)[1:]
        return table

    def _trying_all(self, fighters: int) -> dict[int, Way]:
        """Work forwards through the first half of the path and back through the second.

        A way's chance is then one product, of its first half's survivors and its second's curve.
        """
        totals, size = self._totals, fighters + 1
        forwards = {held: self._table(held)[:size, :size] for held in self._fair}
        backwards = {held: table.T for held, table in forwards.items()}
        firsts = _halves(np.eye(size)[fighters], forwards, totals.territories // 2)
        seconds = _halves(np.ones(size), backwards, (totals.territories + 1) // 2)
        found = []
        for (extra, capitals), (starts, survivors) in firsts.items():
            ends, curves = seconds[totals.spare - extra, len(totals.terrain) - capitals]
            chances = survivors @ curves.T
            for place in (chances.argmin(), chances.argmax()):
                start, end = divmod(int(place), len(ends))
                found.append((chances[start, end], starts[start] + ends[end][::-1]))
        return {_HARDEST: min(found)[1], _EASIEST: max(found)[1]}


def _most_needed(enough: Counts, territories: int, sign: int) -> int:
    """The fighters that are certain against the hardest or the easiest way.

    `enough[capitals, extra defenders, n]` is the fighters of whom n always survive one battle.
    """
    pick = np.max if sign == _HARDEST else np.min
    kinds, extras, _ = enough.shape
    # A territory takes `here` of the extra defenders that are left for it and all after it.
    here = np.minimum.outer(np.arange(extras), np.arange(extras))
    later = np.arange(extras)[:, None] - here
    needs = list(enough[:, :, 1])  # [capitals][extra defenders] on the rest of the path
    for _ in range(territories - 1):
        needs = [
            pick(
                [enough[n][here, needs[capitals - n][later] + 1] for n in range(capitals + 1)],
                (0, 2),
            )
            for capitals in range(kinds)
        ]
    return int(needs[-1][-1])


def _halves(
    first: Chances, tables: dict[Garrison, Chances], length: int
) -> dict[Spent, tuple[list[Way], Chances]]:
    """By what it spends: every way to stand on `length` territories, and a row for each."""
    spending = {(held.armies - 1, len(held.terrain)): held for held in tables}
    halves: dict[Spent, tuple[list[Way], Chances]] = {(0, 0): ([()], first[None])}
    for _ in range(length):
        shorter, halves = halves, {}
        for extra, capitals in spending:
            ways, rows = [], []
            for (used, used_capitals), (before, survivors) in shorter.items():
                if held := spending.get((extra - used, capitals - used_capitals)):
                    ways += [(*way, held) for way in before]
                    rows.append(survivors @ tables[held])
            halves[extra, capitals] = ways, np.vstack(rows)
    return halves


def _first_guesses(totals: Totals) -> list[Way]:
    """One large stack at either end of 1s or of 2s, and an even spread. A capital is at an end."""
    defenders, territories = totals.defenders, totals.territories
    guesses = []
    for twos in (0, min(territories - 1, totals.spare)):
        small = (1,) * (territories - 1 - twos) + (2,) * twos
        guesses += [(*small, defenders - sum(small)), (defenders - sum(small), *small)]
    each, more = divmod(defenders, territories)
    guesses.append((each,) * (territories - more) + (each + 1,) * more)
    ways = (
        tuple(Garrison(armies, totals.terrain * (at == end)) for at, armies in enumerate(guess))
        for guess in guesses
        for end in (0, territories - 1)
    )
    return list(dict.fromkeys(ways))


def _outermost(way: Way) -> list[int]:
    """The places that a step may change: those nearest each end that end a run of equal ones."""
    padded = (None, *way, None)
    ends = [at for at in range(len(way)) if len(set(padded[at : at + 3])) > 1]
    return sorted({*ends[:_MOST_ENDS], *ends[-_MOST_ENDS:]})


def _neighbours(way: Way, places: list[int]) -> Iterator[Way]:
    """Armies moved between two of these places, or a capital swapped with another."""
    for giver, taker in permutations(places, 2):
        given, taken, other = way[giver], way[taker], list(way)
        for moved in sorted({1, 2, given.armies - taken.armies, given.armies - 1}):
            if 0 < moved < given.armies:
                other[giver] = Garrison(given.armies - moved, given.terrain)
                other[taker] = Garrison(taken.armies + moved, taken.terrain)
                yield tuple(other)
        if given.terrain:
            other[giver], other[taker] = taken, given
            yield tuple(other)
