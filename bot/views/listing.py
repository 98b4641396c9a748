"""An entry in one line, with no replay: for the log, and wherever a reply names an entry."""

from itertools import accumulate
from typing import assert_never

from bot.log.entries import Entry
from bot.log.events import (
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


def summary(entry: Entry) -> str:
    struck = " **(void)**" if entry.voided_by else ""
    return f"**#{entry.number}**{struck} {who(entry.player)} {_deed(entry.event)}"


def _deed(event: Event) -> str:
    match event:
        case Voided(number):
            return f"strikes out #{number}"
        case Opened():
            return f"opens a battle, {matchup(event.attack)}"
        case Retreated():
            return f"retreats at {matchup(event.attack)}"
        case Tossed(line, _, faces):
            return f"rolls {line}: {sum(faces)}"
        case Threw():
            return f"rolls {event.line}: {losses(event)}"
        case Fought() | Stepped():
            ours, theirs = left_after(event)
            did = "rolls" if standing_after(event) else ending(event)
            return f"{did}: {matchup(event.attack)} → {ours:,} v {theirs:,}"
        case _:
            assert_never(event)


def won(event: Rolled) -> bool:
    return event.roll.defender_losses == event.attack.defenders


def losses(event: Threw) -> str:
    return round_outcome(event.roll.attacker_losses, event.roll.defender_losses).lower()


def left_after(event: Rolled) -> tuple[int, int]:
    attack, roll = event.attack, event.roll
    return attack.armies - roll.attacker_losses, attack.defenders - roll.defender_losses


def ending(event: Fought | Stepped) -> str:
    path = event.attack.path
    to_take = accumulate(held.armies for held in path)
    taken = sum(dead <= event.roll.defender_losses for dead in to_take)
    if won(event):
        return "takes the territory" if len(path) == 1 else "takes the whole path"
    if taken:
        return f"takes {taken} of {len(path)} territories"
    return "stops the attack" if event.attack.keep > 1 else "is beaten back"
