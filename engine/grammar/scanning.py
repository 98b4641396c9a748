"""Text as people type it → its counts, words and options. `notation` gives them meaning."""

import re
from collections import deque
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from itertools import accumulate

from engine.errors import Mendable, RiskError
from engine.grammar import belongings
from engine.grammar.clauses import READERS, Clause
from engine.grammar.counts import counts_in
from engine.grammar.repeats import written_out
from engine.grammar.shape import (
    NO_COUNT_OF_ROLLS,
    check_no_count_of_rolls,
    check_no_plan,
    check_path,
)
from engine.grammar.sides import attacker_among, claims
from engine.grammar.tokens import Labels, Line, Token, read_line
from engine.grammar.unknown import check_readable
from engine.grammar.words import Role
from engine.rules import CLASSIC, GEAR, MAX_TERRITORIES, TERRAIN, Rules
from engine.text import MAX_NOTE

_SPOKEN = {
    "down_to": "`down to`",
    "balanced": "kind of dice",
    "tournament": "`tournament`",
}


@dataclass
class Scan:
    """The parts of a line, in no command's terms yet. The attacker's count, if any, is first."""

    counts: list[int] = field(default_factory=list)
    terrain: list[tuple[int, str]] = field(default_factory=list)  # (counts before it, word)
    defenders: dict[int, str] = field(default_factory=dict)  # likewise, if several are named
    defender: str | None = None
    note: str = ""
    rules: Rules | None = None
    keep: int | None = None
    retreat: int | None = None
    down_to: int | None = None
    tournament: bool | None = None
    balanced: bool | None = None
    chance: float | None = None
    rounds: int | None = None
    exponent: float | None = None
    firepower: tuple[float, float] | None = None
    line: Line = field(default_factory=Line)
    tokens: list[Token] = field(default_factory=list)  # one for each count, and for each option

    def terrain_after(self, count: int | None = None) -> tuple[str, ...]:
        """The terrain after that many counts (or anywhere), in canonical order."""
        words = [word for before, word in self.terrain if count in (None, before)]
        for word in words:
            if words.count(word) > 1:
                again = [token for token in self.tokens if token.word == word][-1:]
                cause = f"`{word}` is there twice for one territory."
                raise Mendable(cause, self.line.without(again))
        return tuple(word for word in TERRAIN if word in words)

    def set(self, option: str, value: object) -> None:
        if getattr(self, option) not in (None, value):
            raise Mendable(
                f"The line gives the {_SPOKEN.get(option, option)} twice, in different ways.",
                *(self.line.without([token]) for token in self.typed(option)),
            )
        setattr(self, option, value)

    def typed(self, *options: str) -> list[Token]:
        """Where the line gives these options."""
        return [t for t in self.tokens if t.role is Role.OPTION and t.word in options]

    def without(self, *options: str, ending: str = "") -> str:
        """The line with these options taken out."""
        return self.line.without(self.typed(*options), ending)


def scan(
    text: str,
    allowed: Collection[str],
    path_from: int | None = None,
    rules: Rules = CLASSIC,
    labels: Labels = (),
) -> Scan:
    """Read a line that may hold the `allowed` options.

    From count number `path_from` on, the counts are a path: 1 in an attack and 0 in a defence.
    The `rules` in force serve only to mend a line.
    """
    line = read_line(text, labels)
    if path_from is not None:
        line = written_out(line, path_from, labels)
    line = _through_as_versus(line)
    found = Scan(note=line.note, line=line)
    check_no_plan(line)
    check_readable(line, "note" in allowed, counts=1 if path_from == 0 else 2)
    _read_counts_and_options(found, path_from, rules)
    _check_allowed(found, allowed)
    order = _order(found, path_from)
    if "zombies" in allowed:
        _read_attacking_zombies(found, order, rules)
    found.terrain = belongings.terrain(line, found.tokens, order, path_from)
    _read_defenders(found, order, path_from)
    _read_labels(found, attacker_last=order != sorted(order))
    found.counts = [found.counts[place - 1] for place in order]
    return found


