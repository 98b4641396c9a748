"""The line of `/game start board`: a game's options, its map, and who plays it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from engine.board.dealing import MOST_SEATS, check_seats
from engine.board.map import MOST_TERRITORIES, name_key
from engine.board.options import DAY, Options
from engine.errors import Mendable, RiskError
from engine.grammar.counts import with_counts
from engine.grammar.cursor import Cursor, Taken, respelt
from engine.grammar.mending import mended
from engine.grammar.options import DICE_RULES, OptionRule, Terms, take_options
from engine.grammar.tokens import Line, Token, read_line
from engine.grammar.words import Role
from engine.maps.worlds import SMALLEST_WORLD
from engine.rules import CLASSIC, Rules
from engine.text import spaced

RANDOM = "random"
USUAL_LEVEL = "normal"  # of a computer

_FORM = "A number needs its word, as in `15 rounds` or `12h`, and a name goes after `#`."
_SOLO_RIVALS = 3
_MOST_DAYS = 365
_MINUTES = {"minutes": 1, "hours": 60, "days": DAY, "weeks": 7 * DAY}
_SHORT_UNITS = {"min": "minutes", "d": "days", "w": "weeks"}  # elsewhere these are other words
_ONLY_ON_A_BOARD = {"board", "solo", "computers", "mission", "capital", "rounds", "teams"}


@dataclass(frozen=True)
class Start:
    """What a `/game start` line asks for."""

    options: Options
    computers: tuple[str, ...] = ()  # the level of each
    solo: bool = False
    players: tuple[str, ...] = ()  # the line's mentions, as typed
    map: str | None = None  # one of those on offer, or RANDOM
    size: int | None = None  # the territories of a random map
    any_number: bool = False  # the line leaves open how many computers play


@dataclass
class _StartTerms(Terms):
    solo: bool = False
    fixed: bool = False
    adjacent: bool = False
    minutes: int = DAY
    victory: str = ""
    relaxed: bool = False
    advice: bool = True
    cards: bool = True
    teams: str | None = None
    map: str | None = None
    size: int | None = None


class _Group(NamedTuple):
    """Some computers, as far as one phrase describes them."""

    number: int | None
    level: str | None


def _minutes(taken: Taken) -> int:
    minutes = taken.numbers[0] * _MINUTES[taken.word(Role.UNIT)]
    if minutes > _MOST_DAYS * DAY:
        raise RiskError(f"A turn's limit is at most {_MOST_DAYS} days.")
    return minutes


def _teams(taken: Taken) -> str:
    return "v".join(map(str, taken.numbers))


_RULES = (
    *DICE_RULES,
    OptionRule("solo", "solo", lambda _: True),
    OptionRule("fixed|progressive cards|sets?", "fixed", lambda taken: "fixed" in taken.words),
    OptionRule("adjacent fortify?", "adjacent", lambda _: True),
    OptionRule(f"NUMBER {'|'.join(_MINUTES)} turns?", "minutes", _minutes),
    OptionRule("NUMBER rounds", "rounds"),
    OptionRule("rounds NUMBER", "rounds"),
    OptionRule("mission|capital", "victory", lambda taken: taken.words[0]),
    OptionRule("relaxed", "relaxed", lambda _: True),
    OptionRule("no|not advice", "advice", lambda _: False),
    OptionRule("no|not cards", "cards", lambda _: False),
    OptionRule("teams? NUMBER versus NUMBER versus NUMBER teams?", "teams", _teams),
    OptionRule("teams? NUMBER versus NUMBER teams?", "teams", _teams),
    OptionRule("on? map? LABEL map?", "map", lambda taken: taken.word(Role.LABEL)),
)


def asks_for_board(text: str) -> bool:
    """Whether a `/game start` line says `board`, or asks for what only a board can give."""
    words = ["", *(token.word for token in read_line(text).tokens)]
    return any(
        word in ({"advice", "cards"} if before in ("no", "not") else _ONLY_ON_A_BOARD)
        for before, word in pairwise(words)
    )


def parse_start(
    text: str, levels: Sequence[str], rules: Rules = CLASSIC, maps: Collection[str] = ()
) -> Start:
    """Read a whole line: its options, `solo`, `2 hard computers` and `@ann`, in any order.

    It may name one of the `maps` on offer, or if there are any, ask for a `random` one.
    """
    return mended(lambda line: _start(line, levels, rules, maps), text, _FORM)


def _start(text: str, levels: Sequence[str], rules: Rules, maps: Collection[str]) -> Start:
    names = [*levels, *map(str.lower, maps)]
    cursor = Cursor(_read(text, levels, maps), lambda line, token: respelt(line, token, names))
    terms, groups, players = _StartTerms(cursor.line), [], []
    solo = any(token.word == "solo" for token in cursor.line.tokens)
    while True:
        start = cursor.at
        take_options(cursor, terms, _RULES)
        cursor.take("THEN|board|game|with|versus|+")
        players += cursor.take_all("MENTION").words
        if maps:
            _take_random_map(cursor, terms)
        if cursor.at == start and (group := _take_computers(cursor, levels, solo)):
            groups.append(group)
        if cursor.at == start:
            break
    if turns := cursor.sees("NUMBER turns"):
        cause = "A game's length is counted in rounds, in which everybody has one turn."
        raise Mendable(
            cause, cursor.line.replaced(turns.span, turns.span, f"{turns.numbers[0]} rounds")
        )
    if cursor.sees("NUMBER players"):
        raise RiskError("Leave out the number of players: everybody who takes a seat plays.")
    cursor.finish()
    options = _options(terms, rules)
    computers = _computers(groups, solo, options, people=max(1, len(players)))
    if len(players) > MOST_SEATS:
        check_seats(len(players), options)
    if solo:
        if len(players) > 1:
            raise RiskError("A solo game is one person against computers. For more, use `board`.")
        check_seats(1 + len(computers), options)
    any_number = solo and not options.teams and all(each.number is None for each in groups)
    return Start(options, computers, solo, tuple(players), terms.map, terms.size, any_number)


def _read(text: str, levels: Sequence[str], maps: Collection[str]) -> Line:
    """A map called `classic`, or by any other word of ours, is one only after `map`."""
    by_key = {name_key(name): name for name in maps if name_key(name) not in levels}

    def map_named(typed: str) -> str | None:
        name = by_key.get(name_key(typed))
        ends_in_a_sign = not (typed[0] + typed[-1]).isalnum()
        return None if name and ends_in_a_sign and typed.lower() != name.lower() else name

    line = read_line(text, map_named if maps else ())
    tokens: list[Token] = []
    for token in line.tokens:
        after_a_number = bool(tokens) and tokens[-1].role is Role.NUMBER
        if token.also and not (tokens and tokens[-1].word == "map"):
            tokens.append(token.also)
        elif after_a_number and (unit := _SHORT_UNITS.get(line.said(token))):
            tokens.append(replace(token, role=Role.UNIT, word=unit))
        else:
            tokens.append(token)
    return with_counts(replace(line, tokens=tuple(tokens)))


def _take_random_map(cursor: Cursor, terms: _StartTerms) -> None:
    """`random`, with a size unless that number is some other option's."""
    if not (taken := cursor.take("on? map? random map?")):
        return
    terms.set("map", RANDOM, taken.span)
    size = cursor.sees("NUMBER territories") or cursor.sees("NUMBER !UNIT|versus")
    if size and (size.numbers[0] >= MOST_SEATS or size.tokens[1:]):
        if not SMALLEST_WORLD <= size.numbers[0] <= MOST_TERRITORIES:
            raise RiskError(f"A random map has {SMALLEST_WORLD} to {MOST_TERRITORIES} territories.")
        cursor.take("NUMBER territories?")
        terms.set("size", size.numbers[0], size.span)


