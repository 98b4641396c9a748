"""What is written on the map, where, and whether it can be read."""

from dataclasses import replace
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np
import pytest
from PIL import ImageColor

from bot.views.map import LOOKS, Overlay, backdrop, captions, counts, legend, lettering
from bot.views.map.palette import INK, PANEL, PAPER, TINTS
from bot.views.map.stencils import Stencil
from bot.views.map.symbols import symbol
from engine.board import CLASSIC_MAP, Card, Conquest, Options, Phase, Recap, Symbol
from tests.bot.views.map.pictures import (
    ATLAS,
    HEIGHT,
    NAMES,
    WIDTH,
    arranged,
    card_box,
    dealt,
    inside,
    near,
    pixels,
)

EVERYWHERE = CLASSIC_MAP.territories
AUSTRALIA = CLASSIC_MAP.continent("Australia").territories
SYMBOLS = {look.symbol for look in LOOKS}


class Mark(NamedTuple):
    """Words or a symbol, with the box that its ink covers."""

    text: str
    colour: str
    left: int
    top: int
    right: int
    bottom: int
    contrast: float  # with what was behind it, but for the worst twentieth

    @property
    def middle(self):
        return (self.top + self.bottom) // 2, (self.left + self.right) // 2

    def overlaps(self, other):
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


def luminance(colours):
    """As WCAG 2 defines it."""
    channels = np.asarray(colours) / 255
    linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    return linear @ (0.2126, 0.7152, 0.0722)


@pytest.fixture
def noted(monkeypatch):
    """Every mark that is made from now on."""
    backdrop.backdrop(CLASSIC_MAP)
    texts, marks, paint = {}, [], Stencil.paint

    def named(cut):
        def cut_and_name(text, *more):
            stencil = cut(text, *more)
            texts[id(stencil)] = text, stencil  # kept, so that its id stays its own
            return stencil

        return cut_and_name

    def note_and_paint(stencil, picture, colour, moved=0):
        if id(stencil) in texts:
            x, y = stencil.corner[0] + round(moved.real), stencil.corner[1] + round(moved.imag)
            inked = np.asarray(stencil.mask) > 127
            behind = np.asarray(picture.crop((x, y, x + inked.shape[1], y + inked.shape[0])))
            ink, ground = luminance(ImageColor.getrgb(colour)), luminance(behind[inked])
            contrasts = (np.maximum(ink, ground) + 0.05) / (np.minimum(ink, ground) + 0.05)
            rows, columns = np.nonzero(inked)
            y += HEIGHT if picture.height < HEIGHT else 0  # the legend is painted apart
            box = x + columns.min(), y + rows.min(), x + columns.max() + 1, y + rows.max() + 1
            marks.append(Mark(texts[id(stencil)][0], colour, *box, np.quantile(contrasts, 0.05)))
        paint(stencil, picture, colour, moved)

    monkeypatch.setattr(lettering, "_typeset", named(lettering._typeset))
    for module in captions, counts, legend:
        monkeypatch.setattr(module, "symbol", named(symbol))
    monkeypatch.setattr(Stencil, "paint", note_and_paint)
    return marks


@pytest.fixture
def draw(noted):
    def draw(position, names=NAMES, route=None):
        noted.clear()
        return pixels(position, names, route), list(noted)

    return draw


def in_a_row(marks):
    return [mark.text for mark in sorted(marks, key=lambda mark: mark.left)]


def on(marks, territory):
    mask = inside(territory)
    return [mark for mark in marks if mark.bottom < HEIGHT and mask[mark.middle]]


def heading(marks):
    return [mark for mark in marks if HEIGHT < mark.top < mark.bottom < HEIGHT + 62]


def cards(marks, seats):
    """The marks that lie wholly on each card, in the order of play."""
    for place in range(seats):
        corner, width = card_box(place, seats)
        yield [
            mark
            for mark in marks
            if corner.real + 8 < mark.left < mark.right < corner.real + width - 8
            and corner.imag + 4 < mark.top < mark.bottom < corner.imag + 124
        ]


def eventful():
    """Bob has just taken the last of Australia, and Ann, who holds a card, is to play."""
    owners = {**dict.fromkeys(EVERYWHERE, 0), **dict.fromkeys(AUSTRALIA, 1), "Peru": None}
    position = arranged(dealt(2), owners, {**dict.fromkeys(EVERYWHERE, 1), "Indonesia": 30})
    ann = replace(position.seats[0], hand=(Card("Peru", Symbol.CAVALRY),))
    return replace(
        position,
        order=(1, 0),
        seats=(ann, position.seats[1]),
        turn=replace(position.turn, number=9, seat=0),
        last_turn=Recap(8, 1, (Conquest("New Guinea", "Indonesia", 1, 0),), {"New Guinea": 1}),
    )


