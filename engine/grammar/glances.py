"""The answer that a suggestion carries as a note, as in `20 v 15 # 82.2% to win`.

A picked suggestion arrives with that note, perhaps partly deleted and with more words after it.
"""

import re

# What may follow the chance. No word of the grammar completes a part of one of these.
TO_WIN, TO_STAY_YOURS = "to win", "to stay yours"
WITH_ARMIES, FOR_A_SET, FOR_SETS = "with {} armies", "for a set", "for {} sets"
_PHRASES = (TO_WIN, TO_STAY_YOURS, WITH_ARMIES, FOR_A_SET, FOR_SETS)

# Our chances have a decimal point, by which they are told from a player's own note.
_CHANCE = re.compile(r"# ?(?:[<>]?\d{1,3}\.\d{1,2}%|[<>]?\d{1,3}\.\d{0,2}$|[<>]\d*$)")


def without_glance(text: str) -> str:
    """The line without our note. What was typed after the note is a part of the line again."""
    found = _CHANCE.search(text)
    if not found or "#" in text[: found.start()]:
        return text
    rest = text[found.end() :]
    ours = (match.end() for pattern in _PATTERNS if (match := pattern.match(rest)))
    return f"{text[: found.start()].rstrip()} {rest[max(ours, default=0) :].strip()}".strip()


def _or_cut_short(phrase: str) -> re.Pattern[str]:
    """A pattern for the whole phrase, or for its beginning up to a space or the end."""
    pieces = [r"[\d,]+" if piece == "{}" else piece for piece in re.findall(r"\{}|.", f" {phrase}")]
    beginnings = ("".join(pieces[:length]) + r"(?!\S)" for length in range(len(pieces) - 1, 0, -1))
    return re.compile("|".join(["".join(pieces), *beginnings]))


_PATTERNS = [_or_cut_short(phrase) for phrase in _PHRASES]
