"""A game's review: a person's own game, the turn that decided it, the dice, and the chart."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bot.log.boards import Board
from bot.log.entries import Game
from bot.log.reviews import Reviewed, people_in
from bot.messages import Button, Chart, Reply, Show
from bot.views.board.estimates import in_points, in_words, size_of, whole_points
from bot.views.board.mistakes import colour_name, lesson, map_button, mistake_figures
from bot.views.board.words import listed, plain_name, seat_name, side_name
from bot.views.charts.style import FAINT, INK, TYPE, chart, drawable, legend
from bot.views.formatting import counted, dotted
from bot.views.map import look
from bot.views.map.words import team_name
from bot.views.markup import quote, who
from engine.players.mistakes import NOISE
from engine.players.review import Review

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MARKS_A_LINE = 5  # of the map's symbol, for those who can't tell the colours apart
_EVEN_DICE = 0.05  # a share that is not worth arguing about
_MOST_OTHERS = 10  # people who are told of in brief


def review(board: Board, reviewed: Reviewed, in_full: Sequence[int]) -> Reply:
    """It opens with the games of the people who are `in_full`. Others have a line and a button."""
    found, winner = reviewed.review, board.position.winner
    others = [each for each in people_in(board) if each not in in_full][:_MOST_OTHERS]
    luckiest_first = sorted(_sides(board), key=lambda side: -found.dice[side[0]])
    seats = range(len(board.players))
    return Reply(
        dotted(
            "**Review**",
            quote(board.game.name),
            "no winner" if winner is None else f"{side_name(board, winner)} won",
            counted(len(found.turns), "turn"),
        ),
        [
            *(line for person in in_full for line in _own_game(board, reviewed, person)),
            *_turning_point(board, found),
            "",
            "**What the dice gave or cost**",
            *(
                f"{_side_with_players(board, side)} **{_points(found.dice[side[0]])}**"
                for side in luckiest_first
            ),
            _verdict(board, found),
            *(["", "**Costliest decisions**"] if others else []),
            *(_in_brief(board, reviewed, person) for person in others),
        ],
        "Chances of winning are the computer's estimates. A point is 1% of chance.",
        buttons=[
            *(map_button(board, each) for one in in_full for each in reviewed.mistakes_of(one)),
            *(_person_button(board, person) for person in others),
        ],
        chart=_chart(board, found),
        data={
            "players": [plain_name(board, seat) for seat in seats],
            "start": found.at_the_deal,
            "chances": [turn.chances for turn in found.turns],
            "dice": found.dice,
            "turning_point": found.turning_point,
            "mistakes": [_mistakes_in_seat(board, reviewed, seat) for seat in seats],
        },
    )


def review_unfinished(game: Game, so_far: Reviewed) -> Reply:
    turn = so_far.progress.position.turn.number
    done = (
        "judged some players' decisions"
        if so_far.mistakes
        else f"reviewed it as far as turn {turn:,}"
    )
    return Reply(
        f"That was a long game. I have {done}.",
        buttons=[Button("Go on", "game", f"review {game.id}", Show.PUBLIC, "primary")],
        private=True,
    )


def _own_game(board: Board, reviewed: Reviewed, person: int) -> list[str]:
    lessons = [line for each in reviewed.mistakes_of(person) for line in ("", *lesson(each))]
    return [
        f"**How it went for** {_person(board, person)}",
        *_fall(board, reviewed.review, board.sittings[person].seat),
        *(
            lessons
            or [f"I found no decision of theirs that cost {NOISE * 100:.0f} points or more."]
        ),
        "",
    ]


def _fall(board: Board, found: Review, seat: int) -> list[str]:
    """Their worst stretch of the game, and what happened in the worst turn of it."""
    turns, course = found.worst_fall(seat), [row[seat] for row in found.chances]
    if turns is None:
        return []
    first, last = turns[0], turns[-1]
    worst = min(turns, key=lambda turn: course[turn] - course[turn - 1])
    whose = "Their team's" if board.position.teams else "Their"
    when = f"in turn {first:,}" if first == last else f"over turns {first:,} to {last:,}"
    luck = sum(found.turns[turn - 1].dice[seat] for turn in turns)
    fall = in_points(course[first - 1] - course[last])
    fell = f"{whose} chance fell by **{fall}** {when}, when the dice {_dice_did(luck)}."
    if worst == found.turning_point:  # which is told in its own place
        return [fell]
    deeds = _deeds(board, found, worst)
    return [fell, deeds if first == last else f"In turn {worst:,}, {deeds}"]


def _in_brief(board: Board, reviewed: Reviewed, person: int) -> str:
    turns = [
        f"turn {each.decision.turn:,} ({in_points(each.cost)})"
        for each in reviewed.mistakes_of(person)
    ]
    return f"{_person(board, person)}: {', '.join(turns) or 'none found'}"


def _person(board: Board, person: int) -> str:
    seat, player = board.sittings[person]
    return f"{look(seat).emoji}\N{NO-BREAK SPACE}{who(player)}" if player.key else colour_name(seat)


def _person_name(board: Board, person: int) -> str:
    """Without markup."""
    seat, player = board.sittings[person]
    return player.name or look(seat).name


def _person_button(board: Board, person: int) -> Button:
    line = f"review {board.game.id} for {person}"
    return Button(f"{_person_name(board, person)}'s game", "game", line, Show.PUBLIC)


def _mistakes_in_seat(board: Board, reviewed: Reviewed, seat: int) -> list[dict[str, object]]:
    return [
        {"player": _person_name(board, person), **mistake_figures(board, mistake)}
        for person in people_in(board)
        if board.sittings[person].seat == seat
        for mistake in reviewed.mistakes_of(person)
    ]


def _turning_point(board: Board, found: Review) -> list[str]:
    at, leader = found.turning_point, found.leader
    if at is None:
        return ["No turn changed the estimated chances much."]
    before, after = (row[leader] for row in found.chances[at - 1 : at + 1])
    verb = "mattered most" if board.position.winner is None else "decided it"
    return [
        f"**Turn {at:,} {verb}.** {_deeds(board, found, at)}",
        f"{_side(board, leader)}'s chance rose by **{in_points(after - before)}**. "
        f"That turn's dice {_dice_did(found.turns[at - 1].dice[leader])}.",
    ]


def _dice_did(luck: float) -> str:
    if not whole_points(luck):
        return "made no difference"
    return f"{'gave' if luck > 0 else 'cost'} them {size_of(luck)}"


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
        chance = in_words(found.turns[-1].chances[found.leader])
        return f"When it ended, {_side(board, found.leader)} led, and a win for them was {chance}."
    rise, luck = 1 - found.at_the_deal[winner], found.dice[winner]
    if abs(luck) < _EVEN_DICE:
        how = "with even dice"
    elif luck < 0:
        how = "in spite of the dice"
    elif luck > rise / 2:
        how = "more by the dice than by the play"
    else:
        how = "more by the play than by the dice"
    return f"{_side(board, winner)} won **{how}**."


def _seat(board: Board, seat: int) -> str:
    """A seat that changed hands goes by its colour, so nobody is named for another's turn."""
    return seat_name(board, seat) if len(_players(board, seat)) == 1 else colour_name(seat)


