"""A line cut into tokens, each of which knows its role and where it was typed."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from engine.grammar.mentions import MENTION
from engine.grammar.words import NAMES_FIRST, PHRASES, Role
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
                     (?P<percent>\s*(?:%|per\ ?cent|pct\b))? )
      | (?P<word>    [^\W\d_]+ (?:'[a-z]{1,2}\b)? \.? )
      | (?P<ignored> [?!¿¡"“”„\ufe0f] | \.(?!\d) )
      | \S""",
    re.VERBOSE | re.IGNORECASE,
)
_MARKUP = re.compile(r"`+|(?<![\w@])(?:\*\*|\|\|)|(?:\*\*|\|\|)(?!\w)")
_SHORTHAND = re.compile(r"(?i)\b(?:a\d+[ ,]*(?:vs? ?)?d\d+|d\d+[ ,]*(?:vs? ?)?a\d+)\b")
_LATIN = str.maketrans("аеіокрсухνχοαι", "aeiokpcyxvxoai")
_DRAWN_OUT = re.compile(r"([a-z])\1{2,}")  # `gooo`
_LONGEST_PHRASE = 5
_CLOSERS = {")": "(", "]": "[", "}": "{"}
_NAMING = {Role.ATTACKER, Role.DEFENDER, Role.ATTACKS, Role.CHATTER}


@dataclass(frozen=True)
class Token:
    role: Role
    word: str  # the table's spelling, or else as it was typed
    start: int
    end: int


@dataclass(frozen=True)
class Line:
    """What a player typed. The methods give it back with one thing changed."""

    body: str = ""
    note: str = ""
    tokens: tuple[Token, ...] = ()

    def typed(self, first: Token, last: Token | None = None) -> str:
        return self.body[first.start : (last or first).end]

    def said(self, token: Token) -> str:
        """The token in the player's own spelling, in lower case."""
        return self.typed(token).lower()

    def written(self, body: str) -> str:
        """Another body, with this line's note."""
        body = " ".join(body.split()).replace(" ,", ",").strip(" ,")
        body = re.sub(r" ?\( ?\)", "", body)
        return with_note(body, self.note)

    def replaced(self, first: Token, last: Token, new: str) -> str:
        return self.written(f"{self.body[: first.start]} {new} {self.body[last.end :]}")

    def without(self, tokens: Iterable[Token], ending: str = "") -> str:
        body = self.body
        for token in tokens:
            body = body[: token.start] + " " * (token.end - token.start) + body[token.end :]
        return self.written(f"{body} {ending}")

    def moved(self, token: Token, after: Token) -> str:
        blanked = self.body[: token.start].ljust(token.end) + self.body[token.end :]
        return self.written(f"{blanked[: after.end]} {self.typed(token)} {blanked[after.end :]}")

    def noted(self, first: Token, last: Token) -> str:
        """With those tokens moved into the note."""
        note = f"{self.note} {self.typed(first, last)}".strip()
        return replace(self, note=note).replaced(first, last, "")


def read_line(text: str, labels: Labels = ()) -> Line:
    body, note = split_note(text)
    body = " ".join(_MARKUP.sub(" ", body).split()).rstrip(" .?!")
    body = _SHORTHAND.sub(lambda found: re.sub("(?i)[ad]", _side_in_full, found[0]), body)
    pieces = list(_pieces(body))
    name_of = labels if callable(labels) else {name.lower(): name for name in labels}.get
    tokens: list[Token] = []
    place = 0
    while place < len(pieces):
        ahead = pieces[place : place + _LONGEST_PHRASE]
        label = _label(ahead, name_of) if labels else None
        readings = filter(None, (label, _phrase(ahead), (ahead[0], 1)))
        token, length = max(readings, key=lambda reading: reading[1])  # `as few as` is not Asia
        tokens.append(_in_context(token, tokens[-1] if tokens else None, body))
        place += length
    return Line(body, note, tuple(tokens))


def _side_in_full(letter: re.Match[str]) -> str:
    """`a10 d8` is two counts, though `d8` is a die anywhere else."""
    return "att " if letter[0] in "aA" else "def "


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


def _runs(pieces: list[Token]) -> Iterator[list[Token]]:
    """The runs of words with which these pieces start, the longest first."""
    for length in range(len(pieces), 0, -1):
        if all(piece.role is Role.UNKNOWN for piece in pieces[:length]):
            yield pieces[:length]


def _phrase(pieces: list[Token]) -> tuple[Token, int] | None:
    for run in _runs(pieces):
        typed = " ".join(piece.word for piece in run)
        plain = _DRAWN_OUT.sub(r"\1", typed.translate(_LATIN))
        if meaning := PHRASES.get(typed) or PHRASES.get(plain):
            return Token(*meaning, run[0].start, run[-1].end), len(run)
        if PHRASES.get(typed.removesuffix("s")) == (Role.VERSUS, "take"):  # `siam pokes india`
            return Token(Role.VERSUS, "take", run[0].start, run[-1].end), len(run)
    return None


def _label(pieces: list[Token], name_of: Callable[[str], str | None]) -> tuple[Token, int] | None:
    """The grammar's own words come first: `in` is never the start of India."""
    for run in _runs(pieces):
        words = [piece.word for piece in run if piece.word not in ("-", "_")]
        typed, whole_words = " ".join(words), run[0].word.isalpha() and run[-1].word.isalpha()
        if not (whole_words and "".join(words).isalpha()):
            continue
        if all(word in PHRASES for word in words) and not re.fullmatch(NAMES_FIRST, typed):
            continue
        if name := name_of(typed):
            return Token(Role.LABEL, name, run[0].start, run[-1].end), len(run)
    return None


def _in_context(token: Token, before: Token | None, body: str) -> Token:
    """Two signs take their meaning from what they follow: `10a`, and the colon of `def: 5`."""
    if token.word == "a" and before and before.role is Role.NUMBER and before.end == token.start:
        return replace(token, role=Role.ATTACKER, word="attacker")
    if (
        body[token.start : token.end] in (":", "-")
        and before
        and (before.role in _NAMING or before.word == "a")
    ):
        return replace(token, role=Role.FILLER)
    return token
