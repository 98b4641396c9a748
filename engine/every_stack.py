"""One battle with fair dice, for every size of stack at once. See docs/maths.md, "Every stack"."""

from collections import deque

import numpy as np

from engine.rounds import Table, round_tables
from engine.rules import Round
from engine.spread import Chances

_NEGLIGIBLE = 1e-19


def fair_battles(full: Round, defenders: int, most: int) -> tuple[Chances, Chances]:
    """wins[fighters, fighters lost] and defeats[fighters, defenders left], for 0 … `most` fighters.

    A side that ends with a full hand never threw less, so its chance depends only on what it lost.
    That leaves a few endings to work out, backwards, from every state: wins with 1 fighter up to a
    full hand, and defeats by 1 defender up to a full hand.
    """
    ours, theirs = full.attack_dice, full.defence_dice
    row = np.zeros((ours + theirs, max(most, ours) + 1))  # [ending, fighters], for no defenders
    row[:ours, 1 : ours + 1] = np.eye(ours)
    rows = deque([row], maxlen=full.pairs)  # the latest first
    defeats = np.zeros((most + 1, defenders + 1))
    for count in range(1, defenders + 1):
        row = _row(full, count, rows)
        rows.appendleft(row)
        if count >= theirs:  # the defenders lost count − theirs
            defeats[:, defenders - count + theirs] = row[-1, : most + 1]
    short = min(theirs - 1, defenders)
    defeats[:, 1 : short + 1] = row[ours : ours + short, : most + 1].T
    return _by_loss(row[:ours], most), defeats


def _row(full: Round, defenders: int, before: deque[Chances]) -> Chances:
    """The chance of each ending against that many defenders, given the rows for fewer."""
    ours = full.attack_dice
    row = np.zeros_like(before[0])
    if defenders <= full.defence_dice:
        row[ours + defenders - 1, 0] = 1
    size = row.shape[1]
    for fighters in range(1, ours + 1):
        # From a full hand on, every stack throws the same dice.
        end = size if fighters == ours else fighters + 1
        table = round_tables(full.limited_to(fighters, defenders))[0]
        for loss, chance in enumerate(table.chances[:-1]):
            source = before[table.pairs - loss - 1]
            row[:, fighters:end] += chance * source[:, fighters - loss : end - loss]
        _add_lost_rounds(row[:, fighters - table.pairs : end], table)
    return row


def _add_lost_rounds(row: Chances, table: Table) -> None:
    """v[a] += q·v[a − k] all along the row, where q is the chance of losing all k pairs."""
    shift, chance = table.pairs, table.chances[-1]
    while shift < row.shape[1] and chance > _NEGLIGIBLE:  # doubling sums the geometric series
        row[:, shift:] += chance * row[:, :-shift]
        shift, chance = 2 * shift, chance**2


def _by_loss(ending_with: Chances, most: int) -> Chances:
    """From [fighters left − 1, fighters] to [fighters, fighters lost], as far as losses go."""
    hand = len(ending_with)
    width = int(np.flatnonzero(ending_with.max(axis=0) > _NEGLIGIBLE).max(initial=1))
    with_full_hand = np.pad(ending_with[-1], (0, hand))[hand : hand + width]
    wins: Chances = np.tri(most + 1, width, -hand) * with_full_hand
    for left in range(1, hand):
        fighters = np.arange(left, min(most + 1, width + left))
        wins[fighters, fighters - left] = ending_with[left - 1, fighters]
    return wins
