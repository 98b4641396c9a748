"""`/need` and `/hold`: how many armies it takes."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.log.store import Store
from bot.messages import Reply, Request
from bot.pipeline.context import rules_in_force, share
from bot.pipeline.work import analyse, search_effort
from bot.views import charts
from bot.views.formatting import (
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
from engine import attack_odds
from engine.planning import defended_by, defenders_needed, stacks_needed, win_by_stack
from engine.questions import parse_hold, parse_need
from engine.rules import MAX_ARMIES

USUAL_CHANCES = (0.5, 0.8, 0.95, 0.99)


async def need(request: Request, store: Store) -> Reply:
    defence, chance = parse_need(request.line, await rules_in_force(request, store))
    chances = [chance] if chance else USUAL_CHANCES
    span = range(defence.keep + 1, defence.most_armies + 1)

    def job() -> Reply:
        win = win_by_stack(defence)
        return _answers("army", "win", chances, stacks_needed(defence, chances, win), span, win)

    like = defence.against(sum(held.armies for held in defence.path))
    reply = await analyse(request, search_effort(like), job)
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

    def holds(defenders: int) -> float:
        return 1 - attack_odds(defended_by(attack, defenders)).win

    def job() -> Reply:
        answers = [defenders_needed(attack, one) for one in chances]
        span = range(1, MAX_ARMIES + 1)
        return _answers("defender", "hold", chances, answers, span, holds)

    reply = await analyse(request, search_effort(defended_by(attack, attack.armies)), job)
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
    limit = f"the limit of {span.stop - 1:,} armies"
    if not found:
        return Reply(f"No stack within {limit} has {aim(chances[0])} to {verb}", data=data)
    rows = [
        (aim(chance), f"{count:,}", percent(chance_with(count)))
        if count
        else (aim(chance), "too many", "")
        for chance, count in zip(chances, answers, strict=True)
    ]
    plural = counted(2, noun).split()[1]
    body = [table(("aim", plural, "chance"), *rows)]
    if None in answers:
        body.append(f"Too many: no stack within {limit} will do.")
    lead = 0.8 if 0.8 in found else next(iter(found))
    return Reply(
        f"**{counted(found[lead], noun)}** for {aim(lead)} to {verb}",
        body,
        chart=charts.curve(plural, verb, found, span, chance_with),
        data=data,
    )
