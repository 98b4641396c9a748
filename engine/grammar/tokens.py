"""A line cut into tokens, each of which knows its role and where it was typed."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from engine.grammar.mentions import MENTION
from engine.grammar.words import NUMBERS, PHRASES, Role
from engine.text import split_note, with_note

# Territories' names; or a function from what was typed to the name that it stands for, if any.
Labels = Collection[str] | Callable[[str], str | None]

_PIECE = re.compile(
    rf"(?P<MENTION> (?:{MENTION.pattern}) (?: (?<=>) (?:'s\b)? | (?=[\s,]|$) ) )"
    r"""
      | (?P<arrow>   [-=]*>+ | <[-=]+ )
      | (?P<DIE>     [0-9]*d[0-9]+ (?![0-9]|a\b|att) )
      | (?P<MANY>    [0-9]{1,6} '?s\b )
      | (?P<NUMBER>  (?:(?<!\w)-)? \d+(?:[.,_']\d+)* (?:k(?!\w)|k(?=(?:vs?|x)\d))?
                     (?P<percent>\s*(?:%|per\ ?cent))? )
      | (?P<word>    [^\W\d_]+ (?:'[a-z]{1,2}\b)? \.? )
      | (?P<ignored> [?!¿¡"“”„\ufe0f] | \.(?!\d) )
      | \S""",
    re.VERBOSE | re.IGNORECASE,
)
_MARKUP = re.compile(r"`+|(?<![\w@])(?:\*\*|\|\|)|(?:\*\*|\|\|)(?!\w)")
_LONGEST_PHRASE = 3  # pieces
_LONGEST_NAME = 50  # characters
_CLOSERS = {")": "(", "]": "[", "}": "{"}


@dataclass(frozen=True)
class Token:
    role: Role
    word: str  # the table's spelling, or else as it was typed
    start: int
    end: int
    also: "Token | None" = None  # the number or the word of ours that a name is spelt like


@dataclass(frozen=True)
class Line:
    """What a player typed. The methods give it back with one thing changed."""

    body: str = ""
    note: str = ""
    tokens: tuple[Token, ...] = ()

    def having(self, *roles: Role) -> list[Token]:
        return [token for token in self.tokens if token.role in roles]

    def typed(self, first: Token, last: Token | None = None) -> str:
        return self.body[first.start : (last or first).end]

    def said(self, token: Token) -> str:
        """The token in the player's own spelling, in lower case."""
        return self.typed(token).lower()

    def written(self, body: str) -> str:
        """Another body, with this line's note."""
        body = " ".join(body.split()).replace(" ,", ",").strip(" ,")
        return with_note(body, self.note)

    def replaced(self, first: Token, last: Token, new: str) -> str:
        return self.written(f"{self.body[: first.start]} {new} {self.body[last.end :]}")

    def without(self, tokens: Iterable[Token], ending: str = "") -> str:
        body = self.body
        for token in tokens:
            body = body[: token.start] + " " * (token.end - token.start) + body[token.end :]
        return self.written(f"{body} {ending}")


def read_line(text: str, labels: Labels = ()) -> Line:
    body, note = split_note(text)
    body = " ".join(_MARKUP.sub(" ", body).split()).rstrip(" .?!")
    pieces = list(_pieces(body))
    name_of = labels if callable(labels) else _among(labels)
    tokens: list[Token] = []
    for at, piece in enumerate(pieces):
        if tokens and piece.start < tokens[-1].end:
            continue
        token = _phrase(pieces[at : at + _LONGEST_PHRASE])
        label = _label(body, pieces[at:], name_of) if labels else None
        if label and label.end >= token.end:
            in_quotes = body[: label.start].endswith(('"', "“"))
            spelt_alike = label.end == token.end and token.role is not Role.UNKNOWN
            token = replace(label, also=token if spelt_alike and not in_quotes else None)
        _append(tokens, token, body)
    return Line(body, note, tuple(tokens))


def _among(names: Collection[str]) -> Callable[[str], str | None]:
    by_spelling = {name.lower(): name for name in names}
    return lambda typed: by_spelling.get(typed.lower())


def _pieces(body: str) -> Iterator[Token]:
    """Numbers, dice and mentions. Words and signs are unknown until they are looked up."""
    place = 0
    while found := _PIECE.search(body, place):
        role, word, place = Role.UNKNOWN, found[0].lower(), found.end()
        if found["ignored"]:
            continue
        if found["MENTION"]:
            typed = _without_punctuation(found[0], body[: found.start()])
            role, place = Role.MENTION, found.start() + len(typed)
            word = re.sub("(?i)(?<=[^@])'s$", "", typed).replace("<@!", "<@")
        elif found["percent"]:
            role, word = Role.CHANCE, body[found.start() : found.start("percent")]
        elif found["NUMBER"]:
            role = Role.NUMBER
        elif found["MANY"]:
            role, word = Role.MANY, word.rstrip("'s")
        elif found["DIE"]:
            role = Role.TERRAIN if re.fullmatch("[1-5]?d8", word) else Role.DIE
        elif found["arrow"]:
            word = "<-" if word[0] == "<" else "->"
        elif found["word"]:
            word = word.removesuffix(".").replace("'", "")
        yield Token(role, word, found.start(), place)


def _without_punctuation(mention: str, before: str) -> str:
    """A name may end in a bracket or a quote, but not in one that was opened before it."""
    while len(mention) > 2:
        last = mention[-1]
        closes = last in _CLOSERS and _CLOSERS[last] in before and _CLOSERS[last] not in mention
        if not (closes or last == ";" or (last == '"' and before.count('"') % 2)):
            break
        mention = mention[:-1]
    return mention


def _phrase(pieces: list[Token]) -> Token:
    """The longest phrase of the table with which these start, or else the first piece."""
    words = list(takewhile(lambda piece: piece.role is Role.UNKNOWN, pieces))
    for length in range(len(words), 0, -1):
        if meaning := PHRASES.get(" ".join(piece.word for piece in words[:length])):
            return Token(*meaning, words[0].start, words[length - 1].end)
    return pieces[0]


def _label(body: str, pieces: list[Token], name_of: Callable[[str], str | None]) -> Token | None:
    """The longest name with which these start."""
    start = pieces[0].start
    within_reach = takewhile(lambda piece: piece.end - start <= _LONGEST_NAME, pieces)
    for last in reversed(list(within_reach)):
        if name := name_of(body[start : last.end]):
            return Token(Role.LABEL, name, start, last.end)
    return None


def _append(tokens: list[Token], token: Token, body: str) -> None:
    """Add a token, which may belong with those before it: `twenty-five`, `10a` and `def: 5`."""
    typed = body[token.start : token.end].lower()
    before = tokens[-1] if tokens else None
    if token.role is Role.NUMBER and 0 < NUMBERS.get(typed, 0) < 10:
        for earlier in tokens[-2:]:
            tens = NUMBERS.get(body[earlier.start : token.start].lower().rstrip(" -"), 0)
            if tens >= 20:
                del tokens[tokens.index(earlier) :]
                token = Token(Role.NUMBER, str(tens + NUMBERS[typed]), earlier.start, token.end)
                break
    elif typed == "a" and before and before.role is Role.NUMBER and before.end == token.start:
        token = replace(token, role=Role.OURS, word="attacker")
    elif typed == ":" and before and before.word in ("attacker", "defender", "odds"):
        return
    tokens.append(token)
