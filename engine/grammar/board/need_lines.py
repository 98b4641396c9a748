"""Players' lines for `/need` on a board: `india`, `siam india china 90%` or `australia`."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from engine.board.position import Position
from engine.errors import Mendable, RiskError
from engine.grammar.board.attack_lines import OF_AN_ATTACK
from engine.grammar.board.attack_paths import has_branches, in_order
from engine.grammar.board.questions import check_counts_agree, rivals_in
from engine.grammar.board.scanning import Scanned, Seating, read_with_offers, scan
from engine.grammar.notation import defence_of
from engine.grammar.remarks import LIKELY_CHANCES
from engine.grammar.words import Role
from engine.odds.needs import checked_chance
from engine.rules import Defence

_LONGEST_FOUND = 12  # territories in a path that is searched for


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
        return _need(scan(line, position.map, players, continents=True), position, seat, players)

    return read_with_offers(read, text)


def _need(found: Scanned, position: Position, seat: int | None, players: Seating) -> NeedOnBoard:
    found.check_only(OF_AN_ATTACK - {Role.DEFENDER}, ["defenders", "defender", "min", "at least"])
    names, owners = [label.word for label in in_order(found)], position.owners
    if found.saying("defender"):
        raise RiskError("`/need` is for attacking. `/plan defend` says how safe your borders are.")
    if any(name not in owners for name in names) or (found.having(Role.MENTION) and not names):
        names = _path_over_all(found, position, seat, players)
    if not names:
        raise RiskError("Name a territory to take, or give its armies.")
    if (last := found.tokens[-1]).role is Role.NUMBER and int(last.word) in LIKELY_CHANCES:
        offer = found.line.replaced(last, last, f"{last.word}%")
        if int(last.word) != position.armies[names[-1]]:
            raise Mendable(f"For a chance, write {last.word}%.", offer)
    check_counts_agree(found, position)
    source = names.pop(0) if names[1:] and owners[names[0]] == seat else ""
    if source:
        position.check_path(source, *names)
    for name in names:
        if seat is not None and owners[name] == seat:
            raise RiskError(f"{name} is yours. `/plan defend` says how safe it is.")
    for place, (before, name) in enumerate(pairwise(names), 1):
        if name in names[:place] or name not in position.map.neighbours[before]:
            raise RiskError(f"That is no path: {name} can't follow {before}.")
    if has_branches(found):
        raise RiskError("With names, `/need` takes one path. `/plan` takes a list.")
    rules = position.options.rules
    terms = found.terms(rules, [0, *(position.armies[name] for name in names)], source)
    if terms.rounds:
        raise RiskError("`/need` is for a whole battle, and not for a round.")
    defence = defence_of(terms, rules, skip=1)
    chance = terms.chance and checked_chance(terms.chance, defence.balanced)
    return NeedOnBoard(tuple(names), defence, chance, source)


def _path_over_all(
    found: Scanned, position: Position, seat: int | None, players: Seating
) -> list[str]:
    """The largest stack that can take it all in one path, and then that path."""
    owners, named = position.owners, [label.word for label in found.labels]
    lands = [each.territories for each in position.map.continents if each.name in named]
    lands += map(position.territories, rivals_in(found, position, seat, players))
    wanted = {*named, *(name for land in lands for name in land)} & set(owners)
    targets = {name for name in wanted if owners[name] != seat}
    held = position.territories(seat) if seat is not None else ()
    stacks = [name for name in held if name in named] or list(held)

    def paths(path: list[str]) -> Iterator[list[str]]:
        if len(path) > len(targets):
            yield path
        for name in position.map.neighbours[path[-1]]:
            if name in targets and name not in path:
                yield from paths([*path, name])

    if not targets:
        raise RiskError("You hold all of that. `/plan defend` says how safe it is.")
    if len(targets) <= _LONGEST_FOUND:
        for stack in sorted(stacks, key=lambda name: -position.armies[name]):
            if path := next(paths([stack]), None):
                return path
    raise RiskError("`/need` is for one path, and none takes that. `/odds` and `/plan` find a way.")
