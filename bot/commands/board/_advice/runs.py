"""A run of Go: the advised moves, one after another, for as long as the plan holds.

Its attacks share one public message, and their nonces step from its id as those of computers do.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bot.commands.board._advice.advising import way_to
from bot.commands.board._turn import alone
from bot.log.boards import Board
from bot.messages import Show
from bot.pipeline.context import Context
from bot.pipeline.recording import promise
from bot.table.play import Played, Table
from bot.views.board.chances import ranked
from bot.views.board.runs import run_begins
from engine import RiskError
from engine.board import Invade, Move, Position, apply
from engine.grammar.board.questions import BoardGoal
from engine.players.counsel import counsel

FAILED = 0.5  # a plan has failed once its chance is under this share of what was last shown
_WORST_FALL = 0.15  # a plan whose chance has fallen by more is put to its player again
_NEAR_CERTAIN = 0.95  # such a battle is no real choice
_MOST_BATTLES = 20  # each takes a search, and other players are waiting for the machine


class Leg(NamedTuple):
    """What the advice is to do next."""

    moves: Sequence[Move]  # up to the next attack, or else to the end of the turn
    chance: float  # of the plan that they begin
    targets: frozenset[str] | None = None  # that plan's. None: whatever leads to its goal

    def holds(self, shown: float) -> bool:
        return self.chance >= max(shown * FAILED, shown - _WORST_FALL)


class Run(NamedTuple):
    played: Sequence[Played]
    remark: str = ""  # why it stopped, where that is not plain to see


def next_leg(position: Position, goal: BoardGoal) -> Leg:
    seat = position.turn.seat
    if goal:
        way = way_to(goal, position, seat)
        return Leg(way.moves, way.win)
    found = counsel(position, seat)
    if found.finish and found.goes_for_the_win:
        return Leg(found.moves, found.finish.win)
    if not found.prospect:
        return Leg(found.moves, 1.0)
    route, later = found.prospect.route, (target for _, target in found.plans[0].steps)
    return Leg(found.moves, route.win, frozenset([*route.sources, *later]))


async def play_on(board: Board, goal: BoardGoal, first: Leg, note: str, context: Context) -> Run:
    """Make the moves that were shown, and then go on until there is a real choice."""
    played: list[Played] = []
    leg, agreed = first, _Agreed.of(first, board)
    try:
        for battle in range(1, _MOST_BATTLES + 1):
            for move in leg.moves:
                played.append(await _play(board, move, note, played, context))
                board = played[-1].board
                if not board.in_play:
                    return Run(played)
            if not played[-1].outcome.conquests or board.position.must_trade:
                break
            if battle == _MOST_BATTLES:
                return Run(played, f"Go fights {_MOST_BATTLES} battles at most. Press it again.")
            leg = await context.work.compute(partial(next_leg, board.position, goal))
            if goal and not leg.holds(first.chance):
                break
            if not agreed.covers(leg, board):
                break
    except RiskError as error:
        if not played:
            raise
        return Run(played, f"Go had to stop. {error.cause}")  # its moves stand, and must be shown
    return Run(played)


class _Agreed(NamedTuple):
    """What a player has said yes to by pressing Go."""

    plan: Leg
    spared: frozenset[int]  # the people whom it does not attack, as they may have a truce

    @classmethod
    def of(cls, plan: Leg, board: Board) -> "_Agreed":
        attacked = {board.position.owners[name] for name in plan.targets or ()}
        return cls(plan, frozenset(seat for seat in board.people if seat not in attacked))

    def covers(self, leg: Leg, board: Board) -> bool:
        """Whether the leg ends in an attack of that plan, or else in one that is no risk."""
        if not leg.moves or not isinstance(attack := leg.moves[-1], Invade):
            return False
        position, target, planned = board.position, attack.targets[0], self.plan.targets
        same_plan = leg.targets is None if planned is None else target in planned
        if same_plan and leg.holds(self.plan.chance):
            return True
        for move in leg.moves[:-1]:
            position, _ = apply(position, move)
        ((_, chance),) = ranked(position, [attack])
        return chance >= _NEAR_CERTAIN and position.owners[target] not in self.spared


async def _play(
    board: Board, move: Move, note: str, before: Sequence[Played], context: Context
) -> Played:
    """Log one move of a run. The first carries the request's note and key."""
    request, table = context.request, Table(context.store, context.work)
    by, nonce, nth = board.acting(move.seat, request.player), None, None
    with alone(board, context):
        if isinstance(move, Invade) and request.show is Show.REPLACE:
            nonce = await request.announce(run_begins(board))
        if isinstance(move, Invade) and (nonce := nonce or await promise(request, True)):
            nth = 1 + sum(bool(each.outcome.fight) for each in before)
        if before:
            return await table.play(board, move, by, nonce, nth=nth)
        return await table.play(board, move, by, nonce, note, request.once, nth)
