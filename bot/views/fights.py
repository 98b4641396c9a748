"""The pieces of a fight's report. Every count is of armies, as the board shows them."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from bot.views.formatting import dotted, number, percent, round_outcome
from bot.views.markup import side
from engine import Attack, Odds, Result

FEW_ROUNDS = 2  # so many show their dice without being asked
RARE = 1 / 25  # no fight is called lucky more often than this, nor unlucky
_RAREST = 1_000_000
_IN_A_PHONES_LINE = 8  # territories


class ArmiesLeft(NamedTuple):
    """What stands on each territory, from the attacker's own to the end of the path."""

    ours: tuple[int, ...]  # where the attack began, then each one taken, with everybody moved in
    theirs: tuple[int, ...]

    @property
    def taken(self) -> int:
        return len(self.ours) - 1


def standing(attack: Attack, lost: int, killed: int) -> ArmiesLeft:
    """After the attacker has lost so many armies, and the defender so many."""
    garrisons = [territory.armies for territory in attack.path]
    left = map(min, garrisons, (so_far - killed for so_far in accumulate(garrisons)))
    theirs = tuple(armies for armies in left if armies > 0)
    taken = len(garrisons) - len(theirs)
    behind = [attack.keep, *[1] * taken][:taken]
    return ArmiesLeft((*behind, attack.armies - lost - sum(behind)), theirs)


def ending(attack: Attack, lost: int, killed: int) -> str:
    """What the attacker did, in a fight that is over."""
    now = standing(attack, lost, killed)
    if not now.theirs:
        return "takes the territory" if now.taken == 1 else "takes the whole path"
    if now.taken:
        return f"takes {now.taken} of {len(attack.path)} territories"
    if now.theirs[0] <= attack.stop.down_to:
        return "wears the defender down"
    if now.ours[0] <= 1:
        return "is beaten back"
    return "retreats" if now.ours[0] <= attack.stop.retreat else "stops the attack"


def afterwards(attack: Attack, result: Result) -> list[str]:
    """What to put on the board, once the fight is over."""
    lost, killed, last = result.attacker_losses, result.defender_losses, result.battles[-1]
    now = standing(attack, lost, killed)
    if len(attack.path) > 1:
        lines = [_along_the_path(now), f"{round_outcome(lost, killed)}."]
        if not now.theirs and last.last_dice < last.fighters_left:
            lines.append(f"The last move can be as few as {last.last_dice}.")
        return lines
    if now.theirs:
        return [_both_sides(attack, lost, killed)]
    left = attack.armies - lost
    has_a_choice = last.last_dice < max(last.fighters_left, left - 1)
    move = f"Move in {'at least ' if has_a_choice else ''}{last.last_dice}."
    return [f"**{left:,} left**{_change(lost)}. {move}"]


def from_here(odds: Odds) -> str:
    """For a battle that goes on."""
    mark = odds.attack.stop.down_to
    aim = f"get them down to {mark:,}" if mark else "win"
    return f"From here, {percent(odds.win)} to {aim}."


def rare_remark(result: Result, odds: Odds) -> str:
    """Nothing, unless the fight ended among the best or the worst that it could.

    Each tail includes the ending itself. So a remark's chance is at most RARE in any fight,
    however few ways it has to end.
    """
    last, outcomes = result.battles[-1], odds.outcomes
    beyond = sum(territory.armies for territory in odds.attack.path[len(result.battles) :])
    outcome = last.fighters_left if result.won else -(last.defenders_left + beyond)
    if (as_bad := outcomes.below(outcome + 1).total) <= RARE:
        return f"Unlucky: {_one_in(as_bad)} goes this badly."
    if (as_good := outcomes.at_least(outcome).total) <= RARE:
        return f"{'Lucky' if result.won else 'Lucky, even so'}: {_one_in(as_good)} goes this well."
    return ""


def _both_sides(attack: Attack, lost: int, killed: int) -> str:
    ours = f"**{attack.armies - lost:,}**{_change(lost)}"
    theirs = f"**{attack.defenders - killed:,}**{_change(killed)}"
    return f"Now {side('attacker')} {ours}  {side('defender')} {theirs}"


def _along_the_path(now: ArmiesLeft) -> str:
    gap = "  " if len(now.ours + now.theirs) <= _IN_A_PHONES_LINE else "\n"
    theirs = f"{gap}{side('defender')} {_in_a_row(now.theirs)}" if now.theirs else ""
    return f"Now {side('attacker')} {_in_a_row(now.ours)}{theirs}"


def _in_a_row(counts: Sequence[int]) -> str:
    return f"**{dotted(*map(number, counts))}**"


def _change(lost: int) -> str:
    return f" ({number(-lost)})" if lost else ""


def _one_in(chance: float) -> str:
    return f"1 in {1 / chance:,.0f}" if chance * _RAREST > 1 else "not 1 in a million"
