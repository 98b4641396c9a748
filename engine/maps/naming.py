"""The names in a map file, made into names that a `Map` takes."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import count

from engine.board.map import LONGEST_NAME, WILD, fits_a_name, name_key
from engine.text import fold

_LINK = re.compile(r"\.(?=[^ ]+/)")  # as in `discord.gg/…`, which a client would make a link of


def plain_name(written: str) -> str:
    """The name with a space for each underscore and each sign that no name may hold, cut to fit."""
    kept = "".join(char if fits_a_name(char) else " " for char in fold(written))
    short = " ".join(kept.split()).lstrip(" .-&/)!")[:LONGEST_NAME]
    name = unicodedata.normalize("NFC", _LINK.sub(". ", short))[:LONGEST_NAME].rstrip()
    return name if name_key(name) else "Unnamed"


def distinct_names(names: Sequence[str], territories: int) -> list[str]:
    """Plain names, with a word or a number added to each that reads like an earlier one.

    So many of them are territories, and the rest are continents.
    """
    written = {WILD, *map(name_key, names)}
    given = {WILD: ""}
    for place, name in enumerate(names):
        if name_key(name) in given:
            region = place >= territories or name_key(name) == WILD
            others = _variations(name, region)
            name = next(each for each in others if name_key(each) not in written)
            written.add(name_key(name))
        given[name_key(name)] = name
    return list(given.values())[1:]


def _variations(name: str, region: bool) -> Iterator[str]:
    for number in count(1 if region else 2):
        ending = " region" if number == 1 else f" {number}"
        yield name[: LONGEST_NAME - len(ending)].rstrip() + ending
