"""A game's review: the turn that decided it, what the dice did, and the chart of the chances."""

from typing import TYPE_CHECKING

from bot.log.boards import Board
from bot.log.entries import Game
from bot.log.progress import Progress
from bot.messages import Button, Chart, Reply, Show
from bot.views.board.words import listed, plain_name, seat_name
from bot.views.charts.style import FAINT, INK, TYPE, chart, drawable, legend, percent_tick
from bot.views.formatting import counted, dotted, number
from bot.views.map import look
from bot.views.markup import quote, who
from engine.players.review import Review

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MARKS_A_LINE = 5  # of the map's symbol, for those who can't tell the colours apart
_EVEN_DICE = 0.05  # a share that is not worth arguing about


def review(board: Board, found: Review) -> Reply:
    seats, dice, winner = range(len(board.players)), found.dice, board.position.winner
    luckiest_first = sorted(seats, key=lambda seat: -dice[seat])
    return Reply(
        dotted(
            "**Review**",
            quote(board.game.name),
            "no winner" if winner is None else f"{seat_name(board, winner)} won",
            counted(len(found.turns), "turn"),
        ),
        [
            *_turning_point(board, found),
            "",
            "**What the dice gave or cost**",
            *(f"{_with_players(board, seat)} **{_points(dice[seat])}**" for seat in luckiest_first),
            _verdict(board, found),
        ],
        "Chances of winning are the computer's estimates. A point is 1% of chance.",
        chart=_chart(board, found),
        data={
            "players": [plain_name(board, seat) for seat in seats],
            "start": found.at_the_deal,
            "chances": [turn.chances for turn in found.turns],
            "dice": dice,
            "turning_point": found.turning_point,
        },
    )


def review_unfinished(game: Game, progress: Progress) -> Reply:
    turn = progress.position.turn.number
    return Reply(
        f"That was a long game. I have reviewed it as far as turn {turn:,}.",
        buttons=[Button("Go on", "game", f"review {game.id}", Show.PUBLIC, "primary")],
        private=True,
    )


def _turning_point(board: Board, found: Review) -> list[str]:
    at, leader = found.turning_point, found.leader
    if at is None:
        return ["No turn changed the estimated chances much."]
    before, after = (_whole(row[leader]) for row in found.chances[at - 1 : at + 1])
    verb = "mattered most" if board.position.winner is None else "decided it"
    luck = round(100 * found.turns[at - 1].dice[leader])
    dice = f"{'gave' if luck > 0 else 'cost'} them {counted(abs(luck), 'point')}"
    return [
        f"**Turn {at:,} {verb}.** {_deeds(board, found, at)}",
        f"{_seat(board, leader)}'s estimated chance went from **{before}** to **{after}**. "
        f"That turn's dice {dice if luck else 'made no difference'}.",
    ]


def _deeds(board: Board, found: Review, at: int) -> str:
    """What happened in a turn."""
    turn = found.turns[at - 1]
    exits = [each for each in board.position.exits if each.turn == at]
    beaten = [_seat(board, each.seat) for each in exits if each.by is not None]
    left = [_seat(board, each.seat) for each in exits if each.by is None]
    deeds = [
        f"traded {'a set' if turn.sets == 1 else f'{turn.sets} sets'}" if turn.sets else "",
        f"took {counted(turn.taken, 'territory')}" if turn.taken else "",
        f"completed {listed(turn.continents)}" if turn.continents else "",
        f"put {listed(beaten)} out" if beaten else "",
    ]
    done = [deed for deed in deeds if deed]
    sentences = []
    fought = turn.lost or turn.killed
    if done or fought or not left:
        comma = "," if len(turn.continents) > 1 else ""  # which keeps the two lists apart
        *most, last = done or ["took nothing"]
        deed = f"{', '.join(most)}{comma} and {last}" if most else last
        sentences.append(f"{_seat(board, turn.seat)} {deed}.")
    if fought:
        sentences.append(f"They destroyed {counted(turn.killed, 'army')} and lost {turn.lost:,}.")
    if left:
        sentences.append(f"{listed(left)} left the game.")
    return " ".join(sentences)


