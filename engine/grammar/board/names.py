"""Names as people type them: in any case, by another name, by their start or by their initials."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from anyascii import anyascii

from engine.board.map import Map, fits_a_name
from engine.errors import RiskError
from engine.grammar.tokens import Line, Token, read_line
from engine.grammar.words import PHRASES, Role
from engine.text import likeness, near_misses

_WORD = re.compile(r"[^\W\d_]+|\d+")
_SLIPS_FROM = 4  # letters: a shorter name is no longer plain with two changed over
_IN_DOUBT_FROM = 3  # letters: `so` starts several names, and is more likely to be a word
_ALIKE = 0.8  # for a word of another length, so that `bail` is not Brazil

Words = tuple[str, ...]


@dataclass(frozen=True)
class Named:
    """A stretch of a line, and the territories that it could name."""

    start: int
    end: int
    typed: str
    territories: tuple[str, ...]

    def territory(self) -> str:
        """The one territory that is meant."""
        if len(self.territories) != 1:
            raise RiskError(f"`{self.typed}` is not the name of one territory.")
        return self.territories[0]


class Names:
    """Every way to write a map's territories and continents."""

    def __init__(self, map_: Map) -> None:
        self._territories = frozenset(map_.territories)
        names = [*map_.territories, *sorted(each.name for each in map_.continents)]
        others = [(other, name) for name in names for other in map_.aliases[name]]
        others += [(label, name) for name, label in map_.labels.items() if label != name]
        spellings = [
            (_words(each), name) for each, name in [*zip(names, names, strict=True), *others]
        ]
        romanised = _romanised(names)
        uses = Counter(_key(words) for words, _ in romanised)
        self._whole = {_key(words): name for words, name in romanised if uses[_key(words)] == 1}
        self._whole |= {_key(words): name for words, name in reversed(spellings)}
        spellings += romanised
        self._most_spaces = max(len(words) for words, _ in spellings) + 1  # `north west`, and a `&`
        self._nicknames = {
            _key(_words(each)): name for name, own in map_.nicknames.items() for each in own
        }
        self._by_first_letter: dict[str, list[tuple[Words, str]]] = {}
        for words, name in sorted(spellings, key=lambda spelling: names.index(spelling[1])):
            self._by_first_letter.setdefault(words[0][0], []).append((words, name))
        self._by_initials: dict[str, list[str]] = {}
        self._by_later_word: dict[str, list[str]] = {}
        for words, name in sorted(spellings[: len(names)], key=lambda s: s[1] in self._territories):
            if words[1:] and all(map(str.isalpha, words)):
                self._by_initials.setdefault("".join(word[0] for word in words), []).append(name)
            for word in words[1:]:
                self._by_later_word.setdefault(word, []).append(name)
        self._slips: dict[str, list[str]] = {}
        for letters, name in self._whole.items():
            for slip in _slips(letters):
                self._slips.setdefault(slip, []).append(name)

    def whole_territory(self, text: str) -> str | None:
        """The territory of which this is a whole name, and not just the start of one."""
        name = self._whole_name(text) if text.count(" ") <= self._most_spaces else None
        return name if name in self._territories else None

    def matching(self, text: str) -> tuple[str, ...]:
        """All that the text could name. A whole name beats the start of a longer one.

        A number or a word of the grammar is never the start of a name: `in` is not India.
        """
        if text.count(" ") > self._most_spaces:
            return ()
        if whole := self._whole_name(text, nicknames=False):
            return (whole,)
        typed = _words(text) if re.fullmatch(r"\w(?:[\w .'&-]*[\w.])?", text) else ()
        if all(word in PHRASES or word.isdecimal() for word in typed):
            return ()
        started = [
            name
            for words, name in self._by_first_letter.get(typed[0][0], ())
            if len(typed) <= len(words) and all(map(_starts, words, typed))
        ]
        if len(set(started)) == 1:
            return (started[0],)
        letters = _key(typed)
        if len(letters) < _IN_DOUBT_FROM and not self.with_initials(text):
            started = []
        if names := [*self.with_initials(text), *started]:
            nickname = not started and self._nicknames.get(letters)
            return (nickname,) if nickname else tuple(dict.fromkeys(names))
        # `urals` is Ural, but in `congo s. africa` the `s` starts the next name.
        singular = letters if text.split()[-1].lower() in ("s", "s.") else letters.removesuffix("s")
        other = self._nicknames.get(letters) or self._whole.get(singular)
        guesses = {other} if other else set(self._slips.get(letters, ()))
        return tuple(guesses) if len(guesses) == 1 else ()

    def territories(self, text: str) -> tuple[str, ...]:
        """The same, without the continents."""
        return tuple(name for name in self.matching(text) if name in self._territories)

    def with_initials(self, text: str) -> list[str]:
        """`sa` is South Africa or South America."""
        return self._by_initials.get(text.casefold(), [])

    def read(self, text: str) -> Line:
        """The line's tokens, with a label for each name or start of a name, as it was typed."""
        return read_line(text, lambda typed: typed if self.matching(typed) else None)

    def in_line(self, text: str) -> list[Named]:
        """The names in a line that has no note, each as long as it can be."""
        labels = self.read(text).having(Role.LABEL)
        return [Named(t.start, t.end, t.word, self.territories(t.word)) for t in labels]

    def respelt(self, line: Line, token: Token) -> list[str]:
        """The line with each name that the token may stand for, alone or with the word before."""
        said = line.said(token)
        names = self.with_initials(said) or self._by_later_word.get(said, [])
        if token.role is not Role.UNKNOWN and token == line.tokens[0]:
            return []
        if names or token.role is not Role.UNKNOWN or len(said) < _SLIPS_FROM:
            return [line.replaced(token, token, name.lower()) for name in names]
        at, found = line.tokens.index(token), []
        for first, last in [
            (at, at),
            (max(0, at - 1), at),
            (at, min(at + 1, len(line.tokens) - 1)),
        ]:
            ends = line.tokens[first], line.tokens[last]
            typed = _words(line.typed(*ends))
            for near in near_misses(_key(typed), self._whole)[:1]:
                alike, name = likeness(_key(typed), near), self._whole[near]
                same_size = len(typed) == 1 and abs(len(near) - len(typed[0])) < 2
                if (same_size or alike > _ALIKE) and len(typed) <= len(_words(name)):
                    found.append((alike, line.replaced(*ends, name.lower())))
        return [max(found)[1]] if found else []

    def _whole_name(self, text: str, nicknames: bool = True) -> str | None:
        """A sign at either end belongs to the line, unless the name has it there too."""
        if not text or not all(fits_a_name(char) or char == "_" for char in text):
            return None
        key = _key(_words(text))
        name = self._whole.get(key) or (self._nicknames.get(key) if nicknames else None)
        if name and any(text[end] in "-&/()'" and text[end] != name[end] for end in (0, -1)):
            return None
        return name


