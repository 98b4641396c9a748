"""Players' lines for `/move` and `/done`: moving into a conquest, fortifying, ending the turn."""

from dataclasses import dataclass, field

from engine.board.legal import fortifications
from engine.board.marching import open_advance
from engine.board.moves import Done, Fortify, MoveIn
from engine.board.play import check
from engine.board.position import Advance, Position
from engine.board.turns import check_turn
from engine.errors import Mendable, RiskError
from engine.grammar.board.amounts import AMOUNT, Amount, amount_in, armies_of
from engine.grammar.board.names import names_of
from engine.grammar.board.scanning import BoardCursor, read_with_offers
from engine.grammar.cursor import Cursor, Taken
from engine.grammar.mending import MOST_OFFERS
from engine.grammar.tokens import Token, read_line
from engine.grammar.words import Role
from engine.text import spaced, with_note

_FORM = "Name the two territories to fortify from and to, or the number that moves in."
_ONWARD = "to|into|on|in|->"


@dataclass
class _Asked:
    """The parts of a line, each of which it gives at most once."""

    fortify: bool = False
    amount: Amount | None = None
    way: str = ""  # `more`, `fewer` or `back`
    kept: int | None = None
    kept_in: Token | None = None
    ends: list[Taken] = field(default_factory=list)  # each name, with any `from` or `to` before it


def parse_move(text: str, position: Position, seat: int) -> MoveIn | Fortify:
    """`3`, `half` or `keep 3` after a conquest; `5 siam india` or `siam india` to fortify.

    Armies that go from a conquest's source into it are moving in, unless the line says `fortify`.
    """
    check_turn(position, seat)

    def read(text: str) -> MoveIn | Fortify:
        line = read_line(text)
        for number in line.having(Role.NUMBER):
            if number.word.startswith("-"):
                offer = line.replaced(number, number, f"{number.word[1:]} back")
                raise Mendable("To take some out of the conquest, say `back`.", offer)
        cursor = BoardCursor(text, position.map)
        move = _both_counts(cursor, position, seat) or _move(cursor, position, seat)
        check(position, move)
        return move

    return read_with_offers(read, text, _FORM)


def parse_done(text: str, position: Position, seat: int) -> Done:
    """The line is empty, or says `end my turn`. Mere chat is offered back as its note."""
    cursor = Cursor(names_of(position.map).read(text))
    line = cursor.line
    cursor.take("end? my? turns?")
    if cursor.next or "?" in text.partition("#")[0]:
        is_chat = all(token.role is Role.UNKNOWN for token in line.tokens)
        offers = [with_note("", spaced(line.body, line.note))] if is_chat and line.body else []
        raise Mendable("`/done` only ends your turn. To fortify first, use `/move`.", *offers)
    check(position, Done(seat))
    return Done(seat)


def _both_counts(cursor: BoardCursor, position: Position, seat: int) -> MoveIn | None:
    """`6 india 5 siam` says how the armies stand after a conquest."""
    advance = position.turn.advance
    taken = advance and (
        cursor.take("move? NUMBER on|in? LABEL THEN? NUMBER on|in? LABEL")
        or cursor.take("move? LABEL NUMBER THEN? LABEL NUMBER")
    )
    if not (advance and taken):
        return None
    cursor.finish_order("`/plan` says what to do.")
    counts = dict(zip(map(cursor.territory, taken.having(Role.LABEL)), taken.numbers, strict=True))
    if set(counts) != {advance.source, advance.target}:
        raise RiskError(f"Two counts are for {advance.source} and {advance.target}. {_FORM}")
    if sum(counts.values()) != advance.most + 1:
        raise Mendable(
            f"Those counts don't add up: the two territories have {advance.most + 1:,} armies.",
            str(counts[advance.target]),
            f"keep {counts[advance.source]}",
        )
    return MoveIn(seat, counts[advance.target])


def _take_parts(cursor: BoardCursor) -> _Asked:
    asked = _Asked()
    verb = cursor.take("i? move|fortify|place in?")
    asked.fortify = verb is not None and "fortify" in verb.words
    while True:
        using = "with?" if len(asked.ends) == 2 else ""  # `siam with 3 indo` may go either way
        if asked.kept is None and (
            taken := cursor.take("THEN|but? keep NUMBER left|back?")
            or cursor.take("THEN? NUMBER left")
        ):
            asked.kept = taken.numbers[0]
            where = cursor.take("on|in LABEL")
            asked.kept_in = where.tokens[-1] if where else None
        elif (
            asked.amount is None
            and not cursor.sees("LABEL ->")
            and (
                taken := cursor.take(f"{using} {AMOUNT} more|fewer|back?")
                or cursor.take("fewer NUMBER")
            )
        ):
            asked.amount, asked.way = amount_in(taken), taken.word(Role.UNIT)
            cursor.take("in !LABEL")
        elif len(asked.ends) < 2 and (taken := cursor.take(f",? from|{_ONWARD}? LABEL")):
            asked.ends.append(taken)
        else:
            return asked


