"""The line of `/game start board`: a game's options, and who plays it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.board.dealing import MOST_SEATS, check_seats
from engine.board.position import DAY, Options
from engine.errors import Mendable, RiskError
from engine.grammar.mentions import MENTION
from engine.grammar.notation import parse_rules
from engine.rules import CLASSIC, NAMED_RULES, Rules
from engine.text import spaced, split_note, unknown_word, with_note

_SOLO_RIVALS = 3
_USUAL_LEVEL = "normal"
_MOST_DAYS = 365
_MINUTES = {"m": 1, "h": 60, "d": DAY, "w": 7 * DAY}
_NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "ten": 10}

_COUNT = rf"(?:\d+|(?:{'|'.join(_NUMBERS)})\b)"
_NO = r"(?:no|without)[ -]?"
_CARDS = r"(?: (?:cards?|sets?|spoils|trade-?ins?))?(?: (?:bonus(?:es)?|values?))?"
_FORTIFYING = r"(?: (?:forts?|fortify(?:ing)?|fortifications?))?"
_CLOCK = r"(?:(?:turn|time) )?(?:timer|clock|limit|deadline)s?"
_LIMIT = (
    rf"(?:{_CLOCK}(?: of|:)? )?({_COUNT})[ -]?"
    r"(m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)"
    rf"(?:(?: a | per | each | ?/ ?| )(?:turn|move)s?)?(?: {_CLOCK})?"
)
_ROUNDS = rf"(?:(?:max|limit)(?: of)? )?({_COUNT})[ -]?rounds?(?: (?:limit|max|cap))?"
_ROUNDS_FIRST = rf"(?:round (?:limit|cap)|(?:max )?rounds)(?: of | ?[:=] ?| )({_COUNT})"
_MISSIONS = r"(?:secret )?missions?"
_CAPITALS = r"capitals?(?: conquest)?"
_ADVICE = r"(?:advice|hints?)"
_NO_ADVICE = rf"{_NO}{_ADVICE}|{_ADVICE} off"
_SOLO = r"solo|single[ -]?player"
_COMPUTER = r"(?:computer|bot|ai|cpu)(?: (?:player|opponent))?s?"
_DICE = r"dice\W*\d+\W*(?:vs?)?\W*\d+"
_FILLERS = r"board|new|game|mode|an?|the|with|and|against|vs|versus|please|cards"
_WORDS = (
    *("board", "fixed", "progressive", "adjacent", "rounds", "missions", "capitals", "relaxed"),
    *("advice", "solo", "computers", "hours", "days", "minutes", "dice", *NAMED_RULES),
)


@dataclass(frozen=True)
class Start:
    """What a `/game start` line asks for."""

    options: Options
    computers: tuple[str, ...] = ()  # the level of each
    solo: bool = False
    players: tuple[str, ...] = ()  # the line's mentions, as typed


class _Line:
    """A line that is read by taking phrases out of it, until nothing should be left."""

    def __init__(self, text: str) -> None:
        self._typed, self._note = split_note(text)
        self.mentions = tuple(MENTION.findall(self._typed))
        self.left = MENTION.sub(",", self._typed).casefold()

    def take(self, phrase: str) -> list[re.Match[str]]:
        """Remove each match. Commas take its place, so that its neighbours make no phrase."""
        pattern = _whole(phrase)
        found = list(pattern.finditer(self.left))
        self.left = pattern.sub(lambda match: "," * len(match[0]), self.left)
        return found

    def chooses(self, yes: str, no: str) -> bool:
        """Whether the line has the phrase `yes`. It may not have its opposite too."""
        against, chosen = self.take(no), self.take(yes)
        if chosen and against:
            cause = f"Choose `{chosen[0][0]}` or `{against[0][0]}`, not both."
            raise Mendable(cause, self.mended(no), self.mended(f"(?<!no )(?<!without )(?:{yes})"))
        return bool(chosen)

    def mended(self, phrase: str, new: str = "") -> str:
        """The line as typed, with a phrase replaced."""
        return with_note(spaced(*_whole(phrase).sub(new, self._typed).split()), self._note)


def _whole(phrase: str) -> re.Pattern[str]:
    """Match a phrase, but not inside a word, a number or a mention."""
    return re.compile(rf"(?<![\w.@-])(?:{phrase})(?!\w|\.\d)", re.IGNORECASE)


def asks_for_board(text: str) -> bool:
    """Whether a `/game start` line says `board`, or asks for what only a board can give."""
    line = _Line(text)
    signs = [_SOLO, _MISSIONS, _CAPITALS, _ROUNDS, _ROUNDS_FIRST, rf"\d*{_COMPUTER}", _NO_ADVICE]
    line.take(f"{_NO}(?:{'|'.join(signs)})")
    return "board" in re.findall(r"\w+", line.left) or any(map(line.take, signs))


def parse_options(text: str, rules: Rules = CLASSIC) -> Options:
    """Read `board fixed adjacent risiko 12h 15 rounds`, in any order. It may name no players."""
    line = _Line(text)
    if line.mentions:
        raise unknown_word(line.mentions[0], _WORDS)
    options = _options(line)
    return replace(options, rules=_rules(line, rules, _WORDS))


def parse_start(text: str, levels: Sequence[str], rules: Rules = CLASSIC) -> Start:
    """Read a whole line: its options, `solo`, `2 hard computers` and `@ann`, in any order."""
    line = _Line(text)
    solo = bool(line.take(_SOLO))
    if solo and (limit := _whole(_LIMIT).search(line.left)):
        cause = f"A solo game has no clock, so it can't have `{limit[0]}`."
        raise Mendable(cause, line.mended(_LIMIT))
    options = _options(line)
    dice = [found[0] for found in line.take(_DICE)]
    groups = _groups(line, levels, solo)
    line.left = spaced(line.left, *dice)
    options = replace(options, rules=_rules(line, rules, (*_WORDS, *levels)))
    computers = _computers(groups, solo, people=max(1, len(line.mentions)))
    if len(line.mentions) > MOST_SEATS:
        check_seats(len(line.mentions), options)
    if solo:
        if len(line.mentions) > 1:
            cause = "A solo game is one person against computers. For more people, use `board`."
            raise RiskError(cause, "board 2 computers")
        check_seats(1 + len(computers), options)
    return Start(options, computers, solo, line.mentions)


def _options(line: _Line) -> Options:
    """Take out every option but the dice."""
    rounds = _round_limit(line)
    relaxed = line.take(rf"relaxed|untimed|{_NO}{_CLOCK}")
    missions = line.chooses(_MISSIONS, _NO + _MISSIONS)
    capitals = line.chooses(_CAPITALS, _NO + _CAPITALS)
    if missions and capitals:
        cause = "A game has missions or capitals, not both."
        raise Mendable(cause, line.mended(_CAPITALS), line.mended(_MISSIONS))
    if not missions and not capitals:
        line.take(r"(?:world )?(?:domination|conquest)")
    no_advice = line.take(_NO_ADVICE)
    if not no_advice:
        line.take(rf"{_ADVICE}(?: on)?")
    return Options(
        fixed=line.chooses(
            rf"(?:fixed|flat(?: rate)?){_CARDS}",
            rf"(?:progressive|rising|escalating|increasing){_CARDS}",
        ),
        adjacent=line.chooses(rf"adjacent{_FORTIFYING}", rf"(?:connected|chained){_FORTIFYING}"),
        turn_minutes=_turn_limit(line),
        rounds=rounds,
        missions=missions,
        capitals=capitals,
        relaxed=bool(relaxed),
        advice=not no_advice,
    )


def _number(typed: str) -> int:
    return _NUMBERS.get(typed) or int(typed)


def _turn_limit(line: _Line) -> int:
    limits = {_number(found[1]) * _MINUTES[found[2][0]] for found in line.take(_LIMIT)}
    if len(limits) > 1:
        raise RiskError("Give one limit for a turn, such as `12h` or `90m`.")
    minutes = limits.pop() if limits else Options.turn_minutes
    if minutes > _MOST_DAYS * DAY:
        raise RiskError(f"A turn's limit is at most {_MOST_DAYS} days.")
    return minutes


def _round_limit(line: _Line) -> int | None:
    limits = {_number(found[1]) for found in line.take(_ROUNDS) + line.take(_ROUNDS_FIRST)}
    if len(limits) > 1:
        raise RiskError("Give one round limit, such as `15 rounds`.")
    if turns := line.take(rf"({_COUNT})[ -]?turns?(?: limit)?"):
        cause = "A game's length is counted in rounds, in which everybody has one turn."
        raise Mendable(cause, line.mended(re.escape(turns[0][0]), f"{turns[0][1]} rounds"))
    if not limits:
        line.take(rf"{_NO}round limit")
    return limits.pop() if limits else None


def _rules(line: _Line, rules: Rules, known: Sequence[str]) -> Rules:
    """Read what is left of a line as its dice, and refuse anything else."""
    line.take(_FILLERS)
    words = re.sub(r"[,+&]|[.!](?!\d)", " ", line.left).split()
    for word in words:
        if word in ("no", "not", "without", "off"):
            raise RiskError(f"I can't tell what `{word}` turns off. Name only what you want.")
        if word in ("round", "rounds"):
            raise RiskError("A round limit is a whole number of rounds, such as `15 rounds`.")
        if word in ("player", "players", "people"):
            raise RiskError(
                "Leave out the number of players: everybody who takes a seat plays. "
                "Computers are counted, as in `2 computers`."
            )
        if word in _WORDS and word not in (*NAMED_RULES, "dice"):
            raise RiskError(f"I can't tell what `{word}` goes with there.")
        if word.isalpha() and word not in (*NAMED_RULES, "dice", "v"):
            raise unknown_word(word, known)
    if words and words[0][0].isdecimal():
        raise RiskError(
            "A turn's limit is a whole number with its unit, such as `12h` or `90m`. "
            "Other numbers need a word too, as in `15 rounds` or `2 computers`."
        )
    return parse_rules(" ".join(words), rules)


class _Group(NamedTuple):
    """Some computers, as far as one phrase describes them."""

    count_of: int | None
    level: str | None


def _groups(line: _Line, levels: Sequence[str], solo: bool) -> list[_Group]:
    """Take out each phrase such as `2 hard bots`, `3 computers easy`, `1 easy` or `hard`."""
    level = "|".join([*map(re.escape, levels), "medium"])
    count = rf"(?P<count>{_COUNT}|an?\b) ?(?:x ?)?"
    phrases = [
        rf"(?:{count})?(?P<level>{level}) (?P<noun>{_COMPUTER})",
        rf"(?:{count})?(?P<noun>{_COMPUTER})(?: (?:on )?(?P<level>{level}))?",
        rf"(?:{count})?(?P<level>{level})",
        *[rf"(?P<count>{_COUNT})(?: opponents?)?"] * solo,
    ]
    if not solo:
        line.take(_NO + _COMPUTER)
    groups: list[tuple[int, _Group]] = []
    for phrase in phrases:
        for found in line.take(phrase):
            parts = found.groupdict()
            typed, noun = parts["count"], parts.get("noun")
            number = 1 if noun and not noun.endswith("s") and not solo else None
            if typed in ("a", "an"):
                number = 1 if noun else None
            elif typed:
                number = _number(typed)
            named = _USUAL_LEVEL if parts.get("level") == "medium" else parts.get("level")
            groups.append((found.start(), _Group(number, named)))
    return [group for _, group in sorted(groups, key=lambda each: each[0])]


def _computers(groups: list[_Group], solo: bool, people: int) -> tuple[str, ...]:
    """The level of each computer. A count and a level that stand apart describe the same ones."""
    counts = [each.count_of for each in groups if each.count_of is not None]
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
