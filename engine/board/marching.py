"""Armies that go somewhere without a fight: placing, moving in and fortifying.

Armies belong to whoever holds their territory, so those sent to a partner's land are a gift.
"""

from dataclasses import replace

from engine.board.moves import Fortify, MoveIn, Place
from engine.board.outcome import Outcome
from engine.board.position import Advance, Phase, Position, some_of
from engine.board.turns import armies_in_words, check_placed, check_traded
from engine.errors import Mendable, RiskError

# After one conquest. Every other move that can be undone uses up armies or cards.
MOST_MOVE_INS = 20
_MOST_OFFERS = 3


def place(position: Position, move: Place) -> tuple[Position, Outcome]:
    check_can_place(position)
    armies = dict(position.armies)
    for name, count in move.armies:
        check_friendly(position, move.seat, name)
        armies[name] += count
    to_place = position.turn.to_place - move.total
    if to_place < 0:
        due = armies_in_words(position.turn.to_place)
        raise Mendable(
            f"You have {due} to place, not {move.total:,}.", _cut_to(position.turn.to_place, move)
        )
    phase = Phase.PLACE if to_place else Phase.ATTACK
    turn = replace(position.turn, to_place=to_place, phase=phase, advance=None)
    return replace(position, armies=armies, turn=turn), Outcome()


def move_in(position: Position, move: MoveIn) -> tuple[Position, Outcome]:
    advance = open_advance(position)
    if move.armies < advance.least:
        cause = f"You threw {advance.least} dice, so at least {advance.least} move in."
        raise Mendable(cause, str(advance.least))
    if move.armies > advance.most:
        cause = f"One army stays in {advance.source}, so at most {advance.most:,} can move in."
        raise Mendable(cause, str(advance.most))
    more = move.armies - position.armies[advance.target]
    return _marched(position, advance.source, advance.target, more), Outcome()


def fortify(position: Position, move: Fortify) -> tuple[Position, Outcome]:
    """Move armies from a seat's territory to another of its side's. `apply` then ends the turn."""
    check_placed(position)
    source, target = move.source, move.target
    check_own(position, move.seat, source)
    position.map.check_has(target)
    spare = position.armies[source] - 1
    if not spare:
        raise RiskError(f"{source} has only 1 army, and one stays behind.")
    reachable = position.reachable(source)
    if target not in reachable:
        possible = f"From {source}: {some_of(reachable)}." if reachable else ""
        raise RiskError(
            f"{_why_unreachable(position, move)} {possible or f'{source} can fortify nowhere.'}",
            *(
                f"{min(spare, move.armies)} {source} {name}".lower()
                for name in reachable[:_MOST_OFFERS]
            ),
        )
    if move.armies > spare:
        cause = f"One army stays in {source}, so at most {spare:,} can move."
        raise Mendable(cause, f"{spare} {source} {target}".lower())
    return _marched(position, source, target, move.armies), Outcome()


def check_can_place(position: Position) -> None:
    check_traded(position)
    if position.turn.phase is not Phase.PLACE:
        raise RiskError("You have no armies left to place. Attack, fortify or end your turn.")


def check_own(position: Position, seat: int, territory: str) -> None:
    position.map.check_has(territory)
    if position.owners[territory] != seat:
        partners = position.friends(seat, position.owners[territory])
        whose = "is your partner's, who alone moves its armies" if partners else "isn't yours"
        raise RiskError(f"{territory} {whose}. You hold {some_of(position.territories(seat))}.")


def check_friendly(position: Position, seat: int, territory: str) -> None:
    """Refuse a territory that is neither a seat's nor a partner's."""
    position.map.check_has(territory)
    if not position.friends(seat, position.owners[territory]):
        check_own(position, seat, territory)


def may_move_in(position: Position) -> bool:
    """Whether the number that moved in has been changed fewer times than the limit."""
    return position.previous is None or position.previous.depth < MOST_MOVE_INS


def open_advance(position: Position) -> Advance:
    if position.turn.advance is None:
        raise RiskError(
            "The number that moves in can be changed only straight after a conquest. "
            "To fortify, name two territories."
        )
    return position.turn.advance


def _marched(position: Position, source: str, target: str, count: int) -> Position:
    armies = dict(position.armies)
    armies[source] -= count
    armies[target] += count
    return replace(position, armies=armies)


def _why_unreachable(position: Position, move: Fortify) -> str:
    if move.target == move.source:
        return f"Those armies are already in {move.target}."
    if not position.friends(move.seat, position.owners[move.target]):
        return f"{move.target} isn't yours."
    if move.target in position.map.approaches[move.source]:
        return f"That border is one-way, from {move.target} to {move.source}."
    if position.options.adjacent:
        return f"{move.source} doesn't border {move.target}, and this game fortifies next door."
    return f"Your territories don't connect {move.source} to {move.target}."


def _cut_to(left: int, move: Place) -> str:
    """The player's line, cut short where the armies run out."""
    parts = []
    for name, count in move.armies:
        if left > 0:
            parts.append(f"{min(count, left)} {name.lower()}")
        left -= count
    return ", ".join(parts)
