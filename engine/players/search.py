"""The search for the best way to play the rest of a turn.

It starts from each way to trade, and grows the best lines by single battles and whole campaigns.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from heapq import nlargest
from math import ceil, sqrt
from operator import attrgetter

from engine.board import MoveIn, Phase, Position, Trade, apply, trades
from engine.players.campaigns import Route, Terrain
from engine.players.judging import Judge
from engine.players.lines import Line, fought, given, held_back, may_stay, standing, with_reserve

_WORTH_A_LOOK = 0.2  # the least chance of a single battle
_PLAUSIBLE = 0.75  # the least force for a campaign, as a share of its cost
_WORK_FOR_A_LINE = 400  # each so much work widens the beam by one line
_WAYS = 3  # to reach the game's goal, the cheapest first
_STEP = 2  # what planning one step of a route costs, in boards judged

by_score = attrgetter("score")


def search(position: Position, judge: Judge, work: int, planned: Route | None = None) -> list[Line]:
    """Every line that was looked at, the best first. `planned` is a route found earlier."""
    limit, width = judge.work + work, 1 + work // _WORK_FOR_A_LINE
    found = list(starts(position, judge))
    grown = set(found)
    fresh: list[Line] = []
    for line in found:
        terrain = Terrain(line, judge.setting)
        fresh += _battles(terrain, sources=1 + (width > 2))
        fresh += _campaigns(terrain, judge, leads=min(width, 3))
        fresh += terrain.followed(_still_open(planned or [], terrain))
    best, idle = max(map(by_score, found)), 0
    while fresh:
        judge.judge(fresh)
        found += fresh
        newest = max(map(by_score, fresh))
        best, idle = max(best, newest), 0 if newest > best else idle + 1
        if judge.work >= limit or idle > width // 3:
            break
        beam = _varied((line for line in found if line not in grown), width)
        grown.update(beam)
        fresh = []
        for rank, line in enumerate(beam):
            terrain = Terrain(line, judge.setting)
            fresh += _battles(terrain, sources=1)
            if rank < width // 3 or (line.settled and rank <= width // 3):
                fresh += _campaigns(terrain, judge, leads=1)
    return sorted(found, key=by_score, reverse=True)


def _varied(lines: Iterable[Line], most: int) -> list[Line]:
    """The best lines, with no more than two that take the same territories."""
    seen: Counter[bytes] = Counter()
    chosen = []
    for line in nlargest(8 * most, lines, key=by_score):
        seen[key := bytes(line.owners)] += 1
        if seen[key] <= 2:
            chosen.append(line)
    return chosen[:most]


def starts(position: Position, judge: Judge) -> Iterator[Line]:
    """A judged line for each way to trade, with the reserve wherever it is best left."""
    numbers = judge.setting.layout.numbers
    for opening, ready in _openings(position):
        line, advance = standing(ready, judge.setting), ready.turn.advance
        line.opening = opening
        if ready.turn.phase is Phase.PLACE:
            held = ready.territories(ready.turn.seat)
            names = [name for name in held if ready.enemies(name)] or list(held)
            armies = ready.turn.to_place
        elif advance:
            names, armies = [advance.target, advance.source], advance.most - advance.least
            line.armies[numbers[advance.source]] = 1
            line.armies[numbers[advance.target]] = advance.least
        else:
            names, armies = [judge.setting.layout.names[0]], 0
        receivers = frozenset(numbers[name] for name in names)
        homes = [with_reserve(line, armies, numbers[name], receivers) for name in names]
        judge.judge(homes)
        best = max(homes, key=by_score)
        yield best
        if judge.setting.goal.garrison > 1:
            own = ready.territories(ready.turn.seat) if ready.turn.phase is Phase.PLACE else names
            bare = [numbers[name] for name in own if best.armies[numbers[name]] == 1]
            manned = given(best, tuple((each, 1) for each in bare[:armies]))
            judge.judge([manned])
            yield manned


def _openings(position: Position) -> Iterator[tuple[tuple[MoveIn | Trade, ...], Position]]:
    """The choices that come before placing: how many sets to trade, and a move still open."""
    advance, seat = position.turn.advance, position.turn.seat
    ways: list[tuple[tuple[MoveIn | Trade, ...], Position]] = [((), position)]
    if advance and position.must_trade and advance.least < position.armies[advance.target]:
        staying = MoveIn(seat, advance.least)
        ways.append(((staying,), apply(position, staying)[0]))
    for moves, ready in ways:
        while possible := trades(ready):
            if not ready.must_trade:
                yield moves, ready
            moves, ready = (*moves, possible[0]), apply(ready, possible[0])[0]
        yield moves, ready


def _battles(terrain: Terrain, sources: int) -> Iterator[Line]:
    """One battle more, on each territory within reach, from the largest stacks beside it."""
    line, setting = terrain.line, terrain.setting
    tried: Counter[int] = Counter()
    for source in sorted(
        terrain.stacks, key=lambda each: -terrain.stacks[each] - line.help_for(each)
    ):
        fighters, most = terrain.stacks[source], line.help_for(source)
        for target in terrain.borders[source]:
            toll = terrain.tolls.get(target)
            if toll is None or fighters + most < 0.6 * toll:
                continue
            tried[target] += 1
            if tried[target] > sources + (fighters > toll + 1):
                continue
            enough = min(most, max(0, ceil(toll + 1.2 * sqrt(toll) - fighters)))
            for help_ in {most} if source == line.reserve.home else {enough, most}:
                won = fought(line, source, target, setting, help_)
                if won.chance >= _WORTH_A_LOOK * line.chance:
                    yield won
                    if (staying := may_stay(won, setting)) >= 1:
                        yield held_back(won, staying)
                    if staying >= 1 and setting.goal.garrison > 1:
                        yield held_back(won, 1)


def _campaigns(terrain: Terrain, judge: Judge, leads: int) -> Iterator[Line]:
    for targets in _aims(terrain):
        for route in terrain.routes(targets, leads):
            judge.work += _STEP * len(route)
            if len(route) > 1:
                yield from terrain.followed(route)


def _aims(terrain: Terrain) -> Iterator[list[int]]:
    """Sets of territories worth a campaign: a rival's, a continent's, or one that breaks it."""
    owners, setting = terrain.line.owners, terrain.setting
    rivals = set(owners) & set(range(len(setting.seats) - 1))
    yield from _goals(terrain)
    for rival in sorted(rivals):
        land = [each for each in terrain.tolls if owners[each] == rival]
        if len(rivals) == 1 or terrain.force(land) >= _PLAUSIBLE * terrain.cost(land):
            yield land
    for continent in setting.layout.continents:
        missing = [each for each in continent if each in terrain.tolls]
        if missing and terrain.force(missing) >= _PLAUSIBLE * terrain.cost(missing):
            yield missing
        if owners[continent[0]] in rivals and len({owners[each] for each in continent}) == 1:
            gates = [each for each in continent if not set(terrain.borders[each]) <= {*continent}]
            yield from ([each] for each in gates if terrain.force([each]) > terrain.tolls[each])


def _goals(terrain: Terrain) -> Iterator[list[int]]:
    """What would win the game by capitals or by a mission, and each capital by itself."""
    setting, goal = terrain.setting, terrain.setting.goal
    wanted = goal.winning_lands(len(setting.seats) - 1, setting.layout)
    if goal.known and (count := goal.known[1].territories):
        wanted.append(terrain.cheapest(count - len(setting.layout.names) + len(terrain.tolls)))
    lacking = [[each for each in lands if each in terrain.tolls] for lands in wanted]
    capitals = [[each] for each in goal.capitals if each in terrain.tolls]
    for targets in [*sorted(lacking, key=terrain.cost)[:_WAYS], *capitals]:
        if targets and terrain.force(targets) >= _PLAUSIBLE * terrain.cost(targets):
            yield targets


def _still_open(route: Route, terrain: Terrain) -> Route:
    """The steps of an earlier route that are yet to be made, and still can be."""
    reached, left = set(terrain.stacks), Route()
    for source, target in route:
        if source in reached and target in terrain.tolls and target not in reached:
            reached.add(target)
            left.append((source, target))
    return left
