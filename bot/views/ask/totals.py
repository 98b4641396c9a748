"""How the answers from totals read: a range, what it assumes, and how it was found."""

from collections.abc import Sequence
from itertools import groupby

from bot.messages import Reply
from bot.views.ask.chances import (
    board_counts,
    chance,
    lead,
    online,
    rules_and_dice,
    tone,
    with_dice,
)
from bot.views.formatting import aim, between, counted, dotted, stack, table
from engine.odds.totals import MAX_TOTAL_ATTACKERS, Garrison, NeedRange, OddsRange, Totals, Way

_ONE_PATH = "I assume one path through all of them, with no branches and nobody else in the way."


def odds_from_totals(
    totals: Totals, armies: int, found: OddsRange, balanced: OddsRange | None
) -> Reply:
    """`balanced` is the same question with Balanced Blitz, where that is worth a line."""
    defence = totals.defence
    too_few = armies - defence.keep < totals.territories
    body = [_ONE_PATH]
    if too_few:
        least = defence.keep + totals.territories
        body.append(f"Each territory keeps an army, so it takes {least:,} even with no losses.")
    elif totals.ways > 1:
        exact = defence.balanced
        if chance(found.least, exact) != chance(found.most, exact):
            body += [
                f"Worst for you, {chance(found.least, exact)}: {_way(found.hardest)}.",
                f"Best for you, {chance(found.most, exact)}: {_way(found.easiest)}.",
            ]
        body.append(_how(found.proven))
    if found.certain_with and found.certain_with > armies:
        body.append(
            f"It takes **{found.certain_with:,} armies** to be certain, however they stand."
        )
    if balanced and not too_few:
        body.append(online(_range(balanced, exact=True)))
    said = _range(found, exact=defence.balanced or too_few)
    return Reply(
        dotted(
            lead(said, "to take them all", defence.balanced),
            f"{stack(armies, defence.gear)} v {_defenders(totals)}",
        ),
        body,
        dotted(board_counts(defence.keep, ()), rules_and_dice(defence.rules, defence.balanced)),
        tone((found.least + found.most) / 2),
        data={
            "line": totals.line(armies),
            "balanced": defence.balanced,
            **found._asdict(),
            **_way_data("hardest", found.hardest),
            **_way_data("easiest", found.easiest),
        },
    )


def need_from_totals(totals: Totals, aims: Sequence[float], found: NeedRange) -> Reply:
    defence = totals.defence
    ranges = dict(zip(aims, zip(found.fewest, found.most, strict=True), strict=True))
    met = {target: between(low, high) for target, (low, high) in ranges.items() if low and high}
    goal = f"to take {_defenders(totals)}{with_dice(defence.balanced)}"
    data = {
        "needed_range": {aim(target): list(counts) for target, counts in ranges.items()},
        "proven": found.proven,
        "balanced": defence.balanced,
    }
    target = next((each for each in (1, 0.8, *aims) if each in met), None)
    if target is None:
        return Reply(f"No stack of up to {MAX_TOTAL_ATTACKERS:,} is enough {goal}", data=data)
    body = [_ONE_PATH]
    if len(met) > 1:
        body.append(table(("aim", "armies"), *((aim(each), met[each]) for each in met)))
    if totals.ways > 1:
        body += [
            "The smaller number is for their weakest way of standing; the larger is for any.",
            _how(found.proven),
        ]
    promise = "are certain" if target == 1 else f"for {aim(target)}"
    return Reply(
        f"**{met[target]} armies** {promise} {goal}",
        body,
        dotted(
            board_counts(defence.keep, defence.gear),
            rules_and_dice(defence.rules, defence.balanced),
        ),
        data=data,
    )


def _defenders(totals: Totals) -> str:
    capital = " with a capital" if totals.terrain else ""
    return f"{totals.defenders:,} on {counted(totals.territories, 'territory')}{capital}"


def _way_data(name: str, way: Way) -> dict[str, object]:
    """The armies in order, and the place of any capital among them, from 1."""
    capital = {f"{name}_capital": place for place, held in enumerate(way, 1) if held.terrain}
    return {name: [held.armies for held in way], **capital}


def _range(found: OddsRange, exact: bool) -> str:
    return " to ".join(dict.fromkeys(chance(win, exact) for win in (found.least, found.most)))


def _way(way: Way) -> str:
    """`8 territories of 2, then 5`."""
    runs = [(_garrison(held), len(list(run))) for held, run in groupby(way)]
    parts = (f"{times} territories of {held}" if times > 1 else held for held, times in runs)
    return ", then ".join(parts)


def _garrison(held: Garrison) -> str:
    return f"the capital with {held.armies}" if held.terrain else str(held.armies)


def _how(proven: bool) -> str:
    if proven:
        return "That is proven, over every way in which they could stand."
    return "That was found by search, and not proven: the true range may be a little wider."
