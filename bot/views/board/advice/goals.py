"""What a player asks advice about, in a sentence and in a line."""

from dataclasses import dataclass

from bot.log.boards import Board
from bot.views.board.words import listed, seat_name
from bot.views.map import look
from engine.board import Continent, Map, Position
from engine.grammar.board.questions import Verb
from engine.players.counsel import Aim, Course

CODED = "goal"


@dataclass(frozen=True)
class Objective:
    """All of these are to be taken. With none, it is whatever is best."""

    territories: tuple[str, ...] = ()
    continents: tuple[Continent, ...] = ()
    rivals: tuple[int, ...] = ()
    victory: bool = False  # in place of those: the player's mission, or the capitals

    def __bool__(self) -> bool:
        return bool(self.territories or self.continents or self.rivals or self.victory)

    def targets(self, position: Position) -> list[str]:
        return [
            *self.territories,
            *(name for continent in self.continents for name in continent.territories),
            *(name for rival in self.rivals for name in position.territories(rival)),
        ]

    @property
    def places(self) -> list[str]:
        return [*(continent.name for continent in self.continents), *self.territories]


def goal_of(course: Course) -> Objective:
    if course.aim is Aim.TAKE and course.continent:
        return Objective(continents=(course.continent,))
    if course.aim is Aim.ELIMINATE and course.rival is not None:
        return Objective(rivals=(course.rival,))
    return Objective(course.route.targets)


def in_words(goal: Objective, board: Board) -> str:
    """`take Australia and put Bob out`."""
    if goal.victory:
        return "win by capitals" if board.position.capitals else "finish your mission"
    rivals = listed([seat_name(board, rival) for rival in goal.rivals])
    parts = [goal.places and f"take {listed(goal.places)}", rivals and f"put {rivals} out"]
    return " and ".join(part for part in parts if part)


def goal_line(goal: Objective, board: Board) -> str:
    """For a button: a bit for each thing, since a long line would be spelt out in a footer."""
    if goal.victory:
        return Verb.CAPITALS if board.position.capitals else Verb.MISSION
    if board.venue.typed_controls or not goal:
        return ", ".join([*goal.places, *(f"@{look(seat).name}" for seat in goal.rivals)]).lower()
    wanted = {*goal.territories, *goal.continents, *goal.rivals}
    things = _things(board.position.map, len(board.players))
    return f"{CODED} {sum(1 << bit for bit, thing in enumerate(things) if thing in wanted):x}"


def decoded(bits: int, board: Board) -> Objective:
    things = _things(board.position.map, len(board.players))
    wanted = [thing for bit, thing in enumerate(things) if bits >> bit & 1]
    return Objective(
        tuple(thing for thing in wanted if isinstance(thing, str)),
        tuple(thing for thing in wanted if isinstance(thing, Continent)),
        tuple(thing for thing in wanted if isinstance(thing, int)),
    )


def _things(map_: Map, seats: int) -> list[str | Continent | int]:
    return [*map_.territories, *map_.continents, *range(seats)]
