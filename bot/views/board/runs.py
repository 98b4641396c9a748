"""What Go did: the one message in which the table sees its run, and what its player is shown."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from bot.log.boards import Board
from bot.log.replay import Replay
from bot.messages import Button, Reply, Request, Show
from bot.views.board.attacks import attack_told, gains_in_words
from bot.views.board.computers import details_button
from bot.views.board.endings import armies_chart
from bot.views.board.moves import move_in_words, move_made
from bot.views.board.turns import turn_so_far
from bot.views.board.words import listed, seat_name
from bot.views.formatting import counted, dotted, matchup
from bot.views.markup import quote
from engine.board import Fight, Outcome

_MOST_LINES = 6  # battles with a line each. Of more, only the territories are named

Made = tuple[Replay, Outcome, Board]  # a logged move, and the board as it left it


def run_begins(board: Board) -> Reply:
    """The message as it is first posted, before any dice: their nonces come from its id."""
    return Reply(f"{seat_name(board, board.position.turn.seat)} is attacking…")


def go_played(made: Sequence[Made], remark: str, advice: Reply | None, request: Request) -> Reply:
    """`advice` is for what comes next. There is none once the turn or the game is over."""
    board = made[-1][2]
    if advice and remark:
        advice = replace(advice, body=[remark, *advice.body])
    if not any(outcome.fight for _, outcome, _ in made):
        return _with_no_battle(made, advice, request)
    run = _run_made(made)
    if request.show is not Show.REPLACE:
        return replace(run, then=advice and replace(advice, private=True))
    if not board.in_play:
        return Reply("✓ **That wins the game**", chart=armies_chart(board), then=run)
    return replace(advice or turn_so_far(board, part=True), then=run)


def _with_no_battle(made: Sequence[Made], advice: Reply | None, request: Request) -> Reply:
    """Each move is a line for the player alone, and the table is told only what it needs."""
    replies = [move_made(board, replay.entry, outcome, request) for replay, outcome, board in made]
    lines = [f"✓ {move_in_words(board, r.entry, outcome)}." for r, outcome, board in made]
    if made[-1][1].started or not made[-1][2].in_play:
        reply = replace(replies[-1], body=[*lines[:-1], *replies[-1].body])
        # The next turn's map shows how many moved in.
        replies = [each for each, (_, did, _) in zip(replies, made, strict=True) if did.exchange]
    else:
        reply = advice or replies[-1]
        reply = replace(reply, body=[*lines, *reply.body], data={**replies[-1].data, **reply.data})
    told = [each.then.headline for each in replies if each.then]
    return replace(reply, then=Reply("\n".join(told)) if told else None)


def _run_made(made: Sequence[Made]) -> Reply:
    """A run with at least one battle. If it had no more, that reads as a typed attack does."""
    battles = [(replay, outcome, board) for replay, outcome, board in made if outcome.fight]
    replay, outcome, board = battles[-1]
    reply = attack_told(board, replay, outcome)
    if battles[1:]:
        reply = _summed_up(reply, made)
    preparation = [
        f"{move_in_words(then, move.entry, result)}."
        for move, result, then in takewhile(lambda each: not each[1].fight, made)
    ]
    back = [Button("Map", "map", "", Show.PRIVATE)] if board.in_play else []
    buttons = [*reply.buttons, *board.venue.shortcuts(*back)]
    return replace(reply, body=[*preparation, *reply.body], buttons=buttons)


def _summed_up(last: Reply, made: Sequence[Made]) -> Reply:
    """`last` is the last battle's reply, whose tone and figures the run's takes."""
    replays, outcomes, (*_, board) = zip(*made, strict=True)
    fights = [outcome.fight for outcome in outcomes if outcome.fight]
    whole = Outcome(
        conquests=tuple(each for outcome in outcomes for each in outcome.conquests),
        eliminations=tuple(each for outcome in outcomes for each in outcome.eliminations),
    )
    taken, labels = [each.territory for each in whole.conquests], board.position.map.labels
    losers = [seat_name(board, seat) for seat in dict.fromkeys(c.loser for c in whole.conquests)]
    short = f", but not {fights[-1].targets[0]}" if len(taken) < len(fights) else ""
    took = listed(taken) if len(taken) <= 2 else counted(len(taken), "territory")
    name = seat_name(board, board.position.turn.seat)
    if len(fights) <= _MOST_LINES:
        lines = [_battle(labels[fight.targets[0]], fight) for fight in fights]
    else:
        lines = [f"{', '.join(labels[each] for each in taken)}."]
    lost = sum(fight.result.attacker_losses for fight in fights)
    killed = sum(fight.result.defender_losses for fight in fights)
    first, final = replays[0].entry, replays[-1].entry
    return replace(
        last,
        headline=dotted(f"{name} **takes {took}** from {listed(losers)}{short}", quote(first.note)),
        body=[*lines, *gains_in_words(board, whole)],
        footer=dotted(f"#{first.number} to #{final.number}", f"lost {lost:,}, killed {killed:,}"),
        buttons=[details_button("Details", first.number, final.number, Show.PRIVATE)],
    )


def _battle(target: str, fight: Fight) -> str:
    lost = fight.result.attacker_losses
    outcome = "taken" if fight.result.won else "holds"
    return dotted(
        f"{target} **{outcome}**", matchup(fight.attack), f"lost {lost:,}" if lost else ""
    )
