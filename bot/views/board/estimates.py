"""The computer's estimates are too rough for a percentage, so they come in words or as a change."""

from bot.views.formatting import counted

_WORDS = {0.85: "very likely", 0.6: "likely", 0.4: "a toss-up", 0.1: "possible", 0: "unlikely"}


def in_words(chance: float) -> str:
    return next(words for least, words in _WORDS.items() if chance >= least)


def whole_points(change: float) -> int:
    return round(100 * change)


def size_of(change: float) -> str:
    """`4 points`, whichever way it went."""
    return counted(abs(whole_points(change)), "point")


def in_points(change: float) -> str:
    return f"about {size_of(change)}"
