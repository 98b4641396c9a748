"""Players' text, cleaned and folded to one spelling."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from difflib import SequenceMatcher, get_close_matches

from engine.errors import RiskError

MAX_LINE = 500
MAX_NOTE = 100
_NEAR = 0.7  # difflib's ratio: one wrong letter in four passes
_MOST_NEAR = 6

_LOOKALIKES = str.maketrans({"−": "-", "–": "-", "—": "-", "‐": "-", "×": "x", "’": "'", "、": ","})
# Control characters, lone surrogates, and the marks that turn the direction of later text.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Players' text on one line, with nothing in it that a screen would obey."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def spaced(*parts: object) -> str:
    """A line of these parts, leaving out the empty ones."""
    return " ".join(filter(None, map(str, parts)))


def listed(names: Sequence[str], last: str = "and") -> str:
    """`India, China or Siam`."""
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def check_length(text: str) -> None:
    if len(text) > MAX_LINE:
        raise RiskError(f"A line holds at most {MAX_LINE} characters; that one has {len(text):,}.")


def split_note(text: str) -> tuple[str, str]:
    """A line's folded body, and its note as typed."""
    check_length(text)
    body, *rest = re.split("[#＃﹟]", text, maxsplit=1)
    note = printable("".join(rest))
    if len(note) > MAX_NOTE:
        raise RiskError(f"A note holds at most {MAX_NOTE} characters; that one has {len(note)}.")
    return fold(body), note


def with_note(body: str, note: str) -> str:
    """The way back from `split_note`."""
    return spaced(body, note and f"# {note}")


def fold(text: str) -> str:
    """One spelling for the many ways in which keyboards write the same thing."""
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    return printable(unicodedata.normalize("NFKC", visible).translate(_LOOKALIKES))


def likeness(typed: str, known: str) -> float:
    """From 0, for no letter in common, to 1."""
    return SequenceMatcher(None, known, typed).ratio()


def near_misses(word: str, known: Collection[str]) -> list[str]:
    """The known words of which this one could be a misspelling, the likeliest first."""
    return get_close_matches(word, set(known), _MOST_NEAR, _NEAR)


def unknown_word(word: str, known: Collection[str]) -> RiskError:
    """Name a word that was not understood, and the nearest that would be."""
    if not word.isalnum():
        strange = next(char for char in word if not char.isalnum())
        visible = strange != "`" and unicodedata.category(strange)[0] in "PS"
        return RiskError(f"I can't read {f'the `{strange}`' if visible else 'a sign'} there.")
    nearest = near_misses(word, known)
    offer = f" Did you mean `{nearest[0]}`?" if nearest else ""
    return RiskError(f"I don't know the word `{word[:30]}`.{offer}")
