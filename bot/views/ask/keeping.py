"""How it reads to take a territory and keep it, or to hold against an attack."""

from dataclasses import replace

from bot.messages import Reply
from bot.views.ask.chances import (
    WORTH_DESCRIBING,
    board_counts,
    chance,
    chance_to_win,
    lead,
    online,
    terms_and_dice,
    tone,
)
from bot.views.ask.needs import Needs, for_each_aim
from bot.views.ask.plans import WORTH_WEARING_DOWN, footer, is_exact
from bot.views.formatting import (
    aim,
    counted,
    dotted,
    fighting,
    kept,
    matchup,
    path,
    stack,
    table,
    territory,
    usual,
)
from engine import Odds, attack_odds
from engine.odds.keeping import Counterattack, KeepingOdds
from engine.plans import PlanOdds, walk
from engine.plans.stacks import wearing_down

_LONGEST_TABLE = 6  # territories. Of a longer chain, only the last are shown


def of_keeping(odds: KeepingOdds, balanced: KeepingOdds | None) -> Reply:
    """`balanced` is the same question with Balanced Blitz, where that is worth a line."""
    counter, attack = odds.counter, odds.taking.attack
    goal = (
        "to take it and keep it" if len(attack.path) == 1 else "to take the path and keep its end"
    )
    return Reply(
        dotted(lead(_both(odds), goal, attack.balanced), matchup(attack)),
        [*_steps(odds), *([online(_both(balanced))] if balanced else [])],
        dotted(f"{fighting(attack)}, {kept(attack.keep)}", terms_and_dice(attack.defence)),
        tone(odds.win),
        data={
            "line": counter.line(attack.armies),
            "win": odds.win,
            "take": odds.taking.win,
            "keep": odds.kept,
            "balanced": attack.balanced,
            "certain": odds.win == 1,
        },
    )


def to_keep(counter: Counterattack, needs: Needs, odds: KeepingOdds | None) -> Reply:
    """`odds` are those of the armies in the headline."""
    defence = counter.defence
    what = "it" if len(defence.path) == 1 else "its end"
    goal = f"to take {path(defence)} and keep {what} against {stack(counter.armies, counter.gear)}"
    reply = for_each_aim(needs, "army", "win", goal)
    steps = [f"With {odds.taking.attack.armies:,}:", *_steps(odds)] if odds else []
    terms = dotted(board_counts(defence.keep, defence.gear), terms_and_dice(defence))
    return replace(reply, body=[*reply.body, *steps], footer=terms)


def of_holding(odds: Odds, needs: Needs, balanced: Odds | None) -> Reply:
    """A battle from the defender's side. `needs` has the garrison for one aim."""
    body = []
    if 1 - odds.win >= WORTH_DESCRIBING:
        body.append(f"If it holds, you are usually left with {usual(odds.holdouts, 'army')}.")
    for target, count in needs.found.items():
        promise = "to be certain" if target == 1 else f"for {aim(target)}"
        body.append(f"It takes **{counted(count, 'defender')}** {promise}.")
    return _held(odds, "to hold", body, balanced)


def of_holding_a_chain(odds: Odds, balanced: Odds | None) -> Reply:
    """One stack's path from the defender's side, with the chance that each territory holds."""
    attack = odds.attack
    held = [1 - taken for taken in odds.taken]
    rows = [
        (f"{place}. {territory(one)}", chance(holds, attack.balanced or attack.fighters < place))
        for place, (one, holds) in enumerate(zip(attack.path, held, strict=True), 1)
    ]
    body = [table(("territory", "holds"), *rows[-_LONGEST_TABLE:])]
    reply = _held(odds, "to hold the last", body, balanced)
    return replace(reply, data={**reply.data, "held": held})


def of_holding_against_stacks(odds: PlanOdds, balanced: PlanOdds | None) -> Reply:
    """A plan of one front from the defender's side."""
    plan, (best,), hold = odds.plan, odds.fronts, 1 - odds.win
    front = best.front
    ours = plan.attack(best.order[0], *(one.territory for one in walk(front.targets))).defence
    theirs = " + ".join(stack(one.armies, one.gear) for one in front.stacks)
    order = ", then ".join(f"the {stack(one.armies, one.gear)}" for one in best.order)
    body = [f"That is if they blitz in the order that is worst for you: {order}."]
    if not front.is_one_battle:
        body.append("The stack that takes your first territory goes on alone.")
    if (way := wearing_down(plan, front)) and way.win - odds.win >= WORTH_WEARING_DOWN:
        body.append(
            f"If the {way.first.armies:,} only wears you down, round by round, "
            f"your chance is **{chance(1 - way.win, exact=False)}**."
        )
    if front.is_one_battle and not any(one.gear for one in front.stacks):
        whole = attack_odds(ours.against(front.armies))
        held = chance(1 - whole.win, whole.certain or whole.hopeless)
        body.append(f"If they are one stack of {front.armies:,}, your chance is {held}.")
    if balanced:
        body.append(online(chance(1 - balanced.win, exact=True)))
    goal = "to hold" if front.is_one_battle else "to hold the last"
    said = chance(hold, is_exact(plan))
    return Reply(
        dotted(lead(said, goal, plan.balanced), f"{path(ours)} against {theirs}"),
        body,
        footer(plan),
        tone(odds.win),
        data={
            "win": hold,
            "balanced": plan.balanced,
            "certain": is_exact(plan) and hold == 1,
            "order": [one.armies for one in best.order],
        },
    )


def _held(odds: Odds, goal: str, body: list[str], balanced: Odds | None) -> Reply:
    attack = odds.attack
    sides = f"{path(attack.defence)} against {stack(attack.armies, attack.gear)}"
    attackers = f"Of the attackers, {fighting(attack)}, {kept(attack.keep)}"
    return Reply(
        dotted(lead(_to_hold(odds), goal, attack.balanced), sides),
        [*body, *([online(_to_hold(balanced))] if balanced else [])],
        dotted(attackers, terms_and_dice(attack.defence)),
        tone(odds.win),
        data={"win": 1 - odds.win, "balanced": attack.balanced, "certain": odds.hopeless},
    )


def _to_hold(odds: Odds) -> str:
    return chance(1 - odds.win, odds.certain or odds.hopeless)


def _both(odds: KeepingOdds) -> str:
    return chance(odds.win, odds.taking.attack.balanced or odds.taking.hopeless)


def _steps(odds: KeepingOdds) -> list[str]:
    taking, counter = odds.taking, odds.counter
    first = f"Take it: **{chance_to_win(taking)}**."
    if taking.win < WORTH_DESCRIBING:
        return [first]
    terrain = " ".join(counter.against(1).path[0].terrain)
    helped = f", defending with {terrain}" if terrain else ""
    then = chance(odds.kept, taking.attack.balanced)
    moving = f"You usually move in {usual(taking.survivors, 'army')}."
    if counter.move:
        moving = f"You move in {counter.move:,}, or as many as you can if that is fewer."
    return [
        f"{first} {moving}",
        f"Then keep it against {stack(counter.armies, counter.gear)}{helped}: **{then}**.",
    ]
