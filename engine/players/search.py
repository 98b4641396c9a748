"""The search for the best way to play the rest of a turn.

It starts from each way to trade, and grows the best lines by single battles and whole campaigns.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from math import ceil, sqrt
from operator import attrgetter

from engine.board import MoveIn, Phase, Position, Trade, apply, trades
from engine.plans.routes.terrain import Terrain
from engine.players.boards import Setting
from engine.players.campaigns import AttackSequence, Campaigns
from engine.players.exact import by_an_exact_route
from engine.players.goals import Lands
from engine.players.judging import Judge
from engine.players.lines import (
    Candidate,
    at_front,
    fought,
    given,
    held_back,
    may_stay,
    standing,
    with_reserve,
)

_WORTH_A_LOOK = 0.2  # the least chance of a single battle
_MOST_TARGETS = 24  # of single battles. On a large map, the weakest stacks go untried
_MOST_AIMS = 8  # of each kind
_WORK_FOR_A_LINE = 400  # each so much work widens the beam by one line
_WAYS = 3  # to reach the game's goal, the cheapest first
_STEP = 2  # what planning one step of a route costs, in boards judged

by_score = attrgetter("score")


def search(
    position: Position, judge: Judge, work: int, planned: AttackSequence | None = None
) -> list[Candidate]:
    """Every line that was looked at, the best first. `planned` is a route found earlier.

    With no `work` it only follows that route or, with none, looks one battle or campaign ahead.
    """
    limit, width = judge.work + work, 1 + work // _WORK_FOR_A_LINE
    found = list(starts(position, judge))
    grown = set(found)
    fresh: list[Candidate] = []
    for line in found:
        campaigns = Campaigns(line, judge.setting)
        under_way = _still_open(planned or [], campaigns.terrain)
        fresh += campaigns.followed(under_way)
        if work or not under_way or position.turn.phase is Phase.PLACE:
            fresh += _battles(campaigns, sources=1 + (width > 2))
            fresh += _campaigns(campaigns, judge, leads=min(width, 3))
    best, idle, rivals = max(map(by_score, found)), 0, len(judge.setting.rivals)
    while fresh:
        judge.judge(fresh)
        found += fresh
        newest = max(map(by_score, fresh))
        best, idle = max(best, newest), 0 if newest > best else idle + 1
        # An elimination is always followed up: its worth is often in what the cards then buy.
        kills = [line for line in fresh if work and 0 < _rivals(line, judge) < rivals]
        beam = nlargest(1, kills, key=by_score)
        deep = len(beam)
        rivals -= deep
        if judge.work < limit and idle <= width // 3:
            beam += _varied((line for line in found if line not in grown), width)
            deep += width // 3
        grown.update(beam)
        fresh = []
        for rank, line in enumerate(dict.fromkeys(beam)):
            campaigns = Campaigns(line, judge.setting)
            fresh += _battles(campaigns, sources=1)
            if rank < deep:
                fresh += _campaigns(campaigns, judge, leads=1)
    if work and position.turn.phase is Phase.PLACE:
        surer = list(by_an_exact_route(position, found, judge.setting))
        judge.judge(surer)
        found += surer
    return sorted(found, key=by_score, reverse=True)


def _rivals(line: Candidate, judge: Judge) -> int:
    """How many are still in the game."""
    return sum(player in line.owners for player in judge.setting.rivals)


def _varied(lines: Iterable[Candidate], most: int) -> list[Candidate]:
    """The best lines, with no more than two that take the same territories."""
    seen: Counter[bytes] = Counter()
    chosen = []
    for line in nlargest(8 * most, lines, key=by_score):
        seen[key := bytes(line.owners)] += 1
        if seen[key] <= 2:
            chosen.append(line)
    return chosen[:most]


def starts(position: Position, judge: Judge) -> Iterator[Candidate]:
    """A judged line for each way to trade, with the reserve wherever it is best left."""
    numbers = judge.setting.layout.numbers
    for opening, ready in _openings(position):
        line, advance = standing(ready, judge.setting), ready.turn.advance
        line.opening = opening
        if ready.turn.phase is Phase.PLACE:
            held = ready.friendly_land(ready.turn.seat)
            names = [name for name in held if at_front(line, numbers[name], judge.setting)]
            names = names or list(held)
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


def _battles(campaigns: Campaigns, sources: int) -> Iterator[Candidate]:
    """One battle more, on each territory within reach, from the largest stacks beside it."""
    line, setting, terrain = campaigns.line, campaigns.setting, campaigns.terrain
    tried: Counter[int] = Counter()
    for source in campaigns.strongest():
        fighters, most = terrain.stacks[source], line.help_for(source)
        for target in terrain.neighbours[source]:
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
        if len(tried) > _MOST_TARGETS:
            return


def _campaigns(campaigns: Campaigns, judge: Judge, leads: int) -> Iterator[Candidate]:
    line, setting, terrain = campaigns.line, campaigns.setting, campaigns.terrain
    prized = _rivals_continents(line, setting)
    aims = _aims(campaigns, prized)
    routes = [route for targets in aims for route in terrain.routes(targets, leads)]
    sides = {setting.sides[each] for each in setting.rivals if each in line.owners}
    if len(sides) == 1 or len(prized) > 1:
        routes += (campaigns.sweep(stack, prized) for stack in campaigns.strongest()[: 2 * leads])
    prey = [each for each in terrain.tolls if line.owners[each] == judge.prey]
    if judge.impatience and prey:
        routes += terrain.routes([max(prey, key=line.armies.__getitem__)], 1)
    for route in dict.fromkeys(map(tuple, routes)):
        judge.work += _STEP * len(route)
        if len(route) > 1 or judge.impatience or len(terrain.stacks) > _MOST_TARGETS / 2:
            yield from campaigns.followed(route)


def _aims(campaigns: Campaigns, prized: Sequence[Lands]) -> Iterator[list[int]]:
    """Sets of territories worth a campaign: the goal's, a rival's, a continent's, or its gate."""
    owners, setting, terrain = campaigns.line.owners, campaigns.setting, campaigns.terrain
    rivals = [[each for each in terrain.tolls if owners[each] == rival] for rival in setting.rivals]
    continents = [
        [each for each in lands if each in terrain.tolls] for lands in setting.layout.continents
    ]
    gates = [
        [each]
        for lands in prized
        for each in lands
        if not set(terrain.approaches[each]) <= set(lands)
    ]
    for wanted in _goals(campaigns), rivals, continents, gates:
        cheapest = sorted(filter(None, wanted), key=terrain.cost)
        yield from filter(terrain.conceivable, cheapest[:_MOST_AIMS])


