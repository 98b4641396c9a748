"""How a rule takes a line's tokens in turn, and what is raised where no rule takes the next."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cache

from engine.errors import RiskError
from engine.grammar.tokens import Line, Token
from engine.grammar.words import PHRASES, Role
from engine.text import likeness, near_misses, unknown_word

# The line again, once for each word or name of which that token may be a misspelling.
Speller = Callable[[Line, Token], list[str]]

_NOT_WORDS = (Role.NUMBER, Role.LABEL, Role.MENTION)
_UNMENDED = (Role.NUMBER, Role.ASK, Role.LINK, Role.OOPS, Role.FILLER)
_SPELLINGS = [
    phrase
    for phrase, (role, _) in PHRASES.items()
    if phrase.isalpha() and len(phrase) > 3 and role not in _UNMENDED
]
_NEAR = 0.75  # `will` is not `wall`


def respelt(line: Line, token: Token, others: Collection[str] = ()) -> list[str]:
    """A `Speller` for the table's words, and any `others`."""
    if token.role is not Role.UNKNOWN:
        return []
    near = near_misses(token.word, [*_SPELLINGS, *others])[:2]
    return [line.replaced(token, token, w) for w in near if likeness(token.word, w) > _NEAR]


class NotPlain(RiskError):
    """No rule takes the token at that place. `mending.mended` turns this into offers."""

    def __init__(self, line: Line, at: int, speller: Speller) -> None:
        token = line.tokens[at]
        cause = f"I can't tell what `{line.typed(token)[:40]}` means there."
        super().__init__(
            unknown_word(token.word, ()).cause if token.role is Role.UNKNOWN else cause
        )
        self.line, self.at, self.speller = line, at, speller


@dataclass(frozen=True)
class Taken:
    """The tokens that one pattern took."""

    tokens: list[Token]

    @property
    def span(self) -> Token:
        """All of them as one token."""
        return replace(self.tokens[0], end=self.tokens[-1].end)

    @property
    def words(self) -> list[str]:
        return [token.word for token in self.tokens]

    @property
    def numbers(self) -> list[int]:
        return [int(token.word) for token in self.having(Role.NUMBER)]

    def having(self, *roles: Role) -> list[Token]:
        return [token for token in self.tokens if token.role in roles]

    def word(self, *roles: Role) -> str:
        """The first with one of these roles, or "" if there is none."""
        return next((token.word for token in self.having(*roles)), "")


class Cursor:
    """A place among a line's tokens, from which the words that mean nothing have been removed.

    A pattern is a row of elements such as `keep on? NUMBER left?`. An element is a word as the
    table spells it, a role in capitals, or several of those parted by `|`. With `?` it may be
    missing. With `!` before it, it must not come next, and takes nothing.
    """

    def __init__(self, line: Line, speller: Speller = respelt) -> None:
        meant = tuple(token for token in line.tokens if token.role is not Role.FILLER)
        self.line, self._speller = replace(line, tokens=meant), speller
        self.at = 0  # set it back to try another rule
        self._furthest = 0

    @property
    def next(self) -> Token | None:
        return self.line.tokens[self.at] if self.at < len(self.line.tokens) else None

    def sees(self, pattern: str) -> Taken | None:
        """What the pattern would take here."""
        tokens: list[Token] = []
        for choices, mark in _elements(pattern):
            at = self.at + len(tokens)
            token = self.line.tokens[at] if at < len(self.line.tokens) else None
            # Only beside a number is a territory called Keep, or 12, read as anything else.
            needed = "LABEL" not in choices and (not mark or "NUMBER" in choices)
            if token and token.also and needed and "NUMBER" in pattern:
                token = token.also
            if token and _fits(token, choices):
                if mark == "!":
                    return None
                tokens.append(token)
            elif not mark:
                return None
        return Taken(tokens) if tokens else None

    def take(self, pattern: str) -> Taken | None:
        if taken := self.sees(pattern):
            self.at += len(taken.tokens)
            self._furthest = max(self._furthest, self.at)
        return taken

    def take_all(self, pattern: str) -> Taken:
        """The pattern as often as it comes, which may be never."""
        tokens = []
        while taken := self.take(pattern):
            tokens += taken.tokens
        return Taken(tokens)

    def finish(self) -> None:
        """Refuse the line unless the rules have taken all of it."""
        if self.next and any(token.word not in (",", ";") for token in self.line.tokens[self.at :]):
            raise self.stuck()

    def stuck(self) -> RiskError:
        """The error for a line that no rule can take further."""
        tokens = self.line.tokens
        at = self._furthest if self._furthest < len(tokens) else self.at
        if at == len(tokens):
            return RiskError(f"Something is missing after `{self.line.typed(tokens[-1])[:40]}`.")
        while tokens[at].role is Role.THEN and tokens[at + 1 :]:
            at += 1
        return NotPlain(self.line, at, self._speller)


@cache
def _elements(pattern: str) -> list[tuple[frozenset[str], str]]:
    elements = []
    for element in pattern.split():
        mark = "!" if element[0] == "!" else "?" if element[-1] == "?" else ""
        elements.append((frozenset(element.strip("!?").split("|")), mark))
    return elements


def _fits(token: Token, choices: frozenset[str]) -> bool:
    return token.role.name in choices or (token.word in choices and token.role not in _NOT_WORDS)
