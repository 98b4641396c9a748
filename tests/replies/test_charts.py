"""Each chart, by the data that it plots. Blue is the attacker's, and orange the defender's."""

import sqlite3
from contextlib import closing
from itertools import accumulate
from statistics import NormalDist

import numpy as np
import pytest
from matplotlib.colors import to_hex
from pytest import approx

from tests.bot.club import asker
from tests.replies import figures
from tests.replies.figures import endings, middle, win

SIDES = {"#56b4e9": "attacker", "#e69f00": "defender"}
LONG = "20 9,1,1,1,1,1,1,1,1"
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


@pytest.mark.parametrize("line", ["12 8", "14 9 keep 4", "11 10 balanced"])
def test_each_side_has_a_panel_with_a_bar_for_each_of_its_endings(chart, line):
    ours, theirs = chart(f"odds {line}").panels
    for panel, sign, whose in (ours, 1, "attacker"), (theirs, -1, "defender"):
        chances = {abs(end): p for end, p in endings(line).items() if end * sign > 0 and p}
        low, high = middle(chances, 0.9)
        pale, solid = map(steps, panel.patches)
        assert pale == approx({left: chances[left] for left in pale})
        assert sum(pale.values()) > 0.999 * sum(chances.values())
        assert solid == approx({left: p for left, p in chances.items() if low <= left <= high})
        assert {side(patch.get_facecolor()) for patch in panel.patches} == {whose}
        assert panel.limits[0][0] < min(pale) <= max(pale) < panel.limits[0][1]
    assert (ours.title, ours.across) == (f"Attacker wins\n{win(line):.0%}", "armies left")
    assert (theirs.title, theirs.across) == (
        f"Defender holds\n{1 - win(line):.0%}",
        "defenders left",
    )


@pytest.mark.parametrize("line", ["4 2", "12 3", "6 12", "20 20", "100 100"])
def test_both_panels_have_one_scale_and_hold_their_bars_with_no_negative_armies(chart, line):
    panels = chart(f"odds {line}").panels
    for panel in panels:
        (low, high), bars = panel.limits[0], steps(panel.patches[0])
        assert 0 <= low < min(bars) <= max(bars) < high
        widest = max(3, *(len(steps(one.patches[0])) for one in panels))
        assert high - low == approx(widest, abs=0.5)
        assert low <= 0.5 or abs((min(bars) - low) - (high - max(bars))) <= 1  # centred


def test_chances_side_by_side_run_down_in_the_replys_order_and_colour(chart):
    drawn, each = chart("odds 9 2; 8 3"), [win("9 2"), win("8 3")]
    assert [bar.get_width() for bar in drawn.patches] == approx([*each, each[0] * each[1]])
    (left, right), (bottom, top) = drawn.limits
    assert (left, right > max(each), bottom > top) == (0, True, True)
    assert {side(bar.get_facecolor()) for bar in drawn.patches} == {"attacker"}
    held = chart("plan 4 to hold 6 3; 5 2").patches
    assert {side(bar.get_facecolor()) for bar in held} == {"defender"}


def test_a_side_that_cannot_win_has_no_panel(chart):
    assert [one.title for one in chart("odds 21 15 balanced").panels] == ["Attacker wins\n100%"]
    assert [one.title for one in chart("odds 10 20 balanced").panels] == ["Defender holds\n100%"]
    assert [one.title for one in chart("odds 60 2").panels] == ["Attacker wins\n>99%"]


def test_where_the_dice_lead_the_chart_is_of_the_dice(chart):
    widths = [bar.get_width() for bar in chart("odds 3v2").patches]
    assert widths == approx([2890 / 7776, 2611 / 7776, 2275 / 7776])


@pytest.mark.parametrize(
    "typed", ["odds 2 1", "odds 3v2", "odds 10 3,1,4", "odds 9 2; 8 3", "plan 4 on 3 2; 3 3"]
)
async def test_a_chart_that_repeats_the_text_is_only_saved_on_request(club, typed):
    assert not (await club.say(f"/{typed}")).attachments
    assert (await asker(club.store)(typed)).chart.draw().startswith(b"\x89PNG")


@pytest.mark.parametrize("typed", ["need 4,3,(2,5),(1,1)", "need 5,3,2 balanced", "need 5,3,2"])
async def test_a_curve_is_drawn_from_the_work_already_done(club, monkeypatch, drawn, typed):
    reply = await asker(club.store)(typed)
    for work in "odds.needs.attack_odds", "odds.needs.campaign_curve", "plans.needs.front_odds":
        monkeypatch.setattr(f"engine.{work}", None)
    reply.chart.draw()
    assert len(points(drawn.pop().lines[0])) > 15


