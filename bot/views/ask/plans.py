"""How the odds of a plan read: several stacks, branches, `end`, or separate fronts."""

from bot.messages import Reply
from bot.views import charts
from bot.views.ask import advice
from bot.views.ask.chances import chance, lead, online, rules_and_dice, tone
from bot.views.ask.odds import for_certain
from bot.views.formatting import dotted, kept
from engine.plans import Front, FrontOdds, Plan, PlanOdds, Stack, Step, walk
from engine.plans.stacks import wearing_down

WORTH_WEARING_DOWN = 0.005


def of_plan(odds: PlanOdds, balanced: PlanOdds | None) -> Reply:
    """`balanced` is the same plan with Balanced Blitz, if the game could have it."""
    plan, (first, *others) = odds.plan, odds.fronts
    said = _chance_of_all(odds)
    if others:
        headline = lead(said, f"to win on {every(len(plan.fronts), 'front')}", plan.balanced)
        body = _separate_fronts(odds)
    else:
        headline = lead(said, _goal(first.front), plan.balanced)
        headline = dotted(headline, advice.matchup(first.front))
        body = [*advice.what_to_do(first), *_by_wearing_down(first), *_size_of_stack(first)]
    if balanced:
        body.append(online(_chance_of_all(balanced)))
    names = [f"front {place}" for place in range(1, len(odds.fronts) + 1)]
    by_front = {name: front.win for name, front in zip(names, odds.fronts, strict=True)}
    return Reply(
        headline,
        body,
        footer(plan),
        tone(odds.win),
        chart=charts.compared("Chance to win", {**by_front, "all": odds.win}) if others else None,
        data={
            "line": plan.line(),
            "win": odds.win,
            "balanced": plan.balanced,
            "certain": odds.certain,
            "fronts": list(map(front_data, odds.fronts)),
        },
    )


def riskiest(odds: PlanOdds) -> FrontOdds:
    """Where to start: if every front must succeed, a failure there wastes the least."""
    return min(odds.fronts, key=lambda front: front.win)


def every(count: int, noun: str) -> str:
    return f"both {noun}s" if count == 2 else f"all {count} {noun}s"


def footer(plan: Plan) -> str:
    stacks = sum(len(front.stacks) for front in plan.fronts)
    staying = kept(plan.keep) + (" in each attacking stack" if stacks > 1 else "")
    return dotted(staying[0].upper() + staying[1:], rules_and_dice(plan.rules, plan.balanced))


def least_armies(plan: Plan, front: Front) -> int:
    return plan.keep + advice.fewest_fighters(front.targets, plan.rules.attack_dice)


def _too_few(plan: Plan, front: Front) -> bool:
    """Only one stack goes on past the first territory, so the largest has to be enough."""
    return max(stack.armies for stack in front.stacks) < least_armies(plan, front)


def is_exact(plan: Plan) -> bool:
    """Is a chance of 0 or 1 for the whole plan a real one?"""
    return plan.balanced or any(_too_few(plan, front) for front in plan.fronts)


def front_chance(plan: Plan, front: Front, win: float) -> str:
    return chance(win, plan.balanced or _too_few(plan, front))


def front_data(odds: FrontOdds) -> dict[str, object]:
    return {
        "line": str(odds.front),
        "win": odds.win,
        "order": [stack.armies for stack in odds.order],
        "steps": [_step_data(odds.front, step) for step in odds.steps],
    }


def _step_data(front: Front, step: Step) -> dict[str, int]:
    """Territories go by their place in the front's line, from 1. The stack's own is 0."""
    places = {id(target): place for place, target in enumerate(walk(front.targets), 1)}
    return {
        "from": 0 if isinstance(step.source, Stack) else places[id(step.source)],
        "take": places[id(step.target)],
        "left": step.likely.left,
        "move_in": step.likely.move_in,
    }


def _chance_of_all(odds: PlanOdds) -> str:
    return chance(odds.win, is_exact(odds.plan))


def _goal(front: Front) -> str:
    if len(front.stacks) > 1 and front.is_one_battle:
        return "to win"
    all_of = list(walk(front.targets))
    if advice.has_choices(front) and len(all_of) > 1:
        return "to take both" if len(all_of) == 2 else f"to take all {len(all_of)}"
    return f"to end with {all_of[-1].end:,} or more"


def _separate_fronts(odds: PlanOdds) -> list[str]:
    lines = []
    for one in odds.fronts:
        lines.append(
            f"**{front_chance(odds.plan, one.front, one.win)}** · {advice.matchup(one.front)}"
        )
        if advice.has_choices(one.front):
            lines += advice.what_to_do(one, max(2, advice.MOST_LINES // len(odds.fronts)))
        lines += _size_of_stack(one)
    first = riskiest(odds)
    if 0 < first.win < max(one.win for one in odds.fronts):
        lines.append(
            f"Start with the riskiest, {advice.matchup(first.front)}: "
            "if it fails, the rest have cost you nothing."
        )
    return lines


def _by_wearing_down(odds: FrontOdds) -> list[str]:
    way = wearing_down(odds.plan, odds.front)
    if way is None or way.win - odds.win < WORTH_WEARING_DOWN:
        return []
    return [
        f"Better, if you can roll round by round: attack with the {way.first.armies:,} until "
        f"{way.first.stop.down_to} or fewer defend, then take it with the {way.then.armies:,}. "
        f"That gives **{chance(way.win, exact=False)}**."
    ]


def _size_of_stack(odds: FrontOdds) -> list[str]:
    """Where a lone stack is too small for any luck, or larger than certainty needs."""
    plan, front = odds.plan, odds.front
    if _too_few(plan, front):
        where = " in one stack" if len(front.stacks) > 1 else ""
        return [f"It takes {least_armies(plan, front):,} armies{where} even with no losses."]
    if not (plan.balanced and odds.policy and odds.win == 1):
        return []
    fewest = plan.keep + int((odds.policy.curve(front.targets) == 1).argmax())
    return for_certain(front.armies, fewest, certain=True)
