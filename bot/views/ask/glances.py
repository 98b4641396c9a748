"""An answer in a few words, for the note of a suggestion. `engine.grammar.glances` takes it off."""

from bot.views.ask.needs import Needs
from bot.views.formatting import percent
from engine.grammar.glances import WITH_ARMIES


def at_a_glance(chance: float, exact: bool, phrase: str) -> str:
    """With `exact`, a 0 or a 1 is real. Like every other chance here, it has a decimal."""
    return f"{f'{chance:.1%}' if exact and chance in (0, 1) else percent(chance)} {phrase}"


def needs_at_a_glance(needs: Needs) -> str:
    if needs.lead is None:
        return ""
    count = needs.found[needs.lead]
    return at_a_glance(needs.chance_with(count), needs.balanced, WITH_ARMIES.format(f"{count:,}"))
