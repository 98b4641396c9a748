"""The lines of plans → checked values. `str()` of a value is the way back."""

from engine.errors import Mendable, RiskError
from engine.grammar.counts import with_counts
from engine.grammar.cursor import Cursor
from engine.grammar.mending import mended
from engine.grammar.notation import (
    ATTACK_FORM,
    ATTACK_OPTIONS,
    DEFENCE_FORM,
    DEFENCE_OPTIONS,
    check_fits,
    check_no_mentions,
    no_defender,
    note_of,
)
from engine.grammar.options import Terms, take_options
from engine.grammar.scanning import Branch, Scan, TypedFront, scan, scan_from
from engine.grammar.tokens import read_line
from engine.odds.needs import checked_chance
from engine.plans.advice import check_fighters
from engine.plans.values import (
    MAX_BRANCHES,
    MAX_FRONTS,
    MAX_PLAN_ARMIES,
    MAX_STACKS,
    MAX_STACKS_IN_ALL,
    Front,
    Goal,
    Plan,
    Reinforcement,
    Stack,
    Target,
    walk,
)
from engine.rules import CLASSIC, Rules

_PLACING_FORM = "Start with the armies to place: `12 on …` to attack, or `10 to hold …`."


def parse_plan(text: str, rules: Rules = CLASSIC) -> Plan:
    """Read `12+8 v 15`, `25 4,3,(2,5),(1,1)` or `20 5,3,2 end 6; 9 5,1`."""
    return mended(lambda line: plan_of(scan(line), rules), text, ATTACK_FORM)


def parse_goal(text: str, rules: Rules = CLASSIC) -> tuple[Goal, float | None]:
    """Read `4,3,(2,5),(1,1) 90%`: a front without its stack, and the chance asked for."""
    return mended(lambda line: goal_of(scan(line, attacker=False), rules), text, DEFENCE_FORM)


def parse_reinforcement(text: str, rules: Rules = CLASSIC) -> Reinforcement:
    """Read `12 on 8 4,3,2; 3 5,1` or `10 to hold 8 4; 6 2; 16 12`."""
    return mended(lambda line: _reinforcement(line, rules), text, _PLACING_FORM)


def plan_of(found: Scan, rules: Rules) -> Plan:
    """The plan that a scanned line describes."""
    plan = _unchecked_plan(found, rules)
    _check_limits(plan)
    check_fighters(plan)
    check_fits(plan.line())
    return plan


def goal_of(found: Scan, rules: Rules) -> tuple[Goal, float | None]:
    """The goal that a line with no attacker describes, and the chance asked for."""
    terms = found.terms
    terms.check_only([*DEFENCE_OPTIONS, "chance"])
    check_no_mentions(found)
    if found.fronts[1:]:
        fronts = map(found.line.written, found.line.body.split(";"))
        raise Mendable("The armies needed are for one front at a time.", *fronts)
    _check_terms(found, rules)
    targets, balanced = _targets(found.fronts[0].branch), bool(terms.balanced)
    goal = Goal(targets, terms.rules or rules, _keep(terms), tuple(found.gear), balanced)
    _check_limits(goal.against(goal.keep + 1))
    check_fits(goal.line())
    return goal, None if terms.chance is None else checked_chance(terms.chance, balanced)


