"""How two other ways to the answer read, beside the exact one."""

from dataclasses import replace
from math import sqrt

from bot.messages import Reply
from bot.views import charts
from bot.views.ask.chances import FAIR
from bot.views.formatting import about, dotted, matchup, percent, reading, table
from engine import Attack, attack_odds
from engine.lanchester import Law
from engine.odds.rounds import round_tables
from engine.rules import Faces, Round


def simulation(round_: Round, losses: Faces) -> Reply:
    rounds = len(losses)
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
        f"{FAIR.capitalize()}, not logged. Share throws new ones.",
        chart=charts.convergence(losses, float(ours.mean), sqrt(ours.variance)),
        data={
            "rounds": rounds,
            "mean_attacker_loss": mean,
            "standard_error": error,
            "exact": float(ours.mean),
        },
    )


def laws_of_combat(attack: Attack, asked: Law) -> Reply:
    names = {1.0: "linear", 2.0: "square"}
    exponents = sorted({*names, asked.exponent})
    laws = {names.get(n, f"n={n:.4g}"): replace(asked, exponent=n) for n in exponents}
    rows, data = [], {}
    for name, law in laws.items():
        ours, theirs = law.survivors(attack.fighters, attack.defenders)
        winner = "attacker" if ours else "defender" if theirs else "nobody"
        armies = ours + attack.keep
        left = armies if ours else theirs
        rows.append((name, winner, about(left), f"{float(f'{law.parity:.3g}'):,g}"))
        data[name] = {
            "attackers": ours,
            "defenders": theirs,
            "parity": law.parity,
            "armies": armies,
        }
    exact = attack_odds(attack)
    likelier, standing = "defender", exact.holdouts
    if exact.win >= 0.5:
        likelier, standing = "attacker", exact.survivors.shifted(attack.keep)
    chance = percent(max(exact.win, 1 - exact.win))
    return Reply(
        f"Linear law: **{rows[0][1]} wins, {rows[0][2]} left** · {matchup(attack)}",
        [
            table(("law", "winner", "left", "parity"), *rows),
            "Parity is the fighters for each defender at which both sides are wiped out.",
            f"**Risk, exactly**: the {likelier} wins {chance} of the time, "
            f"with about {about(standing.mean)} left. Big battles follow the linear law.",
        ],
        dotted(
            reading(attack), FAIR, f"firepower {asked.attack_power:.4g} v {asked.defence_power:.4g}"
        ),
        chart=charts.courses(laws, attack),
        data={"laws": data, "win": exact.win},
    )