def won():
    position = arranged(eventful(), dict.fromkeys(EVERYWHERE, 1))
    seats = (replace(position.seats[0], out=True, hand=()), position.seats[1])
    return replace(position, seats=seats, turn=replace(position.turn, phase=Phase.OVER))


def at_its_wordiest():
    position = eventful()
    return replace(
        position,
        options=Options(fixed=True, rounds=999, capitals=True),
        round=999,
        turn=replace(position.turn, number=5994),
        capitals=("Peru", "Kamchatka"),
    )


def test_a_territory_has_its_name_above_its_owners_symbol_and_its_count(draw):
    position = arranged(dealt(2), armies={name: n for n, name in enumerate(EVERYWHERE, 1)})
    _, marks = draw(position)
    for count, name in enumerate(EVERYWHERE, 1):
        label, *below = sorted(on(marks, name), key=lambda mark: mark.top)
        owner = position.owners[name]
        sign = [] if owner is None else [LOOKS[owner].symbol]
        assert (label.text, in_a_row(below)) == (CLASSIC_MAP.labels[name], [*sign, str(count)])
        left, right = min(mark.left for mark in below), max(mark.right for mark in below)
        assert (left + right) / 2 == pytest.approx(label.middle[1], abs=5)


@pytest.mark.parametrize(
    ("position", "route"),
    [
        (eventful(), None),
        (won(), None),
        (at_its_wordiest(), None),
        (dealt(6), Overlay([("Siam", "India")], {"Siam": 12, "Alaska": 1234, "Japan": 1234})),
    ],
    ids=["changes", "won", "capitals", "route"],
)
def test_every_mark_is_in_the_picture_clear_of_the_others_and_stands_out(draw, position, route):
    picture, marks = draw(position, ["W" * 40] * 6, route)
    height, width, _ = picture.shape
    assert all(0 < m.left < m.right < width and 0 < m.top < m.bottom < height for m in marks)
    assert [pair for pair in combinations(marks, 2) if Mark.overlaps(*pair)] == []
    assert [mark for mark in marks if mark.contrast < 3] == []  # WCAG's least for large text


def test_only_a_count_that_has_changed_is_light_on_dark(draw):
    _, marks = draw(eventful())
    light = {name for name in AUSTRALIA if PAPER in {mark.colour for mark in on(marks, name)}}
    assert light == {"Indonesia", "New Guinea"}
    assert {mark.text: mark.colour for mark in on(marks, "Indonesia")}["◆"] == LOOKS[1].colour


def test_armies_to_place_follow_those_that_are_there(draw):
    _, marks = draw(eventful(), route=Overlay(placing={"China": 12}))
    there, more = sorted((m for m in on(marks, "China") if m.text != "China"), key=lambda m: m.left)
    assert [(m.text, m.colour) for m in (there, more)] == [("1", PAPER), ("+12", INK)]
    assert (there.left + more.right) / 2 == pytest.approx(ATLAS.regions["China"].middle.real, 0.01)


def test_the_heading_gives_the_turn_and_a_key_to_just_the_marks_in_use(draw):
    def words(position, route=None):
        return in_a_row(heading(draw(position, route=route)[1]))

    position = eventful()
    assert words(position) == ["Turn 9", "neutral", "taken", "5", "changed last turn"]
    placed = replace(position, armies={**position.armies, "China": 4})
    assert words(placed) == ["Turn 9", "neutral", "5", "changed this turn"]
    assert words(won(), Overlay(placing={"China": 1})) == ["Won on turn 9"]


def test_the_heading_gives_the_round_and_the_next_sets_worth(draw):
    def words(**changes):
        marks = draw(replace(eventful(), **changes))[1]
        return [m.text for m in marks if HEIGHT + 55 < m.top < m.bottom < HEIGHT + 106]

    assert words(round=5, sets_traded=6) == ["Round 5 · next set 20 armies"]
    assert words(options=Options(fixed=True, rounds=15)) == [
        "Round 1 of 15 · next set 4 to 10 armies"
    ]


def test_a_castle_anywhere_is_on_its_own_wall_or_land_and_hides_no_type(draw):
    _, marks = draw(arranged(dealt(), armies=dict.fromkeys(EVERYWHERE, 88)))
    castles = []
    for name, region in ATLAS.regions.items():
        x, y = round(region.capital.real), round(region.capital.imag)
        castles.append(Mark(name, INK, x - 27, y - 27, x + 27, y + 27, 0))
        assert inside(name)[y - 27 : y + 27, x - 27 : x + 27].mean() > 0.1, name
    assert [(c.text, m.text) for c in castles for m in marks if c.overlaps(m)] == []
    assert [pair for pair in combinations(castles, 2) if Mark.overlaps(*pair)] == []