def test_a_path_has_a_bar_for_each_territory(chart):
    drawn, taken = chart("odds 10 3,1,4"), [win("10 3"), win("10 3,1"), win("10 3,1,4")]
    assert [bar.get_center()[0] for bar in drawn.patches] == approx([1, 2, 3])
    assert [bar.get_height() for bar in drawn.patches] == approx(taken)
    assert drawn.texts == [f"{chance:.0%}" for chance in taken]
    assert drawn.limits[0][0] < 0.6 < 3.4 < drawn.limits[0][1]  # the bars' outer edges
    assert chart("odds 3 1,1,1").texts[-1] == "0%"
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
    assert (min(curve), max(curve)) == (min(bars) - 0.5, max(bars) + 0.5)  # their outer edges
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
    assert [drawn.tick(10**n) for n in (2, 3, 5, 6)] == ["100", "1k", "100k", "1M"]
    assert labelled(drawn.lines, "exact").get_ydata() == approx([MEAN, MEAN], abs=1e-5)
    rounds, edge = labelled(drawn.fills, "usual range").get_paths()[0].vertices.T
    assert abs(edge - MEAN) == approx(2 * DEVIATION / np.sqrt(rounds), abs=1e-4)
    assert min(edge) < MEAN < max(edge)


@pytest.mark.parametrize(("fighters", "defenders"), [(30, 10), (10, 30)])
def test_each_laws_course_conserves_its_own_quantity(chart, fighters, defenders):
    drawn = chart(f"lanchester {fighters + 1} {defenders} firepower 2 3")
    assert drawn.legend == ["linear", "n=1.5", "square", "attacker", "defender"]
    for name, n in ("linear", 1), ("n=1.5", 1.5), ("square", 2):
        dash = labelled(drawn.lines, name).get_linestyle()
        course = {side(ln.get_color()): ln for ln in drawn.lines if ln.get_linestyle() == dash}
        (times, ours), (_, theirs) = course["attacker"].get_data(), course["defender"].get_data()
        ours = ours - 1  # the chart has the army that stays behind, and the laws don't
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


def test_a_long_games_luck_is_drawn_in_even_steps_from_its_start(riskbot, chart, monkeypatch):
    monkeypatch.setattr("bot.log.standings._STEPS", 3)
    for typed in "roll", "roll", "game start", *["attack 4 3"] * 7:
        riskbot(typed)
    with closing(sqlite3.connect("risk.db")) as log:
        nonces = log.execute("SELECT nonce FROM entries WHERE number > 2 ORDER BY number")
        each = [figures.fortune("4 3", nonce=int(nonce)).armies for (nonce,) in nonces]
    course = points(labelled(chart("luck").lines, "ann"))
    assert course == approx({2: 0, 5: sum(each[:3]), 8: sum(each[:6]), 9: sum(each)})


@pytest.mark.parametrize("typed", ["odds 12 8", "odds 10 3,1,4", "need 10", "simulate"])
def test_no_axis_runs_backwards(chart, typed):
    assert [low < high for low, high in chart(typed).limits] == [True, True]


async def test_a_charts_alt_text_says_what_it_shows(club):
    wins = middle({left: p for left, p in endings("12 8").items() if left > 0}, 0.9)
    defeats = middle({-left: p for left, p in endings("12 8").items() if left < 0}, 0.9)
    few, many = middle(figures.losses_in(10), 0.95)
    alts = {
        "/odds 12 8": "The chance of each ending of 12 v 8. "
        "Attacker wins: usually {}–{} armies left. ".format(*wins)
        + "Defender holds: usually {}–{} defenders left.".format(*defeats),
        f"/odds {LONG}": "Chance of taking each territory of the path: "
        + ", ".join(f"{taken:.0%}" for taken in figures.odds(LONG)[0])
        + ".",
        "/hold 12": "The chance to hold rises with the defenders: "
        "13 for 50%, 18 for 80%, 24 for 95%, 30 for 99%.",
        "/odds 3v2 rounds 10": "After 10 rounds, the exact chance of each loss to the attacker, "
        f"under a normal curve with mean 9.2. 95% lie in {few} to {many}.",
        "/simulate 3v2 400": "The attacker's mean loss settles on the exact 0.921 "
        "as 400 rounds are thrown.",
        "/lanchester 21 10": "21 armies against 10 dwindle over time under: linear, n=1.5, square.",
    }
    for typed, alt in alts.items():
        assert (await club.say(typed)).attachments["chart.png"].description == alt


def test_a_curve_runs_from_the_smallest_stack_to_the_largest_that_may_attack(chart, monkeypatch):
    monkeypatch.setattr("engine.rules.values.MAX_CAMPAIGN_ARMIES", 9)
    sizes = points(chart("need 2,1 keep 2 70%").lines[0])
    assert (min(sizes), max(sizes)) == (3, 9)


def test_a_curve_of_defenders_stops_at_the_limit(chart, monkeypatch):
    monkeypatch.setattr("bot.commands.ask._searches.MAX_ARMIES", 14)
    assert max(points(chart("hold 12 50%").lines[0])) == 14
