"""What the dice of a battle did to each seat's estimated chance of winning the game."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from engine.board import Advance, Conquest, Fight, Position
from engine.board.fighting import with_eliminations
from engine.board.turns import end_game
from engine.board.victory import victory
from engine.odds import attack_odds
from engine.odds.rounds import round_tables
from engine.players.chances import win_chances_of
from engine.players.value import Doubles
from engine.rules import Attack

Weighted = tuple[float, Position]
Left = tuple[int, int]  # the fighters, and the defenders along the whole path

_NEGLIGIBLE = 1e-11  # an ending's chance; the estimates themselves have only seven digits
_AT_ONCE = 512  # positions


def luck_of(battles: Iterable[tuple[Position, Fight, Position]], seats: int) -> Doubles:
    """By seat: the chance after each battle less its expectation, summed over these battles.

    Each comes with the positions before and after it.
    """

    def terms() -> Iterator[Weighted]:
        for before, fight, after in battles:
            yield 1, after
            yield from ((-chance, ending) for chance, ending in endings(before, fight))

    luck, waiting = np.zeros(seats), terms()
    while batch := list(islice(waiting, _AT_ONCE)):
        weights, positions = zip(*batch, strict=True)
        luck += np.array(weights) @ win_chances_of(positions)
    return luck


def endings(before: Position, fight: Fight) -> Iterator[Weighted]:
    """Every position in which an attack could have ended, with its exact chance.

    They are for estimating only: they lack the record of losses, and the choice of moving in.
    """
    by_taken: dict[int, Position] = {}
    for (fighters, defenders), chance in _survivors(fight.attack, fight.rounds).items():
        if chance < _NEGLIGIBLE:
            continue
        taken, armies = _armies_left(before, fight, fighters, defenders)
        if taken not in by_taken:
            by_taken[taken] = _having_taken(before, fight, taken)
        yield chance, _ended_if_won(replace(by_taken[taken], armies=armies))


def typical_endings(before: Position, fight: Fight) -> Iterator[Weighted]:
    """An attack's middle success and its middle failure, with the chance of each kind of ending.

    Unlike `endings`, they can be played on from: after a success, the number that move in is open.
    """
    survivors = _survivors(fight.attack, fight.rounds)
    ranked = sorted(survivors, key=lambda left: left[0] - left[1])
    for won in True, False:
        kind = [left for left in ranked if (left[1] == 0) == won]
        if not kind:
            continue
        so_far = np.cumsum([survivors[left] for left in kind])
        middle = kind[np.searchsorted(so_far, so_far[-1] / 2)]
        taken, armies = _armies_left(before, fight, *middle)
        after = replace(_having_taken(before, fight, taken), armies=armies)
        turn = replace(after.turn, advance=_advance(after) if won else None)
        yield float(so_far[-1]), _ended_if_won(replace(after, turn=turn))


def _advance(after: Position) -> Advance:
    conquest, armies = after.turn.conquests[-1], after.armies
    source, target = conquest.source, conquest.territory
    least = min(after.options.rules.attack_dice, armies[target])
    return Advance(source, target, least, armies[source] + armies[target] - 1)


def _ended_if_won(after: Position) -> Position:
    result = victory(after, after.turn.seat, turn_ends=False)
    return end_game(after, result) if result else after


def _survivors(attack: Attack, rounds: int | None) -> dict[Left, float]:
    """The chance of each pair of counts, at the attack's end or after so many rounds."""
    if rounds is None:
        ends = attack_odds(attack).endings
        pairs = zip(ends.fighters.tolist(), ends.defenders.tolist(), strict=True)
        return dict(zip(pairs, ends.chances.tolist(), strict=True))
    full, states = attack.full_round(), {(attack.fighters, attack.defenders): 1.0}
    for _ in range(min(rounds, attack.fighters + attack.defenders)):
        earlier, states = states, defaultdict(float)
        for (fighters, defenders), chance in earlier.items():
            if attack.stop.ends(full, fighters, defenders):
                states[fighters, defenders] += chance
                continue
            table = round_tables(full.limited_to(fighters, defenders))[0]
            for loss, share in enumerate(table.chances):
                states[fighters - loss, defenders - table.pairs + loss] += chance * share
    return states


def _armies_left(
    before: Position, fight: Fight, fighters: int, defenders: int
) -> tuple[int, dict[str, int]]:
    """How many targets have fallen, and the armies on the board, when so many survive."""
    armies = {**before.armies, fight.source: fight.attack.keep}
    killed, front, taken = fight.attack.defenders - defenders, fight.source, 0
    for target in fight.targets:
        if killed < armies[target]:
            armies[target] -= killed
            break
        killed -= armies[target]
        armies[target], front, taken = 1, target, taken + 1
    # The army that holds the last target is one of the fighters. Any other was left behind.
    armies[front] += fighters - (taken == len(fight.targets))
    return taken, armies


def _having_taken(before: Position, fight: Fight, count: int) -> Position:
    """The position once so many targets have changed hands, but for its armies."""
    seat, taken = before.turn.seat, fight.targets[:count]
    steps = zip((fight.source, *taken), taken, strict=False)
    conquests = tuple(Conquest(here, there, seat, before.owners[there]) for here, there in steps)
    turn = replace(before.turn, attacked=True, conquests=before.turn.conquests + conquests)
    owners = {**before.owners, **dict.fromkeys(taken, seat)}
    return with_eliminations(replace(before, owners=owners, turn=turn), conquests)[0]
