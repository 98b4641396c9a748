"""How the rules of thumb read, beside what they really give."""

from collections.abc import Sequence

from bot.messages import Reply
from bot.views.ask.chances import board_counts, terms_and_dice
from bot.views.formatting import aim, counted, dotted, path, percent, table
from engine import Defence
from engine.odds.needs import AIMS, RuleOfThumb, rule_of_thumb, stacks_needed, win_by_stack
from engine.rules import MAX_ARMIES

_RULES_HOLD_TO = 200  # defenders


def rules_of_thumb(defence: Defence, given: bool) -> Reply:
    (held,), keep = defence.path, defence.keep
    thumb, win = rule_of_thumb(defence.full_round()), win_by_stack(defence)
    armies: dict[str, Sequence[int | None]] = {
        "exact": stacks_needed(defence, AIMS, win),
        "sharper": [fighters + keep for fighters in thumb.sharper(held.armies)],
        "classic": [fighters + keep for fighters in thumb.classic(held.armies)],
    }
    rows = [
        (aim(chance), *(f"{count:,}" if count else "too many" for count in counts))
        for chance, *counts in zip(AIMS, *armies.values(), strict=True)
    ]
    worked = [] if given else [f"Armies to have against {path(defence)}, for example:"]
    worked.append(table(("aim", *armies), *rows))
    for rule in "sharper", "classic":
        chances = [percent(win(n), 0) for n in armies[rule] if n and n <= MAX_ARMIES]
        if len(chances) == len(AIMS):
            worked.append("The {} rule really gives {}, {} and {}.".format(rule, *chances))
    if held.armies > _RULES_HOLD_TO:
        worked.append("The rules' rounded constants drift at this size. Trust the exact column.")

    even, likely, _ = armies["exact"]
    if given and even and likely:
        headline = (
            f"Against {path(defence)}: **{counted(even, 'army')}** for an even chance, "
            f"**{likely:,}** for 84%"
        )
    else:
        share_of = f"{aim(thumb.ratio)} of" if thumb.ratio < 2 else f"{thumb.ratio:,g} times"
        headline = f"For an even chance, have **{share_of} the defenders, plus {1 + keep}**"
    return Reply(
        headline,
        [*worked, "", *_formulas(thumb)] if given else [*_formulas(thumb), "", *worked],
        dotted(
            board_counts(keep, defence.gear),
            "" if given else " ".join(held.terrain),
            terms_and_dice(defence),
        ),
        data={
            "defenders": held.armies,
            "aims": AIMS,
            # The released keys count fighters.
            **{name: [n and n - keep for n in counts] for name, counts in armies.items()},
            "armies": armies,
        },
    )


def _formulas(thumb: RuleOfThumb) -> list[str]:
    ratio, classic, sharper = f"{thumb.ratio:g}D", thumb.classic_spread, thumb.sharper_spread
    sharp = [f"{ratio} + 1", f"{ratio} + {sharper:g}√D + 1", f"{ratio} + {2 * sharper:g}√D + 2"]
    quoted = [f"N = {ratio}", f"N + {classic:g}√N", f"N + {2 * classic:g}√N"]
    return [
        "The formulas count fighters against D defenders. Add the army that stays behind.",
        "**The sharper rule**",
        *(f"{aim(chance)}: {formula}" for chance, formula in zip(AIMS, sharp, strict=True)),
        "**The classic rule**",
        *(f"{aim(chance)}: {formula}" for chance, formula in zip(AIMS, quoted, strict=True)),
    ]
