"""People's decisions in a game, gathered from its moves so that `mistakes` can judge them.

A decision is all that a player does between two throws of the dice: any trading, placing or moving
in, and then one attack or the end of the turn.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.board import Done, Fight, Fortify, Invade, Move, Outcome, Position


class MoveMade(NamedTuple):
    entry: int  # its number in the caller's record
    person: int | None  # the caller's number for whoever made it. None: it is not to be judged
    move: Move
    after: Position
    outcome: Outcome


@dataclass(frozen=True)
class Decision:
    person: int
    entry: int  # of the move that left the board as it was when they chose
    seen: Position  # that board, as they could see it
    moves: tuple[Move, ...]  # without any that were taken back
    fight: Fight | None  # if the last move is an attack

    @property
    def turn(self) -> int:
        return self.seen.turn.number


@dataclass(frozen=True)
class Decisions:
    """Those of a game as far as `position`."""

    position: Position
    entry: int  # after which the decision in progress began
    person: int | None = None  # who has made all of its moves so far
    made: tuple[Decision, ...] = ()

    def continued(self, moves: Iterable[MoveMade]) -> "Decisions":
        before, entry, person, made = self.position, self.entry, self.person, list(self.made)
        for each in moves:
            person = each.person if before.previous is None or each.person == person else None
            if person is not None and isinstance(each.move, Invade | Fortify | Done):
                decision = _decision(person, entry, before, each)
                if made and (longer := _as_one_battle(made[-1], decision)):
                    made[-1] = longer
                else:
                    made.append(decision)
            before = each.after
            if before.previous is None:
                entry = each.entry
        return Decisions(before, entry, person, tuple(made))


def _decision(person: int, entry: int, before: Position, last: MoveMade) -> Decision:
    """The moves that could still be taken back are the earlier ones of this decision."""
    moves = [last.move]
    while before.previous:
        moves.insert(0, before.previous.move)
        before = before.previous.position
    return Decision(
        person, entry, before.seen_by(before.turn.seat), tuple(moves), last.outcome.fight
    )


def _as_one_battle(earlier: Decision, later: Decision) -> Decision | None:
    """A battle that is fought round by round is one decision, to fight so many rounds."""
    same = (earlier.person, earlier.turn, earlier.moves[-1:]) == (
        later.person,
        later.turn,
        later.moves,
    )
    if same and earlier.fight and earlier.fight.rounds and later.fight and later.fight.rounds:
        rounds = earlier.fight.rounds + later.fight.rounds
        return replace(earlier, fight=replace(earlier.fight, rounds=rounds))
    return None