def _through_as_versus(line: Line) -> Line:
    """`25 through 3,1,6` and `to get through 6`. In `9 v 5 via 3` the order is in doubt."""
    parts = (t for t in line.tokens if t.role in (Role.VIA, Role.VERSUS, Role.NUMBER))
    shape = "".join({Role.VIA: "t", Role.VERSUS: "v"}.get(token.role, "n") for token in parts)
    if not re.fullmatch("n*v?tn*", shape):
        return line
    through = (replace(t, role=Role.VERSUS) if t.role is Role.VIA else t for t in line.tokens)
    return replace(line, tokens=tuple(through))


def _read_counts_and_options(found: Scan, path_from: int | None, rules: Rules) -> None:
    line, ahead = found.line, deque(found.line.tokens)
    marked = False  # the attacker's count has a comma in it, so the other commas are thousands too
    while ahead:
        token = ahead.popleft()
        if token.role is Role.NUMBER:
            place = sum(earlier.role is Role.NUMBER for earlier in found.tokens)
            in_path = path_from is not None and place >= path_from
            counts = counts_in(line, token, ask=in_path and not marked)
            marked |= place == 0 and not in_path and len(counts) <= token.word.count(",")
            if place + len(counts) > 1 + MAX_TERRITORIES:
                raise RiskError(f"A campaign has at most {MAX_TERRITORIES} territories.")
            found.tokens += one_token_each(token, counts)
        elif token.role is Role.DICE and path_from is None and _is_a_unit(found.tokens, ahead):
            continue
        elif token.role in READERS:
            read_option(found, Clause(line, rules, found.tokens, ahead, token))
        elif _owns_gear(line, token, ahead):
            found.tokens.append(replace(token, role=Role.MINE, word="my"))
        else:
            found.tokens.append(token)
    found.counts = [int(token.word) for token in found.tokens if token.role is Role.NUMBER]


def one_token_each(token: Token, counts: list[int]) -> list[Token]:
    """`5,3` as if it had been typed `5 , 3`."""
    pieces = token.word.split(",")
    spans = [(token.start, token.end)] * len(counts)
    if len(pieces) == len(counts) > 1:
        starts = accumulate((len(piece) + 1 for piece in pieces), initial=token.start)
        spans = [(start, start + len(piece)) for start, piece in zip(starts, pieces, strict=False)]
    tokens = []
    for count, (start, end) in zip(counts, spans, strict=True):
        tokens += [Token(Role.NUMBER, str(count), start, end), Token(Role.THEN, ",", end, end + 1)]
    return tokens[:-1]


def _is_a_unit(behind: list[Token], ahead: deque[Token]) -> bool:
    """The `dice` of `3 dice v 2 dice`, which has no pair of numbers to come."""
    numbers = sum(token.role is Role.NUMBER for token in ahead)
    return bool(behind) and behind[-1].role is Role.NUMBER and numbers < 2


def _owns_gear(line: Line, token: Token, ahead: deque[Token]) -> bool:
    """In `10 5 attacker leader`, the word is about the leader and not about the 5."""
    before_gear = token.word == "attacker" and bool(ahead) and ahead[0].word in GEAR
    return before_gear and all(other.role is not Role.DEFENDER for other in line.tokens)


def read_option(found: Scan, clause: Clause) -> None:
    """Read the clause, and set its option."""
    numbered = clause.span.role in (Role.STOP, Role.DICE, Role.SETTING)
    option, value = clause.read()
    if numbered and clause.counts and clause.number_follows({Role.FILLER, Role.THEN}):
        raise Mendable(
            f"A stray number follows `{clause.span.word}`. Counts come first.",
            found.line.without([clause.span], found.line.typed(clause.span)),
        )
    found.tokens.append(replace(clause.span, role=Role.OPTION, word=option))
    found.set(option, value)


