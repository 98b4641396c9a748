"""The chance that a hand of cards holds a set. See docs/maths.md, "Cards"."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, prod
from operator import add, sub
from typing import NamedTuple

from engine.errors import RiskError
from engine.rules.cards import CARDS_IN_A_SET, FIXED_ALIKE, Symbol, fixed_worth, is_set
from engine.rules.checks import of_type, settle, several, whole
from engine.text import spaced

MAX_HAND = 15
_OF_EACH, _WILDS = 14, 2  # in the classic deck

_SYMBOLS = (*FIXED_ALIKE, Symbol.WILD)
Tally = tuple[int, ...]  # the cards with each of those symbols

_SETS = {
    tuple(map(cards.count, _SYMBOLS)): fixed_worth(cards)
    for cards in combinations_with_replacement(_SYMBOLS, CARDS_IN_A_SET)
    if is_set(cards)
}


@dataclass(frozen=True)
class Hand:
    """Cards whose symbols are known, and so many more from the rest of the classic deck."""

    known: tuple[Symbol, ...] = ()
    hidden: int = 0
    wilds: bool = True  # whether the deck has any
    fixed: bool = False  # whether a set's worth goes by its symbols

    def __post_init__(self) -> None:
        settle(self, known=several(self.known, Symbol, "The known cards"))
        settle(self, hidden=whole(self.hidden, "The hidden cards"))
        of_type(self.wilds, bool, "`wilds`")
        of_type(self.fixed, bool, "`fixed`")
        if not 1 <= self.size <= MAX_HAND:
            raise RiskError(f"Ask about a hand of 1 to {MAX_HAND} cards.")
        for symbol, missing in (-self.unseen).items():
            in_deck = self.known.count(symbol) - missing
            raise RiskError(f"The deck has {in_deck or 'no'} {symbol} cards.")

    def __str__(self) -> str:
        cards = " + ".join(filter(None, [spaced(*self.known), spaced(self.hidden or "")]))
        return spaced(cards, "" if self.wilds else "no wilds", "fixed" if self.fixed else "")

    @property
    def size(self) -> int:
        return len(self.known) + self.hidden

    @property
    def unseen(self) -> Counter[Symbol]:
        """The deck without the known cards."""
        deck = Counter({**dict.fromkeys(FIXED_ALIKE, _OF_EACH), Symbol.WILD: _WILDS * self.wilds})
        deck.subtract(self.known)
        return deck

    @property
    def most_sets(self) -> int:
        """The sets that are in question: as many as so many cards could make, or else one."""
        return max(1, self.size // CARDS_IN_A_SET)


class HandOdds(NamedTuple):
    hand: Hand
    at_least: tuple[float, ...]  # [n]: the chance of n sets or more, up to the hand's `most_sets`
    worths: dict[int, float]  # the chance of each total that its best trades pay with `fixed`

    @property
    def chance(self) -> float:
        """The chance of all the sets that are in question."""
        return self.at_least[-1]


def hand_odds(hand: Hand) -> HandOdds:
    """The hand's sets and their worth, over every deal of its hidden cards."""
    known = tuple(map(of_type(hand, Hand, "A hand").known.count, _SYMBOLS))
    by_sets, by_worth = [0] * (hand.most_sets + 1), Counter[int]()
    for drawn, ways in _deals(hand.unseen, hand.hidden):
        sets, worth = _best_trades(tuple(map(add, known, drawn)))
        by_sets[sets] += ways
        by_worth[worth] += ways
    deals = sum(by_sets)
    at_least = tuple(sum(by_sets[sets:]) / deals for sets in range(len(by_sets)))
    return HandOdds(hand, at_least, {worth: by_worth[worth] / deals for worth in sorted(by_worth)})


def chance_of_any_set(unseen: Mapping[Symbol, int], cards: int) -> float:
    """The chance that so many of the unseen cards hold a set."""
    deals = list(_deals(unseen, cards))
    with_a_set = sum(ways for drawn, ways in deals if _best_trades(drawn)[0])
    return with_a_set / sum(ways for _, ways in deals)


def _deals(unseen: Mapping[Symbol, int], cards: int) -> Iterator[tuple[Tally, int]]:
    """Each tally that so many of the unseen cards can have, and how many deals give it."""
    there_are = [unseen.get(symbol, 0) for symbol in _SYMBOLS]
    for symbols in combinations_with_replacement(_SYMBOLS, cards):
        drawn = tuple(map(symbols.count, _SYMBOLS))
        if ways := prod(map(comb, there_are, drawn)):
            yield drawn, ways


@lru_cache(maxsize=4096)
def _best_trades(held: Tally) -> tuple[int, int]:
    """The most sets that these cards make at once, and the most that trades pay with `fixed`."""
    most_sets = most_worth = 0
    for cards, worth in _SETS.items():
        rest = tuple(map(sub, held, cards))
        if min(rest) >= 0:
            more_sets, more_worth = _best_trades(rest)
            most_sets = max(most_sets, 1 + more_sets)
            most_worth = max(most_worth, worth + more_worth)
    return most_sets, most_worth
