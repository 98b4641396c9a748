"""How the answers of `/need` and `/hold` read."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.messages import Reply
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
from engine import Attack, Defence
from engine.rules import MAX_ARMIES

USUAL_CHANCES = (0.5, 0.8, 0.95, 0.99)


def to_win(
    defence: Defence,
    chances: Sequence[float],
    answers: Sequence[int | None],
    win: Callable[[int], float],
) -> Reply:
    span = range(defence.keep + 1, defence.most_armies + 1)
    reply = _answers("army", "win", chances, answers, span, win)
    return replace(
        reply,
        headline=f"{reply.headline} against {path(defence)}",
        footer=dotted(
            f"Armies as the board shows them: {kept(defence.keep)}",
            *unshown_terrain(defence),
            str(defence.rules),
        ),
    )


def to_hold(
    attack: Attack,
    chances: Sequence[float],
    answers: Sequence[int | None],
    holds: Callable[[int], float],
) -> Reply:
    reply = _answers("defender", "hold", chances, answers, range(1, MAX_ARMIES + 1), holds)
    terrain = " ".join(attack.path[0].terrain)
    return replace(
        reply,
        headline=dotted(f"{reply.headline} against {attack.armies:,}", terrain),
        footer=f"Of the attackers, {reading(attack)}",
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
