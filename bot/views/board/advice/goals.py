"""What a player asks advice about, in a sentence and in a line."""

from bot.log.boards import Board
from bot.views.board.words import listed, seat_name
from bot.views.map import look
from engine.board import Continent, Map
from engine.grammar.board.questions import BoardGoal, Verb
from engine.players.counsel import Aim, Prospect

CODED = "goal"


def goal_of(prospect: Prospect) -> BoardGoal:
    if prospect.aim is Aim.TAKE and prospect.continent:
        return BoardGoal(continents=(prospect.continent,))
    if prospect.aim is Aim.ELIMINATE and prospect.rival is not None:
        return BoardGoal(rivals=(prospect.rival,))
    return BoardGoal(territories=prospect.route.targets)


def in_words(goal: BoardGoal, board: Board) -> str:
    """`take Australia and put Bob out`."""
    if goal.victory:
        return "win by capitals" if board.position.capitals else "finish your mission"
    rivals = listed([seat_name(board, rival) for rival in goal.rivals])
    parts = [goal.places and f"take {listed(goal.places)}", rivals and f"put {rivals} out"]
    return " and ".join(part for part in parts if part)


def goal_line(goal: BoardGoal, board: Board) -> str:
    """For a button: a bit for each thing, since a long line would be spelt out in a footer."""
    if goal.victory:
        return goal.verb
    if board.venue.typed_controls or not goal:
        return ", ".join([*goal.places, *(f"@{look(seat).name}" for seat in goal.rivals)]).lower()
    wanted = {*goal.territories, *goal.continents, *goal.rivals}
    things = _things(board.position.map, len(board.players))
    return f"{CODED} {sum(1 << bit for bit, thing in enumerate(things) if thing in wanted):x}"


def decoded(bits: int, board: Board) -> BoardGoal:
    things = _things(board.position.map, len(board.players))
    wanted = [thing for bit, thing in enumerate(things) if bits >> bit & 1]
    return BoardGoal(
        Verb.TAKE,
        tuple(thing for thing in wanted if isinstance(thing, str)),
        tuple(thing for thing in wanted if isinstance(thing, Continent)),
        tuple(thing for thing in wanted if isinstance(thing, int)),
    )


def _things(map_: Map, seats: int) -> list[str | Continent | int]:
    return [*map_.territories, *map_.continents, *range(seats)]
