"""Players' lines for `/need` on a board: `india`, `siam india china 90%` or `australia`."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

from engine.board.position import Position
from engine.errors import Mendable, RiskError
from engine.grammar.board.attack_lines import defence_in
from engine.grammar.board.places import Places, holds
from engine.grammar.board.questions import Verb, asked_about, rivals_in
from engine.grammar.board.scanning import Seating, read_with_offers
from engine.grammar.notation import DEFENCE_OPTIONS
from engine.grammar.questions import LIKELY_CHANCES, chance_of
from engine.rules import Defence

_FORM = "Name a territory to take, or give its armies."
_LONGEST_FOUND = 12  # territories in a path that is searched for
_MOST_STEPS = 20_000  # of that search, from one stack


@dataclass(frozen=True)
class NeedOnBoard:
    path: tuple[str, ...]  # the territories to take, in turn
    defence: Defence
    chance: float | None
    source: str = ""  # the stack that the line names


def parse_need_on_board(
    text: str, position: Position, seat: int | None, players: Seating = ()
) -> NeedOnBoard:
    """A continent or a player stands for a path over all of it, if there is one."""

    def read(line: str) -> NeedOnBoard:
        verb, found = asked_about(line, position.map, players)
        if verb is not Verb.TAKE:
            raise RiskError(f"`/need` is for taking territories. `/plan {verb}` answers that.")
        return _need(found, position, seat, players)

    return read_with_offers(read, text, _FORM)


def _need(found: Places, position: Position, seat: int | None, players: Seating) -> NeedOnBoard:
    found.terms.check_only([*DEFENCE_OPTIONS, "chance"])
    names, line = [spot.name for spot in found.in_order(position, seat)], found.terms.line
    for spot in found.spots[-1:]:
        last, wrong = line.tokens[-1], spot.count != position.armies.get(spot.name)
        if wrong and spot.count in LIKELY_CHANCES and last.word == str(spot.count):
            offer = line.replaced(last, last, f"{last.word}%")
            raise Mendable(f"For a chance, write {last.word}%.", offer)
    found.check_agrees(position, players, *names)
    if any(name not in position.owners for name in names) or (found.players and not names):
        names = _path_over_all(found, position, seat, players)
    if not names:
        raise RiskError(_FORM)
    source = names.pop(0) if names[1:] and holds(position, seat, names[0]) else ""
    if source:
        position.check_path(source, *names)
    for name in names:
        if seat is not None and position.friends(seat, position.owners[name]):
            whose = "yours" if holds(position, seat, name) else "your partner's"
            raise RiskError(f"{name} is {whose}. `/plan defend` says how safe it is.")
    for place, (before, name) in enumerate(pairwise(names), 1):
        if name in names[:place] or name not in position.map.neighbours[before]:
            raise RiskError(f"That is no path: {name} can't follow {before}.")
    defence = defence_in(found, position, names)
    return NeedOnBoard(tuple(names), defence, chance_of(found.terms), source)


def _path_over_all(
    found: Places, position: Position, seat: int | None, players: Seating
) -> list[str]:
    """The largest stack that can take it all in one path, and then that path."""
    named = [spot.name for spot in found.spots]
    lands = [each.territories for each in position.map.continents if each.name in named]
    lands += map(position.territories, rivals_in(found, position, seat, players))
    wanted = {*named, *(name for land in lands for name in land)} & set(position.owners)
    targets = wanted - set(position.friendly_land(seat) if seat is not None else ())
    held = position.territories(seat) if seat is not None else ()
    stacks = [name for name in held if name in named] or list(held)

    def paths(path: list[str]) -> Iterator[list[str]]:
        yield path
        for name in position.map.neighbours[path[-1]]:
            if name in targets and name not in path:
                yield from paths([*path, name])

    if not targets:
        raise RiskError("You hold all of that. `/plan defend` says how safe it is.")
    if len(targets) <= _LONGEST_FOUND:
        for stack in sorted(stacks, key=lambda name: -position.armies[name]):
            for path in islice(paths([stack]), _MOST_STEPS):
                if len(path) > len(targets):
                    return path
    raise RiskError(
        "`/need` is for one path, and I find none for that. `/odds` and `/plan` find a way."
    )
