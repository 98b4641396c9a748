"""`/odds` of dice: one round's table, and the spread over many."""

from math import erf, sqrt

from bot.messages import Reply
from bot.views import charts
from bot.views.ask.chances import FAIR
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
from engine.odds.rounds import losses_over, round_tables
from engine.rules import Round

_MOST_ROLLS_SHOWN = 99_999  # in a row; a phone has no room for more


def one_round(round_: Round) -> Reply:
    ours, theirs = round_tables(round_)
    names = [
        round_outcome(loss, ours.pairs - loss) if ours.pairs <= 2 else f"Attacker loses {loss}"
        for loss in range(ours.pairs + 1)
    ]
    chances = dict(zip(names, ours.chances, strict=True))
    columns = [["", *names], ["chance", *map(percent, ours.chances)]]
    if max(ours.counts) <= _MOST_ROLLS_SHOWN:
        columns.append(["rolls", *map(number, ours.counts)])
    rest = [f"The defender loses the rest of the {ours.pairs}."] if ours.pairs > 2 else []
    return Reply(
        dotted(f"One round, **{dice_reading(round_)}**", " ".join(round_.terrain)),
        [
            table(*zip(*columns, strict=True)),
            *rest,
            f"Over all {sum(ours.counts):,} rolls the attacker loses {float(ours.mean):.2f} "
            f"on average, and the defender {float(theirs.mean):.2f}.",
        ],
        FAIR.capitalize(),
        chart=charts.compared(f"One round of {round_.attack_dice}v{round_.defence_dice}", chances),
        data={"round": str(round_), "rolls_by_attacker_loss": ours.counts},
    )


def as_dice(round_: Round) -> str:
    """The one line of this reading, where the armies lead."""
    ours, _ = round_tables(round_)
    if ours.pairs == 1:
        return f"As one round of {dice_reading(round_)}: {percent(ours.chances[0])} to win it."
    losses = ", ".join(f"{loss} in {percent(p, 0)}" for loss, p in enumerate(ours.chances))
    return f"As one round of {dice_reading(round_)}: the attacker loses {losses}."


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
        "± is one standard deviation. The lead is the defender's losses less the attacker's. "
        f"{FAIR.capitalize()}.",
        chart=charts.spread(lost, mean, sigma, rounds),
        data=data,
    )