def _take_computers(cursor: Cursor, levels: Sequence[str], solo: bool) -> _Group | None:
    """One phrase such as `2 hard bots`, `3 computers easy`, `1 easy` or `hard`."""
    level = "|".join(levels)
    taken = (
        cursor.take(f"NUMBER? {level} computers?")
        or cursor.take(f"NUMBER? computers {level}?")
        or (cursor.take("NUMBER !UNIT") if solo else None)
    )
    if taken is None:
        return None
    singular = any(t.word == "computers" and cursor.line.said(t)[-1] != "s" for t in taken.tokens)
    number = taken.numbers[0] if taken.numbers else 1 if singular and not solo else None
    return _Group(number, next((word for word in taken.words if word in levels), None))


def _options(terms: _StartTerms, rules: Rules) -> Options:
    if terms.solo and "minutes" in terms.spans:
        cause = f"A solo game has no clock, so it can't have `{terms.typed('minutes')}`."
        raise Mendable(cause, terms.without("minutes"))
    return Options(
        fixed=terms.fixed,
        adjacent=terms.adjacent,
        rules=terms.rules or rules,
        turn_minutes=terms.minutes,
        rounds=terms.rounds,
        missions=terms.victory == "mission",
        capitals=terms.victory == "capital",
        relaxed=terms.relaxed,
        advice=terms.advice,
        cards=terms.cards,
        teams=terms.teams,
    )


def _computers(groups: list[_Group], solo: bool, options: Options, people: int) -> tuple[str, ...]:
    """The level of each computer. A count and a level that stand apart describe the same ones."""
    counts = [each.number for each in groups if each.number is not None]
    levels = [each.level for each in groups if each.level]
    if not groups and not solo:
        return ()
    if len(counts) <= 1 and len(levels) <= 1:
        if not counts and not solo:
            raise RiskError(f"Say how many computers play, as in `{spaced(2, *levels)} computers`.")
        usual = options.team_seats - 1 if options.team_seats else _SOLO_RIVALS
        counts, levels = counts or [usual], levels or [USUAL_LEVEL]
    elif not len(counts) == len(levels) == len(groups):
        raise RiskError("Give each level its own count, as in `2 hard 1 easy`.")
    if people + sum(counts) > MOST_SEATS:
        raise RiskError(
            f"A board has {MOST_SEATS} seats, and that line needs {people + sum(counts):,}."
        )
    return tuple(level for count, level in zip(counts, levels, strict=True) for _ in range(count))
