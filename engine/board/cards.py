"""The cards of a map, and the deck."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle

from engine.board.map import WILD, Map
from engine.dice import SEED_BYTES, Dice, shuffled
from engine.rules.cards import FIXED_ALIKE, Symbol

TERRITORY_BONUS = 2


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


def cards_of(map_: Map) -> tuple[Card, ...]:
    """A card for each territory, with the symbols taking turns, and then two wilds."""
    return (*map(Card, map_.territories, cycle(FIXED_ALIKE)), WILD_CARD, WILD_CARD)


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
