"""A simple player for tests and benchmarks: position in, next move out.

It hunts the weakest rival, because purely greedy players can see-saw for hundreds of turns.
"""

from collections import deque
from collections.abc import Callable, Iterator
from hashlib import sha256
from typing import NamedTuple

from engine import Dice
from engine.board import (
    CLASSIC_MAP,
    Done,
    Invade,
    Move,
    Options,
    Outcome,
    Place,
    Position,
    apply,
    attacks,
    deal,
    fortifications,
    trades,
)

MOST_MOVES = 20_000  # so that a stand-off fails, and does not hang


def next_move(position: Position) -> Move:
    """Trade when it can, place near the prey, attack with the odds, and bring up the rear."""
    seat, armies = position.turn.seat, position.armies
    if possible := trades(position):
        return possible[0]
    distance = _distances_to_prey(position)
    if position.turn.to_place:
        front = [name for name in position.territories(seat) if position.enemies(name)]
        spearhead = min(front, key=lambda name: (distance[name], -armies[name]))
        return Place(seat, ((spearhead, position.turn.to_place),))
    good = [move for move in attacks(position) if _worth_it(position, move)]
    if good:
        return min(good, key=lambda move: (distance[move.targets[0]], -armies[move.targets[0]]))
    rear = [
        move
        for move in fortifications(position)
        if not position.enemies(move.source) and distance[move.target] < distance[move.source]
    ]
    return min(rear, key=lambda move: (-move.armies, distance[move.target]), default=Done(seat))


def _worth_it(position: Position, move: Invade) -> bool:
    """Large stacks have the better of an even fight, and would otherwise stand off for ever."""
    ours, theirs = position.armies[move.source], position.armies[move.targets[0]]
    return ours > theirs + 1 or (ours >= 20 and ours > 0.7 * theirs)


def _distances_to_prey(position: Position) -> dict[str, int]:
    rivals = [seat for seat in position.playing if seat != position.turn.seat]
    distance = dict.fromkeys(position.territories(min(rivals, key=position.total_armies)), 0)
    queue = deque(distance)
    while queue:
        here = queue.popleft()
        for name in position.map.neighbours[here]:
            if name not in distance:
                distance[name] = distance[here] + 1
                queue.append(name)
    return distance


class Played(NamedTuple):
    before: Position
    move: Move
    after: Position
    outcome: Outcome


def seed_of(number: int) -> bytes:
    return sha256(b"scripted %d" % number).digest()


def game(
    seats: int,
    number: int = 0,
    options: Options | None = None,
    player: Callable[[Position], Move] = next_move,
) -> Iterator[Played]:
    """A whole game from `seed_of(number)`. The deal's nonce is 0, and the moves' count from 1."""
    seed = seed_of(number)
    position = deal(CLASSIC_MAP, seats, seed, 0, options or Options())
    for nonce in range(1, MOST_MOVES):
        move = player(position)
        after, outcome = apply(position, move, Dice(seed, nonce))
        yield Played(position, move, after, outcome)
        if after.winner is not None:
            return
        position = after
    raise AssertionError(f"Nobody won game {number} of {seats} seats.")
