"""Players' lines → legal moves. A note is passed over: `engine.text.split_note` gives it.

The examples of an error are lines for the command that was typed.
"""

import re
from collections import Counter
from dataclasses import replace

from engine.board.amounts import Amount, amount_in, armies_of
from engine.board.cards import CARDS_IN_A_SET, Card, Symbol
from engine.board.legal import fortifications, placements, trades
from engine.board.marching import check_can_place, open_advance
from engine.board.moves import Fortify, MoveIn, Place, Trade
from engine.board.play import check
from engine.board.position import Advance, Position
from engine.board.scanning import IDLE, JOINING, ONWARD, Scanned, read_with_offers, scan
from engine.board.trading import check_may_trade
from engine.board.turns import check_turn
from engine.errors import Mendable, RiskError
from engine.grammar.tokens import Token
from engine.grammar.words import Role
from engine.text import spaced

_MOST_OFFERS = 3
_SYMBOLS = {symbol.value for symbol in Symbol if symbol != Symbol.HIDDEN}
_NAME_BOTH = "Name the two territories to fortify from and to, or the number that moves in."


def parse_place(text: str, position: Position, seat: int) -> Place:
    """`siam`, `3 siam, 2 india`, `2 each on siam and india`. A name with no count gets the rest."""
    check_turn(position, seat)
    check_can_place(position)
    return read_with_offers(lambda line: _place(scan(line, position.map), position, seat), text)


def _place(found: Scanned, position: Position, seat: int) -> Place:
    found.check_is_an_order("`/plan` says where to place.")
    roles = {*JOINING, *ONWARD, Role.LABEL, Role.NUMBER, Role.PLACE, Role.MOVE}
    shares = ["rest", "half", "each", "split", "across", "more", "max", "left"]
    found.check_only(roles, ["my", "with", *shares])
    for clause in found.clauses:
        raise found.stray(found.span(clause), found.span(clause))
    found = _with_totals_as_counts(found, position)
    names, due = [label.word for label in found.labels], position.turn.to_place
    counts = [int(token.word) for token in found.having(Role.NUMBER)]
    if not names:
        count = f"{min(counts[0], due) or due} " if counts else ""
        offers = (f"{count}{move.armies[0][0].lower()}" for move in placements(position))
        raise RiskError("Name the territory to place on.", *list(offers)[:_MOST_OFFERS])
    armies: Counter[str] = Counter()
    for name, share in zip(names, _shares(found, names, due), strict=True):
        armies[name] += share
    move = Place(seat, tuple(armies.items()))
    check(position, move)
    return move


def _with_totals_as_counts(found: Scanned, position: Position) -> Scanned:
    """`siam up to 15` says how many are to stand there. `siam to 15` may, so it is asked about."""
    tokens = list(found.tokens)
    for count in found.having(Role.NUMBER):
        word = found.before(count)
        label = found.before(word, {Role.CHATTER}) if word and word.word == "to" else None
        if word is None or label is None or label.role is not Role.LABEL:
            continue
        there = position.armies[label.word]
        more = int(count.word) - there
        if more < 1:
            raise RiskError(f"{label.word} has {there:,} already. Say how many to add.")
        if "up" not in map(found.line.said, found.between(label, word)):
            cause = "Say how many to add, not how many are to stand there."
            raise Mendable(cause, found.line.replaced(word, count, str(more)))
        tokens[tokens.index(count)] = replace(count, word=str(more))
    return replace(found, tokens=tokens)


