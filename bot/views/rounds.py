"""`/odds` of dice: one round's table, and the spread over many."""

from math import erf, sqrt

from bot.messages import Reply
from bot.views import charts
from bot.views.formatting import (
    about,
    between,
    counted,
    dice_reading,
    dotted,
    number,
    percent,
    round_outcome,
    table,
)
from engine.rounds import losses_over, round_tables
from engine.rules import Round


def one_round(round_: Round) -> Reply:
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


def many_rounds(round_: Round, rounds: int) -> Reply:
    ours, _ = round_tables(round_)
    lost, total = losses_over(round_, rounds), rounds * ours.pairs
    mean, sigma = rounds * float(ours.mean), sqrt(rounds * ours.variance)
    body, data = [], {}
    # Each figure is `start + scale × the attacker's loss`.
    figures = {
        "attacker_losses": ("Attacker loses", 0, 1),
        "defender_losses": ("Defender loses", total, -1),
        "difference": ("Attacker's lead", total, -2),
    }
    for key, (name, start, scale) in figures.items():
        centre, spread = start + scale * mean, abs(scale) * sigma
        places = 1 if abs(centre) + 3 * spread < 100 else 0
        rows = []
        for z, label in enumerate(["68%", "95%", "99.7%"], 1):
            low, high = sorted(start + scale * end for end in lost.middle(erf(z / sqrt(2))))
            normal = between(centre - z * spread, centre + z * spread, places)
            rows.append((label, between(low, high), normal))
        body.append(f"**{name} {number(centre, 1)} ± {number(spread, 1)}**")
        body.append(table(("", "exact", "normal"), *rows))
        data[key] = {"mean": centre, "deviation": spread}
    return Reply(
        f"In {counted(rounds, 'round')} of {round_} the attacker loses about **{about(mean)}** "
        f"and the defender **{about(total - mean)}**",
        body,
        "± is one standard deviation. The lead is the defender's losses less the attacker's.",
        chart=charts.spread(lost, mean, sigma, rounds),
        data=data,
    )