def _check_allowed(found: Scan, allowed: Collection[str]) -> None:
    if found.note and "note" not in allowed:
        raise Mendable("This command takes no note.", found.line.body)
    for token in found.tokens:
        if token.role is Role.MENTION and "defender" not in allowed:
            raise Mendable("This command takes no defender.", found.line.without([token]))
        if token.role is not Role.OPTION or token.word in allowed:
            continue
        if token.word != "balanced":
            if token.word == "rounds" and "defender" in allowed:
                raise RiskError(NO_COUNT_OF_ROLLS)
            cause = f"This command takes no {_SPOKEN.get(token.word, token.word)}."
            raise Mendable(cause, found.without(token.word))
        if found.balanced:  # `true random` is what every command has
            cause = "`balanced` is for the odds of a whole battle. This command has only fair dice."
            raise Mendable(cause, found.without(token.word))


def _order(found: Scan, path_from: int | None) -> list[int]:
    """The counts' numbers in the line as typed, from 1, with the attacker's brought first."""
    line, tokens = found.line, found.tokens
    counts = [at for at, token in enumerate(tokens) if token.role is Role.NUMBER]
    order = list(range(1, len(counts) + 1))
    if path_from == 0:
        _check_one_side(found, attacks=False)
    elif len(counts) > 1:
        order.insert(0, order.pop(attacker_among(line, tokens, lenient=path_from is None)))
    elif path_from is None:
        _check_one_side(found, attacks=True)
    if path_from is not None:
        check_no_count_of_rolls(line, tokens, path_from)
        path = [counts[place - 1] for place in order[path_from:]]
        check_path(line, tokens, path, attacker=path_from == 1)
    if order != sorted(order) and path_from:
        first = next(token for token in line.tokens if token.end > tokens[counts[0]].start)
        counts_in(line, first, ask=True)  # it was read as an attacker's, and is a path's
    return order


def _check_one_side(found: Scan, attacks: bool) -> None:
    """Refuse a count that is said to be the other side's."""
    tokens = [token for token in found.tokens if found.line.typed(token).lower() != "a"]  # armies
    for claim in claims(tokens):
        weighty = claim.firm or len(found.counts) > 1
        asks_how_many = attacks and found.tokens[0].role is not Role.NUMBER  # `defenders for 30`
        if weighty and claim.count is not None and claim.attacks != attacks and not asks_how_many:
            whose = "attacker's" if attacks else "defender's"
            raise RiskError(f"This command takes only the {whose} count, and works out the other.")


def _read_attacking_zombies(found: Scan, order: list[int], rules: Rules) -> None:
    """`10 zombies v 5`: straight after the attacker's count, the word means one die fewer."""
    counts = [token for token in found.tokens if token.role is Role.NUMBER]
    after = found.tokens[found.tokens.index(counts[order[0] - 1]) + 1 :] if counts else []
    if after and found.line.said(after[0]) in ("zombie", "zombies"):
        rules = found.rules or rules
        found.rules = replace(rules, attack_dice=max(1, rules.attack_dice - 1))
        found.tokens.remove(after[0])


def _read_defenders(found: Scan, order: list[int], path_from: int | None) -> None:
    mentions = {token.word for token in found.tokens if token.role is Role.MENTION}
    if len(mentions) == 1:
        found.defender = mentions.pop()
    elif mentions:
        named = belongings.defenders(found.line, found.tokens, order[1:] if path_from else [])
        found.defenders = {order.index(place) + 1: mention for place, mention in named.items()}


def _read_labels(found: Scan, attacker_last: bool) -> None:
    if route := belongings.route(found.tokens, attacker_last):
        found.note = f"{route}: {found.note}" if found.note else route
        if len(found.note) > MAX_NOTE:
            raise RiskError(f"With the territories' names, the note is over {MAX_NOTE} characters.")
