"""The legal moves of the seat whose turn it is, for menus and for programs that play."""

from engine.board.marching import may_move_in
from engine.board.moves import Done, Fortify, Invade, Move, MoveIn, Place, Trade, Undo
from engine.board.position import Phase, Position
from engine.board.trading import sets


def legal_moves(position: Position) -> list[Move]:
    """Every kind of move that the seat can choose, each in its plain form. Leaving is left out."""
    seat = position.turn.seat
    return [
        *trades(position),
        *placements(position),
        *attacks(position),
        *move_ins(position),
        *fortifications(position),
        *([Done(seat)] if position.turn.phase is Phase.ATTACK else []),
        *([Undo(seat)] if position.previous else []),
    ]


def trades(position: Position) -> list[Trade]:
    """Every legal trade, the best first. They name cards, so they are for that seat's eyes only."""
    seat = position.turn.seat
    found = sets(position, seat) if position.may_trade else []
    return [Trade(seat, tuple(card.name for card in each.cards)) for each in found]


def placements(position: Position) -> list[Place]:
    """Every way to place all the armies on one territory.

    Those that border an enemy come first, the seat's own before a partner's, and largest first.
    """
    turn = position.turn
    if turn.phase is not Phase.PLACE or position.must_trade:
        return []

    def rank(name: str) -> tuple[bool, bool, int]:
        at_the_front = position.enemies(name) or position.attackers(name)
        return not at_the_front, position.owners[name] != turn.seat, -position.armies[name]

    held = sorted(position.friendly_land(turn.seat), key=rank)
    return [Place(turn.seat, ((name, turn.to_place),)) for name in held]


def attacks(position: Position) -> list[Invade]:
    """Every legal attack on one territory, each fought to the end."""
    return [
        Invade(position.turn.seat, source, (target,))
        for source in _stacks(position)
        for target in position.enemies(source)
    ]


def move_ins(position: Position) -> list[MoveIn]:
    """Every legal change to the number of armies that moved in."""
    advance = position.turn.advance
    if advance is None or not may_move_in(position):
        return []
    counts = range(advance.least, advance.most + 1)
    moved = position.armies[advance.target]
    return [MoveIn(position.turn.seat, count) for count in counts if count != moved]


def fortifications(position: Position) -> list[Fortify]:
    """Every legal fortification, each moving all but one army."""
    return [
        Fortify(position.turn.seat, source, target, position.armies[source] - 1)
        for source in _stacks(position)
        for target in position.reachable(source)
    ]


def _stacks(position: Position) -> list[str]:
    """The territories that have an army to spare, once all are placed. The largest is first."""
    if position.turn.phase is not Phase.ATTACK:
        return []
    held = position.territories(position.turn.seat)
    stacks = (name for name in held if position.armies[name] > 1)
    return sorted(stacks, key=lambda name: -position.armies[name])
