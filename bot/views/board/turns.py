"""A turn's own message, as it starts, as it goes on, and looking back."""

from dataclasses import replace
from itertools import groupby

from bot.log.boards import Board
from bot.messages import Reply
from bot.views.board.controls import controls
from bot.views.board.maps import figures, map_picture
from bot.views.board.words import listed, seat_name
from bot.views.formatting import counted, dotted
from bot.views.map import look
from bot.views.markup import ping
from engine.board import MOST_SKIPS, Fortify, Phase, Position, Resign, Skip


def turn_begins(board: Board) -> Reply:
    """The one public message. It must go as a `then`, or its ping would notify nobody."""
    seat = board.position.turn.seat
    player = board.player(seat)
    headline = f"{look(seat).emoji} {ping(player)}, **your turn**"
    return replace(turn_so_far(board), headline=dotted(headline, to_do(board)), pings=[player])


def turn_so_far(board: Board) -> Reply:
    position, turn = board.position, board.position.turn
    if turn.attacked:
        taken = [conquest.territory for conquest in turn.conquests]
        body = [f"Taken so far: {listed(taken)}."] if taken else []
    else:
        body = [_reinforcements(position), _losses(board), _last_turn(board), _placed(position)]
    reply = Reply(
        dotted(f"{seat_name(board, turn.seat)}'s turn", to_do(board)),
        list(filter(None, body)),
        f"turn {turn.number:,}",
        picture=map_picture(board),
        data=figures(board),
    )
    return controls(board).on(reply)


def onlooking(board: Board) -> Reply:
    """The board now, for anybody who can't move."""
    position = board.position
    if position.winner is not None:
        state = f"{seat_name(board, position.winner)} **has won**"
    else:
        state = (
            f"{seat_name(board, position.turn.seat)}'s turn"
            if board.in_play
            else "The game was ended"
        )
    headline = dotted(state, f"turn {position.turn.number:,}")
    return Reply(headline, picture=map_picture(board), data=figures(board))


def after_turn(board: Board) -> Reply:
    """`board` is as that turn left it."""
    number = board.progress.turns_finished
    headline = f"After turn {number:,}" if number else "The deal"
    return Reply(headline, [_last_turn(board)], picture=map_picture(board), data=figures(board))


def to_do(board: Board) -> str:
    position = board.position
    if position.must_trade:
        return f"trade first: {len(position.hand(position.turn.seat))} cards"
    if position.turn.phase is Phase.PLACE:
        return f"**{position.turn.to_place:,}** to place"
    return "attack, fortify or end it"


def _reinforcements(position: Position) -> str:
    due = position.turn.reinforcements
    land = counted(due.territories, "territory")
    if not due.continents:
        least = " (the least)" if due.territories < 9 else ""
        return f"{due.total} armies for {land}{least}."
    whole = [f"{continent.bonus} for {continent.name}" for continent in due.continents]
    return f"{due.total} armies: {', '.join([f'{due.for_territories} for {land}', *whole])}."


def _losses(board: Board) -> str:
    losses = board.position.seats[board.position.turn.seat].losses
    if not losses.armies:
        return ""
    lost = [
        f"{listed([conquest.territory for conquest in run])} to {seat_name(board, victor)}"
        for victor, run in groupby(losses.territories, lambda conquest: conquest.seat)
    ]
    armies = counted(losses.armies, "army")
    return f"You lost {armies}, {'and ' + '; '.join(lost) if lost else 'but no territory'}."


def _last_turn(board: Board) -> str:
    """Placing and fortifying have no public message of their own."""
    move, last = board.progress.handover, board.position.last_turn
    if move is None or last is None:
        order = [seat_name(board, seat) for seat in board.position.order]
        return f"The order of play: {', '.join(order)}."
    name, seat = seat_name(board, last.seat), board.position.seats[last.seat]
    if isinstance(move, Resign):
        return f"{name} has left the game."
    if isinstance(move, Skip):
        skips = MOST_SKIPS if seat.out else seat.skips
        return f"{name} was skipped, {skips} of {MOST_SKIPS}{', and is out' if seat.out else ''}."
    took = f"took {counted(len(last.conquests), 'territory')}"
    did = [took, "drew a card"] if last.conquests else ["took nothing"]
    if isinstance(move, Fortify):
        did.append(f"moved {move.armies:,} from {move.source} to {move.target}")
    return f"{name} {listed(did)}."


def _placed(position: Position) -> str:
    before = position.turn.armies_before
    added = [
        f"{n - before[name]:,} on {name}" for name, n in position.armies.items() if n > before[name]
    ]
    return f"**Placed**: {listed(added)}." if added else ""
