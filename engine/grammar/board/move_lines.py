"""Players' lines for `/move`: how many move into a conquest, or a fortification."""

import re
from dataclasses import replace

from engine.board.legal import fortifications
from engine.board.marching import open_advance
from engine.board.moves import Fortify, MoveIn
from engine.board.play import check
from engine.board.position import Advance, Position
from engine.board.turns import check_turn
from engine.errors import Mendable, RiskError
from engine.grammar.board.amounts import Amount, amount_in, armies_of, total_word
from engine.grammar.board.scanning import Scanned, read_with_offers, scan
from engine.grammar.mending import MOST_OFFERS
from engine.grammar.words import IDLE, JOINING, ONWARD, Role
from engine.text import spaced

_GETS = ("get", "gets", "getting", "want", "wants")  # `siam gets 3 indo`
_NAME_BOTH = "Name the two territories to fortify from and to, or the number that moves in."


def parse_move(text: str, position: Position, seat: int) -> MoveIn | Fortify:
    """`3`, `half` or `keep 3` after a conquest; `5 siam india` or `siam india` to fortify.

    Armies that go from a conquest's source into it are moving in, unless the line says `fortify`.
    """
    check_turn(position, seat)

    def read(line: str) -> MoveIn | Fortify:
        if fewer := re.fullmatch(r"-(\d{1,6})", line.strip()):
            raise Mendable("To take some out of the conquest, say `back`.", f"{fewer[1]} back")
        return _move(scan(line, position.map), position, seat)

    return read_with_offers(read, text)


def _move(found: Scanned, position: Position, seat: int) -> MoveIn | Fortify:
    found.check_is_an_order("`/plan` says what to do.")
    roles = {*JOINING, *ONWARD, Role.LABEL, Role.NUMBER, Role.MOVE, Role.MINE, Role.BY, Role.PLACE}
    for word in found.saying("keep"):  # `leave half` moves the other half
        if (after := found.after(word)) and after.word == "half" and not found.labels:
            found = replace(found, tokens=[token for token in found.tokens if token != word])
    words = ["half", "rest", "more", "fewer", "min", "max", "back", "left"]
    found.check_only(roles, words if found.labels else [*words, "split"])
    if position.turn.advance and (armies := _both_counts(found, position.turn.advance)):
        check(position, MoveIn(seat, armies))
        return MoveIn(seat, armies)
    found, kept, kept_in = _without_those_that_stay(found)
    amount, advance = amount_in(found), position.turn.advance
    if kept is not None and amount not in (None, "all"):
        raise RiskError("Give one count: the armies that move, or `keep` and those that stay.")
    source, target = _ends(found, kept_in)
    if advance and kept is not None and (source, target) == ("", advance.source):
        source, target = (target, "") if found.lead(found.labels[0]) is None else ("", target)
    if advance and not found.saying("fortify"):
        armies = _moving_in(found, position, advance, (source, target), amount, kept)
        if armies is not None:
            check(position, MoveIn(seat, armies))
            return MoveIn(seat, armies)
    for word in [*found.saying("fewer"), *found.saying("back")]:  # `siam indo 3 back` may keep 3
        if word.word == "fewer" or word == found.tokens[-1]:
            raise found.stray(word)
    if not (source and target):
        raise _one_end(found, position, (source, target), amount, kept)
    for count in found.having(Role.NUMBER):
        if (total := total_word(found, count)) and total.start > found.labels[0].start:
            raise RiskError("Say how many move, not how many are to stand there.")
    if kept_in not in ("", source):
        raise RiskError(f"`keep` is for the armies that stay in {source}, which the rest leave.")
    most = position.armies[source] - 1
    armies = armies_of(amount or "all", 1, max(1, most)) if amount != 0 else 0
    move = Fortify(seat, source, target, armies if kept is None else _all_but(kept, most + 1))
    try:
        check(position, move)
    except RiskError as error:
        verb = "fortify" if found.saying("fortify") and advance else ""
        raise type(error)(error.cause, *(spaced(verb, line) for line in error.examples)) from None
    return move