def _reinforcement(text: str, rules: Rules) -> Reinforcement:
    cursor = Cursor(with_counts(read_line(text), asks_from=2))
    cursor.take_all("ASK")
    terms = Terms(cursor.line)
    take_options(cursor, terms)
    count = cursor.take("place? NUMBER more?")
    if count is None:
        raise cursor.stuck() if cursor.next else RiskError(_PLACING_FORM)
    hold = bool(cursor.take("to? hold|defend"))
    if not (hold or cursor.take("AT")):
        if not cursor.sees("NUMBER"):
            raise cursor.stuck()
        ways = (f"{count.numbers[0]} {way}" for way in ("on", "to hold"))
        a_stack_follows = not cursor.sees("NUMBER ,")
        offers = (cursor.line.replaced(count.span, count.span, way) for way in ways)
        raise Mendable(_PLACING_FORM, *(offers if a_stack_follows else ()))
    plan = _unchecked_plan(scan_from(cursor, terms), rules)
    if hold:
        if "against" in map(cursor.line.said, cursor.line.tokens):  # to `hold 4 against 8`
            raise RiskError("I can't tell who attacks. Give the attacker first, as in `8 v 4`.")
        if not all(front.is_one_battle for front in plan.fronts):
            raise RiskError(
                "Each front to hold is an attacker and one defender, and `;` parts them."
            )
        check_fighters(plan)
    reinforcement = Reinforcement(count.numbers[0], plan, hold)
    _check_limits(reinforcement.placed((count.numbers[0], *[0] * (len(plan.fronts) - 1))))
    check_fits(reinforcement.line())
    return reinforcement


def _unchecked_plan(found: Scan, rules: Rules) -> Plan:
    terms, mentions = found.terms, found.mentions
    terms.check_only(ATTACK_OPTIONS)
    if not all(front.stacks for front in found.fronts):
        raise RiskError(ATTACK_FORM)
    _check_terms(found, rules)
    if "keep" in terms.spans and terms.spans["keep"].end < found.fronts[-1].stacks[0].token.start:
        cause = "`keep` is for every stack of a plan, so it goes at the end."
        raise Mendable(cause, terms.without("keep", ending=terms.typed("keep")))
    return Plan(
        tuple(_front(front, with_mentions=len(mentions) > 1) for front in found.fronts),
        terms.rules or rules,
        _keep(terms),
        bool(terms.balanced),
        mention=mentions[0] if len(mentions) == 1 else "",
        note=note_of(found),
    )


def _check_terms(found: Scan, rules: Rules) -> None:
    if not all(list(front.branch) for front in found.fronts):
        raise no_defender(found)
    if found.territories is not None:
        raise RiskError("From totals I work with one stack, and with no branches or other fronts.")
    found.terms.check_clear(0, rules)
    found.terms.stop(territories=2)


def _keep(terms: Terms) -> int:
    return 1 if terms.keep is None else terms.keep


def _front(typed: TypedFront, with_mentions: bool) -> Front:
    stacks = tuple(Stack(stack.armies, tuple(stack.terrain)) for stack in typed.stacks)
    return Front(stacks, _targets(typed.branch, with_mentions))


def _targets(branch: Branch, with_mentions: bool = False, end: int = 1) -> tuple[Target, ...]:
    """`end` is for every last territory that has none of its own."""
    if branch.end == 0:
        raise RiskError("`end` needs a number, 1 or more, as in `end 6`.")
    end = branch.end or end
    targets = tuple(t for inner in branch.branches for t in _targets(inner, with_mentions, end))
    for count in reversed(branch.path):
        targets = (Target(count.territory(with_mentions), targets, 1 if targets else end),)
    return targets


def _check_limits(plan: Plan) -> None:
    targets = [target for front in plan.fronts for target in walk(front.targets)]
    sides = sum(one.armies for one in plan.fronts), sum(one.defenders for one in plan.fronts)
    forks = [*(front.targets for front in plan.fronts), *(target.beyond for target in targets)]
    limits = {
        "fronts": (len(plan.fronts), MAX_FRONTS),
        "stacks at a front": (max(len(front.stacks) for front in plan.fronts), MAX_STACKS),
        "stacks": (sum(len(front.stacks) for front in plan.fronts), MAX_STACKS_IN_ALL),
        "branches at a fork": (max(map(len, forks)), MAX_BRANCHES),
        "armies a side": (max(*sides, *(target.end for target in targets)), MAX_PLAN_ARMIES),
    }
    for what, (count, limit) in limits.items():
        if count > limit:
            raise RiskError(f"A plan has at most {limit:,} {what}; that one has {count:,}.")
