"""The player that searches. It makes the best line's moves, and thinks again after each attack."""

from dataclasses import dataclass

from engine.board import Done, Fortify, Invade, Move, MoveIn, Phase, Place, Position, apply
from engine.players.campaigns import Route
from engine.players.ending import Finish, finished, shared_out
from engine.players.judging import Judge
from engine.players.lines import Line
from engine.players.search import search
from engine.players.value import Weights
from engine.rules import TO_THE_END, Stop

_SURE = 0.97  # battles in a row are made as one move while their chance is at least this


@dataclass(frozen=True)
class Effort:
    """Work, in boards judged."""

    first: int  # for a turn's first search
    later: int  # for each search after an attack
    turn: int  # once a turn has had so much, each further search is the least that can be


class Planner:
    """One seat's player. It remembers the moves and the route that it has decided on."""

    def __init__(self, weights: Weights, effort: Effort) -> None:
        self._weights, self._effort = weights, effort
        self._turn, self._spent = 0, 0
        self._route = Route()
        self._waiting: list[tuple[Position, Move]] = []  # each move, after the position it is for

    def __call__(self, seen: Position) -> Move:
        if not (self._waiting and _same(self._waiting[0][0], seen)):
            self._waiting, position = [], seen
            *preparation, last = self._decide(seen)
            for move in preparation:
                self._waiting.append((position, move))
                position, _ = apply(position, move)
            self._waiting.append((position, last))
        return self._waiting.pop(0)[1]

    def _decide(self, seen: Position) -> list[Move]:
        if seen.turn.number != self._turn:
            self._turn, self._spent, self._route = seen.turn.number, 0, []
        wanted = self._effort.first if seen.turn.phase is Phase.PLACE else self._effort.later
        work = max(0, min(wanted, self._effort.turn - self._spent))
        judge = Judge(seen, self._weights)
        finish = best_finishes(search(seen, judge, work, self._route), judge, 2 + work // 400)[0]
        line = shared_out(finish.line, judge)
        if not line.steps and line is not finish.line:
            finish = max(finish, *finished([line], judge), key=lambda each: each.score)
            line = finish.line
        self._spent += judge.work
        self._route = [(source, target) for source, target, _ in line.steps]
        return moves_of(finish._replace(line=line), seen, judge)


def best_finishes(lines: list[Line], judge: Judge, most: int) -> list[Finish]:
    """The best lines and the best that attacks nothing, ranked again once they have fortified."""
    quiet = next(line for line in lines if not line.steps)
    return finished(list(dict.fromkeys([quiet, *lines[:most]])), judge)


def moves_of(finish: Finish, seen: Position, judge: Judge) -> list[Move]:
    """The line's moves up to its first attack or, if it has none, to the end of the turn."""
    line, seat, names = finish.line, seen.turn.seat, judge.setting.layout.names
    shares = {names[each]: share for each, share in (line.settled or line.reserve).shares.items()}
    moves: list[Move] = [*line.opening]
    if seen.turn.phase is Phase.PLACE:
        moves.append(Place(seat, tuple(shares.items())))
    elif advance := seen.turn.advance:
        armies = advance.least + shares.get(advance.target, 0)
        moves += [MoveIn(seat, armies)] * (armies != seen.armies[advance.target])
    if line.steps:
        return [*moves, _attack(line, seat, names)]
    if finish.march:
        source, target, armies = finish.march
        return [*moves, Fortify(seat, names[source], names[target], armies)]
    return [*moves, Done(seat)]


def _attack(line: Line, seat: int, names: tuple[str, ...]) -> Invade:
    """The first battle, and those after it that the same stack is sure to win."""
    start, *after = reversed(list(line.history()))
    path = [line.steps[0].source, line.steps[0].target]
    for last, step, reached in zip(line.steps, line.steps[1:], after[1:], strict=False):
        if not (last.all_in and step.source == last.target and reached.chance >= _SURE):
            break
        path.append(step.target)
    # A battle that goes badly is broken off while there are still three dice, to think again.
    risky = len(path) == 2 and after[0].chance < _SURE and start.armies[path[0]] > 6
    stop = Stop(retreat=3) if risky and start.fighters(path[0]) > 5 else TO_THE_END
    return Invade(seat, names[path[0]], tuple(names[each] for each in path[1:]), stop=stop)


def _same(expected: Position, seen: Position) -> bool:
    return (expected.turn, expected.armies, expected.owners, expected.seats) == (
        seen.turn,
        seen.armies,
        seen.owners,
        seen.seats,
    )
