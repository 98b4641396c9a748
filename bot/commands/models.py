"""`/simulate` and `/lanchester`: two other ways to the answer, beside the exact one."""

import secrets
from dataclasses import replace
from math import sqrt

from bot import charts
from bot.commands.context import rules_in_force, share
from bot.commands.work import analyse, effort_of
from bot.formatting import about, dotted, matchup, percent, reading, table
from bot.messages import Reply, Request
from bot.store import Store
from engine import Attack, Dice, attack_odds, battle
from engine.dice import SEED_BYTES
from engine.lanchester import Law
from engine.questions import parse_lanchester, parse_simulation
from engine.rounds import round_tables
from engine.rules import Round


async def simulate(request: Request, store: Store) -> Reply:
    round_, rounds = parse_simulation(request.line, await rules_in_force(request, store))
    reply = await analyse(
        request, (rounds + 80_000) // 100_000, lambda: _simulation(round_, rounds)
    )
    return replace(reply, buttons=share(request, f"{round_} rounds {rounds}"))


def _simulation(round_: Round, rounds: int) -> Reply:
    losses = battle.simulate(round_, Dice(secrets.token_bytes(SEED_BYTES), 0), rounds)
    ours, theirs = round_tables(round_)
    mean, error = float(losses.mean()), float(losses.std(ddof=1)) / sqrt(rounds)
    off = abs(mean - float(ours.mean)) / sqrt(ours.variance / rounds)
    return Reply(
        f"Over {rounds:,} random rounds of {round_} the attacker lost **{mean:.3f}** a round and "
        f"the defender **{ours.pairs - mean:.3f}**",
        [
            table(
                ("mean loss", "rolled", "exact"),
                ("Attacker", f"{mean:.4f}", f"{float(ours.mean):.4f}"),
                ("Defender", f"{ours.pairs - mean:.4f}", f"{float(theirs.mean):.4f}"),
                ("Std. error", f"±{error:.4f}", ""),
            ),
            f"That is {off:.1f} standard errors from exact. Up to 2 is usual.",
        ],
        "Not logged. Share throws new dice.",
        chart=charts.convergence(losses, float(ours.mean), sqrt(ours.variance)),
        data={
            "rounds": rounds,
            "mean_attacker_loss": mean,
            "standard_error": error,
            "exact": float(ours.mean),
        },
    )


async def lanchester(request: Request, store: Store) -> Reply:
    attack, law = parse_lanchester(request.line, await rules_in_force(request, store))
    reply = await analyse(request, effort_of(attack), lambda: _laws(attack, law))
    line = (
        f"{attack.line()} exponent {law.exponent} firepower {law.attack_power} {law.defence_power}"
    )
    return replace(reply, buttons=share(request, line))


def _laws(attack: Attack, asked: Law) -> Reply:
    names = {1.0: "Linear law", 2.0: "Square law"}
    exponents = sorted({*names, asked.exponent})
    laws = {names.get(n, f"Exponent {n:g}"): replace(asked, exponent=n) for n in exponents}
    body, endings, data = [], [], {}
    for name, law in laws.items():
        ours, theirs = law.survivors(attack.fighters, attack.defenders)
        winner = "attacker" if ours else "defender"
        endings.append(
            f"the {winner} wins with {about(ours or theirs)} left"
            if ours or theirs
            else "both sides are wiped out"
        )
        body += [f"**{name}**: {endings[-1]}.", f"Parity at {law.parity:,.3g} fighters a defender."]
        data[name.lower()] = {"attackers": ours, "defenders": theirs, "parity": law.parity}
    exact = attack_odds(attack)
    winner, left = (
        ("attacker", exact.survivors) if exact.win >= 0.5 else ("defender", exact.holdouts)
    )
    body.append(
        f"**Risk, exactly**: the {winner} wins {percent(max(exact.win, 1 - exact.win))} of the "
        f"time, with about {about(left.mean)} left."
    )
    firepower = f"firepower {asked.attack_power:.4g} v {asked.defence_power:.4g}"
    return Reply(
        f"By the linear law, which Risk follows, **{endings[0]}** · {matchup(attack)}",
        body,
        dotted(reading(attack), firepower),
        chart=charts.courses(laws, attack.fighters, attack.defenders),
        data={"laws": data, "win": exact.win},
    )
