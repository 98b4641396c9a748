"""Each chart, by the data that it plots. Blue is the attacker's, and orange the defender's."""

from itertools import accumulate
from statistics import NormalDist

import numpy as np
import pytest
from matplotlib.colors import to_hex
from pytest import approx

from tests.replies import figures
from tests.replies.figures import endings, middle, win

SIDES = {"#56b4e9": "attacker", "#e69f00": "defender"}
MEAN, DEVIATION = 0.92091, 0.81115  # of the attacker's loss in a round of 3v2


@pytest.fixture
def chart(riskbot, drawn):
    def chart(typed):
        assert riskbot(f"{typed} --chart chart.png").status == 0
        return drawn.pop()

    return chart


def side(colour):
    return SIDES.get(to_hex(colour))


def steps(patch):
    heights, edges, _ = patch.get_data()
    return dict(zip(edges[:-1] + 0.5, heights, strict=True))


def points(line):
    return dict(line.get_xydata().tolist())


def labelled(artists, label):
    (found,) = [artist for artist in artists if artist.get_label() == label]
    return found


@pytest.mark.parametrize("line", ["12 8", "14 9 keep 4"])
def test_a_battle_has_a_bar_for_each_ending(chart, line):
    drawn, chances = chart(f"odds {line}"), endings(line)
    low, high = middle(chances, 0.9)
    pale, solid = {}, {}
    for patch in drawn.patches:
        bars = steps(patch)
        assert {side(patch.get_facecolor())} == {"attacker" if x > 0 else "defender" for x in bars}
        (solid if patch.get_alpha() == 1 else pale).update(bars)
    assert pale == approx(chances)
    assert solid == approx({end: p for end, p in chances.items() if low <= end <= high})
    assert list(points(drawn.lines[0])) == [low - 0.5, high + 0.5]
    assert {fill.get_label(): side(fill.get_facecolor()[0]) for fill in drawn.fills} == {
        "defender holds": "defender",
        "attacker wins": "attacker",
    }
    assert (drawn.title, drawn.across) == ("How the battle can end", "armies left to the winner")
    assert (drawn.texts, drawn.tick(-5), drawn.tick(5)) == (["likely (90%)"], "5", "5")


def test_a_path_has_a_bar_for_each_territory(chart):
    drawn, taken = chart("odds 10 3,1,4"), [win("10 3"), win("10 3,1"), win("10 3,1,4")]
    assert [bar.get_center()[0] for bar in drawn.patches] == approx([1, 2, 3])
    assert [bar.get_height() for bar in drawn.patches] == approx(taken)
    assert drawn.texts == [f"{chance:.0%}" for chance in taken]
    assert chart("odds 40 1,90").texts == [">99%", "<1%"]


@pytest.mark.parametrize(
    ("typed", "words", "chance_with", "marked"),
    [
        ("need 10", ("win", "armies", "attacker"), lambda n: win(f"{n} 10"), [11, 15, 19, 24]),
        (
            "hold 12",
            ("hold", "defenders", "defender"),
            lambda n: 1 - win(f"12 {n}"),
            [13, 18, 24, 30],
        ),
    ],
)
def test_the_chance_rises_with_the_stack(chart, typed, words, chance_with, marked):
    drawn, (verb, stack, whose) = chart(typed), words
    curve, *marks = drawn.lines
    assert points(curve) == approx({n: chance_with(int(n)) for n in points(curve)})
    assert min(points(curve)) < marked[0] < marked[-1] < max(points(curve))
    assert [points(mark) for mark in marks] == [approx({n: chance_with(n)}) for n in marked]
    assert drawn.legend == [f"{aim}%: {n}" for aim, n in zip((50, 80, 95, 99), marked, strict=True)]
    assert (drawn.title, drawn.across) == (f"Chance to {verb}", stack)
    assert side(curve.get_color()) == whose


def test_many_rounds_show_the_attackers_losses_under_a_normal_curve(chart):
    drawn, exact = chart("odds 3v2 rounds 10"), figures.losses_in(10)
    bars = steps(labelled(drawn.patches, "exact"))
    assert bars == approx({lost: exact[lost] for lost in bars})
    assert sum(bars.values()) > 0.9999
    curve = points(labelled(drawn.lines, "normal curve"))
    normal = NormalDist(10 * MEAN, 10**0.5 * DEVIATION)
    assert curve == approx({x: normal.pdf(x) for x in curve}, abs=1e-5)
    assert (drawn.title, drawn.across) == ("After 10 rounds", "armies lost by the attacker")


