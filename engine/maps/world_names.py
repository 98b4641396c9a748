"""Made-up names that can be said, for a new world."""

from collections.abc import Iterator
from itertools import product

import numpy as np

_OPENINGS = [
    *map("".join, product("bdfghklmnprstvz", "aeiou", "lnrsvz")),
    *map("".join, product(["br", "dr", "gl", "gr", "kr", "pl", "sk", "st", "th", "tr"], "aeiou")),
]
# The starts of players' own words, and of words that nobody wants on a map.
_AVOIDED = frozenset(
    [
        "bal",
        "ban",
        "bar",
        "bor",
        "bun",
        "del",
        "den",
        "dro",
        "fir",
        "for",
        "fuz",
        "gro",
        "hal",
        "hol",
        "hor",
        "kil",
        "kul",
        "kun",
        "kus",
        "les",
        "man",
        "min",
        "mis",
        "mor",
        "mov",
        "mus",
        "naz",
        "nil",
        "pen",
        "per",
        "pil",
        "pis",
        "pla",
        "ple",
        "pus",
        "res",
        "ris",
        "rol",
        "sev",
        "sta",
        "sto",
        "tak",
        "tar",
        "ten",
        "tha",
        "the",
        "thi",
        "tho",
        "til",
        "tos",
        "tra",
        "tri",
        "tru",
        "tur",
        "ver",
        "vul",
    ]
)
_LINKS = ["d", "l", "m", "n", "r", "sk", "th", "v"]  # after an opening that ends in a vowel
_ENDINGS = ["a", "ia", "or", "en", "um", "is", "ek", "ara", "eth", "and", "ino", "ova", "ay", "ish"]


def names(chance: np.random.Generator) -> Iterator[str]:
    """Some 400 names in a random order. No two begin with the same three letters."""
    for opening in map(str, chance.permutation(_OPENINGS)):
        if opening not in _AVOIDED:
            link = chance.choice(_LINKS) if opening[-1] in "aeiou" else ""
            yield f"{opening}{link}{chance.choice(_ENDINGS)}".capitalize()
