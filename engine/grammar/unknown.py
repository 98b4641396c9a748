"""What to say of a word that the table lacks. It is never dropped: it might change the roll."""

import re
from difflib import get_close_matches
from itertools import takewhile

from engine.errors import Mendable, RiskError
from engine.grammar.shape import NO_COUNT_OF_ROLLS
from engine.grammar.tokens import Line, Token
from engine.grammar.words import NEGATIONS, PHRASES, VOCABULARY, Role
from engine.text import unknown_word

_SPELLINGS = (*VOCABULARY, "stop", "until", "versus", "against", "armies", "attackers", "defenders")
_PROSE = {Role.UNKNOWN, Role.END, Role.FILLER, Role.CHATTER}


def unreadable(line: Line, token: Token, notes: bool) -> RiskError:
    """The error for this token. With `notes`, the command takes a note."""
    at = line.tokens.index(token)
    before, after = line.tokens[:at], line.tokens[at + 1 :]
    if token.role is Role.DIE:
        return _die(line, token)
    if token.word in ("once", "twice"):
        return Mendable(NO_COUNT_OF_ROLLS, line.without([token]))
    if token.word == "<" and re.search("<(@&|:|a:|$)", line.body):  # `#` cuts a channel short
        return RiskError("A role, channel or emoji can't go there. Only the defender can.")
    cause = unknown_word(token.word, () if token.word in NEGATIONS else _SPELLINGS).cause
    if not token.word.isalnum():
        return Mendable(cause, *_without_sign(line, token))
    if token.word not in NEGATIONS:
        near = get_close_matches(token.word, _SPELLINGS, n=2, cutoff=0.7)
        near += [word for word in VOCABULARY if len(token.word) > 2 and word.startswith(token.word)]
        if near:
            return Mendable(cause, *(line.replaced(token, token, word) for word in near))

    last = _end_of_aside(before, token, after)
    aside = line.noted(token, last) if notes else line.replaced(token, last, "")
    if before and before[-1].role is Role.MENTION and before[-1].word.startswith("@"):
        name = line.typed(before[-1], token)
        cause = f"I know no player `{name}` here, and no word `{token.word[:30]}`."
        return Mendable(cause, aside, line.noted(before[-1], last).replace(name, name[1:], 1))
    return Mendable(f"{cause} A note goes after `#`." if notes else cause, aside)


def _end_of_aside(before: tuple[Token, ...], token: Token, after: tuple[Token, ...]) -> Token:
    """The last of the words that go with an unknown one: `no capital`, `turn 3`, `my last go`."""
    if token.word in NEGATIONS and after and after[0].role is not Role.NUMBER:
        return after[0]
    counts = sum(earlier.role is Role.NUMBER for earlier in before)
    in_a_path = bool(before) and before[-1].role in (Role.THEN, Role.STEP)
    roles = _PROSE | {Role.NUMBER} if counts > 1 and not in_a_path else _PROSE
    return [token, *takewhile(lambda later: later.role in roles, after)][-1]


def _without_sign(line: Line, token: Token) -> list[str]:
    if token.word == "⚠":  # what follows is a complaint about the line, not the line
        return []
    if token.word == "<":
        return [line.replaced(token, token, sign) for sign in ("v", "<-")]
    name = re.match(r" ([^\W\d_]\w*)", line.body[token.end :]) if token.word == "@" else None
    if name and name[1].lower() not in PHRASES:
        return [line.written(line.body[: token.end] + line.body[token.end + 1 :])]
    return [line.replaced(token, token, "")]


def _die(line: Line, token: Token) -> Mendable:
    count, faces = token.word.split("d")
    if faces == "8":
        cause = "At most 5 dice can be eight-sided. Put a space after the count."
        return Mendable(cause, line.replaced(token, token, f"{count} d8"))
    if faces == "6":
        cause = "A battle's dice are six-sided already. `/roll 3d6`, alone, throws plain dice."
        return Mendable(cause, line.replaced(token, token, count))
    return Mendable(
        f"There is no `{token.word[:20]}` here: dice have six sides, or eight with `d8`."
    )
