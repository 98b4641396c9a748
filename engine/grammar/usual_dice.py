"""Which dice a question is about: `always balanced`, and a line that leaves them unsaid."""

import re

from engine.errors import Mendable
from engine.grammar.cursor import Cursor
from engine.grammar.mending import mended
from engine.grammar.tokens import read_line
from engine.grammar.words import Role

_ONE_ROUND = re.compile(r"\D*[1-3]v[1-3](?:\D|d8)*", re.IGNORECASE)


def parse_always(text: str) -> bool:
    """Read what follows `always`. True: Balanced Blitz. Its offers start with `always`."""

    def read(text: str) -> bool:
        cursor = Cursor(read_line(text))
        cursor.take("always")
        if not (taken := cursor.take("BALANCE")):
            raise Mendable("Say which dice.", "always balanced", "always fair")
        cursor.finish()
        return "balanced" in taken.words

    return mended(read, f"always {text}")


def as_balanced(text: str) -> str:
    """The line with `balanced`; or "" if it names its dice, or is one round such as `3v2`."""
    line = read_line(text)
    if not line.tokens or line.having(Role.BALANCE) or _ONE_ROUND.fullmatch(line.body):
        return ""
    return line.written(f"{line.body} balanced")


def as_fair(text: str) -> str:
    """The line with `fair`, wherever `as_balanced` would otherwise change it."""
    line = read_line(text)
    return line.written(f"{line.body} fair") if as_balanced(text) else text