def _verdict(board: Board, found: Review) -> str:
    """Whether the dice or the play made the winner's rise, from the deal to the end."""
    winner = board.position.winner
    if winner is None:
        likeliest = _whole(found.turns[-1].chances[found.leader])
        return f"When it ended, {_seat(board, found.leader)} led with an estimated {likeliest}."
    rise, luck = 1 - found.at_the_deal[winner], found.dice[winner]
    if abs(luck) < _EVEN_DICE:
        how = "with even dice"
    elif luck < 0:
        how = "in spite of the dice"
    elif luck > rise / 2:
        how = "more by the dice than by the play"
    else:
        how = "more by the play than by the dice"
    start = _whole(found.at_the_deal[winner])
    return f"{_seat(board, winner)} began at {start}, and won **{how}**."


def _seat(board: Board, seat: int) -> str:
    """A seat that changed hands goes by its colour, so nobody is named for another's turn."""
    if len(_players(board, seat)) == 1:
        return seat_name(board, seat)
    return f"{look(seat).emoji}\N{NO-BREAK SPACE}{look(seat).name}"


def _with_players(board: Board, seat: int) -> str:
    players = _players(board, seat)
    return _seat(board, seat) + (f" ({listed(players)})" if len(players) > 1 else "")


def _players(board: Board, seat: int) -> list[str]:
    return list({each.key: who(each) for at, each in board.sittings if at == seat}.values())


def _whole(chance: float) -> str:
    """An estimate has no decimals, and is certain only once the game has made it so."""
    return f"{chance if chance in (0, 1) else min(max(chance, 0.01), 0.99):.0%}"


def _points(share: float) -> str:
    points = round(100 * share)
    return f"{number(points, sign='+' if points else '')} point{'' if abs(points) == 1 else 's'}"


def _chart(board: Board, found: Review) -> Chart:
    history, order, at = found.chances, board.position.order, found.turning_point
    went = {each.seat: each.turn for each in board.position.exits}

    def plot(axes: "Axes") -> None:
        every = max(1, len(history) // _MARKS_A_LINE)
        for place, seat in enumerate(order):
            name = board.player(seat).name if len(_players(board, seat)) == 1 else ""
            axes.plot(
                [row[seat] for row in history[: went.get(seat, len(history)) + 1]],
                color=look(seat).colour,
                lw=2.2 if seat == found.leader else 1.4,
                zorder=3 if seat == found.leader else 2,
                marker=f"${look(seat).symbol}$",
                markevery=(place * every // len(order), every),
                ms=7,
                mew=0,
                clip_on=False,
                label=drawable(name, look(seat).name),
            )
        if at is not None:
            _mark(axes, at, history[at][found.leader], len(found.turns))
        axes.set(xlim=(0, len(found.turns)), ylim=(0, 1), yticks=[0, 0.5, 1])
        axes.yaxis.set_major_formatter(percent_tick)
        legend(axes, 2 if len(order) == 4 else 3)

    courses = [
        f"{plain_name(board, seat)} began at {_whole(history[0][seat])} and "
        f"peaked at {_whole(max(row[seat] for row in history))}"
        for seat in order
    ]
    marked = f" Turn {at:,} is marked." if at else ""
    alt = f"Estimated chances over {counted(len(found.turns), 'turn')}: {'; '.join(courses)}."
    return chart(alt + marked, "Estimated chance of winning", "" if at else "turn", plot)


def _mark(axes: "Axes", turn: int, chance: float, turns: int) -> None:
    """Ring the leader's chance after a turn, and name that turn above the plot."""
    axes.axvline(turn, color=FAINT, lw=1, ls=":", zorder=1)
    axes.plot(turn, chance, "o", ms=10, mfc="none", mec=INK, mew=1.5, zorder=4, clip_on=False)
    axes.annotate(
        f"turn {turn:,}",
        (turn, 1),
        xytext=(0, 7),
        textcoords="offset points",
        ha="right" if turn > 0.9 * turns else "center",
        color=INK,
        size=TYPE - 1,
        weight="bold",
    )
