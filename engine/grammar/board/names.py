"""Names as people type them: in any case, by another name, or by their start."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from engine.board import Map
from engine.errors import Mendable, RiskError
from engine.text import likeness, listed, near_misses

WORD = re.compile(r"[^\W\d_]+")
_WITHIN_A_NAME = re.compile(r"[\s.'_-]*")
_AKIN = 0.5  # of each word in a longer name, so that `break australia` is not Eastern Australia
_ALIKE = 0.8  # for a word of another length, so that `bail` is not Brazil
_MOST_OFFERS = 6
_SHORTENED_FROM = 3  # letters
_SLIPS_FROM = 4  # letters: a shorter name is no longer plain with two changed over

Words = tuple[str, ...]


@dataclass(frozen=True)
class Named:
    """A stretch of a line, and all that it could name."""

    line: str
    start: int
    end: int
    territories: tuple[str, ...]
    continents: tuple[str, ...] = ()

    @property
    def typed(self) -> str:
        return self.line[self.start : self.end]

    def mended(self, name: str) -> str:
        """The line with this name in place of what was typed."""
        return self.line[: self.start] + name.lower() + self.line[self.end :]

    def offering(self, cause: str, names: Sequence[str]) -> Mendable:
        return Mendable(cause, *map(self.mended, names[:_MOST_OFFERS]))

    def territory(self) -> str:
        """The one territory that is meant."""
        if not self.territories:
            raise RiskError(f"{self.continents[0]} is a continent. Name one of its territories.")
        return self._only(self.territories)

    def territory_or_continent(self) -> str:
        return self._only(self.continents + self.territories)

    def _only(self, names: Sequence[str]) -> str:
        if len(names) > 1:
            raise self.offering(f"`{self.typed}` could be {listed(names, 'or')}.", names)
        return names[0]


class Names:
    """Every way to write a map's territories and continents."""

    def __init__(
        self,
        territories: Mapping[str, Iterable[str]],
        continents: Mapping[str, Iterable[str]],
        nicknames: Mapping[str, Iterable[str]] | None = None,
    ) -> None:
        """Each gives a name's other spellings. A nickname counts only when it is typed in full."""
        self._continents = frozenset(continents)
        spellings = {**territories, **dict(sorted(continents.items()))}
        self._spellings = [
            (_words(spelling), name)
            for name, others in spellings.items()
            for spelling in (name, *others)
        ]
        self._exact: dict[str, str] = {}
        self._nicknames = {
            "".join(_words(each)): name for name, own in (nicknames or {}).items() for each in own
        }
        for words, name in self._spellings:
            if self._exact.setdefault("".join(words), name) != name:
                raise RiskError(f"`{' '.join(words)}` names two things on this map.")
        self._slips: dict[str, set[str]] = {}
        for letters, name in self._exact.items():
            for slip in _slips(letters):
                self._slips.setdefault(slip, set()).add(name)
        self._most_words = max(len(words) for words, _ in self._spellings)

    def whole_territory(self, text: str) -> str | None:
        """The territory of which this is a whole name, and not just the start of one."""
        letters = "".join(_words(text))
        name = self._exact.get(letters) or self._nicknames.get(letters)
        return None if name in self._continents else name

    def matching(self, text: str) -> tuple[str, ...]:
        """All that the text could name. A whole name beats the start of a longer one.

        Failing those, a slip of the thumb or initials will do, if they fit only one name.
        """
        typed = _words(text)
        if whole := self._exact.get("".join(typed)):
            return (whole,)
        started = (
            name
            for words, name in self._spellings
            if len(typed) <= len(words) and all(map(str.startswith, words, typed))
        )
        letters = "".join(typed)
        other = self._nicknames.get(letters) or self._exact.get(letters.removesuffix("s"))  # urals
        if names := tuple(dict.fromkeys(started)) or ((other,) if other else ()):
            return names
        guesses = tuple(self._slips.get(letters, ())) or self.with_initials(text)
        return guesses if len(guesses) == 1 else ()

    def with_initials(self, text: str) -> tuple[str, ...]:
        """`sa` is South Africa or South America."""
        typed = "".join(_words(text))
        fitting = (
            name
            for words, name in self._spellings
            if words == _words(name) and typed == "".join(word[0] for word in words)
        )
        return tuple(dict.fromkeys(fitting))

    def named(self, line: str, start: int, end: int) -> Named | None:
        return self._named(line, start, end, self.matching(line[start:end]))

    def in_line(self, line: str) -> list[Named]:
        """The names in a line, each as long as it can be."""
        words = list(WORD.finditer(line))
        found: list[Named] = []
        for place, word in enumerate(words):
            if found and word.start() < found[-1].end:
                continue
            ends = reversed(self._run(line, words[place:]))
            longest_first = (self.named(line, word.start(), end) for end in ends)
            if named := next(filter(None, longest_first), None):
                found.append(named)
        return found

    def near_miss(self, line: str, at: int) -> Named | None:
        """What the unknown word that starts there may have meant, with the words around it."""
        words = list(WORD.finditer(line))
        place = next(place for place, word in enumerate(words) if word.end() > at)
        stretches = [
            (words[first].start(), end)
            for first in range(max(0, place - self._most_words + 1), place + 1)
            for end in self._run(line, words[first:])
            if end > at
        ]
        found = []
        for start, end in stretches:
            typed = _words(line[start:end])
            fitting = {"".join(k): name for k, name in self._spellings if _word_for_word(typed, k)}
            letters = "".join(typed)
            for near in near_misses(letters, fitting)[:1]:
                alike = likeness(letters, near)
                if typed[1:] or abs(len(near) - len(letters)) < 2 or alike > _ALIKE:
                    found.append((alike, start, end, fitting[near]))
        score, start, end, name = max(found, default=(0, 0, 0, ""))
        word = "".join(_words(words[place][0]))
        holding = (name for known, name in self._spellings if word in known)  # `guinea`, `america`
        hinted = list(dict.fromkeys([*holding, *self.with_initials(word)]))
        if not (hinted or name) and len(word) >= _SHORTENED_FROM:
            hinted = list(
                dict.fromkeys(n for known, n in self._spellings if _shortens(word, known))
            )
        if hinted and score < 0.9:
            return self._named(line, *words[place].span(), hinted)
        return self._named(line, start, end, [name] if name else [])

    def _named(self, line: str, start: int, end: int, names: Sequence[str]) -> Named | None:
        territories = tuple(name for name in names if name not in self._continents)
        continents = tuple(name for name in names if name in self._continents)
        return Named(line, start, end, territories, continents) if names else None

    def _run(self, line: str, words: Sequence[re.Match[str]]) -> list[int]:
        """Where a name that begins with the first word could end."""
        ends = [words[0].end()]
        for word in words[1 : self._most_words]:
            if not _WITHIN_A_NAME.fullmatch(line, ends[-1], word.start()):
                break
            ends.append(word.end())
        return ends