def _rivals_continents(line: Candidate, setting: Setting) -> list[Lands]:
    sides, owners = {rival: setting.sides[rival] for rival in setting.rivals}, line.owners
    return [
        lands
        for lands in setting.layout.continents
        if owners[lands[0]] in sides and len({sides.get(owners[each]) for each in lands}) == 1
    ]


def _goals(campaigns: Campaigns) -> list[list[int]]:
    """What would win the game by capitals or by a mission, and each capital by itself."""
    setting, goal, terrain = campaigns.setting, campaigns.setting.goal, campaigns.terrain
    wanted = goal.winning_lands(len(setting.seats) - 1, setting.layout)
    if goal.known and (count := goal.known[1].territories):
        wanted.append(campaigns.cheapest(count - len(setting.layout.names) + len(terrain.tolls)))
    lacking = [[each for each in lands if each in terrain.tolls] for lands in wanted]
    capitals = [[each] for each in goal.capitals if each in terrain.tolls]
    return [*sorted(lacking, key=terrain.cost)[:_WAYS], *capitals]


def _still_open(route: AttackSequence, terrain: Terrain[int]) -> AttackSequence:
    """The steps of an earlier route that are yet to be made, and still can be."""
    reached, left = set(terrain.stacks), AttackSequence()
    for source, target in route:
        if source in reached and target in terrain.tolls and target not in reached:
            reached.add(target)
            left.append((source, target))
    return left
