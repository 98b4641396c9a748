"""The words for a board game's options, as people type them."""

import re
from collections.abc import Sequence

from engine.board.position import DAY, Options
from engine.errors import Mendable, RiskError
from engine.grammar.mentions import MENTION
from engine.grammar.notation import parse_rules
from engine.rules import NAMED_RULES, Rules
from engine.text import near_misses, spaced, split_note, unknown_word, with_note

_MOST_DAYS = 365
_MINUTES = {"m": 1, "h": 60, "d": DAY, "w": 7 * DAY}
_NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "ten": 10}

COUNT = rf"(?:\d+|(?:{'|'.join(_NUMBERS)})\b)"
NO = r"(?:no|without)[ -]?"
_CARDS = r"(?: (?:cards?|sets?|spoils|trade-?ins?))?(?: (?:bonus(?:es)?|values?))?"
_FORTIFYING = r"(?: (?:forts?|fortify(?:ing)?|fortifications?))?"
_CLOCK = r"(?:(?:turn|time) )?(?:timer|clock|limit|deadline)s?"
LIMIT = (
    rf"(?:{_CLOCK}(?: of|:)? )?({COUNT})[ -]?"
    r"(m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)"
    rf"(?:(?: a | per | each | ?/ ?| )(?:turn|move)s?)?(?: {_CLOCK})?"
)
_ROUNDS = rf"(?:(?:max|limit)(?: of)? )?({COUNT})[ -]?rounds?(?: (?:limit|max|cap))?"
_ROUNDS_FIRST = rf"(?:round (?:limit|cap)|(?:max )?rounds)(?: of | ?[:=] ?| )({COUNT})"
_MISSIONS = r"(?:secret )?missions?"
_CAPITALS = r"(?:caps|capitals?)(?: conquest)?"
_ADVICE = r"(?:advice|hints?)"
_NO_ADVICE = rf"{NO}{_ADVICE}|{_ADVICE} off"
# What no game without a board could mean.
ONLY_ON_A_BOARD = (_MISSIONS, _CAPITALS, _ROUNDS, _ROUNDS_FIRST, _NO_ADVICE)
_FILLERS = r"board|new|game|mode|an?|the|with|w/?|and|against|vs|versus|please|cards|me"
WORDS = (
    *("board", "fixed", "progressive", "adjacent", "rounds", "missions", "capitals", "relaxed"),
    *("advice", "solo", "computers", "hours", "days", "minutes", "dice", *NAMED_RULES),
)


class OptionLine:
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

    def first(self, phrase: str) -> str:
        """The first match, which stays in the line; or "" if there is none."""
        found = _whole(phrase).search(self.left)
        return found[0] if found else ""

    def mended(self, phrase: str, new: str = "") -> str:
        """The line as typed, with a phrase replaced."""
        return with_note(spaced(*_whole(phrase).sub(new, self._typed).split()), self._note)


def _whole(phrase: str) -> re.Pattern[str]:
    """Match a phrase, but not inside a word, a number or a mention."""
    return re.compile(rf"(?<![\w.@-])(?:{phrase})(?!\w|\.\d)", re.IGNORECASE)


def take_options(line: OptionLine) -> Options:
    """Take out every option but the dice."""
    rounds = _round_limit(line)
    relaxed = line.take(rf"relaxed|untimed|{NO}{_CLOCK}")
    missions = line.chooses(_MISSIONS, NO + _MISSIONS)
    capitals = line.chooses(_CAPITALS, NO + _CAPITALS)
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


def count_in(typed: str) -> int:
    return _NUMBERS.get(typed) or int(typed)


def _turn_limit(line: OptionLine) -> int:
    limits = {count_in(found[1]) * _MINUTES[found[2][0]] for found in line.take(LIMIT)}
    if len(limits) > 1:
        raise RiskError("Give one limit for a turn, such as `12h` or `90m`.")
    minutes = limits.pop() if limits else Options.turn_minutes
    if minutes > _MOST_DAYS * DAY:
        raise RiskError(f"A turn's limit is at most {_MOST_DAYS} days.")
    return minutes


def _round_limit(line: OptionLine) -> int | None:
    limits = {count_in(found[1]) for found in line.take(_ROUNDS) + line.take(_ROUNDS_FIRST)}
    if len(limits) > 1:
        raise RiskError("Give one round limit, such as `15 rounds`.")
    if turns := line.take(rf"({COUNT})[ -]?turns?(?: limit)?"):
        cause = "A game's length is counted in rounds, in which everybody has one turn."
        raise Mendable(cause, line.mended(re.escape(turns[0][0]), f"{turns[0][1]} rounds"))
    if not limits:
        line.take(rf"{NO}round limit")
    return limits.pop() if limits else None


def take_rules(line: OptionLine, rules: Rules, known: Sequence[str]) -> Rules:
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
        if word in WORDS and word not in (*NAMED_RULES, "dice"):
            raise RiskError(f"I can't tell what `{word}` goes with there.")
        if word.isalpha() and word not in (*NAMED_RULES, "dice", "v"):
            offers = [line.mended(re.escape(word), near) for near in near_misses(word, known)[:1]]
            raise Mendable(unknown_word(word, known).cause, *offers)
    if words and words[0][0].isdecimal():
        raise RiskError(
            "A turn's limit is a whole number with its unit, such as `12h` or `90m`. "
            "Other numbers need a word too, as in `15 rounds` or `2 computers`."
        )
    try:
        return parse_rules(" ".join(words), rules)
    except RiskError as error:  # whose offers would be the dice alone, without the rest of the line
        raise RiskError(error.cause) from None
