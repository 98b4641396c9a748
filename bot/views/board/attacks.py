"""An attack on the board: a short message of its own."""

from dataclasses import replace

from bot.log.audit.records import entry_record
from bot.log.boards import Board
from bot.log.events import Invaded
from bot.log.pins import pin_of
from bot.log.replay import Replay, throws_of
from bot.messages import Button, Reply, Show, Tone
from bot.views.board.controls import follow_on, with_controls
from bot.views.board.entries import counts_after
from bot.views.board.lines import move_button, typed_as
from bot.views.board.maps import for_saving
from bot.views.board.words import listed, seat_name
from bot.views.dice import show_dice, throw_shown
from bot.views.fights import FEW_ROUNDS, from_here, rare_remark, standing
from bot.views.formatting import chance_of_taking, counted, dotted, kept, matchup, stopping
from bot.views.markup import quote
from engine import Odds, attack_odds
from engine.board import Fight, Invade, Outcome
from engine.text import with_note


def battle_opens(board: Board, move: Invade, odds: Odds, note: str) -> Reply:
    """Nothing is rolled or logged until Roll or Blitz."""
    (target,) = move.targets
    defender = seat_name(board, board.position.owners[target])
    deed = f"{seat_name(board, move.seat)} **attacks {target}** from {move.source}"
    return Reply(
        dotted(deed, quote(note)),
        [f"{matchup(odds.attack)} against {defender}.", from_here(odds)],
        buttons=_battle_buttons(board, move, note),
        data={"win": odds.win},
        asks=True,
    )


def attack_made(board: Board, replay: Replay, outcome: Outcome) -> Reply:
    """The attack, with the map and the controls for what comes next. `board` is as it is now."""
    reply, event = attack_told(board, replay, outcome), replay.entry.event
    assert isinstance(event, Invaded)
    if event.goes_on:
        return reply
    spearhead = event.move.path[len(outcome.conquests)]
    return with_controls(reply, board, follow_on(board, spearhead))


def attack_told(board: Board, replay: Replay, outcome: Outcome) -> Reply:
    entry, fight, odds = replay.entry, outcome.fight, replay.odds
    event = entry.event
    assert isinstance(event, Invaded)
    assert fight
    assert odds
    attack, result = fight.attack, fight.result
    few = result.rounds <= FEW_ROUNDS and len(attack.path) == 1
    throws = throws_of(event, replay.seed, result.rounds) if few else []
    counts = _counts(board, event, moved_since=board.progress.moved > entry.number)
    body = [*map(throw_shown, throws), counts, *gains_in_words(board, outcome)]
    if event.goes_on:
        rest = attack.after(result.attacker_losses, result.defender_losses)
        body.append(from_here(attack_odds(rest)))
        buttons, chance = _battle_buttons(board, event.move, entry.note), ""
    else:
        body += filter(None, [rare_remark(result, odds)])
        buttons = [] if few else [show_dice(entry)]
        chance = f"the chance was {chance_of_taking(attack, len(attack.path), odds.win)}"
    return Reply(
        dotted(
            f"{seat_name(board, event.move.seat)} {_deed(board, event, fight)}", quote(entry.note)
        ),
        body,
        dotted(f"#{entry.number}", matchup(attack), chance, *_terms(event.move)),
        Tone.PLAIN if event.goes_on else Tone.ATTACKER if result.won else Tone.DEFENDER,
        buttons,
        chart=for_saving(board),
        data={**entry_record(entry), "won": result.won, "win": odds.win, "rounds": result.rounds},
        asks=event.goes_on,
    )


def _counts(board: Board, event: Invaded, moved_since: bool) -> str:
    """What stands on the attack's path: as it left it, or else since armies were moved in."""
    position, path, lost = board.position, event.move.path, event.roll.attacker_losses
    labels, armies = position.map.labels, position.armies
    if not moved_since:
        return counts_after(event, [labels[name] for name in path])
    held = [name for name in path if position.owners[name] == event.move.seat]
    now = [f"{labels[name]} **{armies[name]:,}**" for name in dict.fromkeys([path[0], *held[-2:]])]
    return dotted(" → ".join(now), f"lost {lost:,}" if lost else "")


def _terms(move: Invade) -> list[str]:
    """What the chance depends on, beside the two counts."""
    dice = counted(move.dice, "die") if move.dice else ""
    return [kept(move.keep) if move.keep != 1 else "", stopping(move.stop), dice]


def _deed(board: Board, event: Invaded, fight: Fight) -> str:
    attack, roll = event.attack, event.roll
    now = standing(attack, roll.attacker_losses, roll.defender_losses)
    if now.taken:
        losers = [seat_name(board, seat) for seat in dict.fromkeys(fight.defenders[: now.taken])]
        short = f", but not {fight.targets[now.taken]}" if now.theirs else ""
        return f"**takes {listed(fight.targets[: now.taken])}** from {listed(losers)}{short}"
    where = f"{seat_name(board, fight.defenders[0])} in {fight.targets[0]}"
    if event.goes_on:
        return f"**rolls** against {where}"
    if fight.result.won:
        return f"**wears down** {where}"
    return (
        f"**is beaten back** by {where}" if now.ours[0] == 1 else f"**breaks off** against {where}"
    )


def gains_in_words(board: Board, outcome: Outcome) -> list[str]:
    position, lines = board.position, []
    for seat, capital in enumerate(position.capitals):
        if any(conquest.territory == capital for conquest in outcome.conquests):
            whose = "their own" if seat == position.turn.seat else f"{seat_name(board, seat)}'s"
            lines.append(f"{capital} is {whose} **capital**.")
    reached = {position.map.continent_of[each.territory] for each in outcome.conquests}
    for continent in filter(reached.__contains__, position.map.continents):
        if board.in_play and (paid := position.holder(continent)) is not None:
            whom = "" if paid == position.turn.seat else f" to {seat_name(board, paid)}"
            lines.append(
                f"That completes **{continent.name}**, for {continent.bonus} a turn{whom}."
            )
    for beaten in outcome.eliminations:
        cards = f", and hands over {counted(beaten.cards, 'card')}" if beaten.cards else ""
        lines.append(f"{seat_name(board, beaten.seat)} **is out**{cards}.")
    if position.must_trade:
        lines.append(f"With {len(position.hand(position.turn.seat))} cards, a trade comes next.")
    return lines


def _battle_buttons(board: Board, move: Invade, note: str) -> list[Button]:
    """Roll keeps its pin in the terminal too: without one, the line opens a battle."""
    line = with_note(f"{pin_of(board)} {typed_as(move).line}", note)
    blitz = move_button(board, replace(move, rounds=None), "Blitz")
    return [
        Button("Roll", "battle", line, Show.PUBLIC, "primary"),
        blitz._replace(line=with_note(blitz.line, note)),
        Button("Retreat", "map", "", Show.PRIVATE),
    ]
