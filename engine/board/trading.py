"""Trading cards: the move, the sets in a hand, and the chance of one in a hand that is hidden."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from engine.board.cards import TERRITORY_BONUS, WILD_CARD, Card, cards_of
from engine.board.moves import Trade
from engine.board.outcome import Exchange, Outcome
from engine.board.position import Position
from engine.board.turns import with_seat
from engine.errors import RiskError
from engine.odds.cards import chance_of_any_set
from engine.rules.cards import FULL_HAND, fixed_worth, is_set, rising_worth


def trade(position: Position, move: Trade) -> tuple[Position, Outcome]:
    check_may_trade(position)
    hand = list(position.hand(move.seat))
    cards: list[Card] = []
    for name in move.cards:
        card = next((card for card in hand if card.name == name), None)
        if card is None:
            another = "second " if name in (card.name for card in cards) else ""
            raise RiskError(f"You hold no {another}{name} card.")
        hand.remove(card)
        cards.append(card)
    if not _make_a_set(cards):
        raise RiskError("That is not a set: it takes three alike or one of each; a wild is any.")
    exchange = _exchange(position, move.seat, cards)
    armies = dict(position.armies)
    if exchange.bonus_on:
        armies[exchange.bonus_on] += TERRITORY_BONUS
    turn = replace(
        position.turn,
        to_place=position.turn.to_place + exchange.armies,
        bonus_taken=position.turn.bonus_taken or exchange.bonus_on is not None,
        advance=None,
    )
    seat = replace(position.seats[move.seat], hand=tuple(hand))
    after = replace(
        position,
        armies=armies,
        seats=with_seat(position.seats, move.seat, seat),
        turn=turn,
        deck=replace(position.deck, traded=position.deck.traded + exchange.cards),
        sets_traded=position.sets_traded + 1,
    )
    return after, Outcome(exchange=exchange)


def check_may_trade(position: Position) -> None:
    if not position.options.cards:
        raise RiskError("This game is played with no cards.")
    if not position.may_trade:
        raise RiskError("Cards are traded while placing, before attacking. Trade next turn.")


def sets(position: Position, seat: int) -> list[Exchange]:
    """Each set in a hand, as if traded now. The best is first.

    That is the one worth most, then the one with fewest wilds, then one with a territory bonus.
    Each names first a territory at the front, if it can, so that the bonus lands there.
    """

    def behind_the_front(card: Card) -> bool:
        name = card.territory
        return not (name and position.owners[name] == seat and position.enemies(name))

    hand = sorted(position.hand(seat), key=lambda card: (behind_the_front(card), card == WILD_CARD))
    found = dict.fromkeys(filter(_make_a_set, combinations(hand, 3)))
    return sorted(
        (_exchange(position, seat, cards) for cards in found),
        key=lambda each: (-each.armies, each.cards.count(WILD_CARD), each.bonus_on is None),
    )


def chance_of_set(position: Position, rival: int, viewer: int | None) -> float:
    """The chance that a rival holds a set, going by the cards that the viewer has seen.

    The hand is taken to be any of the unseen cards, each as likely: nothing is read into the
    rival's not having traded.
    """
    held = len(position.hand(rival))
    if position.friends(rival, viewer):
        return float(bool(sets(position, rival)))
    if not 3 <= held < FULL_HAND:
        return float(held >= FULL_HAND)
    side = () if viewer is None else position.side(viewer)
    seen = sum(map(position.hand, side), position.deck.traded)
    unseen = Counter(card.symbol for card in cards_of(position.map))
    unseen.subtract(card.symbol for card in seen)
    return chance_of_any_set(unseen, held)


def _make_a_set(cards: Sequence[Card]) -> bool:
    return is_set([card.symbol for card in cards])


def _exchange(position: Position, seat: int, cards: Sequence[Card]) -> Exchange:
    symbols = [card.symbol for card in cards]
    armies = fixed_worth(symbols) if position.options.fixed else rising_worth(position.sets_traded)
    if position.turn.bonus_taken and position.turn.seat == seat:
        return Exchange(tuple(cards), armies, None)
    names = (card.territory for card in cards if card.territory)
    bonus_on = next((name for name in names if position.owners[name] == seat), None)
    return Exchange(tuple(cards), armies, bonus_on)
