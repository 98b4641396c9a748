"""An entry's number, as several commands take it."""

import re

from bot.messages import Refusal
from engine import RiskError
from engine.text import fold


def entry_number(text: str) -> int:
    """Read `12` or `#12`."""
    found = re.fullmatch(r"(?:roll)? ?#? ?(\d+|\d{1,3}(?:,\d{3})+)\.?", fold(text).lower())
    if not found:
        raise RiskError("Give one roll's number, as `/log` shows it.")
    number = int(found[1].replace(",", ""))
    if number >= 10**15:
        raise Refusal("No roll has so large a number.")
    return number
