"""Names on a map that the bot does not know, as in `Texas 10 -> New York 5`."""

from dataclasses import replace

from engine.grammar.tokens import Line, Token
from engine.grammar.words import PHRASES, Role
from engine.text import likeness, near_misses

_WITHIN_A_NAME = {"of", "the", "-"}
_LONGEST_INITIALS = 3  # `USA`. A longer word in capitals is only shouted
# The words that can change an attack. `Texas` is near `teams`, which can't.
_ROLES = (Role.VERSUS, Role.OURS, Role.THEIRS, Role.TERRAIN, Role.RULES, Role.BALANCE, Role.OPTION)
_OUR_WORDS = ["rounds", *(phrase for phrase, (role, _) in PHRASES.items() if role in _ROLES)]
_NEAR = 0.75


def with_places(line: Line) -> Line:
    """The line with its capitalised names as labels, if the first two counts each follow one."""
    if not line.having(Role.UNKNOWN):
        return line
    tokens: list[Token] = []
    named = []
    for token in line.tokens:
        if token.role is Role.NUMBER:
            name = _name_ending(tokens, line)
            if name[1:] or (name and name[0].role is Role.UNKNOWN):
                typed = line.typed(name[0], name[-1])
                tokens[-len(name) :] = [Token(Role.LABEL, typed, name[0].start, name[-1].end)]
            named.append(bool(name))
        tokens.append(token)
    return replace(line, tokens=tuple(tokens)) if named[:2] == [True, True] else line


def _name_ending(tokens: list[Token], line: Line) -> list[Token]:
    """The longest name with which these tokens end."""
    start = len(tokens)
    for at in reversed(range(len(tokens))):
        if _is_of_a_name(tokens[at], line):
            start = at
        elif start == len(tokens) or line.said(tokens[at]) not in _WITHIN_A_NAME:
            break
    return tokens[start:]


def _is_of_a_name(token: Token, line: Line) -> bool:
    typed = line.typed(token)
    capitalised = typed[0].isupper() and (not typed.isupper() or len(typed) <= _LONGEST_INITIALS)
    if token.role is Role.UNKNOWN and capitalised:
        return all(
            likeness(token.word, word) <= _NEAR for word in near_misses(token.word, _OUR_WORDS)
        )
    return token.role is Role.LABEL