def test_too_many_bars_become_their_outline(chart):
    outline = labelled(chart("odds 3v2 rounds 10000").fills, "exact").get_paths()[0].vertices
    normal = NormalDist(10_000 * MEAN, 100 * DEVIATION)
    tops = {x: y for x, y in outline.tolist() if y}
    assert len(tops) > 100
    assert tops == approx({x: normal.pdf(x) for x in tops}, abs=2e-5)


def test_a_simulation_shows_its_running_mean_inside_two_standard_errors(chart):
    drawn, totals = chart("simulate 3v2 400"), list(accumulate(figures.simulated(400)))
    rolled = points(labelled(drawn.lines, "rolled"))
    assert rolled == approx({n: totals[int(n) - 1] / n for n in rolled})
    assert (min(rolled), max(rolled)) == (10, 400)
    assert labelled(drawn.lines, "exact").get_ydata() == approx([MEAN, MEAN], abs=1e-5)
    rounds, edge = labelled(drawn.fills, "usual range").get_paths()[0].vertices.T
    assert abs(edge - MEAN) == approx(2 * DEVIATION / np.sqrt(rounds), abs=1e-4)


@pytest.mark.parametrize(("fighters", "defenders"), [(30, 10), (10, 30)])
def test_each_laws_course_conserves_its_own_quantity(chart, fighters, defenders):
    drawn = chart(f"lanchester {fighters + 1} {defenders} firepower 2 3")
    assert drawn.legend == ["linear", "n=1.5", "square", "attacker", "defender"]
    for name, n in ("linear", 1), ("n=1.5", 1.5), ("square", 2):
        dash = labelled(drawn.lines, name).get_linestyle()
        course = {side(ln.get_color()): ln for ln in drawn.lines if ln.get_linestyle() == dash}
        (times, ours), (_, theirs) = course["attacker"].get_data(), course["defender"].get_data()
        assert (times[0], times[-1], ours[0], theirs[0]) == approx((0, 1, fighters, defenders))
        assert 2 * ours**n - 3 * theirs**n == approx(2 * fighters**n - 3 * defenders**n)
        assert min(ours[-1], theirs[-1]) < 0.01
    for name in SIDES.values():
        assert side(labelled(drawn.fills, name).get_facecolor()[0]) == name


def test_each_players_luck_runs_from_nothing_to_their_total(riskbot, chart):
    riskbot("attack 7 7 @Bob")
    riskbot("attack 4 3")
    first, second = figures.fortune("7 7").armies, figures.fortune("4 3").armies
    drawn = chart("luck")
    assert drawn.legend == ["@bob", "ann"]
    assert points(labelled(drawn.lines, "ann")) == approx({0: 0, 1: first, 2: first + second})
    assert points(labelled(drawn.lines, "@bob")) == approx({0: 0, 1: -first, 2: -first})


@pytest.mark.parametrize("typed", ["odds 12 8", "odds 10 3,1,4", "need 10", "simulate"])
def test_no_axis_runs_backwards(chart, typed):
    assert [low < high for low, high in chart(typed).limits] == [True, True]


async def test_a_charts_alt_text_says_what_it_shows(club):
    low, high = middle(endings("12 8"), 0.9)
    few, many = middle(figures.losses_in(10), 0.95)
    alts = {
        "/odds 12 8": f"Chance of each ending of 12 v 8: {win('12 8'):.1%} to win. "
        f"Nine in ten end between {-low} defenders and {high} armies attacking left.",
        "/odds 10 3,1": "Chance of taking each territory of the path: "
        f"{win('10 3'):.1%}, {win('10 3,1'):.1%}.",
        "/hold 12": "The chance to hold rises with the defenders: "
        "13 for 50%, 18 for 80%, 24 for 95%, 30 for 99%.",
        "/odds 3v2 rounds 10": "After 10 rounds, the exact chance of each loss to the attacker, "
        f"under a normal curve with mean 9.2. 95% lie in {few} to {many}.",
        "/simulate 3v2 400": "The attacker's mean loss settles on the exact 0.921 "
        "as 400 rounds are thrown.",
        "/lanchester 21 10": "20 fighters and 10 defenders dwindle over time under: "
        "linear, n=1.5, square.",
    }
    for typed, alt in alts.items():
        assert (await club.say(typed)).attachments["chart.png"].description == alt
