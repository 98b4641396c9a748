"""Finishing a half-typed word, for autocomplete."""

import re
from collections.abc import Callable

from engine.errors import RiskError
from engine.grammar.words import WORDS, Role

_LONGEST = 100  # no choice of autocomplete holds more

# The words that change the answer, in the order in which they are offered.
VOCABULARY = (
    *WORDS[Role.TERRAIN],
    *["1d8", "2d8", "keep", "retreat", "down to", "tournament"],
    *WORDS[Role.RULES],
    *["balanced", "true random", "dice", "certain", "rounds", "exponent", "firepower"],
)
# A word that needs numbers is offered with some, so that every offer is a line that works.
_NUMBERS = {
    "keep": "2",
    "retreat": "3",
    "down to": "2 defenders",
    "dice": "2v2",
    "rounds": "100",
    "exponent": "1.5",
    "firepower": "2 1",
}


def completions(text: str, parse: Callable[[str], object]) -> list[str]:
    """The lines that finish the last word of `text`, and that `parse` accepts."""
    if len(text) > _LONGEST or re.search("[#＃﹟]", text):
        return []
    text = text.strip()
    lines = []
    for word in VOCABULARY:
        whole = f"{word} {_NUMBERS.get(word, '')}".strip()
        for length in range(len(word), 0, -1):
            head, begun = text[:-length], text[-length:].lower()
            if begun == word[:length] and not begun.isdecimal() and _ends_a_word(head):
                lines.append(f"{head.rstrip()} {whole}".strip())
                break
    return [line for line in lines if line.lower() != text.lower() and _works(parse, line)]


def _ends_a_word(head: str) -> bool:
    """Is this all that comes before a word? A player's name may hold anything but a space."""
    return not head[-1:].isalpha() and "@" not in head.rpartition(" ")[2]


def _works(parse: Callable[[str], object], line: str) -> bool:
    try:
        parse(line)
    except RiskError:
        return False
    return True
