"""The options in a line on the board, such as `keep 3 in siam`, cut apart from the rest."""

from collections import deque
from dataclasses import replace
from itertools import takewhile

from engine.errors import RiskError
from engine.grammar.tokens import Line, Token
from engine.grammar.words import IDLE, ONWARD, Role

_HOLDING = ("hold", "holding", "but hold")
_ONE_WORD_OPTIONS = {Role.RULES, Role.BALANCE, Role.TOURNAMENT, Role.CHANCE}
_AFTER_A_STOP = {Role.FILLER, Role.CHATTER, Role.LEFT, Role.ATTACKER, Role.DEFENDER}
_WITHIN_A_STOP = {*_AFTER_A_STOP, *ONWARD, Role.STOP, Role.MINE, Role.THEIRS, Role.MENTION}


def with_clauses_cut(line: Line, tokens: list[Token]) -> tuple[list[Token], list[list[Token]]]:
    """The tokens of no option; and each option, with the numbers and the name that it takes."""
    rest: list[Token] = []
    clauses: list[list[Token]] = []
    ahead = deque(tokens)
    while ahead:
        token = ahead.popleft()
        rolls = line.said(token) in ("roll", "rolls") and _counts_rolls(line, rest, token)
        if token.role in _ONE_WORD_OPTIONS:
            clauses.append([token])
        elif token.role is Role.STOP and (length := _length_of_stop(list(ahead))):
            clauses.append([token, *(ahead.popleft() for _ in range(length))])
        elif token.word == "down to" and ahead and ahead[0].role is Role.LABEL:  # a direction
            rest.append(replace(token, role=Role.VERSUS, word="to"))
        elif token.role is Role.ONCE:
            clauses.append([replace(token, role=Role.SETTING, word="rounds"), _number(token, "1")])
        elif rolls or token.word == "rounds":
            word = replace(token, role=Role.SETTING, word="rounds")
            clauses.append([word, *_numbers_behind(rest, 1)])
        elif token.role is Role.DICE:
            clauses.append([token, *(_numbers_ahead(line, ahead) or _numbers_behind(rest, 2))])
            if len(clauses[-1]) == 2 and _speaks_of_the_defender(rest):
                raise RiskError("The defender throws the most dice allowed.")
        elif line.said(token) in _HOLDING and [t.word for t in ahead][1:2] == ["back"]:
            ahead.appendleft(replace(token, role=Role.STOP, word="keep"))
        else:
            rest.append(token)
    return rest, clauses


def _speaks_of_the_defender(behind: list[Token]) -> bool:
    meant = [token for token in behind if token.role not in IDLE and token.word != "with"]
    return bool(meant) and meant[-1].role in (Role.THEIRS, Role.DEFENDER)


def _number(token: Token, digits: str) -> Token:
    return replace(token, role=Role.NUMBER, word=digits)


def _counts_rolls(line: Line, behind: list[Token], word: Token) -> bool:
    """`one roll` and `2 rolls` do. In `india 3 roll`, the word only says to go ahead."""
    if not behind or behind[-1].role is not Role.NUMBER:
        return False
    return behind[-1].word == "1" or line.said(word) == "rolls"


def _length_of_stop(ahead: list[Token]) -> int:
    """How many tokens go with a stop's word, as in `until india has 2` or `keep 3 in siam`."""
    head = list(takewhile(lambda token: token.role in {*_WITHIN_A_STOP, Role.LABEL}, ahead))
    names = sum(token.role is Role.LABEL for token in head)
    if names > 1 or len(head) == len(ahead) or ahead[len(head)].role is not Role.NUMBER:
        return 0
    later = ahead[len(head) + 1 :]
    tail = list(takewhile(lambda token: token.role in {*_AFTER_A_STOP, Role.THEIRS}, later))
    following = later[len(tail) : len(tail) + 1]
    where = bool(tail and following) and tail[-1].word in ("at", "in")
    return len(head) + 1 + len(tail) + (where and following[0].role is Role.LABEL)


def _numbers_ahead(line: Line, ahead: deque[Token]) -> list[Token]:
    """The numbers of `dice 2` or `dice 2v2`."""
    numbers: list[Token] = []
    while len(numbers) < 2:
        sign = bool(ahead) and (ahead[0].role in ONWARD or line.said(ahead[0]) == "=")
        if len(ahead) <= sign or ahead[sign].role is not Role.NUMBER:
            break
        *_, number = (ahead.popleft() for _ in range(1 + sign))
        numbers.append(number)
    return numbers


def _numbers_behind(behind: list[Token], most: int) -> list[Token]:
    """The numbers of `2 dice` or `2v2 dice`, which are then no counts."""
    roles = [token.role for token in behind[-3:]]
    pair = most == 2 and roles == [Role.NUMBER, Role.VERSUS, Role.NUMBER]
    taken = behind[-3:] if pair else behind[-1:] if roles[-1:] == [Role.NUMBER] else []
    del behind[len(behind) - len(taken) :]
    return taken[::2]
