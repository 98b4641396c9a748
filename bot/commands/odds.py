"""`/odds`: of a battle, a campaign, one round or many."""

from dataclasses import replace
from math import erf, sqrt

import numpy as np

from bot import charts
from bot.commands.context import rules_in_force, share
from bot.commands.work import analyse, effort_by_size, effort_of
from bot.formatting import (
    about,
    between,
    chance_of_taking,
    counted,
    dice_reading,
    dotted,
    fighting,
    matchup,
    number,
    percent,
    reading,
    round_outcome,
    table,
)
from bot.messages import Button, Reply, Request, Show, Tone
from bot.store import Store
from engine import Attack, Odds, attack_odds
from engine.questions import parse_odds
from engine.rounds import losses_over, round_tables
from engine.rules import Round
from engine.spread import Chances, Spread

_WORTH_DESCRIBING = 1e-4  # below this chance, nobody cares what would be left


async def odds(request: Request, store: Store) -> Reply:
    asked = parse_odds(request.line, await rules_in_force(request, store))
    attack, round_, rounds = asked.attack, asked.round, asked.rounds
    if attack:
        reply = await analyse(request, effort_of(attack), lambda: _attack(attack))
        if round_:
            reply = _both(reply, _one_round(round_), attack, asked.dice_first)
        roll = Button("Attack", "attack", attack.line(), Show.PUBLIC, "primary")
        return replace(reply, buttons=share(request, roll.line, roll))
    assert round_
    if rounds is None:
        return replace(_one_round(round_), buttons=share(request, str(round_)))
    reply = await analyse(
        request,
        effort_by_size(rounds, light=2_000, unit=20_000),
        lambda: _many_rounds(round_, rounds),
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
    body = [
        *_what_is_left(exact),
        f"Average losses: {about(lost)} v {about(killed)}.",
    ]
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


def _one_round(round_: Round) -> Reply:
    ours, theirs = round_tables(round_)
    rolls = sum(ours.counts)
    in_words = ours.pairs <= 2 and rolls < 10_000  # while a phone has room
    name = round_outcome if in_words else "{} v {}".format
    rows = [
        (name(loss, ours.pairs - loss), percent(count / rolls), f"{count:,}")
        for loss, count in enumerate(ours.counts)
    ]
    return Reply(
        dotted(f"One round, **{dice_reading(round_)}**", " ".join(round_.terrain)),
        [
            table(("" if in_words else "losses", "chance", "rolls"), *rows),
            f"Over all {rolls:,} rolls the attacker loses {float(ours.mean):.2f} on average, "
            f"and the defender {float(theirs.mean):.2f}.",
        ],
        data={"round": str(round_), "rolls_by_attacker_loss": ours.counts},
    )


def _many_rounds(round_: Round, rounds: int) -> Reply:
    ours, _ = round_tables(round_)
    lost, total = losses_over(round_, rounds), rounds * ours.pairs
    mean, sigma = rounds * float(ours.mean), sqrt(rounds * ours.variance)
    body, data = [], {}
    # Each figure is `start + scale × the attacker's loss`.
    for name, start, scale in (
        ("Attacker loses", 0, 1),
        ("Defender loses", total, -1),
        ("Attacker's lead", total, -2),
    ):
        centre, spread = start + scale * mean, abs(scale) * sigma
        places = 1 if abs(centre) + 3 * spread < 100 else 0
        rows = []
        for z, label in enumerate(["68%", "95%", "99.7%"], 1):
            exact = sorted(start + scale * end for end in lost.middle(erf(z / sqrt(2))))
            rows.append(
                (
                    label,
                    between(exact[0], exact[1]),
                    between(centre - z * spread, centre + z * spread, places),
                )
            )
        body += [
            f"**{name} {number(centre, 1)} ± {number(spread, 1)}**",
            table(("", "exact", "normal"), *rows),
        ]
        data[name.lower().replace("'s", "").replace(" ", "_")] = {
            "mean": centre,
            "deviation": spread,
        }
    return Reply(
        f"In {counted(rounds, 'round')} of {round_} the attacker loses about **{about(mean)}** "
        f"and the defender **{about(total - mean)}**",
        body,
        "± is one standard deviation. The lead is the defender's losses less the attacker's.",
        chart=charts.spread(lost, mean, sigma, rounds),
        data=data,
    )