def _both_counts(found: Scanned, advance: Advance) -> int | None:
    """The conquest's share in `6 india 5 siam`, if the two are all that there are."""
    names = [label.word for label in found.labels]
    counts = [int(token.word) for token in found.having(Role.NUMBER)]
    roles = [token.role for token in found.having(Role.NUMBER, Role.LABEL)]
    in_pairs = len(roles) == 4 and roles[:2] == roles[2:] and roles[0] is not roles[1]
    whole = set(names) == {advance.source, advance.target} and sum(counts) == advance.most + 1
    if in_pairs and whole and not found.clauses and not found.having(Role.MINE, *ONWARD):
        return counts[names.index(advance.target)]
    return None


def _without_those_that_stay(found: Scanned) -> tuple[Scanned, int | None, str]:
    """Take out `leave 4 in siam` or `4 stay`: how many those are, and where, if it says."""
    for word in found.saying("left"):
        count = found.before(word, IDLE)
        if count is None or count.role is not Role.NUMBER:
            raise found.stray(word)
        at, label = found.after(word), found.after(word, IDLE)
        where = (
            [label] if at and at.word in ("at", "in") and label and label.role is Role.LABEL else []
        )
        clause = [replace(word, role=Role.STOP, word="keep"), count, *where]
        rest = [token for token in found.tokens if token not in (word, *clause)]
        found = replace(found, tokens=rest, clauses=[*found.clauses, clause])
    if not found.clauses:
        return found, None, ""
    first, *others = found.clauses
    named = [token for token in first if token.role in (Role.LABEL, Role.NUMBER)]
    for clause in [first] if first[0].word != "keep" else others:
        raise found.stray(found.span(clause), found.span(clause))
    if named[0].role is Role.LABEL:  # in `leave siam with 5`, the 5 may be those that go
        offer = found.line.replaced(
            first[0], named[1], f"keep {named[1].word} in {named[0].word.lower()}"
        )
        raise Mendable("Put the armies that stay straight after the word, as in `keep 3`.", offer)
    for word in (token for token in first if token.word == "it" and not named[1:]):
        if found.line.said(word) != "it" and not found.labels:  # `keep 3 there`
            raise RiskError(f"Say where they stay, by name, in place of `{found.line.said(word)}`.")
    return found, int(named[0].word), named[1].word if named[1:] else ""


def _ends(found: Scanned, kept_in: str) -> tuple[str, str]:
    """Where the armies come from and go to. Either is "" if the line does not say."""
    labels = found.labels
    if len({label.word for label in labels}) < len(labels) or len(labels) > 2:
        raise RiskError("Armies move from one territory to one other. Name those two.")
    leads = {label: found.lead(label) for label in labels}
    sources = [label for label in labels if found.is_source(label)]
    targets = [
        label
        for label, lead in leads.items()
        if lead and lead.role in {*ONWARD, Role.PLACE} and lead.word != "take"
    ]
    if len(sources) > 1 or len(targets) > 1:
        raise RiskError("Armies move from one territory to one other. Which is which?")
    if len(labels) < 2:
        name = labels[0].word if labels else ""
        if sources or name == kept_in:
            return name or kept_in, ""
        return kept_in, name
    first, second = labels
    if second in sources:
        return second.word, first.word
    word, between = found.before(first, {Role.MINE}), found.between(first, second)
    arriving = first in targets or (word is not None and word.word in ("at", "in"))
    receiving = word is not None and found.line.said(word) in ("give", "reinforce")
    turning = [t for t in between if t.word in ("with", "of", "out") or t in found.spelt(*_GETS)]
    unsure = arriving or receiving or turning
    if unsure and not (sources or second in targets or kept_in):
        rest = found.line.without([first, second, *turning, *found.having(*ONWARD, Role.MINE)])
        ways = [(second, first)] if first in targets else [(second, first), (first, second)]
        offers = (spaced(rest, f"from {a.word} to {b.word}".lower()) for a, b in ways)
        raise Mendable("Which way do they go? A fortification ends your turn.", *offers)
    return first.word, second.word


