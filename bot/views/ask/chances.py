"""What every answer shares: a chance in words, and which dice it is for."""

from collections.abc import Sequence

from bot.messages import Tone
from bot.views.formatting import dotted, kept, percent, terms
from engine import Defence, Odds, Rules

FAIR, BALANCED = "fair dice", "Balanced Blitz"
WORTH_DESCRIBING = 1e-4  # below this chance, nobody cares what would be left


def chance(win: float, exact: bool) -> str:
    """With `exact`, a 0 or a 1 is real, and not what rounding left."""
    if exact and win in (0, 1):
        return "certain" if win else "0%"
    return percent(win)


def chance_to_win(odds: Odds) -> str:
    return chance(odds.win, odds.certain or odds.hopeless)


def lead(said: str, goal: str, balanced: bool) -> str:
    """The start of a headline: the chance, what it is the chance of, and any unusual dice."""
    return f"**{said.capitalize()}** {goal}{with_dice(balanced)}"


def with_dice(balanced: bool) -> str:
    return f" with {BALANCED}" if balanced else ""


def rules_and_dice(rules: Rules, balanced: bool = False) -> str:
    return dotted(str(rules), BALANCED if balanced else FAIR)


def terms_and_dice(defence: Defence) -> str:
    return dotted(terms(defence), "" if defence.balanced else FAIR)


def board_counts(keep: int, gear: Sequence[str]) -> str:
    attacker = f"attacking with {' '.join(gear)}" if gear else ""
    return dotted(f"Armies as the board shows them: {kept(keep)}", attacker)


def online(said: str, how: str = "") -> str:
    """The line under a fair answer, for players who don't know that their dice are not."""
    return f"Online, with {BALANCED}: **{said}**{how}."


def tone(win: float) -> Tone:
    return Tone.ATTACKER if win >= 0.5 else Tone.DEFENDER
