"""How much room a name needs. This is an estimate, and the painter fits the type to the room."""

import re

from anyascii import anyascii

from engine.maps.layout.atlas import NAME_SIZE

_NARROW, _WIDE = "fijlrtI .,'-()/", "mwMW&"
_WRAPPED = 27 / NAME_SIZE  # two lines are set smaller


def width(text: str, size: float = NAME_SIZE) -> float:
    def ems(character: str) -> float:
        if character in _NARROW or character in _WIDE:
            return 0.29 if character in _NARROW else 0.77
        return 0.56 if character.isupper() else 0.5

    return size * sum(map(ems, anyascii(text)))  # as other scripts are drawn, or near enough


def settings(name: str) -> list[tuple[tuple[str, ...], float]]:
    """The name in one line, and in two even ones if it can be split, each with its width."""
    cuts = [found.end() for found in re.finditer(r"[ /_-]+(?=.)|[a-z](?=[A-Z][a-z])", name)]
    splits = [(name[:cut].rstrip(" _"), name[cut:]) for cut in cuts]
    two = [(lines, max(map(width, lines)) * _WRAPPED) for lines in splits if lines[0]]
    return [((name,), width(name)), *sorted(two, key=lambda setting: setting[1])[:1]]


def radius(name: str) -> float:
    """The radius that a territory of that name needs, where 0.5 is the usual."""
    needed = min(wide + 25 * (len(lines) - 1) for lines, wide in settings(name))
    return min(max(0.5 + (needed - 135) / 700, 0.46), 0.58)