def _sides(board: Board) -> Sequence[tuple[int, ...]]:
    """The teams or, without any, each seat by itself in the order of play."""
    return board.position.teams or [(seat,) for seat in board.position.order]


def _side(board: Board, seat: int) -> str:
    return team_name(board.position, seat) if board.position.teams else _seat(board, seat)


def _side_with_players(board: Board, side: Sequence[int]) -> str:
    names = listed([_with_players(board, seat) for seat in side])
    return f"{_side(board, side[0])} ({names})" if board.position.teams else names


def _with_players(board: Board, seat: int) -> str:
    players = _players(board, seat)
    return _seat(board, seat) + (f" ({listed(players)})" if len(players) > 1 else "")


def _players(board: Board, seat: int) -> list[str]:
    return list({each.key: who(each) for at, each in board.sittings if at == seat}.values())


def _points(share: float) -> str:
    sign = "+" if share > 0 else "−"
    return f"{sign if whole_points(share) else ''}{size_of(share)}"


def _chart(board: Board, found: Review) -> Chart:
    """A line for each side, in the look of its first seat, until all of it is out."""
    history, sides, at = found.chances, _sides(board), found.turning_point
    went = {each.seat: each.turn for each in board.position.exits}

    def plot(axes: "Axes") -> None:
        every = max(1, len(history) // _MARKS_A_LINE)
        for place, side in enumerate(sides):
            seat, last = side[0], max(went.get(each, len(history)) for each in side)
            axes.plot(
                [row[seat] for row in history[: last + 1]],
                color=look(seat).colour,
                lw=2.2 if seat == found.leader else 1.4,
                zorder=3 if seat == found.leader else 2,
                marker=f"${look(seat).symbol}$",
                markevery=(place * every // len(sides), every),
                ms=7,
                mew=0,
                clip_on=False,
                label=_label(board, side),
            )
        if at is not None:
            _mark(axes, at, history[at][found.leader], len(found.turns))
        axes.set(xlim=(0, len(found.turns)), ylim=(0, 1))
        axes.set_yticks([0, 0.5, 1], ["lost", "evens", "won"])
        legend(axes, 1 if board.position.teams else 2 if len(sides) == 4 else 3)

    courses = [
        f"at best, a win for {listed([plain_name(board, seat) for seat in side])} "
        f"was {in_words(max(row[side[0]] for row in history))}"
        for side in sides
    ]
    marked = f" Turn {at:,} is marked." if at else ""
    alt = f"Estimated chances over {counted(len(found.turns), 'turn')}: {'; '.join(courses)}."
    return chart(alt + marked, "Estimated chance of winning", "" if at else "turn", plot)


def _label(board: Board, side: Sequence[int]) -> str:
    names = ", ".join(
        drawable(
            board.player(seat).name if len(_players(board, seat)) == 1 else "", look(seat).name
        )
        for seat in side
    )
    return f"{team_name(board.position, side[0])}: {names}" if board.position.teams else names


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
