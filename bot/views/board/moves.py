"""How a move with no dice reads. Most are for their player alone, and leave the channel quiet."""

from dataclasses import replace

from bot.log.audit.records import entry_record
from bot.log.boards import Board
from bot.log.entries import Entry
from bot.log.events import Moved
from bot.messages import Button, Reply, Show
from bot.views.board.controls import controls
from bot.views.board.hands import card_line, worth
from bot.views.board.maps import for_saving
from bot.views.board.turns import to_do, turn_so_far
from bot.views.board.words import deed, seat_name
from bot.views.formatting import dotted
from bot.views.markup import quote
from engine.board import Move, MoveIn, Outcome, Resign, Trade


def move_made(board: Board, entry: Entry, outcome: Outcome, show: Show) -> Reply:
    """`board` is as the move left it."""
    assert isinstance(entry.event, Moved)
    move = entry.event.move
    said = dotted(_said(board, move, outcome), quote(entry.note))
    reply = Reply(said, chart=for_saving(board), data=entry_record(entry))
    if outcome.winner is not None:
        return reply
    if isinstance(move, Resign):
        # Every control has gone stale, the mover's too.
        again = [] if outcome.started else [Button("Map", "map", "", Show.PRIVATE)]
        return replace(reply, body=["Their armies turn neutral."], buttons=again)
    if outcome.started:
        return _with_card(reply, board, move.seat, show) if outcome.drew_card else reply

    if show is Show.REPLACE:
        reply = turn_so_far(board)
    else:
        to_the_map = Button("Map", "map", "", Show.PRIVATE)
        reply = controls(board).on(
            replace(reply, headline=dotted(said, to_do(board)), buttons=[to_the_map])
        )
    # The whole table has to know which cards have gone, and what the next set is worth.
    everybody_knows = board.venue.audience(show) is Show.PUBLIC
    if (outcome.exchange or isinstance(outcome.undone, Trade)) and not everybody_knows:
        return replace(reply, then=Reply(said))
    return reply


def _said(board: Board, move: Move, outcome: Outcome) -> str:
    name, position = seat_name(board, move.seat), board.position
    if isinstance(move, MoveIn) and (advance := position.turn.advance):
        behind = position.armies[advance.source]
        return f"{name} has {move.armies:,} in {advance.target} and {behind:,} in {advance.source}"
    if outcome.exchange:
        return f"{name} {deed(move)} for **{worth(outcome.exchange)}**"
    if outcome.undone:
        return f"{name} takes back “{deed(outcome.undone)}”"
    return f"{name} {deed(move)}"


def _with_card(reply: Reply, board: Board, seat: int, show: Show) -> Reply:
    """The card is named only where nobody else can be looking."""
    if board.venue.audience(show) is not Show.PRIVATE:
        see = board.venue.shortcuts(Button("Cards", "cards", "", Show.PRIVATE))
        return replace(reply, body=["That earns a card."], buttons=see)
    card = card_line(board.position.hand(seat)[-1], board.position, seat)
    return replace(reply, body=[f"You draw {card}"], private=True)
