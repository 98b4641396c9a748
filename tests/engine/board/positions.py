"""Positions set up by hand."""

from dataclasses import replace

from engine import Dice
from engine.board import CLASSIC_MAP, Options, Phase, Seat, apply, cards_of, deal

SEED = bytes(range(32))
CARDS = {card.name: card for card in cards_of(CLASSIC_MAP)}


def board(held, hands=((), (), ()), to_place=0, rest=1, map_=CLASSIC_MAP, **options):
    """Seat 0 is to move. `held` gives (owner, armies); `rest` has one army on all the others."""
    start = deal(map_, len(hands), SEED, 0, Options(**options))
    full = {name: held.get(name, (rest, 1)) for name in map_.territories}
    armies = {name: count for name, (_, count) in full.items()}
    phase = Phase.PLACE if to_place else Phase.ATTACK
    return replace(
        start,
        owners={name: owner for name, (owner, _) in full.items()},
        armies=armies,
        order=tuple(range(len(hands))),
        seats=tuple(Seat(tuple(CARDS[name] for name in hand)) for hand in hands),
        turn=replace(start.turn, seat=0, to_place=to_place, phase=phase, armies_before=armies),
    )


def play(position, *moves):
    for nonce, move in enumerate(moves):
        position, outcome = apply(position, move, Dice(SEED, nonce))
    return position, outcome
