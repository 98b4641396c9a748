"""`/need`, `/hold` and `/rule`: how many armies it takes."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot import charts
from bot.commands.context import rules_in_force, share
from bot.commands.work import analyse, effort_of
from bot.formatting import (
    aim,
    counted,
    dotted,
    kept,
    path,
    percent,
    reading,
    table,
    unshown_terrain,
)
from bot.messages import Reply, Request
from bot.store import Store
from engine import Attack, Defence, attack_odds
from engine.planning import (
    AIMS,
    RuleOfThumb,
    defended_by,
    defenders_needed,
    rule_of_thumb,
    stacks_needed,
)
from engine.questions import parse_hold, parse_need, parse_rule
from engine.rules import MAX_ARMIES

USUAL_CHANCES = (0.5, 0.8, 0.95, 0.99)
EXAMPLE_DEFENDERS = 20
_RULES_HOLD_TO = 200  # defenders


def _effort(attack: Attack) -> int:
    """A search works out a dozen attacks or more."""
    return 1 + 2 * effort_of(attack)


async def need(request: Request, store: Store) -> Reply:
    defence, chance = parse_need(request.line, await rules_in_force(request, store))
    chances = [chance] if chance else USUAL_CHANCES
    span = range(defence.keep + 1, defence.most_armies + 1)

    def job() -> Reply:
        answers = stacks_needed(defence, chances)
        return _answers(
            "army", "win", chances, answers, span, lambda n: attack_odds(defence.against(n)).win
        )

    like = defence.against(sum(held.armies for held in defence.path))
    reply = await analyse(request, _effort(like), job)
    return replace(
        reply,
        headline=f"{reply.headline} against {path(defence)}",
        footer=dotted(
            f"Armies as the board shows them: {kept(defence.keep)}",
            *unshown_terrain(defence),
            str(defence.rules),
        ),
        buttons=share(request, f"{defence.line()} {aim(chance) if chance else ''}".strip()),
    )


async def hold(request: Request, store: Store) -> Reply:
    attack, chance = parse_hold(request.line, await rules_in_force(request, store))
    chances = [chance] if chance else USUAL_CHANCES
    terrain = " ".join(attack.path[0].terrain)

    def job() -> Reply:
        answers = [defenders_needed(attack, one) for one in chances]
        span = range(1, MAX_ARMIES + 1)
        return _answers(
            "defender",
            "hold",
            chances,
            answers,
            span,
            lambda n: 1 - attack_odds(defended_by(attack, n)).win,
        )

    reply = await analyse(request, _effort(defended_by(attack, attack.armies)), job)
    line = (
        f"{attack.armies} {terrain} {attack.rules} keep {attack.keep} "
        f"{aim(chance) if chance else ''}"
    )
    return replace(
        reply,
        headline=dotted(f"{reply.headline} against {attack.armies:,}", terrain),
        footer=f"Of the attackers, {reading(attack)}",
        buttons=share(request, " ".join(line.split())),
    )


def _answers(
    noun: str,
    verb: str,
    chances: Sequence[float],
    answers: Sequence[int | None],
    span: range,
    chance_with: Callable[[int], float],
) -> Reply:
    found = {chance: count for chance, count in zip(chances, answers, strict=True) if count}
    data = {"needed": {aim(chance): found.get(chance) for chance in chances}}
    if not found:
        return Reply(
            f"No stack within the limit of {span.stop - 1:,} armies has {aim(chances[0])} to "
            f"{verb}",
            data=data,
        )
    rows = [
        (aim(chance), f"{count:,}", percent(chance_with(count)))
        if count
        else (aim(chance), "too many", "")
        for chance, count in zip(chances, answers, strict=True)
    ]
    plural = counted(2, noun).split()[1]
    body = [table(("aim", plural, "chance"), *rows)]
    if None in answers:
        body.append(f"Too many: no stack within the limit of {span.stop - 1:,} armies will do.")
    lead = 0.8 if 0.8 in found else next(iter(found))
    return Reply(
        f"**{counted(found[lead], noun)}** for {aim(lead)} to {verb}",
        body,
        chart=charts.curve(plural, verb, found, span, chance_with),
        data=data,
    )


async def rule(request: Request, store: Store) -> Reply:
    rules = await rules_in_force(request, store)
    defence, given = parse_rule(request.line, rules, EXAMPLE_DEFENDERS)
    (held,) = defence.path
    reply = await analyse(
        request, _effort(defence.against(held.armies)), lambda: _rule(defence, given)
    )
    words = [str(held.armies) if given else "", *held.terrain, str(defence.rules)]
    return replace(reply, buttons=share(request, " ".join(filter(None, words))))


def _rule(defence: Defence, given: bool) -> Reply:
    (held,) = defence.path
    fighters_only = replace(defence, keep=0)
    thumb = rule_of_thumb(defence.rules.full_round(held.terrain))
    classic, sharper = thumb.classic(held.armies), thumb.sharper(held.armies)
    exact = stacks_needed(fighters_only, AIMS)

    def with_chance(fighters: int | None) -> str:
        if fighters is None or fighters > MAX_ARMIES:
            return "too many"
        return f"{fighters:,} {percent(attack_odds(fighters_only.against(fighters)).win, 0)}"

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
