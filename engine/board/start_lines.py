"""The line of `/game start board`: a game's options."""

import re

from engine.board.position import Options
from engine.errors import RiskError
from engine.grammar.notation import parse_rules
from engine.rules import CLASSIC, NAMED_RULES, Rules
from engine.text import split_note, unknown_word

_LIMIT = re.compile(r"(?<![\w.-])(\d+) ?(m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?)\b")
_MINUTES = {"m": 1, "h": 60, "d": 24 * 60}
_MOST_DAYS = 365
_OPTIONS = ("board", "fixed", "adjacent")


def asks_for_board(text: str) -> bool:
    """Whether a `/game start` line has the word `board`."""
    return "board" in re.findall(r"\w+", split_note(text)[0].casefold())


def parse_options(text: str, rules: Rules = CLASSIC) -> Options:
    """`board fixed adjacent risiko 12h`, in any order. The caller takes out any players first."""
    body = split_note(text)[0].casefold()
    limits = {int(count) * _MINUTES[unit[0]] for count, unit in _LIMIT.findall(body)}
    if len(limits) > 1:
        raise RiskError("Give one limit for a turn, such as `12h` or `90m`.")
    minutes = limits.pop() if limits else Options.turn_minutes
    if minutes > _MOST_DAYS * _MINUTES["d"]:
        raise RiskError(f"A turn's limit is at most {_MOST_DAYS} days.")
    words = _LIMIT.sub(" ", body).replace(",", " ").split()
    others = [word for word in words if word not in _OPTIONS]
    known = {*_OPTIONS, *NAMED_RULES, "dice", "v"}
    for word in others:
        if word.isalpha() and word not in known:
            raise unknown_word(word, known)
    if others and others[0][0].isdecimal():
        raise RiskError("A turn's limit is a whole number with its unit, such as `12h` or `90m`.")
    return Options(
        "fixed" in words, "adjacent" in words, parse_rules(" ".join(others), rules), minutes
    )
