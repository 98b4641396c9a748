"""How the odds of a battle or a campaign read."""

from itertools import groupby
from typing import NamedTuple

import numpy as np

from bot.messages import Reply
from bot.views import charts
from bot.views.ask.chances import (
    WORTH_DESCRIBING,
    chance,
    chance_to_win,
    lead,
    online,
    terms_and_dice,
    tone,
)
from bot.views.formatting import (
    about,
    counted,
    dotted,
    fighting,
    kept,
    matchup,
    table,
    usual,
)
from engine import Attack, Odds
from engine.odds.spread import Chances, Spread

_WORTH_RETREATING = 0.01
_SHORT_PATH = 8  # territories: a row for each, and no chart


class Beside(NamedTuple):
    """Answers to the questions next to the one asked, where they apply."""

    balanced: Odds | None  # the same attack with Balanced Blitz
    retreating: Odds | None  # with `retreat` in place of `keep`
    certain_with: int | None  # the fewest armies that can't lose


def of_attack(odds: Odds, beside: Beside) -> Reply:
    attack = odds.attack
    lost, killed = _mean(odds.attacker_losses), _mean(odds.defender_losses)
    body = [
        *_beside(odds, beside),
        *(_along_the_path(odds) if len(attack.path) > 1 else []),
        *after_a_win(odds),
        *_after_a_defeat(odds),
        f"Average losses: {about(lost)} v {about(killed)}.",
    ]
    if len(attack.path) == 1:
        chart = charts.outcomes(odds)
    else:
        chart = charts.along_the_path(odds)._replace(repeats=len(attack.path) <= _SHORT_PATH)
    return Reply(
        dotted(lead(chance_to_win(odds), _goal(attack), attack.balanced), matchup(attack)),
        body,
        dotted(f"{fighting(attack)}, {kept(attack.keep)}", terms_and_dice(attack.defence)),
        tone(odds.win),
        chart=chart,
        data={
            "line": attack.line(),
            "win": odds.win,
            "taken": odds.taken,
            "mean_attacker_losses": lost,
            "mean_defender_losses": killed,
            "balanced": attack.balanced,
            "certain": odds.certain,
            "certain_with": beside.certain_with,
        },
    )


def as_armies(odds: Odds) -> str:
    """The one line of this reading, where the dice lead."""
    attack = odds.attack
    return f"As armies, {matchup(attack)} ({fighting(attack)}): **{chance_to_win(odds)}** to win."


def retreat_gains(odds: Odds, retreating: Odds) -> bool:
    return retreating.win - odds.win >= _WORTH_RETREATING


def for_certain(armies: int, fewest: int | None, certain: bool) -> list[str]:
    """How a stack compares with the fewest armies that can't lose."""
    if fewest is None:
        return []
    if not certain:
        return [f"It takes **{fewest:,} armies** to be certain."] if fewest > armies else []
    if fewest == armies:
        return ["One army fewer would not be certain."]
    return [f"**{counted(fewest, 'army')}** would do: you have {armies - fewest:,} to spare."]


def _goal(attack: Attack) -> str:
    if attack.stop.down_to:
        return f"to wear them down to {attack.stop.down_to:,}"
    return "to win" if len(attack.path) == 1 else "to take the path"


def _beside(odds: Odds, beside: Beside) -> list[str]:
    lines = for_certain(odds.attack.armies, beside.certain_with, odds.certain)
    if other := beside.retreating:
        retreat, full = other.attack.stop.retreat, other.attack.full_round()
        lowest = retreat + 1 - full.limited_to(retreat, other.attack.defenders).pairs
        risk = f", but can leave you with {lowest:,}" if lowest < retreat else ""
        lines.append(
            f"`retreat {retreat}` throws full dice until you are at {retreat:,}. "
            f"That gives **{chance_to_win(other)}**{risk}."
        )
    if beside.balanced:
        lines.append(online(chance_to_win(beside.balanced)))
    return lines


def after_a_win(odds: Odds) -> list[str]:
    if odds.win < WORTH_DESCRIBING:
        return []
    if len(odds.taken) > 1:  # every fighter has moved in
        return [f"A win {_leaves(odds.survivors, 'army')} on the last territory."]
    subject = "Getting there" if odds.attack.stop.down_to else "A win"
    return [f"{subject} {_leaves(odds.survivors.shifted(odds.attack.keep), 'army')}."]


def _after_a_defeat(odds: Odds) -> list[str]:
    if 1 - odds.win < WORTH_DESCRIBING:
        return []
    if odds.attack.stop:
        ours = odds.endings.defeats.fighters_left.shifted(odds.attack.keep)
        sides = f"{usual(ours, 'army')} against {usual(odds.holdouts, 'defender')}"
        return [f"Otherwise you usually stop with {sides}."]
    where = " on the path" if len(odds.taken) > 1 else ""
    return [f"A defeat {_leaves(odds.holdouts, 'defender')}{where}."]


def _leaves(left: Spread, noun: str) -> str:
    return f"{'' if left.first == left.last else 'usually '}leaves **{usual(left, noun)}**"


def _along_the_path(odds: Odds) -> list[str]:
    attack = odds.attack
    said = {
        place: chance(taken, attack.balanced or attack.fighters < place)
        for place, taken in enumerate(odds.taken, 1)
    }
    runs = [[place] for place in said]
    if len(runs) > _SHORT_PATH:  # neighbours with the same chance share a row
        runs = [list(run) for _, run in groupby(said, said.get)]
    rows = [
        (
            "–".join(map(str, dict.fromkeys([run[0], run[-1]]))),
            f"{sum(attack.path[place - 1].armies for place in run):,}",
            said[run[0]],
        )
        for run in runs
    ]
    lines = [table(("#", "defenders", "taken"), *rows)]
    if attack.fighters < len(attack.path):
        least = attack.keep + len(attack.path)
        lines.append(f"Each territory keeps an army, so it takes {least:,} even with no losses.")
    return lines


def _mean(chances: Chances) -> float:
    (likely,) = np.nonzero(chances)
    return float(likely @ chances[likely])