@lru_cache(maxsize=64)
def names_of(map_: Map) -> Names:
    """The ways to write that map's names, worked out once."""
    return Names(
        {name: (*map_.aliases[name], map_.labels[name]) for name in map_.territories},
        {each.name: map_.aliases[each.name] for each in map_.continents},
        map_.nicknames,
    )


def _slips(letters: str) -> Iterator[str]:
    """With two letters changed over. A wrong letter is no slip, as Ireland is not Iceland."""
    for at in range(1, len(letters) - 1) if len(letters) >= _SLIPS_FROM else ():
        yield letters[:at] + letters[at + 1] + letters[at] + letters[at + 2 :]


def _shortens(typed: str, known: Words) -> bool:
    """By leaving out vowels, as `venz` and `mdgscr` do."""
    return bool(re.match("[aeiou]*".join(typed), "".join(known)))


def _word_for_word(typed: Words, known: Words) -> bool:
    """A mended line must lose no word, so each of several has to stand for one of the name's."""
    return len(typed) == 1 or (len(typed) <= len(known) and all(map(_stands_for, typed, known)))


def _stands_for(typed: str, known: str) -> bool:
    return known.startswith(typed) or likeness(typed, known) >= _AKIN


def _words(text: str) -> Words:
    """Lower case, with no accents or marks."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return tuple(WORD.findall("".join(char for char in letters if not unicodedata.combining(char))))
