"""A turn's own message, as it starts, as it goes on, and looking back."""

from collections.abc import Sequence
from dataclasses import replace

from bot.log.boards import Board
from bot.log.events import Change
from bot.log.pins import for_this_turn
from bot.log.stories import Notice
from bot.messages import Button, Player, Reply, Show
from bot.views.board.controls import controls
from bot.views.board.maps import figures, map_picture
from bot.views.board.news import last_turn, news_for
from bot.views.board.words import listed, seat_name, side_name
from bot.views.formatting import counted, dotted
from bot.views.map import look
from bot.views.markup import moment, ping
from engine.board import MOST_SKIPS, Phase, Position


def turn_begins(board: Board) -> Reply:
    """The public message that pings a turn's player, and anybody who is owed a notice."""
    seat = board.position.turn.seat
    player = board.player(seat)
    headline = dotted(f"{look(seat).emoji} {ping(player)}, **your turn**", to_do(board))
    return with_notices(
        replace(turn_so_far(board, part=True), headline=headline, pings=[player]), board
    )


def notices_alone(board: Board) -> Reply:
    return with_notices(Reply(""), board)


def with_notices(reply: Reply, board: Board) -> Reply:
    """Add a line to the headline for each player who has been put out, or has run out of time."""
    notices = list({notice.seat: notice for notice in board.notices}.values())
    lines = [reply.headline, *(_notice(board, notice) for notice in notices)]
    pings: Sequence[Player] = [*reply.pings, *(board.person(each.seat) for each in notices)]
    return replace(reply, headline="\n".join(filter(None, lines)), pings=list(dict.fromkeys(pings)))


def _notice(board: Board, notice: Notice) -> str:
    seat = notice.seat
    you = f"{look(seat).emoji} {ping(board.person(seat))},"
    if notice.absence is None:
        by = next(gone.by for gone in board.position.exits if gone.seat == seat)
        partners = board.in_play and set(board.position.side(seat)) & set(board.position.playing)
        team = " Your team plays on." if partners else ""
        return f"{you} {seat_name(board, by)} has put you out.{team}"
    if notice.absence is Change.OVERRAN:
        return f"{you} time ran out, so your turn was ended for you."
    if notice.misses < MOST_SKIPS:
        return f"{you} you missed your turn ({notice.misses} of {MOST_SKIPS}). A computer stood in."
    back = ", so a computer has your seat. `/game join` takes it back" if board.in_play else ""
    return f"{you} you missed {notice.misses} turns running{back}."


def reminder(board: Board) -> Reply:
    seat = board.position.turn.seat
    player = board.player(seat)
    buttons = [Button("Map", "map", "", Show.PRIVATE, "primary")]
    if board.relaxed:
        then = "After that, another player may skip you."
        buttons.append(for_this_turn(board, Button("Skip", "game", "", Show.PUBLIC), "skip"))
    elif board.progress.activity:
        then = "Then it is ended for you. `/done` ends it now."
    else:
        then = "Then a computer stands in for you."
    return Reply(
        f"{look(seat).emoji} {ping(player)}, it is **still your turn**",
        [f"Time is up {moment(board.deadline)}. {then}"],
        buttons=buttons,
        pings=[player],
    )


def pause_ran_out(board: Board) -> Reply:
    reply = reminder(board)
    return replace(reply, body=["The pause has run out.", *reply.body])


def turn_so_far(board: Board, part: bool = False) -> Reply:
    """With `part`, a large map is cut to what matters to the player."""
    position, turn = board.position, board.position.turn
    if turn.attacked:
        taken = [conquest.territory for conquest in turn.conquests]
        body = [f"Taken so far: {listed(taken)}."] if taken else []
    else:
        body = [*news_for(board), _reinforcements(position), _placed(position)]
    reply = Reply(
        dotted(f"{seat_name(board, turn.seat)}'s turn", to_do(board)),
        list(filter(None, [*body, _last_round(position), time_left(board)])),
        dotted(f"turn {turn.number:,}", which_round(position)),
        picture=map_picture(board, since=turn.seat, part=part),
        data=figures(board),
    )
    return controls(board).on(reply)


def time_left(board: Board) -> str:
    """How the clock stands, in a game that has one."""
    if not board.has_clock:
        return ""
    if board.game.paused is not None:
        return f"The clock is paused, and starts again {moment(board.game.pause_ends)}."
    return f"Time is up {moment(board.deadline)}."


def which_round(position: Position) -> str:
    limit = position.options.rounds
    return f"round {position.round} of {limit}" if limit else ""


def _last_round(position: Position) -> str:
    last = position.round == position.options.rounds
    most = "The team with the most armies" if position.teams else "The most armies"
    return f"**This is the last round.** {most} at its end wins." if last else ""


def onlooking(board: Board) -> Reply:
    """The board now, for anybody who can't move."""
    position = board.position
    if position.winner is not None:
        state = f"{side_name(board, position.winner)} **has won**"
    else:
        state = (
            f"{seat_name(board, position.turn.seat)}'s turn"
            if board.in_play
            else "The game was ended"
        )
    headline = dotted(state, f"turn {position.turn.number:,}", which_round(position))
    return Reply(headline, picture=map_picture(board), data=figures(board))


def after_turn(board: Board) -> Reply:
    """`board` is as that turn left it."""
    number = board.progress.turns_finished
    headline = f"After turn {number:,}" if number else "The deal"
    return Reply(headline, [last_turn(board)], picture=map_picture(board), data=figures(board))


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


def _placed(position: Position) -> str:
    before = position.turn.armies_before
    added = [
        f"{n - before[name]:,} on {name}" for name, n in position.armies.items() if n > before[name]
    ]
    return f"**Placed**: {listed(added)}." if added else ""