def _moving_in(
    found: Scanned,
    position: Position,
    advance: Advance,
    ends: tuple[str, str],
    amount: Amount | None,
    kept: int | None,
) -> int | None:
    """How many are to stand in the conquest, if the line is about that and not a fortification."""
    (source, target), there = ends, position.armies[advance.target]
    forwards = source in ("", advance.source) and target in ("", advance.target)
    backwards = source in ("", advance.target) and target in ("", advance.source)
    if kept is not None:
        if forwards:
            return _all_but(kept, advance.most + 1)
        return kept if backwards and (found.saying("back") or not target) else None
    if found.saying("fewer") and isinstance(amount, int) and forwards:
        return max(1, there - amount)
    if not (found.saying("back") or source) and forwards and isinstance(amount, int):
        for word in [*found.saying("out"), *found.spelt("pull", "evacuate", "drop")]:
            if not total_word(found, found.having(Role.NUMBER)[0]):
                cause = f"With `{found.line.said(word)}`, do {amount:,} go back, or move in?"
                raise Mendable(cause, f"{amount} back", str(amount))
    if found.saying("back") and backwards:
        _check_the_count_goes_back(found)
        if amount in (None, "all"):
            return advance.least
        return max(1, there - armies_of(amount or 0, 1, there - 1))
    if amount is None and forwards and source and target:
        cause = "Do they all move in, or is that your fortification, which ends the turn?"
        raise Mendable(cause, "all", f"fortify {source} {target}".lower())
    if amount is None or not forwards or found.saying("back"):
        return None
    if found.saying("more") and isinstance(amount, int):
        return there + amount
    return armies_of(amount, advance.least, advance.most)


def _check_the_count_goes_back(found: Scanned) -> None:
    """In `back to 4`, `4 back in` and `4 and the rest back`, it may be those in the conquest."""
    for count in found.having(Role.NUMBER):
        ends_with_in = found.tokens[-1].word == "in"
        if total_word(found, count) or found.saying("rest") or ends_with_in:
            cause = f"Do {count.word} stand in the conquest, or go back from it?"
            raise Mendable(cause, count.word, f"{count.word} back")


def _all_but(kept: int, armies: int) -> int:
    if kept >= armies:
        raise RiskError(f"Keeping {kept:,} of {armies:,} leaves nobody to move.")
    return armies - kept


def _one_end(
    found: Scanned,
    position: Position,
    ends: tuple[str, str],
    amount: Amount | None,
    kept: int | None,
) -> RiskError:
    """A fortification ends the turn, so none is offered to a line that may be about moving in."""
    (source, target), advance = ends, position.turn.advance
    named = {source, target} - {""}
    if not named and (amount is not None or kept is not None) and not found.saying("fortify"):
        open_advance(position)
    if advance and named <= {advance.source, advance.target} and not found.saying("fortify"):
        marked = bool(found.labels) and found.lead(found.labels[0]) is not None
        readings = [*([] if marked else [f"keep {amount}"]), f"{amount} back"]
        return Mendable(_NAME_BOTH, *(readings if isinstance(amount, int) else ()))
    unmarked = bool(found.labels) and found.lead(found.labels[0]) is None and not source
    possible = [
        move
        for move in fortifications(position)
        if (source in ("", move.source) and target in ("", move.target))
        or (unmarked and target == move.source)
    ]
    how_many = spaced("" if amount is None else amount, "" if kept is None else f"keep {kept}")
    word = "fortify" if advance else ""
    offers = (spaced(word, how_many, f"{move.source} {move.target}".lower()) for move in possible)
    return (Mendable if named else RiskError)(_NAME_BOTH, *list(offers)[:MOST_OFFERS])
