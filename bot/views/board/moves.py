"""How a move with no dice reads. Most are for their player alone, and leave the channel quiet."""

from dataclasses import replace

from bot.log.audit.records import entry_record
from bot.log.boards import Board
from bot.log.entries import Entry
from bot.log.events import Moved
from bot.messages import Button, Reply, Request, Show
from bot.views.board.controls import controls, with_controls
from bot.views.board.hands import card_line, worth
from bot.views.board.maps import for_saving
from bot.views.board.turns import to_do, turn_so_far
from bot.views.board.words import deed, mission_in_words, seat_name
from bot.views.formatting import dotted
from bot.views.markup import quote
from engine.board import Move, MoveIn, Outcome, Resign, Trade


def move_made(board: Board, entry: Entry, outcome: Outcome, request: Request) -> Reply:
    """`board` is as the move left it."""
    assert isinstance(entry.event, Moved)
    move, show = entry.event.move, request.show
    said = dotted(move_in_words(board, entry, outcome), quote(entry.note))
    reply = Reply(said, chart=for_saving(board), data=entry_record(entry))
    if outcome.winner is not None:
        return reply
    if isinstance(move, Resign):
        # Every control has gone stale, the mover's too.
        again = [] if outcome.started else [Button("Map", "map", "", Show.PRIVATE)]
        return replace(reply, body=["Their armies turn neutral."], buttons=again)
    if outcome.started:
        return _with_card(reply, board, move.seat, request) if outcome.drew_card else reply

    if show is Show.REPLACE:
        reply = turn_so_far(board, part=True)
    else:
        to_the_map = [Button("Map", "map", "", Show.PRIVATE)] if board.venue.typed_controls else []
        reply = replace(reply, headline=dotted(said, to_do(board)), buttons=to_the_map)
        reply = with_controls(reply, board, controls(board))
    everybody_knows = board.venue.audience(show) is Show.PUBLIC
    if _outdates_the_channel(outcome.undone or move) and not everybody_knows:
        return replace(reply, then=Reply(said))
    return reply


def _outdates_the_channel(move: Move) -> bool:
    """Whether making it, or taking it back, changes what the table has been told.

    An attack's message gave the armies that moved in, and a trade changes the next set's worth.
    """
    return isinstance(move, Trade | MoveIn)


def with_new_mission(reply: Reply, board: Board) -> Reply:
    """Tell the turn's player in private if their mission has changed. `board` is before the move.

    A message cannot be private unless it answers that player, so this waits for their next move.
    """
    seat = board.position.turn.seat
    mission = board.position.seats[seat].mission
    if mission is None or not board.has_new_mission(seat) or board.venue.shared_screen:
        return reply
    news = (
        "**Your mission has changed**, as your target is out of the game. "
        f"It is now to {mission_in_words(board, mission)}."
    )
    return _followed_by(reply, Reply(news, private=True))


def _followed_by(reply: Reply, last: Reply) -> Reply:
    return replace(reply, then=_followed_by(reply.then, last) if reply.then else last)


def move_in_words(board: Board, entry: Entry, outcome: Outcome) -> str:
    """Anybody may read it. `board` is as the move left it."""
    assert isinstance(entry.event, Moved)
    move = entry.event.move
    name, position = seat_name(board, move.seat), board.position
    if isinstance(outcome.undone or move, MoveIn) and (advance := position.turn.advance):
        ahead, behind = position.armies[advance.target], position.armies[advance.source]
        return f"{name} has {ahead:,} in {advance.target} and {behind:,} in {advance.source}"
    if outcome.exchange:
        return f"{name} {deed(move)} for **{worth(outcome.exchange)}**"
    if outcome.undone:
        return f"{name} takes back “{deed(outcome.undone)}”"
    return f"{name} {deed(move)}"


def _with_card(reply: Reply, board: Board, seat: int, request: Request) -> Reply:
    """The card is named only where nobody else can be looking."""
    in_place = request.show is Show.REPLACE and request.origin.private
    if board.venue.audience(request.show) is not Show.PRIVATE and not in_place:
        see = board.venue.shortcuts(Button("Cards", "cards", "", Show.PRIVATE))
        return replace(reply, body=["That earns a card."], buttons=see)
    card = card_line(board.position.hand(seat)[-1], board.position, seat)
    return replace(reply, body=[f"You draw {card}"], private=not in_place)
