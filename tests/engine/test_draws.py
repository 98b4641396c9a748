"""Plain dice and draws, against the vectors that docs/verification.md works out by hand."""

from collections import Counter

import pytest

from engine import Dice, RiskError, stored
from engine.rules import Draw, PlainDice

SEED = bytes(range(32))


@pytest.mark.parametrize(
    ("line", "faces"),
    [("2d6+1", (5, 5)), ("3d8", (3, 3, 4)), ("3d20", (10, 8, 16)), ("1d100-7", (70,))],
)
def test_plain_dice(line, faces):
    dice = stored.read_plain_dice(line)
    assert (str(dice), Dice(SEED, 1).roll(dice)) == (line, faces)


@pytest.mark.parametrize(
    ("line", "places"), [("pick 2", (1,)), ("shuffle 3", (2, 1, 3)), ("shuffle 5", (5, 2, 1, 4, 3))]
)
def test_draws(line, places):
    draw = stored.read_draw(line)
    assert (str(draw), Dice(SEED, 1).draw(draw)) == (line, places)


def test_every_face_and_every_order_is_as_likely():
    dice = Dice(SEED, 2)
    faces = Counter(dice.roll(PlainDice(4000, 20)))
    orders = Counter(dice.draw(Draw(4)) for _ in range(2400))
    assert (set(faces), len(orders)) == (set(range(1, 21)), 24)
    # The chi-squared values that fair dice pass 999 times in 1,000.
    assert sum((count - 200) ** 2 / 200 for count in faces.values()) < 43.8
    assert sum((count - 100) ** 2 / 100 for count in orders.values()) < 49.7


def test_every_item_is_as_likely_to_be_picked():
    dice = Dice(SEED, 3)
    picks = Counter(dice.draw(Draw(5, only_one=True)) for _ in range(1000))
    assert set(picks) == {(1,), (2,), (3,), (4,), (5,)}
    assert sum((count - 200) ** 2 / 200 for count in picks.values()) < 18.5  # 999 times in 1,000


@pytest.mark.parametrize(
    "make", [lambda: PlainDice(1, 1), lambda: PlainDice(1, 6, 0.5), lambda: Draw(1)]
)
def test_nonsense_is_refused(make):
    with pytest.raises(RiskError):
        make()