def test_a_card_has_its_players_symbol_name_and_figures(draw):
    def read(position):
        for card in cards(draw(position)[1], 2):
            top = min(mark.top for mark in card)
            upper = [mark for mark in card if mark.top < top + 30]
            yield [*in_a_row(upper), *(mark.text for mark in card if mark not in upper)]

    assert list(read(eventful())) == [
        ["◆", "Bob", "4 lands · 33 armies", "+5 a turn"],
        ["▲", "Ann", "to play", "37 lands · 37 armies · 1 card", "+32 a turn"],
    ]
    assert list(read(won())) == [
        ["◆", "Bob", "♛", "winner", "42 lands · 71 armies"],
        ["▲", "Ann", "out"],
    ]


@pytest.mark.parametrize(("seats", "rows"), [(2, [2]), (3, [3]), (4, [2, 2]), (5, [3, 2])])
def test_the_cards_fill_the_panel_in_the_order_of_play(draw, seats, rows):
    position = dealt(seats)
    picture, marks = draw(position)
    named = [m for seat in position.order for m in marks if m.text == NAMES[seat]]
    assert named == [next(m for m in card if m.text in NAMES) for card in cards(marks, seats)]
    panel = near(picture[HEIGHT + 106 :], PANEL)
    edges = np.flatnonzero(np.diff(panel.all(axis=1), prepend=True))
    assert len(edges) == 2 * len(rows) and len(panel) - edges[-1] < 20
    for top, count in zip(edges[::2], rows, strict=True):
        sides = np.flatnonzero(np.diff(panel[top : top + 128].all(axis=0)))
        assert len(sides) == 2 * count
        assert count < rows[0] or sides[0] == pytest.approx(WIDTH - sides[-1], abs=3)
    assert all(
        (a.middle[0] // 60, a.left) < (b.middle[0] // 60, b.left) for a, b in pairwise(named)
    )


def test_a_caption_takes_a_holders_plate_only_if_one_player_has_it_all(draw):
    position = arranged(eventful(), {"Peru": 0, "Japan": 1} | dict.fromkeys(AUSTRALIA))
    _, marks = draw(position)
    captions = {mark.text: mark for mark in marks if " +" in mark.text}
    assert {text: mark.colour for text, mark in captions.items()} == {
        "North America +5": INK,
        "South America +2": INK,
        "Europe +5": INK,
        "Africa +3": INK,
        "Asia +7": TINTS[4],
        "Australia +2": TINTS[5],
    }
    europe = captions["Europe +5"]
    beside = [m for m in marks if m.text in SYMBOLS and abs(m.middle[0] - europe.middle[0]) < 8]
    assert [m.text for m in beside if 0 < europe.left - m.right < 20] == ["▲"]


def test_each_edge_has_a_signpost_to_the_shore_beyond_it(noted):
    backdrop.backdrop.__wrapped__(CLASSIC_MAP)
    west, east = noted
    assert (west.text, east.text) == ("← Kamchatka", "Alaska →")
    assert 0 < west.left < 20 and 0 < WIDTH - east.right < 20
    assert min(west.contrast, east.contrast) > 3


@pytest.mark.parametrize("armies", [300, 300_000, 3_000_000])
def test_long_figures_shrink_to_stay_on_their_card(draw, armies):
    owners = {name: place % 3 for place, name in enumerate(EVERYWHERE)}
    position = arranged(dealt(3), owners, dict.fromkeys(EVERYWHERE, armies))
    hand = (Card("Peru", Symbol.CAVALRY),) * 4
    position = replace(position, seats=tuple(replace(seat, hand=hand) for seat in position.seats))
    for card in cards(draw(position)[1], 3):
        assert f"14 lands · {14 * armies:,} armies · 4 cards" in in_a_row(card)


def test_a_conquest_keeps_the_colour_of_its_stripes_in_the_file():
    taken = tuple(Conquest("Peru", name, 0, 1) for name in EVERYWHERE[:6])
    position = arranged(dealt(), dict(zip(EVERYWHERE, range(6), strict=False)))
    picture = pixels(replace(position, last_turn=Recap(1, 0, taken, {})))[:HEIGHT]
    for name, look in zip(EVERYWHERE, LOOKS, strict=False):
        assert near(picture[inside(name)], look.stripe).mean() > 0.1


def test_the_plate_of_a_changed_count_leaves_the_name_above_it_alone(draw):
    quiet = arranged(dealt(), armies=dict.fromkeys(EVERYWHERE, 1))
    plain, marks = draw(quiet)
    plated = pixels(replace(quiet, last_turn=Recap(1, 0, (), quiet.armies)))
    for name in (mark for mark in marks if mark.text in CLASSIC_MAP.labels.values()):
        box = np.s_[name.top : name.bottom, name.left : name.right]
        assert (plain[box] == plated[box]).all(), name.text
