"""The lines of plans → checked values. `str()` of a value is the way back."""

from collections.abc import Sequence

from engine.errors import Mendable, RiskError
from engine.grammar.mending import mended
from engine.grammar.plans.marks import opening
from engine.grammar.plans.pieces import Piece, Pieces, cut
from engine.grammar.plans.trees import TreeReader, stacks_of
from engine.grammar.tokens import read_line
from engine.odds.needs import checked_chance
from engine.plans.advice import check_fighters
from engine.plans.values import (
    MAX_FRONTS,
    MAX_PLAN_ARMIES,
    MAX_STACKS,
    MAX_STACKS_IN_ALL,
    Front,
    Goal,
    Plan,
    Reinforcement,
    Target,
    walk,
)
from engine.rules import CLASSIC, MAX_TERRITORIES, Rules
from engine.text import MAX_LINE

_TERMS = ("rules", "keep", "balanced")
_PLAN_OPTIONS = (*_TERMS, "defender", "note")


def parse_plan(text: str, rules: Rules = CLASSIC) -> Plan:
    """Read `12+8 v 15`, `25 4,3,(2,5),(1,1)` or `20 5,3,2 end 6; 9 5,1`."""

    def read(text: str) -> Plan:
        plan = _plan(cut(read_line(text), _PLAN_OPTIONS, rules, attacker=True), rules)
        _check_limits(plan)
        check_fighters(plan)
        _check_length(plan.line())
        return plan

    return mended(read, text)


def parse_goal(text: str, rules: Rules = CLASSIC) -> tuple[Goal, float | None]:
    """Read `4,3,(2,5),(1,1) 90%`: a front without its stack, and the chance asked for."""

    def read(text: str) -> tuple[Goal, float | None]:
        line = read_line(text)
        if line.note:
            raise Mendable("This command takes no note.", line.body)
        pieces = cut(line, [*_TERMS, "chance"], rules, attacker=False)
        first, *others = _with_counts(pieces) or pieces.fronts[:1]
        if others:
            cause = "The armies needed are for one front at a time."
            raise Mendable(cause, *(_text_of(front) for front in (first, *others)))
        targets = TreeReader(first, attacker=False).targets()
        gear, balanced = first[0].found.terrain_after(0), pieces.option("balanced", False)
        goal = Goal(
            targets, pieces.option("rules", rules), pieces.option("keep", 1), gear, balanced
        )
        _check_limits(goal.against(goal.keep + 1))
        _check_length(goal.line())
        chance = pieces.option("chance", None)
        return goal, None if chance is None else checked_chance(chance, balanced)

    return mended(read, text)


def parse_reinforcement(text: str, rules: Rules = CLASSIC) -> Reinforcement:
    """Read `12 on 8 4,3,2; 3 5,1` or `10 to hold 8 4; 6 2; 16 12`."""

    def read(text: str) -> Reinforcement:
        line = read_line(text)
        armies, hold, read_already = opening(line)
        pieces = cut(line, _PLAN_OPTIONS, rules, attacker=True, skip=read_already)
        plan = _plan(pieces, rules)
        if hold:
            _check_pairs(pieces, plan, armies)
            check_fighters(plan)
        reinforcement = Reinforcement(armies, plan, hold)
        _check_limits(reinforcement.placed((armies, *[0] * (len(plan.fronts) - 1))))
        _check_length(reinforcement.line())
        return reinforcement

    return mended(read, text)


def _plan(pieces: Pieces, rules: Rules) -> Plan:
    given = _with_counts(pieces)
    if not given:
        raise RiskError("Give the attacker's armies, then the defender's.")
    _check_keep_is_for_all(pieces, given)
    scans = [piece.found for piece in pieces.all]
    named = {one for found in scans for one in (found.defender, *found.defenders.values()) if one}
    return Plan(
        tuple(_front(front, mentions=len(named) > 1) for front in given),
        pieces.option("rules", rules),
        pieces.option("keep", 1),
        pieces.option("balanced", False),
        mention=named.pop() if len(named) == 1 else "",
        note=pieces.line.note,
    )


