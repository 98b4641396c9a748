"""The rules for keeping a territory: `hold 20` after an attack, and `/hold 15 against 25`."""

from dataclasses import replace
from typing import NamedTuple

from engine.errors import Mendable, RiskError
from engine.grammar.counts import with_counts
from engine.grammar.cursor import Cursor, Taken
from engine.grammar.notation import checked_stack, defence_of, defence_on, of_zombies
from engine.grammar.options import OPTION_RULES, OptionRule, Terms, take_options
from engine.grammar.scanning import Scan
from engine.grammar.tokens import read_line
from engine.grammar.words import Role
from engine.odds.keeping import Counterattack
from engine.plans import Stack
from engine.rules import GEAR, Attack, Rules, Territory
from engine.text import spaced

_GEAR = "|".join([*GEAR, "zombies"])  # a stack refuses the last, which must not go to the defenders


def _stack(taken: Taken) -> Stack:
    return Stack(taken.numbers[0], tuple(token.word for token in taken.having(Role.TERRAIN)))


# The options of `/odds` and `/need`.
WITH_HOLD = (
    OptionRule(f"hold versus? their? NUMBER {_GEAR}? {_GEAR}?", "counter", _stack),
    OptionRule(f"he take|attack back? with NUMBER {_GEAR}? {_GEAR}?", "counter", _stack),
    *OPTION_RULES,
)


def counterattack_of(found: Scan, rules: Rules, counter: Stack) -> Counterattack:
    if found.is_plan or found.territories is not None:
        cause = "`hold` is for one stack on one path, with each territory's armies."
        raise Mendable(cause, found.terms.without("counter"))
    return Counterattack(defence_of(found, rules), counter.armies, counter.gear)


class HeldBattle(NamedTuple):
    """One battle, asked about from the defender's side."""

    attack: Attack

    def line(self, assumed: Rules | None = None) -> str:
        """The canonical line of `/hold`, which names its rules unless they are the assumed ones."""
        attack = self.attack
        return spaced(
            attack.path[0],
            f"against {attack.armies}",
            *attack.gear,
            attack.rules if attack.rules != assumed else "",
            f"keep {attack.keep}" if attack.keep != 1 else "",
            "balanced" if attack.balanced else "",
        )


def held_battle(text: str, rules: Rules) -> HeldBattle | None:
    """Read `15 capital against 25 leader`. None: the line has not both sides' counts."""
    cursor = Cursor(with_counts(read_line(text)))
    line, terms = cursor.line, Terms(cursor.line)
    cursor.take_all("ASK")
    take_options(cursor, terms)
    ours = cursor.take("my? NUMBER defender?")
    terrain = cursor.take_all("on|with? TERRAIN").having(Role.TERRAIN)
    versus = cursor.take("hold? versus")
    if not (ours and versus and (theirs := cursor.take("their? NUMBER attacker?"))):
        return None
    if more := cursor.take_all("+ NUMBER cards?").tokens:
        counts = Taken([*theirs.tokens, *more])
        whole = line.replaced(counts.span, counts.span, str(sum(counts.numbers)))
        raise Mendable(
            "Give the attacking stack as one count, with all that is placed on it.", whole
        )
    words = [token.word for token in cursor.take_all("TERRAIN").tokens]
    take_options(cursor, terms)
    cursor.finish()
    terms.check_only(["rules", "keep", "balanced"])
    sides_named = {"my", "defender", "hold", "their", "attacker"} & {
        token.word for token in line.tokens
    }
    if not sides_named and line.said(versus.tokens[-1]) != "against":
        raise _which_holds(terms, ours, versus)
    if "zombies" in words:
        words.remove("zombies")
        terms = replace(terms, rules=of_zombies(terms.rules or rules))
    gear = tuple(word for word in words if word in GEAR)
    land = [word for word in words if word not in GEAR]  # only the defender has any
    held = Territory(ours.numbers[0], (*(token.word for token in terrain), *land))
    defence = defence_on((held,), terms, rules, gear)
    return HeldBattle(defence.against(checked_stack(theirs.numbers[0], defence)))


def _which_holds(terms: Terms, ours: Taken, versus: Taken) -> RiskError:
    """Both readings of `15 v 25`. Each side's words stay with its count."""
    line = terms.line
    options = [span for span in terms.spans.values() if span.start > versus.span.start]
    end = min((span.start for span in options), default=len(line.body))
    first, second = line.body[ours.span.start : versus.span.start], line.body[versus.span.end : end]
    readings = (first, second), (second, first)
    return Mendable(
        "Which of those is yours? Give yours first, and then `against`.",
        *(line.written(f"{held} against {stack} {terms.typed()}") for held, stack in readings),
    )
