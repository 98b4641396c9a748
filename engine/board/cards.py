"""Cards, what a set is worth, and the deck."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import cycle

from engine.board.map import WILD, Map
from engine.board.shuffling import shuffled
from engine.dice import SEED_BYTES, Dice

TERRITORY_BONUS = 2
CARDS_IN_A_SET = 3
FULL_HAND = 5  # so many cards always hold a set, and it must be traded


class Symbol(StrEnum):
    INFANTRY = "infantry"
    CAVALRY = "cavalry"
    ARTILLERY = "artillery"
    WILD = "wild"
    HIDDEN = "hidden"  # only in what one seat sees of a position


@dataclass(frozen=True)
class Card:
    territory: str | None
    symbol: Symbol

    @property
    def name(self) -> str:
        """What a move calls it: its territory, or `wild`."""
        return self.territory or self.symbol.value


WILD_CARD = Card(None, Symbol(WILD))
HIDDEN_CARD = Card(None, Symbol.HIDDEN)

_RISING = (4, 6, 8, 10, 12, 15)
_FIXED_ALIKE = {Symbol.INFANTRY: 4, Symbol.CAVALRY: 6, Symbol.ARTILLERY: 8}
_FIXED_ONE_OF_EACH = 10


def cards_of(map_: Map) -> tuple[Card, ...]:
    """A card for each territory, with the symbols taking turns, and then two wilds."""
    return (*map(Card, map_.territories, cycle(_FIXED_ALIKE)), WILD_CARD, WILD_CARD)


def is_set(cards: Sequence[Card]) -> bool:
    """Whether these cards are a set: three alike or one of each. A wild completes any two."""
    symbols = {card.symbol for card in cards}
    if len(cards) != CARDS_IN_A_SET or Symbol.HIDDEN in symbols:
        return False
    return Symbol.WILD in symbols or len(symbols) != 2


def rising_worth(sets_traded: int) -> int:
    """The worth of the set that follows so many others."""
    if sets_traded < len(_RISING):
        return _RISING[sets_traded]
    return _RISING[-1] + 5 * (sets_traded - len(_RISING) + 1)


def fixed_worth(cards: Sequence[Card]) -> int:
    """A set's worth with `fixed`. A wild counts as whatever pays most."""
    symbols = [card.symbol for card in cards if card.symbol != Symbol.WILD]
    if len(set(symbols)) == len(symbols):
        return _FIXED_ONE_OF_EACH
    return _FIXED_ALIKE[symbols[0]]


@dataclass(frozen=True, slots=True)
class Deck:
    """The cards that are in no hand. What is secret stays out of its `repr`."""

    key: bytes = field(repr=False)  # what every shuffle comes from
    pile: tuple[Card, ...] = field(repr=False)  # the top card first
    traded: tuple[Card, ...] = ()  # face up, since the last shuffle
    discarded: tuple[Card, ...] = field(default=(), repr=False)  # face down, by those who left
    shuffles: int = 1

    def draw(self, map_: Map) -> tuple["Deck", Card | None]:
        """Take the top card. There is none only when every card is in a hand."""
        deck = self if self.pile else self._reshuffled(map_)
        if not deck.pile:
            return self, None
        return replace(deck, pile=deck.pile[1:]), deck.pile[0]

    def face_down(self) -> "Deck":
        """The deck as the players see it."""
        pile, discarded = hidden(self.pile), hidden(self.discarded)
        return replace(self, key=bytes(SEED_BYTES), pile=pile, discarded=discarded)

    def _reshuffled(self, map_: Map) -> "Deck":
        order = (*cards_of(map_), HIDDEN_CARD)
        cards = sorted(self.traded + self.discarded, key=order.index)
        shuffles = self.shuffles + 1
        return Deck(self.key, shuffled(cards, Dice(self.key, shuffles)), shuffles=shuffles)


def hidden(cards: Sequence[Card]) -> tuple[Card, ...]:
    return (HIDDEN_CARD,) * len(cards)
