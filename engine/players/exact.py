"""A second look at an elimination, by the exact route search. Its failure would feed a rival."""

from collections.abc import Iterator, Sequence

from engine.board import Position, apply
from engine.plans.routes.field import with_armies_in_hand
from engine.plans.routes.forests import Forest, branches, pruned
from engine.plans.routes.judging import ForestScorer
from engine.plans.routes.search import climbed
from engine.players.boards import NOBODY, Setting
from engine.players.campaigns import Campaigns
from engine.players.lines import Candidate

_WORK = 30_000  # in the exact search's units
_MOST_ARMIES = 400  # in one stack: beyond it, exact odds are slow and rules of thumb will do
_DOUBTFUL = 0.25, 0.97  # the chances that are worth bettering


def by_an_exact_route(
    position: Position, found: Sequence[Candidate], setting: Setting
) -> Iterator[Candidate]:
    """Lines along a better route for the most promising elimination, if that is in doubt."""
    best = max(line.score for line in found)
    doubtful = [
        line
        for line in found
        if _DOUBTFUL[0] < line.chance < _DOUBTFUL[1] and line.value > best and _is_first_kill(line)
    ]
    if not doubtful:
        return
    line = max(doubtful, key=lambda each: each.score)
    *_, start = line.history()
    for move in line.opening:
        position, _ = apply(position, move)
    field, layout = with_armies_in_hand(position), setting.layout
    if max(map(field.most, field.stacks), default=_MOST_ARMIES) >= _MOST_ARMIES:
        return
    targets = position.territories(setting.seats[start.owners[line.steps[-1].target]])
    proposed = {layout.names[target]: layout.names[source] for source, target, _ in line.steps}
    forest = climbed(ForestScorer(field), targets, pruned(proposed, targets), _WORK)
    route = [(layout.numbers[source], layout.numbers[name]) for source, name in _steps(forest)]
    yield from Campaigns(start, setting).followed(route)


def _is_first_kill(line: Candidate) -> bool:
    """Whether its last battle puts a player out, and no earlier one has."""
    if line.before is None or len(set(line.owners)) == len(set(line.before.owners)):
        return False
    *_, start = line.history()
    return set(start.owners) - set(line.owners) == {start.owners[line.steps[-1].target]} != {NOBODY}


def _steps(forest: Forest) -> list[tuple[str, str]]:
    """Each conquest, after the one that it sets out from."""
    beyond = branches(forest)
    reached = [name for name in beyond if name not in forest]
    for name in reached:
        reached += beyond.get(name, ())
    return [(forest[name], name) for name in reached if name in forest]
