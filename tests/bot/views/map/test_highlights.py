"""What stands out: changes, teams, and arrows beside castles."""

from dataclasses import replace

import pytest

from bot.views.map import LOOKS, Overlay, map_chart, standing_lines
from bot.views.map.highlights import latest_changes
from engine.board import CLASSIC_MAP, Conquest, Options, Recap, Victory, WonBy, deal
from tests.bot.views.map.pictures import (
    ATLAS,
    HEIGHT,
    NAMES,
    arranged,
    dealt,
    inside,
    near,
    pixels,
)


def after_a_round():
    """Ann took Peru, then Bob took Siam, then Cat took Egypt. Ann is to play."""
    position = dealt(3)
    ann, bob, cat = (
        Recap(seat + 1, seat, (Conquest(source, target, seat, None),), {source: -1})
        for seat, (source, target) in enumerate(
            [("Brazil", "Peru"), ("India", "Siam"), ("Middle East", "Egypt")]
        )
    )
    turn = replace(position.turn, number=4, seat=0)
    return replace(position, order=(0, 1, 2), turn=turn, earlier_turns=(ann, bob), last_turn=cat)


def teams(kind, seats):
    return deal(CLASSIC_MAP, seats, bytes(32), 1, Options(teams=kind))


@pytest.mark.parametrize(
    ("since", "taken", "counts", "when"),
    [
        (None, ["Egypt"], {"Middle East"}, "last turn"),
        (0, ["Siam", "Egypt"], {"India", "Middle East"}, "since Red played"),
        (1, ["Egypt"], {"Middle East"}, "last turn"),
    ],
)
def test_a_seat_is_shown_what_has_changed_since_it_last_played(since, taken, counts, when):
    changes = latest_changes(after_a_round(), since)
    assert (changes.taken, changes.counts, changes.when) == (taken, counts, when)


def test_a_seat_that_is_playing_is_shown_its_own_changes_and_the_others_are_shown_both():
    position = after_a_round()
    placed = replace(position, armies={**position.armies, "China": 20})
    assert latest_changes(placed, 0).counts == {"China"}
    assert latest_changes(placed, 1).counts == {"Middle East", "China"}


def test_alt_text_gives_each_conqueror_since_a_seat_played():
    alt = map_chart(after_a_round(), NAMES, since=0).alt
    assert "Bob took Siam since Red played. Cat took Egypt since Red played." in alt
    assert "took Peru" not in alt


def test_partners_land_has_the_same_pattern_and_rivals_land_another():
    position = teams("2v2v2", 6)
    plain = pixels(replace(position, options=Options()))[:HEIGHT]
    world, patterns = pixels(position)[:HEIGHT], {}
    for name, seat in position.owners.items():
        own = inside(name)
        shaded = near(world[own][near(plain[own], LOOKS[seat].colour)], LOOKS[seat].shade).mean()
        pattern = "plain" if shaded == 0 else "dots" if shaded < 0.28 else "grid"
        patterns.setdefault(pattern, set()).add(seat)
    assert patterns == {"plain": {0, 1}, "dots": {2, 3}, "grid": {4, 5}}


def test_a_continent_that_partners_share_has_the_colour_of_the_one_it_pays():
    australia = CLASSIC_MAP.continent("Australia").territories
    position = arranged(teams("2v2", 4), dict.fromkeys(australia, 3) | {"Indonesia": 2})
    at = ATLAS.captions["Australia"].middle
    caption = pixels(position)[int(at.imag) - 20 :][:40, int(at.real) - 90 :][:, :180]
    assert near(caption, LOOKS[3].colour).mean() > 0.5


def test_the_words_give_each_seats_team_and_all_the_winners():
    position = replace(teams("2v2", 4), order=(0, 2, 1, 3))
    lines = [line.partition(":")[0] for line in standing_lines(position, NAMES)]
    assert lines == ["🔺 Ann (Team 1)", "⭐ Cat (Team 2)", "🔷 Bob (Team 1)", "🟢 Dee (Team 2)"]
    won = replace(position, result=Victory(3, WonBy.CONQUEST, (3, 2, 0, 1)))
    alt = map_chart(won, NAMES).alt
    assert "Cat and Dee have won" in alt and "won as the last team left" in alt


@pytest.mark.parametrize(("capital", "target"), [("Siam", "Indonesia"), ("Egypt", "Middle East")])
def test_a_castle_is_whole_or_else_gives_way_to_an_arrow(capital, target):
    position = arranged(dealt(2), dict.fromkeys(CLASSIC_MAP.territories, 1))
    position = replace(position, capitals=(capital, "Peru"))
    at = ATLAS.regions[capital].capital

    def red_pixels(route):
        box = pixels(position, route=route)[int(at.imag) - 18 :][:44, int(at.real) - 25 :][:, :50]
        return near(box, LOOKS[0].colour).sum()

    whole = red_pixels(Overlay([("Brazil", "Peru")]))
    assert whole > 900 and red_pixels(Overlay([(capital, target)])) in (0, whole)
