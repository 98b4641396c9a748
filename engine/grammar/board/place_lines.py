"""Players' lines for `/place`: `3 siam, rest on india`."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from engine.board.legal import placements
from engine.board.marching import check_can_place
from engine.board.moves import Place
from engine.board.play import check
from engine.board.position import Position
from engine.board.turns import check_turn
from engine.errors import Mendable, RiskError
from engine.grammar.board.amounts import total_word
from engine.grammar.board.scanning import Scanned, read_with_offers, scan
from engine.grammar.mending import MOST_OFFERS
from engine.grammar.tokens import Token
from engine.grammar.words import JOINING, ONWARD, Role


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
    found.check_no_clauses()
    found.check_none(found.saying("out"))
    for first, second in pairwise(found.labels):
        words = {token.word for token in found.between(first, second)}
        if words in ({"to"}, {"into"}, {"->"}) or (not words and found.saying("move")):
            raise RiskError("That reads as a move between them. Give each territory its own count.")
    found = _with_totals_as_counts(found, position)
    names, due = [label.word for label in found.labels], position.turn.to_place
    counts = [int(token.word) for token in found.having(Role.NUMBER)]
    if not names and found.saying("each", "split"):
        raise RiskError("Name the territories to share them between, as in `1 each siam india`.")
    if not names:
        count = f"{min(counts[0], due) or due} " if counts else ""
        offers = (f"{count}{move.armies[0][0].lower()}" for move in placements(position))
        raise RiskError("Name the territory to place on.", *list(offers)[:MOST_OFFERS])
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
        word = total_word(found, count)
        label = word and found.before(word, {Role.CHATTER})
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
    shape = re.sub("(?<=Tn)r(?=T$)", ",r", shape)  # `indo 1 rest siam`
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
