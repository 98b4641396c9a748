"""The player that searches. It makes the best line's moves, and thinks again after each attack."""

from dataclasses import dataclass

from engine.board import Done, Invade, Move, MoveIn, Phase, Place, Position, Trade, apply
from engine.players.campaigns import AttackSequence
from engine.players.ending import Finish, finished, polished
from engine.players.judging import Judge
from engine.players.lines import Candidate
from engine.players.search import search
from engine.players.value import Weights
from engine.rules import TO_THE_END, Stop

_WORK_FOR_A_FINALIST = 200  # the best lines are ranked again once they have fortified
_KEENER = 0.5
_SURE = 0.97  # battles in a row are made as one move while their chance is at least this


@dataclass(frozen=True)
class Style:
    """How hard it thinks, in boards judged, and how long it will wait."""

    first: int  # for a turn's first search
    later: int  # for each search after an attack
    turn: int  # once a turn has had so much, each further search is the least that can be
    patience: int  # rounds, after which it grows keener each round to put the weakest rival out
    greed: float = 0.0  # how much it overrates a territory, in log odds


class Planner:
    """One seat's player. It remembers the moves and the route that it has decided on."""

    def __init__(self, weights: Weights, style: Style) -> None:
        self._weights, self._style = weights, style
        self._turn, self._spent = 0, 0
        self._route = AttackSequence()
        self._waiting: list[tuple[Position, Move]] = []  # each move, after the position it is for

    def __call__(self, seen: Position) -> Move:
        if not (self._waiting and _same(self._waiting[0][0], seen)):
            self._waiting, position = [], seen
            for move in self._decide(seen):
                self._waiting.append((position, move))
                if isinstance(move, MoveIn | Trade | Place) and position.winner is None:
                    position, _ = apply(position, move)
        return self._waiting.pop(0)[1]

    def _decide(self, seen: Position) -> list[Move]:
        if seen.turn.number != self._turn:
            self._turn, self._spent, self._route = seen.turn.number, 0, []
        wanted = self._style.first if seen.turn.phase is Phase.PLACE else self._style.later
        work = max(0, min(wanted, self._style.turn - self._spent))
        overdue = 0 if seen.options.rounds else max(0, seen.round - self._style.patience)
        judge = Judge(
            seen, self._weights, _KEENER * overdue * (1 + overdue / 10), self._style.greed
        )
        lines = search(seen, judge, work, self._route)
        if work or not lines[0].steps:
            quiet = next(line for line in lines if not line.steps)
            finalists = dict.fromkeys([quiet, *lines[: 1 + work // _WORK_FOR_A_FINALIST]])
            finish = polished(finished(list(finalists), judge)[0], judge)
        else:
            finish = Finish(lines[0], None, 0.0)
        self._spent += judge.work
        self._route = [(source, target) for source, target, _ in finish.line.steps]
        return moves_of(finish, seen, seen.map.territories)


def moves_of(finish: Finish, seen: Position, names: tuple[str, ...]) -> list[Move]:
    """The line's moves up to its first attack or, if it has none, to the end of the turn."""
    seat, moves = seen.turn.seat, preparation_of(finish.line, seen, names)
    if finish.line.steps:
        return [*moves, _attack(finish.line, seat, names)]
    return [*moves, finish.march.move(seat, names) if finish.march else Done(seat)]


def preparation_of(line: Candidate, seen: Position, names: tuple[str, ...]) -> list[Move]:
    """The line's trades, and its placing or moving in."""
    shares = {names[each]: share for each, share in (line.settled or line.reserve).shares.items()}
    seat, advance = seen.turn.seat, seen.turn.advance
    if seen.turn.phase is Phase.PLACE and shares:  # there are none if a trade has won the game
        return [*line.opening, Place(seat, tuple(shares.items()))]
    if seen.turn.phase is Phase.ATTACK and advance:
        armies = advance.least + shares.get(advance.target, 0)
        return [MoveIn(seat, armies)] if armies != seen.armies[advance.target] else []
    return [*line.opening]


def _attack(line: Candidate, seat: int, names: tuple[str, ...]) -> Invade:
    """The first battle, and those after it that the same stack is sure to win."""
    start, *after = reversed(list(line.history()))
    path = [line.steps[0].source, line.steps[0].target]
    for last, step, reached in zip(line.steps, line.steps[1:], after[1:], strict=False):
        if not (last.all_in and step.source == last.target and reached.chance >= _SURE):
            break
        path.append(step.target)
    # A battle that goes badly is broken off while there are still three dice, to think again.
    risky = after[0].chance < _SURE and start.fighters(path[0]) > 5
    stop = Stop(retreat=3) if risky else TO_THE_END
    return Invade(seat, names[path[0]], tuple(names[each] for each in path[1:]), stop=stop)


def _same(expected: Position, seen: Position) -> bool:
    return (expected.turn, expected.armies, expected.owners, expected.seats) == (
        seen.turn,
        seen.armies,
        seen.owners,
        seen.seats,
    )