def _shares(found: Scanned, names: list[str], due: int) -> list[int]:
    """The armies for each name. The patterns are over the line's shape: see `_letter`."""
    parts = [(token, letter) for token in found.tokens if (letter := _letter(found, token))]
    shape = re.sub("r(?=[nh])", "", "".join(letter for _, letter in parts))  # `the other 2`
    counts = [int(token.word) for token, letter in parts if letter == "n"]
    if found.saying("split", "across") and re.fullmatch("[nr]?[T,]+|[T,]+n", shape):
        return _even(counts[0] if counts else due, names)
    if re.fullmatch("[T,e]*", shape) and ("e" in shape or "," in shape):
        raise _not_paired(names, due, [])
    if "e" in shape:
        shape, counts = _each_written_out(shape, counts)
    elif re.fullmatch("nT,T", shape) and found.saying("and") and 2 * counts[0] < due:
        each = [(counts[0], counts[0]), (counts[0], due - counts[0])]
        raise Mendable(f"Is that {counts[0]} on each?", *(_placing(names, one) for one in each))
    pairs = [pair for group in shape.split(",") for pair in _placings(group)]
    bare = [pair for pair in pairs if pair == "T" or "r" in pair]
    if "".join(pairs) != shape.replace(",", "") or len(bare) > 1:
        raise _not_paired(names, due, counts)
    numbers, halves = iter(counts), iter([(due + 1) // 2, due // 2])
    shares = [next(numbers) if "n" in p else next(halves, 1) if "h" in p else 0 for p in pairs]
    if bare:
        at = pairs.index(bare[0])
        if sum(shares) >= due:
            raise RiskError(f"That leaves none of your {due:,} for {names[at]}.")
        shares[at] = due - sum(shares)
    return shares


def _letter(found: Scanned, token: Token) -> str:
    """T is a territory, n a number, h `half`, r `the rest`, e `each`, and a comma any break."""
    if token.role is Role.PLUS:
        after = found.after(token)
        return "" if after and after.role is Role.NUMBER and after.start == token.end else ","
    if token.word == "left" and found.line.said(token) != "remaining":
        raise found.stray(token)
    by_role = {Role.LABEL: "T", Role.NUMBER: "n"} | dict.fromkeys(JOINING, ",")
    by_word = {"half": "h", "each": "e"} | dict.fromkeys(["rest", "all", "max", "left"], "r")
    return by_role.get(token.role) or by_word.get(token.word, "")


def _placings(shape: str) -> list[str]:
    """Pair each territory with its amount. There are no pairs if it reads two ways."""

    if re.fullmatch("([nhr]T)*T?", shape):
        return re.findall("[nhr]?T", shape)
    return re.findall("T[nhr]", shape)


def _each_written_out(shape: str, counts: list[int]) -> tuple[str, list[int]]:
    """`2 each on siam and india` as `2 siam, 2 india`. Other placings may come before or after."""
    shared = re.search(
        "n,?e(?P<after>(?:,?T(?!n(?!T)))+)|(?<![nrh])(?P<before>(?:T,?)+)(?:ne|en)", shape
    )
    if not shared:
        return shape, counts
    times, at = shared[0].count("T"), shape[: shared.start()].count("n")
    written = f"{shape[: shared.start()]},{'nT,' * times}{shape[shared.end() :]}"
    return _each_written_out(written, [*counts[:at], *[counts[at]] * times, *counts[at + 1 :]])


def _even(armies: int, names: list[str]) -> list[int]:
    """Any that are left over go to the first names."""
    return [armies // len(names) + (at < armies % len(names)) for at in range(len(names))]


def _placing(names: list[str], shares: tuple[int, ...] | list[int]) -> str:
    return ", ".join(f"{n} {name.lower()}" for n, name in zip(shares, names, strict=True) if n)


def _not_paired(names: list[str], due: int, counts: list[int]) -> RiskError:
    readings: list[list[int]] = []
    if len(counts) == len(names):
        readings = [counts]
    elif not counts:
        readings = [_even(due, names)]
    elif len(names) == 2 and len(counts) == 1 and counts[0] < due:
        readings = [[counts[0], due - counts[0]], [due - counts[0], counts[0]]]
    cause = f"Give each territory its own count; you have {due:,} to place."
    return Mendable(cause, *(_placing(names, shares) for shares in readings))


def parse_move(text: str, position: Position, seat: int) -> MoveIn | Fortify:
    """`3`, `half` or `keep 3` after a conquest; `5 siam india` or `siam india` to fortify.

    Armies that go from a conquest's source into it are moving in, unless the line says `fortify`.
    """
    check_turn(position, seat)
    return read_with_offers(lambda line: _move(scan(line, position.map), position, seat), text)


def _move(found: Scanned, position: Position, seat: int) -> MoveIn | Fortify:
    found.check_is_an_order("`/plan` says what to do.")
    roles = {*JOINING, *ONWARD, Role.LABEL, Role.NUMBER, Role.MOVE, Role.MINE, Role.BY, Role.PLACE}
    for word in found.saying("keep"):  # `leave half` moves the other half
        if (after := found.after(word)) and after.word == "half" and not found.labels:
            found = replace(found, tokens=[token for token in found.tokens if token != word])
    found.check_only(roles, ["half", "rest", "more", "fewer", "min", "max", "back", "left"])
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
    unsure = arriving or any(token.word == "with" for token in between)
    if unsure and not (sources or second in targets or kept_in):
        rest = found.line.without([first, second, *found.having(*ONWARD, Role.MINE)])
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
    if found.saying("back") and backwards:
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
    return (Mendable if named else RiskError)(_NAME_BOTH, *list(offers)[:_MOST_OFFERS])


def parse_trade(text: str, position: Position, seat: int) -> Trade:
    """What follows `trade`: three cards by territory or symbol, or what to pick the best set by.

    That may be nothing, some of its cards, `one of each`, or cards to keep, as in `no wild`.
    """
    check_turn(position, seat)
    check_may_trade(position)
    return read_with_offers(lambda line: _trade(scan(line, position.map), position, seat), text)


def _trade(found: Scanned, position: Position, seat: int) -> Trade:
    found.check_is_an_order("`/cards` shows your hand and its sets.")
    roles = {*JOINING, Role.LABEL, Role.NUMBER, Role.CARD, Role.TRADE, Role.NOT}
    found.check_only(roles, ["my", "with", "keep", "each", "max"])
    hand = position.hand(seat)
    wanted, spared = _cards_named(found)
    if len(wanted) >= CARDS_IN_A_SET:
        usable = [card for card in hand if not {card.name, card.symbol} & spared]
        move = Trade(seat, _picked(wanted, usable))
        check(position, move)
        return move
    if not trades(position):
        raise RiskError("You hold no set: it takes three alike or one of each; a wild is any.")
    by_name = {card.name: card for card in hand}
    for move in trades(position):
        cards = [by_name[name] for name in move.cards]
        words = Counter(word for card in cards for word in {card.name, card.symbol.value})
        symbols = {card.symbol.value for card in cards} - {Symbol.WILD}
        alike = len(wanted) == 1 and wanted[0] in _SYMBOLS - {Symbol.WILD}  # `trade cavalry`
        mixed = len(symbols) + words[Symbol.WILD] == CARDS_IN_A_SET
        fits = (len(symbols) == 1 or not alike) and (mixed or not found.saying("each"))
        if fits and Counter(wanted) <= words and not spared & set(words):
            return move
    raise RiskError("You hold no such set. `/cards` shows those that you do.")


def _cards_named(found: Scanned) -> tuple[list[str], set[str]]:
    """The territories and symbols to trade, one for each card; and those that are to be kept."""
    wanted: list[str] = []
    spared: set[str] = set()
    sparing = False
    for clause in found.clauses:
        raise found.stray(found.span(clause), found.span(clause))
    for token in found.tokens:
        if token.role is Role.NUMBER:
            unit = found.after(token, {Role.CHATTER})
            expected = {"each": ["1"], "cards": ["1", "3"]}.get(unit.word if unit else "", [])
            counted = unit and unit.word in _SYMBOLS and token.word in ("1", "2", "3")
            if not (counted or token.word in expected):
                raise RiskError("Name cards by territory or symbol, or none for your best set.")
        elif token.role in (Role.NOT, Role.STOP):
            sparing = True
        elif token.role is Role.TRADE or token.word == "with":
            before = found.before(token)
            sparing = before is not None and before.role is Role.NOT  # `don't use the wild`
        elif token.role is Role.LABEL or token.word in _SYMBOLS:
            count = found.before(token)
            if sparing:
                spared.add(token.word)
            else:
                wanted += [token.word] * (
                    int(count.word) if count and count.word.isdecimal() else 1
                )
    if found.having(Role.NOT, Role.STOP) and not spared:
        raise found.stray(found.having(Role.NOT, Role.STOP)[0], found.tokens[-1])
    return wanted, spared


def _picked(wanted: list[str], hand: list[Card]) -> tuple[str, ...]:
    """The territories as they were named, and then a card of the hand for each symbol."""
    names = [word for word in wanted if word not in _SYMBOLS]
    spare = [card for card in hand if card.name not in names]
    for symbol in (word for word in wanted if word in _SYMBOLS):
        card = next((card for card in spare if card.symbol == symbol), None)
        if card is None:
            raise RiskError(f"You don't hold that many {symbol} cards.")
        spare.remove(card)
        names.append(card.name)
    return tuple(names)
