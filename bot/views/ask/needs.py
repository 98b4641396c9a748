"""How the answers of `/need` and `/hold` read."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.messages import Reply
from bot.views import charts
from bot.views.ask import advice
from bot.views.ask.chances import board_counts, chance, rules_and_dice, terms_and_dice, with_dice
from bot.views.formatting import aim, counted, dotted, fighting, kept, path, stack, table
from engine import Attack, Defence
from engine.plans import FrontOdds, Goal

_USUAL_AIMS = (0.5, 0.8, 0.95, 0.99)
_CERTAIN, _LEAD_AIM = 1.0, 0.8


class Needs(NamedTuple):
    """What a search has found."""

    counts: Mapping[float, int | None]  # the fewest for each aim, or None if no count will do
    chance_with: Callable[[int], float]  # it remembers the search's work
    span: range  # the counts that it may be asked about
    limit: int
    balanced: bool

    @property
    def found(self) -> dict[float, int]:
        return {target: count for target, count in self.counts.items() if count}

    @property
    def lead(self) -> float | None:
        """The aim for the headline."""
        return next((one for one in (_CERTAIN, _LEAD_AIM, *self.counts) if one in self.found), None)


def aims(asked: float | None, balanced: bool) -> Sequence[float]:
    if asked:
        return [asked]
    return [*_USUAL_AIMS, _CERTAIN] if balanced else _USUAL_AIMS


def lead_aim(asked: float | None, balanced: bool) -> float:
    """Of the `aims`, the one for a headline."""
    return asked or (_CERTAIN if balanced else _LEAD_AIM)


def to_win(defence: Defence, needs: Needs) -> Reply:
    goal = f"to {'take' if len(defence.path) > 1 else 'beat'} {path(defence)}"
    if defence.stop.down_to:
        goal = f"to wear {path(defence)} down to {defence.stop.down_to:,}"
    footer = dotted(board_counts(defence.keep, defence.gear), terms_and_dice(defence))
    return replace(for_each_aim(needs, "army", "win", goal), footer=footer)


def to_reach(goal: Goal, needs: Needs, front: FrontOdds | None) -> Reply:
    """`front` is how to attack with the armies of the headline."""
    reply = for_each_aim(needs, "army", "win", f"to take {advice.targets(goal.targets)}")
    body = list(reply.body)
    if front and advice.has_choices(front.front):
        body += [f"With {front.front.armies:,}:", *advice.what_to_do(front)]
    footer = dotted(board_counts(goal.keep, goal.gear), rules_and_dice(goal.rules, goal.balanced))
    return replace(reply, body=body, footer=footer)


def to_hold(attacks: Sequence[Attack], needs: Needs) -> Reply:
    """Each attack is one stack's, on the same territory."""
    first, stacks = attacks[0], " + ".join(stack(each.armies, each.gear) for each in attacks)
    reply = for_each_aim(needs, "defender", "hold", f"to hold against {stacks}")
    terrain = " ".join(first.path[0].terrain)
    attackers = f"Of the attackers, {fighting(first)}, {kept(first.keep)}"
    if attacks[1:]:
        attackers = f"They blitz in the order that is worst for you, and {kept(first.keep)} in each"
    return replace(
        reply,
        headline=dotted(reply.headline, terrain and f"defending with {terrain}"),
        footer=dotted(attackers, terms_and_dice(first.defence)),
    )


def for_each_aim(needs: Needs, noun: str, verb: str, goal: str) -> Reply:
    goal += with_dice(needs.balanced)
    data = {
        "needed": {aim(target): count for target, count in needs.counts.items()},
        "balanced": needs.balanced,
    }
    if needs.lead is None:
        least = min(needs.counts)
        enough = "is certain" if least == _CERTAIN else f"has {aim(least)}"
        return Reply(f"No stack within the limit of {needs.limit:,} {enough} {goal}", data=data)
    count, plural = needs.found[needs.lead], counted(2, noun).split()[1]
    promise = f"for {aim(needs.lead)}"
    if needs.lead == _CERTAIN:
        promise = "is certain" if count == 1 else "are certain"
    return Reply(
        f"**{counted(count, noun)}** {promise} {goal}",
        _table(needs, plural) if len(needs.counts) > 1 else [_one_fewer(needs, count)],
        chart=charts.curve(plural, verb, needs.found, needs.span, needs.chance_with),
        data=data,
    )


def _table(needs: Needs, plural: str) -> list[str]:
    highest = {count: target for target, count in needs.found.items()}  # of aims that cost the same
    rows = [
        (aim(target), f"{count:,}", chance(needs.chance_with(count), needs.balanced))
        for count, target in highest.items()
    ]
    lines = [table(("aim", plural, "chance"), *rows)]
    if missed := [target for target, count in needs.counts.items() if not count]:
        lines.append(f"{aim(missed[0])} takes more than the limit of {needs.limit:,}.")
    return lines


def _one_fewer(needs: Needs, count: int) -> str:
    said = f"With {count:,} it is {chance(needs.chance_with(count), needs.balanced)}"
    if count - 1 not in needs.span:
        return f"{said}."
    return f"{said}; with {count - 1:,}, {chance(needs.chance_with(count - 1), needs.balanced)}."
