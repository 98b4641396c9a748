"""The chances of cards, against dealing real cards one hand at a time."""

from collections import Counter
from functools import cache
from itertools import combinations, product

import pytest

from engine import RiskError
from engine.odds.cards import Hand, hand_odds
from engine.rules.cards import Symbol

SYMBOLS = {"i": Symbol.INFANTRY, "c": Symbol.CAVALRY, "a": Symbol.ARTILLERY, "w": Symbol.WILD}
PAYS = {"iii": 4, "ccc": 6, "aaa": 8, "aci": 10}


def hand(known="", hidden=0, **terms):
    return Hand(tuple(SYMBOLS[letter] for letter in known), hidden, **terms)


def pays(three):
    """With each wild tried as each symbol. Nothing, if the three are no set."""
    readings = product(*("ica" if card == "w" else card for card in three))
    return max(PAYS.get("".join(sorted(reading)), 0) for reading in readings)


@cache
def trades(cards):
    """(the most sets, the most armies) over every order of trading."""
    found = [(0, 0)]
    for places in combinations(range(len(cards)), 3):
        if worth := pays([cards[at] for at in places]):
            sets, armies = trades("".join(c for at, c in enumerate(cards) if at not in places))
            found.append((sets + 1, armies + worth))
    return max(sets for sets, _ in found), max(armies for _, armies in found)


def dealt(known, hidden, wilds):
    """{sorted hand: chance}, drawing one card after another."""
    deck = Counter("ica" * 14 + "ww" * wilds)
    hands = Counter({known: 1.0})
    for _ in range(hidden):
        smaller, hands = hands, Counter()
        for cards, chance in smaller.items():
            left = deck - Counter(cards)
            for card, count in left.items():
                hands["".join(sorted(cards + card))] += chance * count / left.total()
    return hands


@pytest.mark.parametrize(
    ("known", "hidden", "chance"),
    [
        ("", 3, 0.422833),
        ("", 4, 0.816996),
        ("", 6, 0.504589),
        ("", 7, 0.971475),
        ("iic", 1, 0.682927),
        ("iic", 3, 0.428143),
    ],
)
def test_the_reference_figures(known, hidden, chance):
    assert hand_odds(hand(known, hidden)).chance == pytest.approx(chance, abs=5e-7)


@pytest.mark.parametrize("wilds", [True, False])
@pytest.mark.parametrize("known", ["", "a", "iicc", "w", "wwi", "ccc"])
@pytest.mark.parametrize("hidden", [1, 2, 3, 5, 6])
def test_sets_and_their_worth_match_every_deal(known, hidden, wilds):
    wilds |= "w" in known
    odds, deals = hand_odds(hand(known, hidden, wilds=wilds)), dealt(known, hidden, wilds)
    for sets, chance in enumerate(odds.at_least):
        assert chance == pytest.approx(sum(p for h, p in deals.items() if trades(h)[0] >= sets))
    worths = Counter()
    for cards, chance in deals.items():
        worths[trades(cards)[1]] += chance
    assert odds.worths == pytest.approx(worths)


def test_what_is_certain_is_exactly_so():
    assert [hand_odds(hand(hidden=n)).chance for n in (2, 5, 8)] == [0, 1, 1]


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: hand(), "1 to 15"),
        (lambda: hand("ii", 14), "1 to 15"),
        (lambda: hand("www"), "has 2 wild"),
        (lambda: hand("w", wilds=False), "has no wild"),
        (lambda: hand(hidden=-1), "0 or more"),
        (lambda: Hand((Symbol.HIDDEN,)), "no hidden"),
    ],
)
def test_a_hand_that_the_deck_cannot_give_is_refused(build, cause):
    with pytest.raises(RiskError, match=cause):
        build()
