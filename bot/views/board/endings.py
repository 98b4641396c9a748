"""How a board game stands, and how it ended: a game's report, with the board added."""

from dataclasses import replace
from typing import TYPE_CHECKING

from bot.log.boards import Board
from bot.messages import Chart, Reply
from bot.views.board.maps import figures, map_picture, standings
from bot.views.board.words import plain_name, seat_name
from bot.views.charts.style import chart, drawable, legend
from bot.views.formatting import counted, dotted
from bot.views.map import look
from bot.views.markup import moment, ping, quote

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MARKS_A_LINE = 6  # of the map's symbol, for those who can't tell the colours apart


def with_status(report: Reply, board: Board) -> Reply:
    position, turn = board.position, board.position.turn
    if position.winner is not None:
        state = f"{seat_name(board, position.winner)} **won**, on turn {turn.number:,}."
    elif board.in_play:
        limit = moment(board.deadline)
        state = f"Turn {turn.number:,} is {seat_name(board, turn.seat)}'s. Its time is up {limit}."
    else:
        state = f"It was ended on turn {turn.number:,}, with no winner."
    body = [state, *standings(board), *report.body]
    return replace(report, body=body, chart=armies_chart(board))


def with_last_map(report: Reply, board: Board) -> Reply:
    """For a game that has just ended."""
    data = {**report.data, "winner": figures(board)["winner"]}
    reply = replace(report, picture=map_picture(board), data=data)
    if (winner := board.position.winner) is None:
        return reply
    player, turns = board.player(winner), counted(board.position.turn.number, "turn")
    headline = f"🏆 {look(winner).emoji} {ping(player)} **wins the game**"
    return replace(reply, headline=dotted(headline, quote(board.game.name), turns), pings=[player])


def armies_chart(board: Board) -> Chart | None:
    history, order = board.progress.armies_by_turn, board.position.order
    if not board.progress.turns_finished:
        return None

    def plot(axes: "Axes") -> None:
        every = max(1, len(history) // _MARKS_A_LINE)
        for place, seat in enumerate(order):
            armies = [turn[seat] for turn in history]
            in_game = armies[: armies.index(0) + 1] if 0 in armies else armies
            axes.plot(
                in_game,
                color=look(seat).colour,
                lw=2,
                marker=f"${look(seat).symbol}$",
                markevery=(place * every // len(order), every),
                ms=7,
                mew=0,
                label=drawable(board.player(seat).name, look(seat).name),
            )
        axes.set_ylim(bottom=0)
        legend(axes, 2 if len(order) == 4 else 3)

    peaks = [
        f"{plain_name(board, seat)} had at most {max(turn[seat] for turn in history):,}"
        for seat in order
    ]
    alt = f"Everybody's armies over {counted(len(history) - 1, 'turn')}: {'; '.join(peaks)}."
    return chart(alt, "Armies on the board", "turn", plot)
