"""How the luck of a battle that was rolled elsewhere reads."""

from bot.messages import Reply, Tone
from bot.views.ask.chances import chance, chance_to_win, lead, terms_and_dice
from bot.views.ask.odds import after_a_win
from bot.views.formatting import dotted, matchup
from engine.odds.hindsight import Hindsight

_ORDINARY = 0.2  # an ending with at least this chance, on both sides of it
_LEAST_IN_WORDS = 1e-9  # below this, the chance is only known to be tiny


def of_hindsight(found: Hindsight) -> Reply:
    aftermath, attack = found.aftermath, found.aftermath.attack
    unlucky = found.as_bad <= found.as_good
    rarity = min(found.as_bad, found.as_good)
    goal = f"for an ending so {'bad' if unlucky else 'good'}"
    sides = f"{matchup(attack)} left {aftermath.armies:,} v {aftermath.defenders:,}"
    if rarity >= _ORDINARY:
        verdict, tone = "That is **ordinary**.", Tone.PLAIN
    else:
        verdict = f"The attacker was **{'unlucky' if unlucky else 'lucky'}**: {_one_in(rarity)}."
        tone = Tone.DEFENDER if unlucky else Tone.ATTACKER
    return Reply(
        dotted(lead(chance(rarity, attack.balanced), goal, attack.balanced), sides),
        [verdict, f"The attack had {chance_to_win(found.odds)} to win.", *after_a_win(found.odds)],
        dotted("Counted before anybody moves in", terms_and_dice(attack.defence)),
        tone,
        data={
            "line": aftermath.line(),
            "chance": found.as_bad,
            "chance_as_good": found.as_good,
            "win": found.odds.win,
            "balanced": attack.balanced,
        },
    )


def _one_in(rarity: float) -> str:
    if rarity < _LEAST_IN_WORDS:
        return f"under 1 battle in {1 / _LEAST_IN_WORDS:,.0f}"
    return f"about 1 battle in {float(f'{1 / rarity:.2g}'):,.0f}"
