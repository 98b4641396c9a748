"""The lines of `/attack` and `/battle` that give the armies."""

from collections.abc import Collection

from engine.errors import Mendable, RiskError
from engine.grammar.mending import mended, working
from engine.grammar.notation import ATTACK_FORM, ATTACK_OPTIONS, attack_of
from engine.grammar.plans.notation import plan_of
from engine.grammar.scanning import scan
from engine.grammar.tokens import Labels, read_line
from engine.grammar.words import Role
from engine.plans import Plan
from engine.rules import Attack, Rules

_OPTIONS = [option for option in ATTACK_OPTIONS if option != "balanced"]


def parse_rolled(text: str, rules: Rules, labels: Labels = ()) -> Attack | Plan:
    """An attack to roll with fair dice; or a plan, which is not rolled but can be answered."""

    def read(text: str) -> Attack | Plan:
        line = read_line(text, labels)
        if line.having(Role.LABEL) and not line.having(Role.NUMBER):
            raise RiskError("There is no board here, so give each territory's armies too.")
        found = scan(text, labels=labels)
        if found.is_plan:
            return plan_of(found, rules)
        found.terms.check_only(_OPTIONS)
        if any(token.word == "should" for token in line.tokens):
            cause = "That reads as a question, so nothing was rolled. `/odds` gives the chance."
            raise Mendable(cause, line.without(line.having(Role.ASK)))
        return attack_of(found, rules)

    return mended(read, text, ATTACK_FORM)


def with_defender_named(
    error: Mendable, text: str, rules: Rules, labels: Labels, players: Collection[str]
) -> Mendable:
    """The error for `7 2 bob`, offering `7 2 @bob` if `@bob` is among the `players`."""
    line = read_line(text, labels)
    for token in line.having(Role.UNKNOWN):
        if "@" + line.said(token).removesuffix("'s") in players:
            named = line.replaced(token, token, f"@{line.typed(token)}")
            if working(lambda other: parse_rolled(other, rules, labels), named) == [named]:
                return Mendable("A player's name needs its `@`.", named)
    return error
