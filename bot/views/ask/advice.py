"""A front of a plan in a player's words: what it is, and what to do there."""

from collections.abc import Sequence

from bot.views.formatting import LONGEST_PATH, stack, territory
from engine.plans import Front, FrontOdds, Stack, Step, Target, walk

MOST_LINES = 8  # of instructions in one reply. By then the dice will have changed the counts
_MOST_NAMED = 5  # territories in one instruction


def targets(branches: Sequence[Target]) -> str:
    """The territories as their line has them, or their totals if that would be long."""
    in_full, all_of = _written(branches), list(walk(tuple(branches)))
    if len(in_full) <= LONGEST_PATH or len(all_of) == 1:
        return in_full
    total = f"{sum(one.territory.armies for one in all_of):,} on {len(all_of)} territories"
    marks = [f"{one.end:,}" for one in all_of if one.end > 1]
    return f"{total} end {', '.join(marks)}" if 0 < len(marks) <= _MOST_NAMED else total


def attackers(front: Front) -> str:
    return " + ".join(stack(one.armies, one.gear) for one in front.stacks)


def matchup(front: Front) -> str:
    return f"{attackers(front)} v {targets(front.targets)}"


def has_choices(front: Front) -> bool:
    forks = [front.targets, *(target.beyond for target in walk(front.targets))]
    return len(front.stacks) > 1 or any(len(branches) > 1 for branches in forks)


def what_to_do(odds: FrontOdds, most_lines: int = MOST_LINES) -> list[str]:
    if len(odds.order) > 1:
        alone = "The stack that takes the first territory moves in, and goes on alone."
        return [_order_of_stacks(odds.order), *([alone] if odds.first_target.beyond else [])]
    lines, previous = [], None
    for run in runs(odds.steps):
        lines.append(_instruction(run, previous))
        previous = run[-1]
    if len(lines) > most_lines:
        lines[most_lines - 1 :] = ["Then ask again with what is left."]
    # Discord would take numbers for a list, and draw whatever follows into its last item.
    return [f"▸ {line}" for line in lines] if len(lines) > 1 else lines


def fewest_fighters(branches: Sequence[Target], dice: int) -> int:
    """Who it takes with no losses. Until the last branch, at least the dice thrown move in."""
    each = [max(one.end, 1 + fewest_fighters(one.beyond, dice)) for one in branches]
    spared_by_going_last = max((dice - need for need in each if need < dice), default=0)
    return sum(max(need, dice) for need in each) - spared_by_going_last


def _written(branches: Sequence[Target]) -> str:
    if len(branches) > 1:
        return ", ".join(f"({_written([one])})" for one in branches)
    (only,) = branches
    if only.beyond:
        return f"{territory(only.territory)}, {_written(only.beyond)}"
    return territory(only.territory) + (f" end {only.end:,}" if only.end > 1 else "")


def _order_of_stacks(order: Sequence[Stack]) -> str:
    if len(set(order)) == 1:
        return "Blitz with one stack after another, in any order."
    first, *others = (f"the {stack(one.armies, one.gear)}" for one in order)
    return f"Blitz with **{first} first**, then {', then '.join(others)}."


def runs(steps: Sequence[Step]) -> list[list[Step]]:
    """The battles, cut wherever the player has something to decide or goes back to a fork."""
    found: list[list[Step]] = []
    for step in steps:
        last = found[-1][-1] if found else None
        if last and step.source == last.target and not last.others and not step.others:
            found[-1].append(step)
        else:
            found.append([step])
    return found


def _instruction(run: Sequence[Step], previous: Step | None) -> str:
    first, last = run[0], run[-1]
    if previous is None:
        opening = "Take"
    elif first.source == previous.target:
        opening = "From there, take"
    elif isinstance(first.source, Target):
        opening = f"Back at the {territory(first.source.territory)}, take"
    else:
        opening = "Back at the start, take"
    if first.others:
        return f"{opening} {_branch(first)}. {move_in(first)}"
    line = f"{opening} {_in_turn(run)}."
    if last.target.end > 1:
        line += f" Move everybody in: typically {last.likely.move_in:,}."
    return line


def _branch(step: Step) -> str:
    """Named by its first territory, and by the rest only if another starts alike."""
    target, name = step.target, f"the {territory(step.target.territory)}"
    if all(other == target for other in step.others):
        return f"{'any' if len(step.others) > 1 else 'either'} {territory(target.territory)}"
    if any(territory(other.territory) == territory(target.territory) for other in step.others):
        return f"**{name}** of ({targets([target])}) first"
    return f"**{name}** first"


def move_in(step: Step) -> str:
    """One rule if it serves for every usual result; or else the typical move, and its range."""
    likely, fewest, most = step.likely, step.moves[0], step.moves[-1]
    if all(move.move_in == likely.move_in for move in step.moves):
        return f"**Move in {likely.move_in:,}**."
    staying = likely.left - likely.move_in
    if all(move.left - move.move_in == staying for move in step.moves):
        return f"**Leave {staying:,}** behind, and move in the rest."
    others = [
        f"{move.move_in:,} with {move.left:,} left"
        for move in (fewest, most)
        if move.move_in != likely.move_in
    ]
    otherwise = f" ({'; '.join(others)})" if others else ""
    return f"With {likely.left:,} left, **move in {likely.move_in:,}**{otherwise}."


def _in_turn(run: Sequence[Step]) -> str:
    names = [f"the {territory(step.target.territory)}" for step in run]
    if len(names) > _MOST_NAMED:
        return f"{len(names)} territories in turn, from {names[0]} to {names[-1]}"
    return ", then ".join(names)
