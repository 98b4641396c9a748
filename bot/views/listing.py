"""An entry in one line, with no replay: for the log, and wherever a reply names an entry."""

from typing import assert_never

from bot.log.entries import Entry
from bot.log.events import (
    Dealt,
    Defended,
    Drew,
    Fought,
    Invaded,
    Moved,
    Opened,
    Retreated,
    Rolled,
    SeatChanged,
    Stepped,
    Threw,
    Tossed,
    Voided,
    standing_after,
)
from bot.views.board.entries import logged_deed
from bot.views.draws import draw_in_brief
from bot.views.fights import ArmiesLeft, standing
from bot.views.formatting import matchup, number, round_outcome
from bot.views.markup import who

_MOST_NAMES = 3


def summary(entry: Entry) -> str:
    struck = " **(void)**" if entry.voided_by else ""
    by = f" ({rolled_by(entry)})" if entry.beneficiary else ""
    return f"**#{entry.number}**{struck} {who(entry.actor)} {deed(entry)}{by}"


def rolled_by(entry: Entry) -> str:
    """Who rolled, if it was on another player's behalf."""
    return f"rolled by {who(entry.player)}" if entry.beneficiary else ""


def deed(entry: Entry) -> str:
    match event := entry.event:
        case Dealt() | Moved() | Invaded() | SeatChanged():
            return logged_deed(event)
        case Voided():
            return f"strikes out #{event.number}"
        case Opened():
            return f"opens a battle{_with('with', event)}: {matchup(event.attack)}"
        case Retreated():
            return f"retreats{_with('from', event)} at {matchup(event.attack)}"
        case Tossed():
            return f"rolls {event.line}: {number(event.total)}"
        case Drew():
            return draw_in_brief(entry, event)
        case Threw(roll=roll):
            losses = round_outcome(roll.attacker_losses, roll.defender_losses).lower()
            return f"rolls {rounds_thrown(event)}{_with('against', event)}: {losses}"
        case Fought() | Stepped():
            now = _standing(event)
            # A path's stack has moved on. After one battle, how many move is still to be chosen.
            ours = now.ours[-1] if len(event.attack.path) > 1 else sum(now.ours)
            left = f"{ours:,} v {sum(now.theirs):,}"
            return f"{_outcome(event, now)}: {matchup(event.attack)} → {left}"
        case _:
            assert_never(event)


def rounds_thrown(event: Threw) -> str:
    return f"{event.round} ×{event.most_rounds}" if event.most_rounds > 1 else event.line


def _outcome(event: Fought | Stepped, now: ArmiesLeft) -> str:
    """Shorter than a report's words, to leave a phone's line room for the defender."""
    if standing_after(event):
        return f"rolls{_with('against', event)}"
    if not now.theirs:
        return f"beats {_names(event)}" if event.named else "wins"
    if now.taken:
        return f"takes {now.taken} of {len(event.attack.path)}{_with('from', event)}"
    if won(event):
        return f"wears {_names(event) or 'the defender'} down"
    if now.ours[0] <= 1:
        return f"loses{_with('to', event)}"
    if now.ours[0] <= event.attack.stop.retreat:
        return f"retreats{_with('from', event)}"
    return f"stops{_with('against', event)}"


def _with(word: str, event: Defended) -> str:
    return f" {word} {_names(event)}" if event.named else ""


def _names(event: Defended) -> str:
    named = event.named
    if len(named) > _MOST_NAMES:
        return f"{who(named[0])} and {len(named) - 1} others"
    return ", ".join(map(who, named))


def _standing(event: Rolled) -> ArmiesLeft:
    return standing(event.attack, event.roll.attacker_losses, event.roll.defender_losses)


def won(event: Rolled) -> bool:
    """Was the goal reached? With `down to`, that leaves defenders standing."""
    return sum(_standing(event).theirs) <= event.attack.stop.down_to
