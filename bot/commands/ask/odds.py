"""`/odds`: of a battle or a campaign, or else of dice."""

from dataclasses import replace

import numpy as np

from bot.log.store import Store
from bot.messages import Button, Reply, Request, Show, Tone
from bot.pipeline.context import rules_in_force, share
from bot.pipeline.work import analyse, effort_by_size, effort_of
from bot.views import charts
from bot.views.formatting import (
    about,
    between,
    chance_of_taking,
    counted,
    fighting,
    matchup,
    percent,
    reading,
    table,
)
from bot.views.rounds import many_rounds, one_round
from engine import Attack, Odds, attack_odds
from engine.questions import parse_odds
from engine.spread import Chances, Spread

_WORTH_DESCRIBING = 1e-4  # below this chance, nobody cares what would be left


async def odds(request: Request, store: Store) -> Reply:
    asked = parse_odds(request.line, await rules_in_force(request, store))
    attack, round_, rounds = asked.attack, asked.round, asked.rounds
    if attack:
        reply = await analyse(request, effort_of(attack), lambda: _attack(attack))
        if round_:
            reply = _both(reply, one_round(round_), attack, asked.dice_first)
        roll = Button("Attack", "attack", attack.line(), Show.PUBLIC, "primary")
        return replace(reply, buttons=share(request, roll.line, roll))
    assert round_
    if rounds is None:
        return replace(one_round(round_), buttons=share(request, str(round_)))
    reply = await analyse(
        request,
        effort_by_size(rounds, light=2_000, unit=20_000),
        lambda: many_rounds(round_, rounds),
    )
    return replace(reply, buttons=share(request, f"{round_} rounds {rounds}"))


def _both(armies: Reply, dice: Reply, attack: Attack, dice_first: bool) -> Reply:
    """Small counts can be armies or dice: the likelier reading in full, then the other."""
    data = {**armies.data, **dice.data}
    if not dice_first:
        other = ["", f"If you meant dice: {dice.headline.lower()}", dice.body[0]]
        return replace(armies, body=[*armies.body, *other], data=data)
    line = f"As armies, {matchup(attack)} ({fighting(attack)}): **{percent(data['win'])}** to win."
    return replace(
        dice, body=[*dice.body, line], footer=str(attack.rules), chart=armies.chart, data=data
    )


def _attack(attack: Attack) -> Reply:
    exact = attack_odds(attack)
    territories = len(attack.path)
    lost, killed = _mean(exact.attacker_losses), _mean(exact.defender_losses)
    body = [*_what_is_left(exact), f"Average losses: {about(lost)} v {about(killed)}."]
    if territories > 1:
        rows = [
            (str(place), f"{held.armies:,}", chance_of_taking(attack, place, chance))
            for place, (held, chance) in enumerate(zip(attack.path, exact.taken, strict=True), 1)
        ]
        body.append(table(("#", "defenders", "taken"), *rows))
    if attack.fighters < territories:
        body.append("Each territory taken keeps one fighter, so there are too few.")
    goal = "to win" if territories == 1 else "to take the path"
    return Reply(
        f"**{chance_of_taking(attack, territories, exact.win)}** {goal} · {matchup(attack)}",
        body,
        reading(attack),
        Tone.ATTACKER if exact.win >= 0.5 else Tone.DEFENDER,
        chart=charts.outcomes(exact) if territories == 1 else charts.along_the_path(exact),
        data={
            "line": attack.line(),
            "win": exact.win,
            "taken": exact.taken,
            "mean_attacker_losses": lost,
            "mean_defender_losses": killed,
        },
    )


def _mean(chances: Chances) -> float:
    (likely,) = np.nonzero(chances)
    return float(likely @ chances[likely])


def _what_is_left(exact: Odds) -> list[str]:
    lines, campaign = [], len(exact.taken) > 1
    if exact.win > _WORTH_DESCRIBING:
        left = exact.survivors if campaign else exact.survivors.shifted(exact.attack.keep)
        noun = "army" if not campaign else "fighter"
        lines.append(_leaves("win", left, noun))
    if 1 - exact.win > _WORTH_DESCRIBING:
        lines.append(_leaves("defeat", exact.holdouts, "defender"))
    return lines


def _leaves(ending: str, left: Spread, noun: str) -> str:
    low, high = left.middle(0.9)
    if left.first == left.last:
        return f"A {ending} leaves {counted(low, noun)}."
    return (
        f"A {ending} leaves about **{counted(round(left.mean), noun)}**; "
        f"nine in ten leave {between(low, high)}."
    )