def _front(pieces: list[Piece], mentions: bool) -> Front:
    stacks, rest = stacks_of(pieces)
    targets = TreeReader(rest, attacker=True, mentions=mentions).targets()
    if len(stacks) > 1 and not Front(stacks[:1], targets).is_one_battle:
        alone = Front(stacks, (Target(targets[0].territory),))
        largest = Front((max(stacks, key=lambda stack: stack.armies),), targets)
        raise Mendable(
            "Several stacks attack one territory, with no path or `end` after it.",
            *(_with_front(pieces, str(front)) for front in (alone, largest)),
        )
    return Front(stacks, targets)


def _with_counts(pieces: Pieces) -> list[list[Piece]]:
    """The fronts, without what a last `;` leaves: nothing, or only options."""
    for front in pieces.fronts:
        stray = any(piece.mark or piece.found.terrain for piece in front)
        if stray and not any(piece.found.counts for piece in front):
            raise RiskError(f"`{_text_of(front)[:30]}` needs armies to go with it.")
    return [front for front in pieces.fronts if any(piece.found.counts for piece in front)]


def _check_keep_is_for_all(pieces: Pieces, fronts: Sequence[list[Piece]]) -> None:
    """In the middle of a line, `keep` could be meant for its own front alone."""
    keeping = [piece for piece in pieces.all if piece.found.keep is not None]
    if keeping and keeping[-1].span.end < fronts[-1][0].span.start:
        cause = "`keep` is for every stack of a plan, so it goes at the end."
        raise Mendable(cause, keeping[-1].with_keep_last())


def _check_pairs(pieces: Pieces, plan: Plan, armies: int) -> None:
    """`10 to hold 8 4, 6 2` has a comma for its `;`."""
    if all(front.is_one_battle for front in plan.fronts):
        return
    parts = [
        str(part)
        for front in plan.fronts
        for part in ("+".join(map(str, front.stacks)), *(t.territory for t in walk(front.targets)))
    ]
    pairs = "; ".join(" v ".join(parts[at : at + 2]) for at in range(0, len(parts), 2))
    raise Mendable(
        "Each front to hold is an attacker and one defender, and `;` parts the fronts.",
        pieces.line.written(f"{armies} to hold {pairs} {_options(pieces.all)}"),
    )


def _text_of(front: list[Piece]) -> str:
    return front[0].line.typed(front[0].span, front[-1].span).strip()


def _with_front(front: list[Piece], text: str) -> str:
    """The whole line with other text for this front, whose options are kept."""
    first = next(piece for piece in front if piece.found.counts)
    own = front[front.index(first) :]
    return first.line.replaced(first.span, own[-1].span, f"{text} {_options(own)}")


def _options(pieces: list[Piece]) -> str:
    scans = (piece.found for piece in pieces)
    return " ".join(found.line.typed(token) for found in scans for token in found.typed(*_TERMS))


def _check_limits(plan: Plan) -> None:
    targets = [target for front in plan.fronts for target in walk(front.targets)]
    sides = sum(one.armies for one in plan.fronts), sum(one.defenders for one in plan.fronts)
    limits = {
        "fronts": (len(plan.fronts), MAX_FRONTS),
        "stacks at a front": (max(len(front.stacks) for front in plan.fronts), MAX_STACKS),
        "stacks": (sum(len(front.stacks) for front in plan.fronts), MAX_STACKS_IN_ALL),
        "territories": (len(targets), MAX_TERRITORIES),
        "armies a side": (max(*sides, *(target.end for target in targets)), MAX_PLAN_ARMIES),
    }
    for what, (count, limit) in limits.items():
        if count > limit:
            raise RiskError(f"A plan has at most {limit:,} {what}; that one has {count:,}.")


def _check_length(canonical: str) -> None:
    if len(canonical) > MAX_LINE:
        raise RiskError(f"Written out, that line is longer than {MAX_LINE} characters.")