def _move(cursor: BoardCursor, position: Position, seat: int) -> MoveIn | Fortify:
    asked = _take_parts(cursor)
    cursor.finish_order("`/plan` says what to do.")
    if asked.kept is not None and asked.amount not in (None, "all"):
        raise RiskError("Give one count: the armies that move, or `keep` and those that stay.")
    source, target = _ends(cursor, asked)
    advance = position.turn.advance
    if advance and not asked.fortify:
        armies = _moving_in(asked, position, advance, source, target)
        if armies is not None:
            return MoveIn(seat, armies)
    if not (source and target):
        raise _one_end(asked, position, source, target)
    if asked.way == "fewer" or (asked.way == "back" and cursor.line.tokens[-1].word == "back"):
        raise RiskError("Say how many move, and from where to where.")
    most = position.armies[source] - 1
    armies = armies_of("all" if asked.amount is None else asked.amount, 1, max(1, most))
    move = Fortify(
        seat, source, target, armies if asked.kept is None else _all_but(asked.kept, most + 1)
    )
    try:
        check(position, move)
    except RiskError as error:
        verb = "fortify" if asked.fortify and advance else ""
        raise type(error)(error.cause, *(spaced(verb, line) for line in error.examples)) from None
    return move


def _ends(cursor: BoardCursor, asked: _Asked) -> tuple[str, str]:
    """Where the armies come from and go to. Either is "" if the line does not say."""
    sources: list[str] = []
    targets: list[str] = []
    unmarked: list[str] = []
    if asked.kept_in and not asked.ends[1:]:
        sources.append(cursor.territory(asked.kept_in))
    for end in asked.ends:
        name = cursor.territory(end.tokens[-1])
        if set(end.words[:-1]) & set(_ONWARD.split("|")):
            targets.append(name)
        elif name not in sources:
            (sources if "from" in end.words[:-1] else unmarked).append(name)
    if unmarked and not sources and (unmarked[1:] or (targets and len(asked.ends[0].tokens) == 1)):
        sources.append(unmarked.pop(0))
    targets += unmarked
    if sources[1:] or targets[1:]:
        raise RiskError("Armies move from one territory to one other. Say `from` and `to`.")
    if asked.kept_in and [cursor.territory(asked.kept_in)] != sources:
        raise RiskError("`keep` is for the armies that stay in the territory that the rest leave.")
    return "".join(sources), "".join(targets)


def _moving_in(
    asked: _Asked, position: Position, advance: Advance, source: str, target: str
) -> int | None:
    """How many are to stand in the conquest, if the line is about that and not a fortification."""
    amount, there = asked.amount, position.armies[advance.target]
    forwards = source in ("", advance.source) and target in ("", advance.target)
    backwards = source in ("", advance.target) and target in ("", advance.source)
    if asked.kept is not None:
        if forwards:
            return _all_but(asked.kept, advance.most + 1)
        return asked.kept if backwards and not target else None
    if amount is None:
        if forwards and source and target:
            cause = "Do they all move in, or is that your fortification, which ends the turn?"
            raise Mendable(cause, "all", f"fortify {source} {target}".lower())
        return None
    if (asked.way == "back" and backwards) or (asked.way == "fewer" and forwards):
        return advance.least if amount == "all" else max(1, there - armies_of(amount, 1, there - 1))
    if asked.way == "back" or not forwards:
        return None
    if asked.way == "more" and isinstance(amount, int):
        return there + amount
    return armies_of(amount, advance.least, advance.most)


def _all_but(kept: int, armies: int) -> int:
    if kept >= armies:
        raise RiskError(f"Keeping {kept:,} of {armies:,} leaves nobody to move.")
    return armies - kept


def _one_end(asked: _Asked, position: Position, source: str, target: str) -> RiskError:
    """A fortification ends the turn, so none is offered to a line that may be about moving in."""
    advance, amount, kept = position.turn.advance, asked.amount, asked.kept
    named = {source, target} - {""}
    if not (named or asked.fortify) and (amount is not None or kept is not None):
        open_advance(position)
    unmarked = bool(target) and len(asked.ends[0].tokens) == 1
    if advance and named <= {advance.source, advance.target} and not asked.fortify:
        readings = [*([f"keep {amount}"] if unmarked else []), f"{amount} back"]
        return Mendable(_FORM, *(readings if isinstance(amount, int) else ()))
    possible = [
        move
        for move in fortifications(position)
        if (source in ("", move.source) and target in ("", move.target))
        or (unmarked and target == move.source)
    ]
    how_many = spaced("" if amount is None else amount, "" if kept is None else f"keep {kept}")
    word = "fortify" if advance else ""
    offers = [spaced(word, how_many, f"{move.source} {move.target}".lower()) for move in possible]
    return (Mendable if named else RiskError)(_FORM, *offers[:MOST_OFFERS])
