"""The marks that give a plan's line its shape: `;`, `+`, a branch's brackets and `end 6`.

What lies between two marks is plain grammar, and is left to the scanner.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from engine.errors import Mendable, RiskError
from engine.grammar.counts import counts_in
from engine.grammar.tokens import Line, Token, read_line
from engine.grammar.words import Role

_TAKE_A_NUMBER = (Role.STOP, Role.DICE, Role.SETTING, Role.END)  # which is then not a count
_NUMBERED = (Role.NUMBER, *_TAKE_A_NUMBER)
_BEFORE_THE_END = {Role.FILLER, Role.MINE, Role.LEFT, Role.CHATTER, Role.VERSUS}  # `end with 6`
_OR_MORE = {"or", "more", "+"}

_PLACING = {"place", "split", "more", "new"}
_AGAINST = re.compile(r"(?i)\bagainst\b")
_ONTO = {"at", "to", "into", "take", "across"}  # "at" stands for `on`
_ROUND_THE_ARMIES = {Role.FILLER, Role.CHATTER, Role.MINE, Role.VERSUS, Role.STEP, Role.THEN}
_ROUND_THE_ARMIES |= {Role.ATTACKS, Role.ATTACKER, Role.DEFENDER, Role.PLUS}


def is_plan(text: str) -> bool:
    """Is this line of `/odds` or `/attack` more than one stack on one path? It is not checked."""
    return _has_shape(text, attacker=True)


def is_goal(text: str) -> bool:
    """The same for a line of `/need`, where even the first count may be in a branch."""
    return _has_shape(text, attacker=False)


def _has_shape(text: str, attacker: bool) -> bool:
    try:
        tokens = read_line(text).tokens
    except RiskError:  # too long for any parser, and the plain one will say so
        return False
    found = marks(tokens, attacker)
    for mark in found:
        later = [token for token in tokens if token.start >= mark.end]
        if mark.role is Role.END or (mark.role in (Role.PLUS, Role.FRONT) and later):
            return True
        if mark.role is Role.CLOSE and _count_comes(later):
            return True
    return sum(mark.role is Role.OPEN for mark in found) > 1


def marks(tokens: Sequence[Token], attacker: bool) -> list[Token]:
    """An `end` takes in its number, as its word. Brackets round no territory are not marks."""
    found: list[Token] = []
    opened: list[bool] = []  # for each open bracket, whether it is a branch's
    past_stacks = not attacker
    for at, token in enumerate(tokens):
        later = tokens[at + 1 :]
        if found and token.start < found[-1].end:
            continue
        if token.role is Role.NUMBER:
            past_stacks = True
        elif token.role is Role.FRONT or (token.role is Role.PLUS and later):
            past_stacks = not attacker
            found.append(token)
        elif token.role is Role.END:
            found += _end(token, later)
        elif token.role is Role.OPEN:
            inside = list(takewhile(lambda token: token.role is not Role.CLOSE, later))
            opened.append(_count_comes(inside) if past_stacks else _cuts_a_front(inside, later))
            found += [token] * opened[-1]
        elif token.role is Role.CLOSE and (not opened or opened.pop()):
            found.append(token)
    return found


def _cuts_a_front(inside: Sequence[Token], later: Sequence[Token]) -> bool:
    """Brackets may hold a whole front or its stacks, but not what those of `(20 4),(9 5)` do."""
    roles = [token.role for token in inside]
    after = list(takewhile(lambda token: token.role is not Role.FRONT, later[len(inside) :]))
    counts = sum(token.word.count(",") + 1 for token in inside if token.role is Role.NUMBER)
    holds_a_target = counts > roles.count(Role.PLUS) + 1
    is_a_front = holds_a_target and _count_comes(inside) and Role.OPEN not in roles
    return is_a_front and _count_comes(after)


def _count_comes(tokens: Sequence[Token]) -> bool:
    roles = (token.role for token in tokens if token.role in _NUMBERED)
    return next(roles, None) is Role.NUMBER


def _end(word: Token, later: Sequence[Token]) -> list[Token]:
    idle = len(list(takewhile(lambda token: token.role in _BEFORE_THE_END, later)))
    if idle == len(later) or later[idle].role is not Role.NUMBER:
        return []
    number, *rest = later[idle:]
    *_, last = number, *takewhile(lambda token: token.word in _OR_MORE, rest)
    return [replace(word, word=number.word, end=last.end)]


def opening(line: Line) -> tuple[int, bool, list[Token]]:
    """Read `12 on` or `10 to hold`: the armies, whether to hold, and the tokens that say so."""
    cause = "Start with the armies to place: `12 on …` to attack, or `10 to hold …`."
    numbers = [token for token in line.tokens if token.role is Role.NUMBER]
    if len(numbers) < 2 or not _count_comes(line.tokens):
        raise RiskError(cause)
    number, first_stack, *_ = numbers
    words = [
        token
        for token in line.tokens[: line.tokens.index(first_stack)]
        if token.role in _ROUND_THE_ARMIES or token.word in _PLACING | _ONTO
    ]
    for before, token in pairwise(line.tokens):
        if line.typed(token).lower() in ("hold", "defend"):  # wherever it stands
            words += [before, token] if before.word == "to" else [token]
    hold = any(token.role is Role.DEFENDER for token in words)
    between = [token for token in words if number.end <= token.start < first_stack.start]
    joined = any(token.word in _ONTO or line.typed(token) == ":" for token in between)
    armies, *more = counts_in(line, number)
    if more or not (joined or hold):
        could_be_a_stack = not more and "," not in first_stack.word
        offers = (f"{armies} {way}" for way in ("on", "to hold") if could_be_a_stack)
        raise Mendable(cause, *(line.replaced(number, number, offer) for offer in offers))
    if hold:
        _check_who_attacks(line, first_stack)
    return armies, hold, [number, *words]


def _check_who_attacks(line: Line, first_stack: Token) -> None:
    """To `hold 4 against 8` is to be attacked by the 8, though elsewhere the 4 would attack."""
    head, fronts = line.body[: first_stack.start], line.body[first_stack.start :]
    if _AGAINST.search(fronts):
        raise Mendable(
            "I can't tell who attacks. In each front, the attacker's count comes first.",
            *(line.written(head + _AGAINST.sub(words, fronts)) for words in ("attacked by", "v")),
        )
