"""How a board game stands, and how it ended: a game's report, with the board added."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from bot.log.boards import Board
from bot.log.computers import is_computer
from bot.messages import Button, Chart, Player, Reply, Show
from bot.views import games
from bot.views.board.maps import figures, map_picture, standings
from bot.views.board.proofs import with_proof_folded
from bot.views.board.turns import time_left, with_notices
from bot.views.board.votes import open_votes
from bot.views.board.words import listed, mission_in_words, plain_name, seat_name, side_name
from bot.views.charts.style import chart, drawable, legend
from bot.views.formatting import counted, dotted
from bot.views.map import look
from bot.views.map.words import team_name
from bot.views.markup import ping, quote, who
from engine.board import WonBy, ranking
from engine.text import spaced

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MARKS_A_LINE = 6  # of the map's symbol, for those who can't tell the colours apart


def with_status(report: Reply, board: Board, now: int) -> Reply:
    position, turn = board.position, board.position.turn
    if position.winner is not None:
        state = f"{side_name(board, position.winner)} **won**, on turn {turn.number:,}."
    elif board.in_play:
        state = spaced(
            f"Turn {turn.number:,} is {seat_name(board, turn.seat)}'s.", time_left(board)
        )
    else:
        state = f"It was ended on turn {turn.number:,}, with no winner."
    body = [state, *standings(board), *report.body]
    if board.in_play and board.open_seats:
        free = listed([seat_name(board, seat) for seat in board.open_seats])
        body.append(f"Somebody new can take over from {free}, with `/game join`.")
    if board.in_play:
        body += open_votes(board, now)
    reply = replace(report, body=body, chart=armies_chart(board))
    players = (player for _, player in board.sittings)
    return with_proof_folded(reply, board.game, players, board.game.hash)


def ending(board: Board, summary: games.Summary) -> Reply:
    """The last message of a game: who won and how, the finishing order, and every mission."""
    position, report = board.position, games.status(board.game, summary)
    order = position.result.order if position.result else ranking(position)
    sides = list(dict.fromkeys(map(position.side, order)))
    places = [_finish(board, sides.index(position.side(seat)) + 1, seat) for seat in order]
    winners = map(board.player, position.winners)
    pings = [player for player in winners if player.key and not is_computer(player)]
    headline = _who_won(board, pings)
    on_the_board = figures(board)
    reply = replace(
        report,
        headline=dotted(headline, quote(board.game.name), counted(position.turn.number, "turn")),
        body=[_how(board), *places, "", *games.highlight_lines(summary.highlights)],
        buttons=[
            Button("Rematch", "game", f"rematch {board.game.id}", Show.PUBLIC, "primary"),
            Button("Review", "game", f"review {board.game.id}", Show.PUBLIC),
        ],
        picture=map_picture(board),
        data={
            **report.data,
            "winner": on_the_board["winner"],
            "winners": on_the_board["winners"],
            "won_by": on_the_board.get("won_by"),
        },
        pings=pings,
    )
    players = (player for _, player in board.sittings)
    reply = with_proof_folded(reply, board.game, players, summary.fingerprint or board.game.hash)
    return with_notices(reply, board)


def _who_won(board: Board, pinged: Sequence[Player]) -> str:
    position = board.position
    if position.winner is None:
        return "**The game is over**, with no winner"
    names = [
        f"{look(seat).emoji} {ping(player)}"
        if (player := board.player(seat)) in pinged
        else seat_name(board, seat)
        for seat in position.winners
    ]
    if position.teams:
        return f"🏆 {listed(names)} **win the game** as {team_name(position, position.winner)}"
    return f"🏆 {names[0]} **wins the game**"


def _how(board: Board) -> str:
    position, victory = board.position, board.position.result
    if victory is None:
        return "It was ended early." if board.a_person_can_win else "No person was left in it."
    winner = victory.winner
    ours = position.friendly_land(winner)
    match victory.won_by:
        case WonBy.CONQUEST:
            if len(ours) == len(position.owners):
                return "Won by **conquering the world**."
            return f"Won as **the last {'team' if position.teams else 'player'} left**."
        case WonBy.MISSION:
            mission = position.seats[winner].mission
            assert mission
            return f"Won by **a secret mission**: to {mission_in_words(board, mission)}."
        case WonBy.CAPITALS:
            held = [name for name in position.capitals if name in ours]
            return f"Won by **holding the capitals** {listed(held)}."
        case WonBy.ROUNDS:
            theirs = position.friendly_land(victory.order[len(position.winners)])
            if sum(position.armies[name] for name in ours) > sum(
                position.armies[name] for name in theirs
            ):
                lead = "**the most armies**"
            elif len(ours) > len(theirs):
                lead = "as many armies, and **more territories**,"
            else:
                lead = "as many armies and territories, and **the earlier turn**,"
            return f"Won with {lead} after {counted(position.round, 'round')}."


def _finish(board: Board, place: int, seat: int) -> str:
    position = board.position
    gone = next((each for each in position.exits if each.seat == seat), None)
    if gone is None:
        land = counted(len(position.territories(seat)), "land")
        state = f"{counted(position.total_armies(seat), 'army')}, {land}"
    elif gone.by is None:
        state = f"left on turn {gone.turn:,}"
    else:
        state = f"out on turn {gone.turn:,}, by {look(gone.by).emoji}"
    minded = is_computer(board.player(seat)) and board.person(seat).key
    whose = f", for {who(board.person(seat))}" if minded else ""
    team = team_name(position, seat) if position.teams else ""
    line = dotted(f"**{place}.** {seat_name(board, seat)}{whose}", team, state)
    dealt = position.seats[seat].dealt_mission
    if dealt is None:
        return line
    last = position.seats[seat].mission or dealt
    changed = (
        ""
        if last == dealt or dealt.put_out == seat
        else f" (it was: {mission_in_words(board, dealt)})"
    )
    return f"{line}\nMission: {mission_in_words(board, last)}{changed}"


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
