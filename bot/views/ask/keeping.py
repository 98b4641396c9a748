"""How it reads to take a territory and keep it, or to hold one against a stack."""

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
from bot.views.formatting import (
    aim,
    counted,
    dotted,
    fighting,
    kept,
    matchup,
    path,
    stack,
    territory,
    usual,
)
from engine import Odds
from engine.odds.keeping import Counterattack, KeepingOdds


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
    footer = dotted(board_counts(defence.keep, defence.gear), terms_and_dice(defence))
    return replace(reply, body=[*reply.body, *steps], footer=footer)


def of_holding(odds: Odds, needs: Needs, balanced: Odds | None) -> Reply:
    """A battle from the defender's side. `needs` has the garrison for one aim."""
    attack, hold = odds.attack, 1 - odds.win
    body = []
    if hold >= WORTH_DESCRIBING:
        body.append(f"If it holds, you are usually left with {usual(odds.holdouts, 'army')}.")
    for target, count in needs.found.items():
        promise = "to be certain" if target == 1 else f"for {aim(target)}"
        body.append(f"It takes **{counted(count, 'defender')}** {promise}.")
    if balanced:
        body.append(online(_to_hold(balanced)))
    sides = f"{territory(attack.path[0])} against {stack(attack.armies, attack.gear)}"
    attackers = f"Of the attackers, {fighting(attack)}, {kept(attack.keep)}"
    return Reply(
        dotted(lead(_to_hold(odds), "to hold", attack.balanced), sides),
        body,
        dotted(attackers, terms_and_dice(attack.defence)),
        tone(odds.win),
        data={"win": hold, "balanced": attack.balanced, "certain": attack.balanced and hold == 1},
    )


def _to_hold(odds: Odds) -> str:
    return chance(1 - odds.win, odds.attack.balanced)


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
    return [
        f"{first} You usually move in {usual(taking.survivors, 'army')}.",
        f"Then keep it against {stack(counter.armies, counter.gear)}{helped}: **{then}**.",
    ]
