"""An entry in one line, with no replay: for the log, and wherever a reply names an entry."""

from itertools import accumulate
from typing import assert_never

from bot.log.entries import Entry
from bot.log.events import (
    Defended,
    Event,
    Fought,
    Opened,
    Retreated,
    Rolled,
    Stepped,
    Threw,
    Tossed,
    Voided,
    standing_after,
)
from bot.views.formatting import matchup, round_outcome
from bot.views.markup import who

_MOST_NAMES = 3


def summary(entry: Entry) -> str:
    struck = " **(void)**" if entry.voided_by else ""
    return f"**#{entry.number}**{struck} {who(entry.player)} {_deed(entry.event)}"


def _deed(event: Event) -> str:
    match event:
        case Voided(number):
            return f"strikes out #{number}"
        case Opened():
            return f"opens a battle{_with('with', event)}: {matchup(event.attack)}"
        case Retreated():
            return f"retreats{_with('from', event)} at {matchup(event.attack)}"
        case Tossed(line, _, faces):
            return f"rolls {line}: {sum(faces)}"
        case Threw():
            return f"rolls {event.line}{_with('against', event)}: {losses(event)}"
        case Fought() | Stepped():
            ours, theirs = left_after(event)
            return f"{_outcome(event)}: {matchup(event.attack)} → {ours:,} v {theirs:,}"
        case _:
            assert_never(event)


def _outcome(event: Fought | Stepped) -> str:
    if standing_after(event):
        return f"rolls{_with('against', event)}"
    if won(event) and left_after(event)[1]:
        return f"wears {_names(event) or 'them'} down"
    if won(event):
        return f"beats {_names(event)}" if event.named else "wins"
    if taken := _taken(event):
        return f"takes {taken} of {len(event.attack.path)}{_with('from', event)}"
    if _chose_to_stop(event):
        return f"stops{_with('against', event)}"
    return f"loses{_with('to', event)}"


def _with(word: str, event: Defended) -> str:
    return f" {word} {_names(event)}" if event.named else ""


def _names(event: Defended) -> str:
    named = event.named
    if len(named) > _MOST_NAMES:
        return f"{who(named[0])} and {len(named) - 1} others"
    return ", ".join(map(who, named))


def _taken(event: Fought | Stepped) -> int:
    to_take = accumulate(held.armies for held in event.attack.path)
    return sum(dead <= event.roll.defender_losses for dead in to_take)


def _chose_to_stop(event: Fought | Stepped) -> bool:
    """The attacker still had armies that could have fought."""
    attack = event.attack
    return bool(attack.keep > 1 or attack.stop) and left_after(event)[0] > 1


def won(event: Rolled) -> bool:
    """Was the goal reached? With `down to`, that leaves defenders standing."""
    return left_after(event)[1] <= event.attack.stop.down_to


def losses(event: Threw) -> str:
    return round_outcome(event.roll.attacker_losses, event.roll.defender_losses).lower()


def left_after(event: Rolled) -> tuple[int, int]:
    attack, roll = event.attack, event.roll
    return attack.armies - roll.attacker_losses, attack.defenders - roll.defender_losses


def ending(event: Fought | Stepped) -> str:
    path = event.attack.path
    if won(event) and left_after(event)[1]:
        return "wears the defence down"
    if won(event):
        return "takes the territory" if len(path) == 1 else "takes the whole path"
    if taken := _taken(event):
        return f"takes {taken} of {len(path)} territories"
    return "stops the attack" if _chose_to_stop(event) else "is beaten back"
