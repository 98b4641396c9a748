"""The line of `/luck` for a battle that was rolled elsewhere: `20 v 15 left 1 v 7`."""

from engine.errors import Mendable, RiskError
from engine.grammar.mending import mended
from engine.grammar.notation import DEFENCE_OPTIONS, attack_of, check_no_mentions
from engine.grammar.options import OPTION_RULES, STOPS, OptionRule
from engine.grammar.scanning import scan
from engine.grammar.tokens import read_line
from engine.grammar.words import Role
from engine.odds.hindsight import Aftermath
from engine.rules import Rules

_FORM = "Give the battle, and then what each side had left, as in `20 v 15 left 1 v 7`."
_LEFT = OptionRule("left|end with? NUMBER versus|->|,? NUMBER", "left", lambda t: tuple(t.numbers))
# Here `left` starts the ending, so it can't close a stop as it does in `retreat at 5 left`.
_RULES = (_LEFT, *(r._replace(pattern=r.pattern.partition(" left")[0]) for r in OPTION_RULES))


def is_about_a_battle(text: str) -> bool:
    """Does a line of `/luck` give armies? A player's name starts with `@`, and may hold digits."""
    line = read_line(text)
    return len(line.having(Role.NUMBER)) > 1 and line.tokens[0].role is not Role.MENTION


def parse_aftermath(text: str, rules: Rules) -> Aftermath:
    def read(text: str) -> Aftermath:
        found = scan(text, rules=_RULES)
        terms = found.terms
        terms.check_only([*DEFENCE_OPTIONS, "left"])
        check_no_mentions(found)
        if terms.left is None:
            raise RiskError(_FORM)
        aftermath = Aftermath(attack_of(found, rules), *terms.left)
        if aftermath.over:
            return aftermath
        cause = "Both sides could have fought on from there."
        if terms.typed("keep", *STOPS):
            raise RiskError(f"{cause} `{terms.typed('keep', *STOPS)}` does not stop so early.")
        stops = (terms.without(ending=f"{way} {aftermath.armies}") for way in ("retreat", "keep"))
        raise Mendable(f"{cause} If the attack was broken off, say where.", *stops)

    return mended(read, text, _FORM)
