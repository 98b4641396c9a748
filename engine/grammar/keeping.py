"""The rules for keeping a territory: `hold 20` after an attack, and `/hold 15 against 25`."""

from dataclasses import replace
from typing import NamedTuple

from engine.errors import Mendable, RiskError
from engine.grammar.counts import with_counts
from engine.grammar.cursor import Cursor, Taken
from engine.grammar.notation import attack_of, defence_of
from engine.grammar.options import OPTION_RULES, OptionRule, Terms, take_options
from engine.grammar.plans.notation import plan_of
from engine.grammar.scanning import Branch, Count, Scan, TypedFront
from engine.grammar.tokens import Token, read_line
from engine.grammar.words import Role
from engine.odds.keeping import Counterattack
from engine.plans import Plan, Stack, walk
from engine.rules import GEAR, Attack, Rules
from engine.text import spaced

_GEAR = "|".join([*GEAR, "zombies"])  # a stack refuses the last, which must not go to the defenders


def _stack(taken: Taken) -> Stack:
    return Stack(taken.numbers[0], tuple(token.word for token in taken.having(Role.TERRAIN)))


# The options of `/odds` and `/need`.
WITH_HOLD = (
    OptionRule(f"hold versus? their? NUMBER {_GEAR}? {_GEAR}?", "counter", _stack),
    OptionRule(f"he take|attack back? with NUMBER {_GEAR}? {_GEAR}?", "counter", _stack),
    OptionRule("move in? NUMBER in? !VERSUS|STEP|NUMBER", "move"),
    *OPTION_RULES,
)


def counterattack_of(found: Scan, rules: Rules, counter: Stack) -> Counterattack:
    if found.is_plan or found.territories is not None:
        cause = "`hold` is for one stack on one path, with each territory's armies."
        raise Mendable(cause, found.terms.without("counter", "move"))
    return Counterattack(defence_of(found, rules), counter.armies, counter.gear, found.terms.move)


class HeldBattle(NamedTuple):
    """An attack, asked about from the defender's side. It is a plan if it has several stacks."""

    attack: Attack | Plan

    def line(self, assumed: Rules | None = None) -> str:
        """The canonical line of `/hold`, which names its rules unless they are the assumed ones."""
        attack = self.attack
        if isinstance(attack, Plan):
            (front,) = attack.fronts
            path, stacks = tuple(one.territory for one in walk(front.targets)), front.stacks
        else:
            path, stacks = attack.path, (Stack(attack.armies, attack.gear),)
        return spaced(
            ", ".join(map(str, path)),
            "against",
            "+".join(map(str, stacks)),
            attack.rules if attack.rules != assumed else "",
            f"keep {attack.keep}" if attack.keep != 1 else "",
            "balanced" if attack.balanced else "",
        )


def held_battle(text: str, rules: Rules) -> HeldBattle | None:
    """Read `15 capital against 25 leader` or `3,10 against 9+7`. None: a side has no count."""
    typed = read_line(text)
    cursor = Cursor(with_counts(typed))
    line, terms = cursor.line, Terms(cursor.line)
    cursor.take_all("ASK")
    take_options(cursor, terms)
    start = cursor.at
    path = _counts(cursor, "my? NUMBER defender?", ",|then|->? NUMBER")
    versus = cursor.take("hold? versus")
    stacks = _counts(cursor, "their? NUMBER attacker?", "+ NUMBER")
    if not (path and versus and stacks):
        return None
    ours = tuple(token for token in typed.tokens if token.end <= versus.span.start)
    with_counts(replace(typed, tokens=ours), asks_from=0)  # `3,100` may be two territories
    _check_stacks_are_clear(cursor, stacks)
    take_options(cursor, terms)
    cursor.finish()
    terms.check_only(["rules", "keep", "balanced"])
    sides_named = {"my", "defender", "hold", "their", "attacker"} & {
        token.word for token in line.tokens
    }
    if not sides_named and line.said(versus.tokens[-1]) != "against":
        raise _which_holds(terms, line.tokens[start], versus)
    _give_the_land_to_the_defender(path, stacks)
    found = Scan(terms, [TypedFront(stacks, Branch(path))])
    return HeldBattle(plan_of(found, rules) if found.is_plan else attack_of(found, rules))


def held_against_stacks(text: str, rules: Rules) -> tuple[Plan, Terms] | None:
    """Read `11+8 capital 90%`: those stacks against one defender. None: it has no `+`."""
    cursor = Cursor(with_counts(read_line(text)))
    terms = Terms(cursor.line)
    cursor.take_all("ASK")
    take_options(cursor, terms)
    stacks = _counts(cursor, "versus? their? NUMBER attacker?", "+ NUMBER")
    if len(stacks) < 2 and not (stacks and cursor.sees("and NUMBER")):
        return None
    _check_stacks_are_clear(cursor, stacks)
    take_options(cursor, terms)
    cursor.finish()
    terms.check_only(["rules", "keep", "balanced", "chance"])
    path = [Count(1, stacks[0].token, [])]
    _give_the_land_to_the_defender(path, stacks)
    others = {option: span for option, span in terms.spans.items() if option != "chance"}
    found = Scan(replace(terms, spans=others), [TypedFront(stacks, Branch(path))])
    return plan_of(found, rules), terms


def _counts(cursor: Cursor, first: str, further: str) -> list[Count]:
    """One side's counts, each with its terrain, by the patterns for the first and for the rest."""
    counts: list[Count] = []
    while taken := cursor.take(further if counts else first):
        terrain = cursor.take_all("on|with? TERRAIN").having(Role.TERRAIN)
        (number,) = taken.having(Role.NUMBER)
        counts.append(Count(int(number.word), number, [token.word for token in terrain]))
    return counts


def _check_stacks_are_clear(cursor: Cursor, stacks: list[Count]) -> None:
    """Ask back about `10+15 cards`, which is one stack, and `9 and 7`, which is two."""
    line = cursor.line
    if stacks[1:] and (cards := cursor.take("from|in? cards")):
        total = str(stacks[-2].armies + stacks[-1].armies)
        cause = "Give the attacking stack as one count, with all that is placed on it."
        raise Mendable(cause, line.replaced(stacks[-2].token, cards.span, total))
    if more := cursor.sees(",|and NUMBER !UNIT"):
        joint = more.tokens[0]
        raise Mendable("`+` joins several stacks.", line.replaced(joint, joint, "+"))


def _give_the_land_to_the_defender(path: list[Count], stacks: list[Count]) -> None:
    """In `15 against 25 capital`, only the 15 can have the capital."""
    for stack in stacks:
        land = [word for word in stack.terrain if word not in (*GEAR, "zombies")]
        if land and path[1:]:
            raise RiskError(f"`{land[0]}` goes after the count of the territory that has it.")
        path[0].terrain += land
        stack.terrain = [word for word in stack.terrain if word not in land]


def _which_holds(terms: Terms, ours: Token, versus: Taken) -> RiskError:
    """Both readings of `15 v 25`. Each side's words stay with its count."""
    line = terms.line
    options = [span for span in terms.spans.values() if span.start > versus.span.start]
    end = min((span.start for span in options), default=len(line.body))
    first, second = line.body[ours.start : versus.span.start], line.body[versus.span.end : end]
    readings = (first, second), (second, first)
    return Mendable(
        "Which of those is yours? Give yours first, and then `against`.",
        *(line.written(f"{held} against {stack} {terms.typed()}") for held, stack in readings),
    )
