"""The frozen reader of a board game's canonical lines and map, described in docs/board-format.md.

Like `engine.stored`, it takes one spelling of each line, and only ever grows.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from reprlib import repr as brief

from engine.board.classic import CLASSIC_MAP
from engine.board.map import Continent, Map
from engine.board.moves import Done, Fortify, Invade, Move, MoveIn, Place, Resign, Skip, Trade, Undo
from engine.board.options import Options
from engine.errors import RiskError
from engine.rules import Stop
from engine.rules.checks import of_type
from engine.stored import read_rules

_COUNT = r"[1-9][0-9]{0,17}"
_NAME = r"[^\s,;>](?:[^,;>\n]*[^\s,;>])?"
_MOVE = re.compile(rf"seat (0|{_COUNT}) ([a-z]+)(.*)")
_OPTIONS = re.compile(
    rf"board( fixed)?( adjacent)? (classic|risiko|dice .v.) ({_COUNT})([hm])"
    rf"(?: ({_COUNT}) rounds)?( missions)?( capitals)?( relaxed)?( no advice)?"
    r"( no cards)?(?: teams ([0-9v]+))?"
)
_MAP_TITLE = "map 1; "
_CONTINENT = re.compile(r"continent ([^;]+); bonus ([0-9]{1,9})")
_TERRITORY = re.compile(
    r"([0-9]+) ([^;]+)(?:; at (-?[0-9]{1,9}) (-?[0-9]{1,9}))?(?:; to ([0-9 ]+))?"
)


def read_move(line: str) -> Move:
    """Read `seat 0 attack Siam > Indonesia; keep 4`. Whether it is legal is for `apply` to say."""
    start = _MOVE.fullmatch(of_type(line, str, "A stored line"))
    if start and start[2] in _READERS:
        pattern, read = _READERS[start[2]]
        if rest := re.fullmatch(pattern, start[3]):
            move = read(int(start[1]), *rest.groups())
            if str(move) == line:
                return move
    raise RiskError(f"{brief(line)} is not the canonical line of any move.")


def read_options(line: str) -> Options:
    """Read `board fixed adjacent risiko 12h 15 rounds missions relaxed no advice`."""
    if found := _OPTIONS.fullmatch(of_type(line, str, "A stored line")):
        fixed, adjacent, rules, count, unit, rounds, *words, teams = found.groups()
        missions, capitals, relaxed, no_advice, no_cards = map(bool, words)
        minutes = int(count) * (60 if unit == "h" else 1)
        options = Options(
            bool(fixed),
            bool(adjacent),
            read_rules(rules),
            minutes,
            int(rounds) if rounds else None,
            missions,
            capitals,
            relaxed,
            not no_advice,
            not no_cards,
            teams,
        )
        if str(options) == line:
            return options
    raise RiskError(f"{brief(line)} is not the canonical line of a board game's options.")


@lru_cache(maxsize=64)
def read_map(text: str) -> Map:
    """Read a map's canonical text. That of the classic map gives `CLASSIC_MAP` itself."""
    if of_type(text, str, "A stored map") == str(CLASSIC_MAP):
        return CLASSIC_MAP
    title, *lines = text.split("\n")
    continents: list[tuple[str, int, list[str]]] = []
    names, points, steps = {}, {}, []
    for line in lines:
        if found := _CONTINENT.fullmatch(line):
            continents.append((found[1], int(found[2]), []))
        elif continents and (found := _TERRITORY.fullmatch(line)):
            number, name, x, y, ends = found.groups("")
            continents[-1][2].append(name)
            names[number] = name
            steps += [(name, end) for end in ends.split()]
            if x:
                points[name] = int(x), int(y)
    if title.startswith(_MAP_TITLE):
        map_ = Map(
            (Continent(name, bonus, tuple(own)) for name, bonus, own in continents),
            (),
            name=title.removeprefix(_MAP_TITLE),
            one_way=((start, names[end]) for start, end in steps if end in names),
            points=points,
        )
        if str(map_) == text:
            return map_
    raise RiskError(f"{brief(text)} is not the canonical text of a map.")


def _place(seat: int, armies: str) -> Place:
    pairs = (each.split(" ", 1) for each in armies.split(", "))
    return Place(seat, tuple((name, int(count)) for count, name in pairs))


def _invade(seat: int, path: str, written: str) -> Invade:
    source, *targets = path.split(" > ")
    terms = {word: int(count) for word, count in re.findall(r"; ([a-z ]+) (\d+)", written)}
    tournament = written.endswith("tournament")
    stop = Stop(terms.get("retreat", 0), terms.get("down to", 0), tournament)
    keep, dice, rounds = terms.get("keep", 1), terms.get("dice"), terms.get("rounds")
    return Invade(seat, source, tuple(targets), keep, stop, dice, rounds)


_TERMS = rf"(?:; (?:keep|retreat|down to|dice|rounds) {_COUNT})*(?:; tournament)?"
_READERS: dict[str, tuple[str, Callable[..., Move]]] = {
    "place": (rf" ({_COUNT} {_NAME}(?:, {_COUNT} {_NAME})*)", _place),
    "trade": (rf" ({_NAME}), ({_NAME}), ({_NAME})", lambda seat, *cards: Trade(seat, cards)),
    "attack": (rf" ({_NAME}(?: > {_NAME})+)({_TERMS})", _invade),
    "move": (rf" in ({_COUNT})", lambda seat, armies: MoveIn(seat, int(armies))),
    "fortify": (
        rf" ({_COUNT}) ({_NAME}) > ({_NAME})",
        lambda seat, armies, source, target: Fortify(seat, source, target, int(armies)),
    ),
    "done": ("", Done),
    "undo": ("", Undo),
    "skipped": ("", Skip),
    "resign": ("", Resign),
}
