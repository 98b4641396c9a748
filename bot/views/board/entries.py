"""A board game's entries in the log, where there is no position to go by."""

from collections.abc import Sequence

from bot.log.events import BoardEvent, Dealt, Invaded, Moved, SeatChanged
from bot.log.replay import Replay
from bot.messages import Reply
from bot.views.board.words import deed, listed, seat_deed
from bot.views.dice import show_dice
from bot.views.fights import standing
from bot.views.formatting import chance_of_taking, counted, dotted, matchup
from bot.views.markup import who


def logged_deed(event: BoardEvent) -> str:
    """What follows the name of the entry's player."""
    if isinstance(event, Dealt):
        return f"deals for {counted(event.seats, 'player')}"
    if isinstance(event, SeatChanged):
        return seat_deed(event.seat, event.change)
    if isinstance(event, Moved):
        return f"{deed(event.move)} for {event.paid}" if event.paid else deed(event.move)
    attack, lost, killed = event.attack, event.roll.attacker_losses, event.roll.defender_losses
    taken = standing(attack, lost, killed).taken
    if taken:
        losers = [player for player in map(event.defender_at, range(taken)) if player.key]
        whose = f" from {listed(list(map(who, dict.fromkeys(losers))))}" if losers else ""
        did = f"takes {listed(event.move.targets[:taken])}{whose}"
    else:
        did = f"{'rolls for' if event.goes_on else 'does not take'} {event.move.targets[0]}"
    return f"{did}: {matchup(attack)} → {attack.armies - lost:,} v {attack.defenders - killed:,}"


def recalled(replay: Replay, event: BoardEvent) -> Reply:
    """One entry in full. Its headline follows the name of its player."""
    if isinstance(event, Dealt):
        return Reply(logged_deed(event), [f"The deal's nonce is `{event.roll.nonce}`."], event.line)
    if isinstance(event, Moved | SeatChanged):
        return Reply(logged_deed(event))
    assert replay.odds
    assert replay.result
    assert replay.map
    attack, win, result = event.attack, replay.odds.win, replay.result
    return Reply(
        deed(event.move),
        [counts_after(event, [replay.map.labels[name] for name in event.move.path])],
        dotted(
            matchup(attack), f"the chance was {chance_of_taking(attack, len(attack.path), win)}"
        ),
        buttons=[show_dice(replay.entry)],
        data={"won": result.won, "win": win, "rounds": result.rounds},
    )


def counts_after(event: Invaded, path: Sequence[str]) -> str:
    """What now stands where the attack began, and where it ended. `path` has their names."""
    lost, killed = event.roll.attacker_losses, event.roll.defender_losses
    now = standing(event.attack, lost, killed)
    if not now.theirs:
        left = f"{path[0]} **{now.ours[0]:,}** → {path[now.taken]} **{now.ours[-1]:,}**"
        return dotted(left, f"lost {lost:,}" if lost else "")
    ours, theirs = path[now.taken : now.taken + 2]
    left = f"{ours} **{now.ours[-1]:,}** v {theirs} **{now.theirs[0]:,}**"
    return dotted(left, f"lost {lost:,}, killed {killed:,}")
