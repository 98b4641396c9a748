"""The little markup of replies, which each front end renders in its own way.

Our own text may hold **bold**, `code` and fenced tables. Everything else, and all that a player
wrote, travels between two control characters. `printable` strips those from players' text, so
nobody can type their way out of a quote.
"""

import re
from collections.abc import Callable, Mapping
from typing import Literal, TypeVar

from bot.messages import Player
from engine.text import printable

T = TypeVar("T")

_SPAN = re.compile(
    r"""\x02(?P<mark>\w+):(?P<marked>[^\x03]*)\x03
      | ```\n(?P<table>[^`]*)\n```
      | `(?P<code>[^`]+)`
      | \*\*(?P<bold>[^*]+)\*\*
      | (?P<text>.[^\x02`*]*)""",
    re.VERBOSE | re.DOTALL,
)


def _marked(mark: str, value: object) -> str:
    return f"\x02{mark}:{printable(str(value))}\x03"


def quote(text: str) -> str:
    """A player's own words."""
    return _marked("quote", text) if text else ""


def typed(line: str) -> str:
    """A command line to type, which may hold a player's own words."""
    return _marked("typed", line)


def who(player: Player) -> str:
    if player.key.isdecimal():
        return _marked("mention", f"{player.key} {player.name}")
    return quote(player.name or player.key) or "A forgotten player"


def ping(player: Player) -> str:
    """For a player in the reply's `pings`. Anywhere else a mention can show as an unknown user."""
    return _marked("ping", f"{player.key} {player.name}") if player.key.isdecimal() else who(player)


def face(die: int) -> str:
    """An attacker's die, or a plain one."""
    return _marked("face", die)


def defending_face(die: int) -> str:
    return _marked("defending_face", die)


def side(name: Literal["attacker", "defender"]) -> str:
    """A badge that goes before a side's dice or armies."""
    return _marked("side", name)


def channel(id_: int) -> str:
    return _marked("channel", id_)


def moment(milliseconds: int) -> str:
    return _marked("moment", milliseconds // 1000)


def render(text: str, styles: Mapping[str, Callable[[str], T]]) -> list[T]:
    """Each span of the text, through the style that is named for its kind."""
    return [
        styles[span["mark"] or str(span.lastgroup)](span[span.lastindex or 0])
        for span in _SPAN.finditer(text)
    ]


def discord_length(text: str) -> int:
    """A text's length as Discord may count it, where an emoji is two."""
    return len(text.encode("utf-16-le", "replace")) // 2
