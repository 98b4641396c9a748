"""Players' lines for `/place`: `3 siam, rest on india`."""

from collections import Counter
from collections.abc import Sequence

from engine.board.legal import placements
from engine.board.marching import check_can_place
from engine.board.moves import Place
from engine.board.play import check
from engine.board.position import Position
from engine.board.turns import check_turn
from engine.errors import Mendable, RiskError
from engine.grammar.board.amounts import Amount, amount_in
from engine.grammar.board.scanning import BoardCursor, read_with_offers
from engine.grammar.mending import MOST_OFFERS
from engine.grammar.tokens import Token
from engine.grammar.words import Role

_FORM = "Name the territory to place on, with its count if it is not to have them all."
_SHARE = "NUMBER|all|max|rest|half"
_ONTO = "on|in|to|into|->"

_Shares = list[tuple[Token, Amount | None]]  # each name, with the amount beside it


def parse_place(text: str, position: Position, seat: int) -> Place:
    """`siam`, `3 siam, 2 india`, `2 each on siam and india`. A name with no count gets the rest."""
    check_turn(position, seat)
    check_can_place(position)

    def read(line: str) -> Place:
        cursor, due = BoardCursor(line, position.map), position.turn.to_place
        cursor.take("i? place")
        shares = _take_split(cursor, due) or _take_shares(cursor)
        count = None if shares else cursor.take("NUMBER")
        cursor.finish_order("`/plan` says where to place.")
        if not shares:
            armies = min(count.numbers[0], due) if count else due
            offers = [f"{armies} {move.armies[0][0].lower()}" for move in placements(position)]
            raise RiskError("Name the territory to place on.", *offers[:MOST_OFFERS])
        names = [cursor.territory(label) for label, _ in shares]
        placed: Counter[str] = Counter()
        for name, armies in zip(names, _armies(shares, names, due), strict=True):
            placed[name] += armies
        move = Place(seat, tuple(placed.items()))
        check(position, move)
        return move

    return read_with_offers(read, text, _FORM)


def _take_split(cursor: BoardCursor, due: int) -> _Shares:
    """`split siam indo` and `4 across siam and indo`."""
    start = cursor.at
    taken = cursor.take("split NUMBER? AT?") or cursor.take("NUMBER? split? across")
    labels = cursor.take_all("THEN? LABEL").having(Role.LABEL) if taken else []
    if not (taken and labels):
        cursor.at = start
        return []
    return list(zip(labels, _even(taken.numbers[0] if taken.numbers else due, labels), strict=True))


def _take_shares(cursor: BoardCursor) -> _Shares:
    shares: _Shares = []
    while True:
        start = cursor.at
        parted = cursor.take_all("THEN|;").tokens or not shares
        if cursor.sees(f"NUMBER each {_ONTO}? LABEL") and (
            each := cursor.take(f"NUMBER each {_ONTO}?")
        ):
            labels = cursor.take_all("THEN? LABEL").having(Role.LABEL)
            shares += [(label, amount_in(each)) for label in labels]
        elif taken := (
            cursor.take(f"+? {_SHARE} more? {_ONTO}? LABEL")
            or cursor.take(f"on|in? LABEL +? {_SHARE}")
        ):
            shares.append((taken.having(Role.LABEL)[0], amount_in(taken)))
        elif (parted or shares[-1][1] is None) and (taken := cursor.take("on|in? LABEL")):
            shares.append((taken.tokens[-1], None))
        else:
            cursor.at = start
            return shares


def _armies(shares: _Shares, names: list[str], due: int) -> list[int]:
    """The armies for each name. One of them may have whatever the others leave."""
    halves = iter([due - due // 2, due // 2])
    amounts = [next(halves, 1) if amount == "half" else amount for _, amount in shares]
    armies = [amount if isinstance(amount, int) else 0 for amount in amounts]
    open_ = [at for at, amount in enumerate(amounts) if not isinstance(amount, int)]
    cause = f"Give each territory its own count; you have {due:,} to place."
    if open_[1:]:
        raise Mendable(cause, *([] if any(armies) else [_placing(names, _even(due, names))]))
    for at in open_:
        if sum(armies) >= due:
            raise RiskError(f"That leaves none of your {due:,} for {names[at]}.")
        if amounts[1:] == [None] and 2 * armies[0] < due:  # `2 on siam and indo` may be 2 on each
            readings = [armies[0]] * 2, [armies[0], due - armies[0]]
            raise Mendable(cause, *(_placing(names, reading) for reading in readings))
        armies[at] = due - sum(armies)
    return armies


def _even(armies: int, among: Sequence[object]) -> list[int]:
    """Any that are left over go to the first."""
    return [armies // len(among) + (at < armies % len(among)) for at in range(len(among))]


def _placing(names: list[str], armies: list[int]) -> str:
    return ", ".join(f"{n} {name.lower()}" for n, name in zip(armies, names, strict=True) if n)
