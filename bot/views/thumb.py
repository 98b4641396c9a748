"""How the rules of thumb read, beside what they really give."""

from dataclasses import replace

from bot.messages import Reply
from bot.views.formatting import aim, counted, dotted, path, percent, table
from engine import Defence
from engine.planning import AIMS, RuleOfThumb, rule_of_thumb, stacks_needed, win_by_stack
from engine.rules import MAX_ARMIES

_RULES_HOLD_TO = 200  # defenders


def rules_of_thumb(defence: Defence, given: bool) -> Reply:
    (held,) = defence.path
    fighters_only = replace(defence, keep=0)
    thumb = rule_of_thumb(defence.rules.full_round(held.terrain))
    classic, sharper = thumb.classic(held.armies), thumb.sharper(held.armies)
    win = win_by_stack(fighters_only)
    exact = stacks_needed(fighters_only, AIMS, win)

    def with_chance(fighters: int | None) -> str:
        if fighters is None or fighters > MAX_ARMIES:
            return "too many"
        return f"{fighters:,} {percent(win(fighters), 0)}"

    rows = [
        (aim(chance), with_chance(a), with_chance(b), f"{c:,}" if c else "too many")
        for chance, a, b, c in zip(AIMS, classic, sharper, exact, strict=True)
    ]
    intro = "What" if given else f"Against {path(defence)}, for example: what"
    worked = [
        f"{intro} each rule asks for, and its true chance.",
        table(("aim", "classic", "sharper", "exact"), *rows),
    ]
    if held.armies > _RULES_HOLD_TO:
        worked.append("The rules' rounded constants drift at this size. Trust the exact column.")
    if given and exact[0] and exact[1]:
        headline = (
            f"Against {path(defence)}: **{counted(exact[0], 'fighter')}** for an even chance, "
            f"**{exact[1]:,}** for 84%"
        )
    else:
        share_of = f"{aim(thumb.ratio)} of" if thumb.ratio < 2 else f"{thumb.ratio:,g} times"
        headline = f"For an even chance, attack with **{share_of} the defenders, plus 1**"
    return Reply(
        headline,
        [*worked, *_formulas(thumb)] if given else [*_formulas(thumb), *worked],
        dotted(
            "Counts are fighters: add the army that stays behind", *held.terrain, str(defence.rules)
        ),
        data={
            "defenders": held.armies,
            "aims": AIMS,
            "classic": classic,
            "sharper": sharper,
            "exact": exact,
        },
    )


def _formulas(thumb: RuleOfThumb) -> list[str]:
    ratio, classic, sharper = f"{thumb.ratio:g}D", thumb.classic_spread, thumb.sharper_spread
    sharp = [f"{ratio} + 1", f"{ratio} + {sharper:g}√D + 1", f"{ratio} + {2 * sharper:g}√D + 2"]
    quoted = [f"N = {ratio}", f"N + {classic:g}√N", f"N + {2 * classic:g}√N"]
    return [
        "**The sharper rule**, for D defenders:",
        *(f"{aim(chance)}: {formula}" for chance, formula in zip(AIMS, sharp, strict=True)),
        "**The classic rule** promises too much:",
        *(f"{aim(chance)}: {formula}" for chance, formula in zip(AIMS, quoted, strict=True)),
    ]
