"""The line of `/game start board`: a game's options, and who plays it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.board.dealing import MOST_SEATS, check_seats
from engine.board.position import Options
from engine.errors import Mendable, RiskError
from engine.grammar.board.option_lines import (
    COUNT,
    LIMIT,
    NO,
    ONLY_ON_A_BOARD,
    WORDS,
    OptionLine,
    count_in,
    take_options,
    take_rules,
)
from engine.rules import CLASSIC, Rules
from engine.text import spaced, unknown_word

_SOLO_RIVALS = 3
_USUAL_LEVEL = "normal"

_SOLO = r"solo|single[ -]?player"
_COMPUTER = r"(?:computer|bot|ai|cpu)(?: (?:player|opponent))?s?"
_DICE = r"dice\W*\d+\W*(?:vs?)?\W*\d+"


@dataclass(frozen=True)
class Start:
    """What a `/game start` line asks for."""

    options: Options
    computers: tuple[str, ...] = ()  # the level of each
    solo: bool = False
    players: tuple[str, ...] = ()  # the line's mentions, as typed


def asks_for_board(text: str) -> bool:
    """Whether a `/game start` line says `board`, or asks for what only a board can give."""
    line = OptionLine(text)
    signs = [_SOLO, rf"\d*{_COMPUTER}", *ONLY_ON_A_BOARD]
    line.take(f"{NO}(?:{'|'.join(signs)})")
    return "board" in re.findall(r"\w+", line.left) or any(map(line.take, signs))


def parse_options(text: str, rules: Rules = CLASSIC) -> Options:
    """Read `board fixed adjacent risiko 12h 15 rounds`, in any order. It may name no players."""
    line = OptionLine(text)
    if line.mentions:
        raise unknown_word(line.mentions[0], WORDS)
    options = take_options(line)
    return replace(options, rules=take_rules(line, rules, WORDS))


def parse_start(text: str, levels: Sequence[str], rules: Rules = CLASSIC) -> Start:
    """Read a whole line: its options, `solo`, `2 hard computers` and `@ann`, in any order.

    A `Mendable` offers only lines that can be read.
    """
    try:
        return _start(text, levels, rules)
    except Mendable as error:
        offers = [line for line in error.examples if _can_read(line, levels, rules)]
        raise Mendable(error.cause, *offers) from None


def _can_read(text: str, levels: Sequence[str], rules: Rules) -> bool:
    try:
        _start(text, levels, rules)
    except RiskError:
        return False
    return True


def _start(text: str, levels: Sequence[str], rules: Rules) -> Start:
    line = OptionLine(text)
    solo = bool(line.take(_SOLO))
    if solo and (limit := line.first(LIMIT)):
        cause = f"A solo game has no clock, so it can't have `{limit}`."
        raise Mendable(cause, line.mended(LIMIT))
    options = take_options(line)
    dice = [found[0] for found in line.take(_DICE)]
    groups = _groups(line, levels, solo)
    line.left = spaced(line.left, *dice)
    options = replace(options, rules=take_rules(line, rules, (*WORDS, *levels)))
    computers = _computers(groups, solo, people=max(1, len(line.mentions)))
    if len(line.mentions) > MOST_SEATS:
        check_seats(len(line.mentions), options)
    if solo:
        if len(line.mentions) > 1:
            cause = "A solo game is one person against computers. For more people, use `board`."
            raise RiskError(cause, "board 2 computers")
        check_seats(1 + len(computers), options)
    return Start(options, computers, solo, line.mentions)


class _Group(NamedTuple):
    """Some computers, as far as one phrase describes them."""

    number: int | None
    level: str | None


def _groups(line: OptionLine, levels: Sequence[str], solo: bool) -> list[_Group]:
    """Take out each phrase such as `2 hard bots`, `3 computers easy`, `1 easy` or `hard`."""
    level = "|".join([*map(re.escape, levels), "medium"])
    count = rf"(?P<count>{COUNT}|an?\b) ?(?:x ?)?"
    phrases = [
        rf"(?:{count})?(?P<level>{level}) (?P<noun>{_COMPUTER})",
        rf"(?:{count})?(?P<noun>{_COMPUTER})(?: (?:on )?(?P<level>{level}))?",
        rf"(?:{count})?(?P<level>{level})",
        *[rf"(?P<count>{COUNT})(?: opponents?)?"] * solo,
    ]
    if not solo:
        line.take(NO + _COMPUTER)
    groups: list[tuple[int, _Group]] = []
    for phrase in phrases:
        for found in line.take(phrase):
            parts = found.groupdict()
            typed, noun = parts["count"], parts.get("noun")
            number = 1 if noun and not noun.endswith("s") and not solo else None
            if typed in ("a", "an"):
                number = 1 if noun else None
            elif typed:
                number = count_in(typed)
            named = _USUAL_LEVEL if parts.get("level") == "medium" else parts.get("level")
            groups.append((found.start(), _Group(number, named)))
    return [group for _, group in sorted(groups, key=lambda each: each[0])]


def _computers(groups: list[_Group], solo: bool, people: int) -> tuple[str, ...]:
    """The level of each computer. A count and a level that stand apart describe the same ones."""
    counts = [each.number for each in groups if each.number is not None]
    levels = [each.level for each in groups if each.level]
    if not groups and not solo:
        return ()
    if len(counts) <= 1 and len(levels) <= 1:
        if not counts and not solo:
            level = levels[0] if levels else ""
            raise RiskError(f"Say how many computers play, as in `{spaced(2, level)} computers`.")
        counts, levels = counts or [_SOLO_RIVALS], levels or [_USUAL_LEVEL]
    elif not len(counts) == len(levels) == len(groups):
        raise RiskError("Give each level its own count, as in `2 hard 1 easy`.")
    if people + sum(counts) > MOST_SEATS:
        raise RiskError(
            f"A board has {MOST_SEATS} seats, and that line needs {people + sum(counts):,}."
        )
    return tuple(level for count, level in zip(counts, levels, strict=True) for _ in range(count))
