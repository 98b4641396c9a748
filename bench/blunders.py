"""Games between computers with blunders planted in them, for the review to find.

Each kind is defined by the board and the exact odds, and not by what the computer thinks of it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from engine import attack_odds
from engine.board import Done, Fortify, Invade, Move, Phase, Place, Position, attacks
from engine.plans.routes import best_route
from engine.players import Strategy, stand_in, win_chances

_OPEN = 0.15  # a blunder is planted only while its seat is this far from both 0% and 100%
_STACK = 10  # armies
_ROUTE_WORK = 20_000


def _is_main_stack(seen: Position, name: str) -> bool:
    return seen.armies[name] >= max(_STACK, seen.total_armies(seen.turn.seat) / 4)


def _inland(seen: Position) -> list[str]:
    return [name for name in seen.territories(seen.turn.seat) if not seen.attackers(name)]


def _big_attacks(seen: Position) -> Iterator[tuple[Invade, float]]:
    for move in attacks(seen):
        if _is_main_stack(seen, move.source):
            yield move, attack_odds(seen.attack(*move.path)).win


def hopeless_attack(seen: Position, meant: Move) -> list[Move]:
    """A main stack fights to the end with under a fifth of a chance."""
    return [move for move, chance in _big_attacks(seen) if chance < 0.2][:1]


def needless_war(seen: Position, meant: Move) -> list[Move]:
    """In place of ending the turn, a main stack wrecks one of its own size while others look on."""
    if not isinstance(meant, Done | Fortify) or len(set(map(seen.side, seen.playing))) < 3:
        return []
    return [move for move, chance in _big_attacks(seen) if 0.2 <= chance < 0.8][:1]


def spared_rival(seen: Position, meant: Move) -> list[Move]:
    """No attack is made, though a rival with three cards or more is 85% sure to fall."""
    seat = seen.turn.seat
    if seen.turn.phase is not Phase.PLACE or seen.must_trade or seen.turn.attacked:
        return []
    for rival in seen.playing:
        if seen.friends(seat, rival) or len(seen.hand(rival)) < 3:
            continue
        if best_route(seen, seat, seen.territories(rival), work=_ROUTE_WORK).win >= 0.85:
            return [stand_in(seen), Done(seat)]
    return []


def buried_armies(seen: Position, meant: Move) -> list[Move]:
    """Ten armies or more are placed where they face nobody, and the turn is ended."""
    seat, armies = seen.turn.seat, seen.turn.to_place
    if isinstance(meant, Place) and armies >= _STACK and (inland := _inland(seen)):
        return [Place(seat, ((inland[0], armies),)), Done(seat)]
    return []


def open_door(seen: Position, meant: Move) -> list[Move]:
    """The main stack that guards a continent is moved inland, from beside five enemies or more."""
    seat = seen.turn.seat
    if not isinstance(meant, Done | Fortify):
        return []
    for continent in seen.reinforcements(seat).continents:
        for name in (each for each in continent.territories if seen.owners[each] == seat):
            threat = max((seen.armies[each] for each in seen.attackers(name)), default=0)
            inland = [each for each in _inland(seen) if each in seen.reachable(name)]
            if _is_main_stack(seen, name) and threat >= 5 and inland:
                return [Fortify(seat, name, inland[0], seen.armies[name] - 1)]
    return []


Blunder = Callable[[Position, Move], list[Move]]
BLUNDERS = hopeless_attack, needless_war, spared_rival, buried_armies, open_door


@dataclass
class Blunderers:
    """It plays every seat by its computer, but makes each kind of blunder once, and two a seat."""

    computers: list[Strategy]
    planted: dict[Blunder, tuple[int, int]] = field(default_factory=dict)  # the seat and the turn
    waiting: list[Move] = field(default_factory=list)

    def __call__(self, position: Position) -> Move:
        if self.waiting:
            return self.waiting.pop(0)
        seat, turn = position.turn.seat, position.turn.number
        seen = position.seen_by(seat)
        meant = self.computers[seat](seen)
        earlier = [at for who, at in self.planted.values() if who == seat]
        if len(earlier) < 2 and turn not in earlier and _OPEN < win_chances(seen)[seat] < 1 - _OPEN:
            for blunder in BLUNDERS:
                moves = [] if blunder in self.planted else blunder(seen, meant)
                if moves and moves != [meant]:
                    self.planted[blunder], self.waiting = (seat, turn), moves[1:]
                    return moves[0]
        return meant
