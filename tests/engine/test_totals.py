"""Questions from totals, against every way of standing worked out the slow way."""

from itertools import combinations, pairwise

import pytest

from engine import RiskError, attack_odds, parse_defence
from engine.grammar.questions import Readings, parse_odds
from engine.odds import totals as module
from engine.odds.totals import Totals, need_range, odds_range
from engine.rules import CLASSIC
from tests import oracles


def ways(totals):
    for cuts in combinations(range(1, totals.defenders), totals.territories - 1):
        counts = [b - a for a, b in pairwise((0, *cuts, totals.defenders))]
        for capital in range(len(counts)) if totals.terrain else [None]:
            yield tuple((n, ("capital",) * (at == capital)) for at, n in enumerate(counts))


def slowly(totals, armies):
    return [oracles.plain_odds(totals.standing(way).against(armies))[0][-1] for way in ways(totals)]


@pytest.mark.parametrize(
    "line", ["8", "8 bb", "8 risiko keep 3", "leader v 7", "8 capital", "7 capital bb"]
)
def test_the_range_is_over_every_way_of_standing(line):
    totals = Totals(parse_defence(line), 3)
    found, chances = odds_range(totals, 12), slowly(totals, 12)
    assert found.proven
    assert (found.least, found.most) == pytest.approx((min(chances), max(chances)), abs=1e-9)
    assert chances[list(ways(totals)).index(found.hardest)] == pytest.approx(min(chances))


@pytest.mark.parametrize("line", ["6", "6 bb", "6 capital"])
def test_the_armies_needed_are_the_fewest_for_some_way_and_for_every_way(line):
    totals = Totals(parse_defence(line), 3)
    found = need_range(totals, [0.8])
    (fewest,), (most,) = found.fewest, found.most
    assert max(slowly(totals, fewest - 1)) < 0.8 <= max(slowly(totals, fewest))
    assert min(slowly(totals, most - 1)) < 0.8 <= min(slowly(totals, most))


@pytest.mark.parametrize(("line", "territories"), [("9 bb", 4), ("9 capital bb", 3)])
def test_certainty_is_exact(line, territories):
    totals = Totals(parse_defence(line), territories)

    def certain(armies):
        return [attack_odds(totals.standing(way).against(armies)).certain for way in ways(totals)]

    (fewest,), (most,), _ = need_range(totals, [1])
    assert (any(certain(fewest - 1)), any(certain(fewest))) == (False, True)
    assert (all(certain(most - 1)), all(certain(most))) == (False, True)
    assert odds_range(totals, most - 1).least < 1 == odds_range(totals, most).least


@pytest.mark.parametrize("line", ["21", "21 bb", "19 capital"])
def test_a_search_says_that_it_is_one_and_comes_close(line, monkeypatch):
    totals = Totals(parse_defence(line), 9)
    proven = odds_range(totals, 26)
    monkeypatch.setattr(module, "_MOST_WAYS", 0)
    searched = odds_range(totals, 26)
    assert (proven.proven, searched.proven) == (True, False)
    assert searched[:2] == pytest.approx(proven[:2], abs=0.005)


@pytest.mark.parametrize(
    "line",
    [
        "38 v 21 on 9 territories",
        "38 21 across 9 terrs",
    ],
)
def test_ways_to_write_totals(line):
    asked = parse_odds(line, CLASSIC)
    assert (asked.armies, asked.totals.defenders, asked.totals.territories) == (38, 21, 9)


@pytest.mark.parametrize("line", ["30 v 9 territories of 2", "30 9"])
def test_a_repeat_is_no_total(line):
    assert isinstance(parse_odds(line, CLASSIC), Readings)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("38 v 5 on 9 territories", "Each territory has an army"),
        ("38 v 21 bunker on 9 territories", "no terrain"),
        ("38 v 60 on 43 territories", "at most 42"),
        ("38 v 151 on 9 territories bb", "150 with Balanced Blitz"),
        ("1001 v 21 on 9 territories", "up to 1,000"),
        ("21 on 9 territories", "attacker's armies"),
    ],
)
def test_totals_that_cannot_be_answered_say_why(line, cause):
    with pytest.raises(RiskError, match=cause):
        parse_odds(line, CLASSIC)


@pytest.mark.parametrize(("defenders", "territories"), [(1, 1), (4, 1), (4, 4), (5, 4), (7, 5)])
def test_few_armies_to_spare_or_none_or_one_territory(defenders, territories):
    totals = Totals(parse_defence(str(defenders)), territories)
    found, chances = odds_range(totals, 8), slowly(totals, 8)
    assert found.proven
    assert (found.least, found.most) == pytest.approx((min(chances), max(chances)), abs=1e-9)
    (most,) = need_range(totals, [0.5]).most
    assert min(slowly(totals, most)) >= 0.5