@lru_cache(maxsize=64)
def names_of(map_: Map) -> Names:
    """The ways to write that map's names, worked out once."""
    return Names(map_)


def _romanised(names: list[str]) -> list[tuple[Words, str]]:
    """Those names that are not in plain letters, as a keyboard or the map's font may have them."""
    spellings = [(_words(anyascii(name)), name) for name in names]
    return [
        (words, name)
        for words, name in spellings
        if words and words != _words(name) and " ".join(words) not in PHRASES
    ]


def _slips(letters: str) -> Iterator[str]:
    """With two letters changed over. A wrong letter is no slip, as Ireland is not Iceland."""
    for at in range(1, len(letters) - 1) if len(letters) >= _SLIPS_FROM else ():
        if letters[at : at + 2].isalpha():
            yield letters[:at] + letters[at + 1] + letters[at] + letters[at + 2 :]


def _starts(known: str, typed: str) -> bool:
    """A number is never cut short: `area 1` is not Area 12."""
    return known == typed if typed.isdecimal() else known.startswith(typed)


def _key(words: Words) -> str:
    """The words run together, but for two numbers: `1 2` is not `12`."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words))


def _words(text: str) -> Words:
    """Lower case, with no accents or signs."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return tuple(_WORD.findall("".join(c for c in letters if unicodedata.category(c)[0] != "M")))
