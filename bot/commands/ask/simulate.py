"""`/simulate` and `/lanchester`: two other ways to the answer, beside the exact one."""

import secrets
from dataclasses import replace
from math import sqrt

from bot.log.store import Store
from bot.messages import Reply, Request
from bot.pipeline.context import rules_in_force, share
from bot.pipeline.work import analyse, effort_by_size, effort_of
from bot.views import charts
from bot.views.formatting import about, dotted, matchup, percent, reading, table
from engine import Attack, Dice, attack_odds, battle
from engine.dice import SEED_BYTES
from engine.lanchester import Law
from engine.questions import parse_lanchester, parse_simulation
from engine.rounds import round_tables
from engine.rules import Round


async def simulate(request: Request, store: Store) -> Reply:
    round_, rounds = parse_simulation(request.line, await rules_in_force(request, store))
    reply = await analyse(
        request,
        effort_by_size(rounds, light=20_000, unit=200_000),
        lambda: _simulation(round_, rounds),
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
    line = f"{attack.line()} exponent {law.exponent}"
    if law != parse_lanchester(line, attack.rules)[1]:
        line += f" firepower {law.attack_power} {law.defence_power}"
    return replace(reply, buttons=share(request, line))


def _laws(attack: Attack, asked: Law) -> Reply:
    names = {1.0: "linear", 2.0: "square"}
    exponents = sorted({*names, asked.exponent})
    laws = {names.get(n, f"n={n:.4g}"): replace(asked, exponent=n) for n in exponents}
    rows, data = [], {}
    for name, law in laws.items():
        ours, theirs = law.survivors(attack.fighters, attack.defenders)
        winner = "attacker" if ours else "defender" if theirs else "nobody"
        rows.append((name, winner, about(ours or theirs), f"{float(f'{law.parity:.3g}'):,g}"))
        data[name] = {"attackers": ours, "defenders": theirs, "parity": law.parity}
    exact = attack_odds(attack)
    likelier, left = (
        ("attacker", exact.survivors) if exact.win >= 0.5 else ("defender", exact.holdouts)
    )
    chance = percent(max(exact.win, 1 - exact.win))
    return Reply(
        f"Linear law: **{rows[0][1]} wins, {rows[0][2]} left** · {matchup(attack)}",
        [
            table(("law", "winner", "left", "parity"), *rows),
            "Parity is the fighters for each defender at which both sides are wiped out.",
            f"**Risk, exactly**: the {likelier} wins {chance} of the time, "
            f"with about {about(left.mean)} left. Big battles follow the linear law.",
        ],
        dotted(reading(attack), f"firepower {asked.attack_power:.4g} v {asked.defence_power:.4g}"),
        chart=charts.courses(laws, attack.fighters, attack.defenders),
        data={"laws": data, "win": exact.win},
    )
