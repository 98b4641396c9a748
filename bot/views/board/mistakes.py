"""A costly decision in words and figures, and the map as it stood. No card is ever named."""

from collections import Counter
from collections.abc import Sequence

from bot.log.boards import Board
from bot.messages import Button, Reply, Show
from bot.views.board.estimates import in_points
from bot.views.board.maps import figures, map_picture
from bot.views.board.turns import to_do
from bot.views.board.words import listed
from bot.views.formatting import counted, dotted
from bot.views.map import look
from engine.board import Fight, Fortify, Move, MoveIn, Place, Position, Trade
from engine.players.mistakes import Mistake

_MOST_NAMED = 4  # territories in one list


def lesson(mistake: Mistake) -> list[str]:
    return [
        f"**Turn {mistake.decision.turn:,}** cost {in_points(mistake.cost)}.",
        f"▸ They {_played(mistake)}.",
        f"▸ `hard` would have {_better(mistake)}.",
    ]


def map_button(board: Board, mistake: Mistake) -> Button:
    line = f"review {board.game.id} at {mistake.decision.entry}"
    return Button(f"Map, turn {mistake.decision.turn:,}", "map", line, Show.PRIVATE)


def as_it_stood(board: Board) -> Reply:
    turn = board.position.turn
    headline = f"**Turn {turn.number:,}**, as {colour_name(turn.seat)} found it"
    return Reply(dotted(headline, to_do(board)), picture=map_picture(board), data=figures(board))


def mistake_figures(board: Board, mistake: Mistake) -> dict[str, object]:
    """For `--json`."""
    button = map_button(board, mistake)
    return {
        "turn": mistake.decision.turn,
        "did": _played(mistake),
        "better": _better(mistake),
        "cost": mistake.cost,
        "chance": mistake.chance,
        "best": mistake.best,
        "map": f"{button.command} {button.line}",
    }


def _played(mistake: Mistake) -> str:
    decision = mistake.decision
    *preparation, last = decision.moves
    deed = _attack(decision.fight) if decision.fight else _ending(decision.seen, last)
    return _in_order(*_preparation(decision.seen, preparation), deed)


def _better(mistake: Mistake) -> str:
    seen, plan = mistake.decision.seen, mistake.better
    preparation = _preparation(seen, plan.preparation)
    if not plan.steps:
        return _in_order(*preparation, _ending(seen, plan.fortify))
    attack = f"gone for {_path([target for _, target in plan.steps])} from {plan.steps[0][0]}"
    if plan.win_after == 1:
        aim = ", to win the game"
    elif plan.eliminates:
        aim = f", to put {listed([colour_name(seat) for seat in plan.eliminates])} out"
    elif plan.takes:
        aim = f", to take {listed(plan.takes)}"
    else:
        aim = f", to break {listed(plan.breaks)}" if plan.breaks else ""
    return _in_order(*preparation, attack) + aim


def _preparation(seen: Position, moves: Sequence[Move]) -> list[str]:
    """Moving in, trading and placing, each said once however many moves it took."""
    moved_in, sets, placed = 0, 0, Counter[str]()
    for move in moves:
        match move:
            case MoveIn():
                moved_in = move.armies
            case Trade():
                sets += 1
            case Place():
                for name, count in move.armies:
                    placed[name] += count
    deeds = []
    if moved_in and seen.turn.advance:
        deeds.append(f"moved {moved_in:,} into {seen.turn.advance.target}")
    if sets:
        deeds.append(f"traded {'a set' if sets == 1 else f'{sets} sets'}")
    if placed:
        shares = [f"{count:,} on {name}" for name, count in placed.most_common(_MOST_NAMED - 1)]
        rest = ["the rest elsewhere"] if len(placed) > len(shares) else []
        deeds.append(f"placed {listed([*shares, *rest])}")
    return deeds


def _attack(fight: Fight) -> str:
    attack = fight.attack
    brief = f" for {counted(fight.rounds, 'round')}" if fight.rounds else ""
    sizes = f"{attack.armies:,} against {attack.defenders:,}"
    return f"attacked {_path(fight.targets)} from {fight.source}{brief}, {sizes}"


def _ending(seen: Position, last: Move | None) -> str:
    how = "" if seen.turn.attacked else " without attacking"
    if isinstance(last, Fortify):
        return f"fortified {last.target} with {last.armies:,} from {last.source}{how}"
    return f"ended the turn{how}"


def _path(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed([*names[: _MOST_NAMED - 1], f"{more + 1} more"] if more > 0 else names)


def _in_order(*deeds: str) -> str:
    *first, last = deeds
    return f"{', '.join(first)}, then {last}" if first else last


def colour_name(seat: int) -> str:
    """As the map shows a seat, whoever had it then."""
    return f"{look(seat).emoji}\N{NO-BREAK SPACE}{look(seat).name}"
