"""The short message that notifies defenders. It has to make sense on a lock screen."""

from collections.abc import Sequence

from bot.log.entries import Entry
from bot.log.events import Defended, Opened, Retreated, Threw, standing_after
from bot.messages import Player, Reply
from bot.views.fights import standing
from bot.views.formatting import dotted, number, round_outcome
from bot.views.markup import ping, quote, who


def notification(entry: Entry, event: Defended, defenders: Sequence[Player]) -> Reply | None:
    """A line for each of these defenders. Those who fared alike share one."""
    told: dict[str, list[Player]] = {}
    for player in defenders:
        told.setdefault(_news(event, player), []).append(player)
    lines = [
        f"{' '.join(map(ping, players))}, {who(entry.actor)} {news}"
        for news, players in told.items()
    ]
    return Reply(dotted("\n".join(lines), quote(entry.note)), pings=defenders) if lines else None


def _news(event: Defended, player: Player) -> str:
    """What the attacker did to this defender."""
    if going_on := standing_after(event):
        return f"is attacking your {going_on.defenders:,} with {going_on.armies:,}"
    if isinstance(event, Opened | Retreated):
        return f"retreated, and you hold with {event.attack.defenders:,}"
    lost, killed = event.roll.attacker_losses, event.roll.defender_losses
    if isinstance(event, Threw):
        return f"rolled against you: {round_outcome(lost, killed).lower()}"

    path, now = event.attack.path, standing(event.attack, lost, killed)
    theirs = [place for place in range(len(path)) if event.defender_at(place).key == player.key]
    taken = sum(place < now.taken for place in theirs)
    deeds = []
    if taken:
        deeds.append(
            "took your territory" if len(theirs) == 1 else f"took {taken} of your territories"
        )
    if now.taken in theirs:
        had, left = path[now.taken].armies, now.theirs[0]
        deeds.append(f"attacked your {had:,}, and you hold with {number(left)}")
    return ", then ".join(deeds) or "was stopped before reaching you"
