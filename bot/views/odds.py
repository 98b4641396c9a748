"""How the odds of a battle or a campaign read."""

from dataclasses import replace

import numpy as np

from bot.messages import Reply, Tone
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
from engine import Attack, Odds
from engine.spread import Chances, Spread

_WORTH_DESCRIBING = 1e-4  # below this chance, nobody cares what would be left


def both_readings(armies: Reply, dice: Reply, attack: Attack, dice_first: bool) -> Reply:
    """Small counts can be armies or dice: the likelier reading in full, then the other."""
    data = {**armies.data, **dice.data}
    if not dice_first:
        other = ["", f"If you meant dice: {dice.headline.lower()}", dice.body[0]]
        return replace(armies, body=[*armies.body, *other], data=data)
    win = data["win"]
    assert isinstance(win, float)
    line = f"As armies, {matchup(attack)} ({fighting(attack)}): **{percent(win)}** to win."
    return replace(
        dice, body=[*dice.body, line], footer=str(attack.rules), chart=armies.chart, data=data
    )


def chances(exact: Odds) -> Reply:
    attack = exact.attack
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
