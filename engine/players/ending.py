"""The end of a line: sharing what is left of the reserve, and fortifying."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.board import Fortify
from engine.players.boards import Setting
from engine.players.judging import Judge
from engine.players.layout import Links
from engine.players.lines import Candidate, at_front, given, marched

_SOURCES = 4  # stacks that are tried as the one to fortify from
_SHIFTS = 3  # times that a part of the reserve may be sent elsewhere


class March(NamedTuple):
    source: int
    target: int
    armies: int

    def move(self, seat: int, names: Sequence[str]) -> Fortify:
        return Fortify(seat, names[self.source], names[self.target], self.armies)


class Finish(NamedTuple):
    line: Candidate
    march: March | None
    gain: float  # what the march adds to the line's value

    @property
    def score(self) -> float:
        return self.line.score + self.gain


def finished(lines: Sequence[Candidate], judge: Judge) -> list[Finish]:
    """Each line with its best fortification, the best first."""
    options = [(line, march) for line in lines for march in _marches(line, judge.setting)]
    boards = [marched(line, *march) for line, march in options]
    judge.judge(boards)
    best = {line: Finish(line, None, 0.0) for line in lines}
    for (line, march), board in zip(options, boards, strict=True):
        gain = (board.value - line.value) * line.chance**0.5
        if gain > best[line].gain:
            best[line] = Finish(line, march, gain)
    return sorted(best.values(), key=lambda finish: -finish.score)


def polished(finish: Finish, judge: Judge) -> Finish:
    """With the unused reserve spread over the borders, if that is better."""
    line = _shared_out(finish.line, judge)
    if line is finish.line:
        return finish
    return max(finish, *finished([line], judge), key=lambda each: each.score)


def _shared_out(line: Candidate, judge: Judge) -> Candidate:
    for _ in range(_SHIFTS):
        armies, home, receivers, _given = line.reserve
        if line.settled or not armies:
            break
        parts = {armies, (armies + 1) // 2, (armies + 2) // 3, (armies + 4) // 5}
        options = [
            given(line, ((each, part),)) for each in sorted(receivers - {home}) for part in parts
        ]
        judge.judge(options)
        best = max(options, key=lambda option: option.value, default=line)
        if best.value <= line.value:
            break
        line = best
    return line


def _marches(line: Candidate, setting: Setting) -> Iterator[March]:
    me, borders = len(setting.seats) - 1, setting.layout.neighbours
    held = {each for each, owner in enumerate(line.owners) if owner in setting.friends}
    front = {each for each in held if at_front(line, each, setting)}
    stacks = (each for each in held if line.owners[each] == me and line.armies[each] >= 2)
    movable = [each for each in stacks if not held.isdisjoint(borders[each])]
    movable.sort(key=lambda each: -(line.armies[each] - 1) * (1 if each in front else 3))
    for source in movable[:_SOURCES]:
        spare = int(line.armies[source] - 1)
        if setting.options.adjacent:
            targets = held.intersection(borders[source])
        else:
            targets = (_joined(source, held, borders) & front) - {source}
        parts = {spare, (spare + 1) // 2} if source in front else {spare}
        yield from (March(source, target, part) for target in targets for part in parts)


def _joined(start: int, held: set[int], borders: Links) -> set[int]:
    reached, unvisited = {start}, [start]
    while unvisited:
        new = held.intersection(borders[unvisited.pop()]) - reached
        reached |= new
        unvisited += new
    return reached
