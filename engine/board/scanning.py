"""A player's line on the board → its names, counts and other words. `notation` gives meaning."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches

from engine.board.map import Map
from engine.board.names import Named
from engine.errors import Mendable, RiskError
from engine.grammar.mentions import MENTION
from engine.text import split_note

_FILLER = {"a", "against", "all", "and", "armies", "army", "at", "attack", "from", "i", "in"}
_FILLER |= {"into", "my", "on", "onto", "rest", "take", "the", "then", "to", "troop", "troops"}
_FILLER |= {"units", "v", "versus", "via", "vs", "with", "x"}
_TOKEN = re.compile(r"(?:(?<![\w-])-)?\d+(?:,\d{3}\b|\.\d+)*|[^\W\d_]+|\S")
_MARKS = set("->→⇒➡➜⟶=:/.+()'\"!?\ufe0f")
_FORK = re.compile(r"T.*\(T+\).*T")  # where each T is a name
BREAK = ","  # what `,`, `;` and `and` become

Piece = Named | int | str


@dataclass(frozen=True)
class Scanned:
    pieces: tuple[Piece, ...]
    origin: Named | None  # the name that follows `from`
    forks: bool = False  # brackets mark branches: `siam (india), (china)`

    @property
    def names(self) -> list[Named]:
        """As typed, except that the origin comes first."""
        names = [piece for piece in self.pieces if isinstance(piece, Named)]
        return sorted(names, key=lambda named: named != self.origin)

    @property
    def counts(self) -> list[int]:
        return [piece for piece in self.pieces if isinstance(piece, int)]


def scan(text: str, map_: Map, words: Collection[str] = ()) -> Scanned:
    """Read a line that may hold these `words` too. The board knows who defends: mentions go."""
    body = MENTION.sub("", split_note(text)[0]).strip()
    names = {named.start: named for named in map_.names_in(body, {*_FILLER, *words})}
    pieces: list[Piece] = []
    origin, read_to, before, shape = None, 0, "", ""
    for token in _TOKEN.finditer(body):
        word = token[0].casefold()
        if token.start() < read_to:
            continue
        if named := names.get(token.start()):
            pieces.append(named)
            origin, read_to = named if before == "from" else origin, named.end
        elif word[-1].isdecimal():
            pieces.append(_count(word))
            continue
        elif word in words:
            pieces.append(word)
        elif word in (",", ";", "and"):
            pieces.append(BREAK)
        elif word.isalpha() and word not in _FILLER:
            raise _unknown(body, token, map_, words)
        elif word not in _FILLER and word not in _MARKS:
            raise RiskError("I can't read one of the symbols there. Names and counts are enough.")
        before = word
        shape += "T" if named else word if word in "()" else ""
    return Scanned(tuple(pieces), origin, bool(_FORK.search(shape)))


def _unknown(body: str, token: re.Match[str], map_: Map, words: Collection[str]) -> RiskError:
    for word in get_close_matches(token[0].casefold(), sorted(words), n=1, cutoff=0.75):
        mended = body[: token.start()] + word + body[token.end() :]
        return Mendable(f"I don't know `{token[0]}`. Did you mean `{word}`?", mended)
    return map_.names.unknown(body, token.start())


def _count(digits: str) -> int:
    if digits.startswith("-") or "." in digits:
        raise RiskError(f"`{digits[:20]}` is not a count: armies are whole, and never negative.")
    return int(digits.replace(",", ""))
