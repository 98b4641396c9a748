"""The lines of `/attack` and `/battle` that give the armies: one attack, or a turn's orders.

Orders are parted by `;`, and each is a line of its own. Only the note, the rules and `for @Bob` can
be given once for them all.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from engine.errors import Mendable, RiskError
from engine.grammar.counts import with_counts
from engine.grammar.cursor import Cursor
from engine.grammar.mending import mended, working
from engine.grammar.notation import ATTACK_FORM, ATTACK_OPTIONS, attack_of
from engine.grammar.options import ON_BEHALF, OPTION_RULES, Terms
from engine.grammar.place_names import with_places
from engine.grammar.plans.notation import plan_of
from engine.grammar.scanning import Scan, scan, scan_from
from engine.grammar.tokens import Labels, Line, read_line
from engine.grammar.words import Role
from engine.plans import Plan
from engine.rules import MAX_ARMIES, MAX_CAMPAIGN_ARMIES, MAX_ORDERS, MAX_TERRITORIES, Attack, Rules

_OPTIONS = [*(option for option in ATTACK_OPTIONS if option != "balanced"), "rounds", "beneficiary"]
_RULES = (*OPTION_RULES, ON_BEHALF)
# A line of only these has no option. Most lines are such, and trying every rule takes long.
_BARE = {Role.NUMBER, Role.VERSUS, Role.STEP, Role.THEN, Role.LABEL, Role.MENTION}


@dataclass(frozen=True)
class OrderedAttack:
    attack: Attack
    rounds: int | None = None  # at most
    beneficiary: str = ""  # the mention of the player on whose behalf it is rolled


@dataclass(frozen=True)
class Orders:
    """The attacks that one line rolls. Most lines have one."""

    each: tuple[OrderedAttack, ...]
    note: str = ""  # the line's, which each attack's note ends with

    @property
    def plain(self) -> Attack | None:
        """The attack, if the line is no more than one."""
        attack = self.each[0].attack
        return attack if self.each == (OrderedAttack(attack),) else None


def parse_rolled(text: str, rules: Rules, labels: Labels = ()) -> Orders | Plan:
    """Attacks to roll with fair dice; or a plan, which is not rolled but can be answered."""

    def read(text: str) -> Orders | Plan:
        line = read_line(text, labels)
        if line.having(Role.LABEL) and not line.having(Role.NUMBER):
            raise RiskError("There is no board here, so give each territory's armies too.")
        scans = _scans(line)
        if any(found.is_plan for found in scans):
            return plan_of(scan(text, labels=labels), rules)
        if any(token.word == "should" for token in line.tokens):
            cause = "That reads as a question, so nothing was rolled. `/odds` gives the chance."
            raise Mendable(cause, line.without(line.having(Role.ASK)))
        return _orders(scans, rules)

    return mended(read, text, ATTACK_FORM)


def with_defender_named(
    error: Mendable, text: str, rules: Rules, labels: Labels, players: Collection[str]
) -> Mendable:
    """The error for `7 2 bob`, offering `7 2 @bob` if `@bob` is among the `players`.

    After `for`, any word with a capital is taken for a name.
    """
    line = read_line(text, labels)
    on_behalf = [name for word, name in pairwise(line.tokens) if word.word == "for"]
    for token in line.having(Role.UNKNOWN):
        is_a_name = token in on_behalf and line.typed(token).istitle()
        if is_a_name or "@" + line.said(token).removesuffix("'s") in players:
            named = line.replaced(token, token, f"@{line.typed(token)}")
            if working(lambda other: parse_rolled(other, rules, labels), named) == [named]:
                return Mendable("A player's name needs its `@`.", named)
    return error


def _scans(line: Line) -> list[Scan]:
    """Each order's tokens are scanned alone, in the whole line's text, so an offer has them all."""
    runs = groupby(line.tokens, key=lambda token: token.word == ";")
    orders = [replace(line, tokens=tuple(run)) for parting, run in runs if not parting] or [line]
    if len(orders) > MAX_ORDERS:
        raise RiskError(f"A line has at most {MAX_ORDERS} orders; that one has {len(orders)}.")
    scans = []
    for nth, order in enumerate(orders, 1):
        with _in_order(nth, len(orders)):
            cursor = Cursor(with_counts(with_places(order), 1))
            bare = all(token.role in _BARE for token in cursor.line.tokens)
            scans.append(scan_from(cursor, Terms(cursor.line), rules=() if bare else _RULES))
    return scans


def _orders(scans: Sequence[Scan], rules: Rules) -> Orders:
    _share(scans, "rules")
    _share(scans, "beneficiary")
    each = []
    for nth, found in enumerate(scans, 1):
        with _in_order(nth, len(scans)):
            found.terms.check_only(_OPTIONS)
            attack = attack_of(found, rules)
            each.append(OrderedAttack(attack, _rounds(found), found.terms.beneficiary or ""))
    if len(each) > 1:
        _check_size([order.attack for order in each])
    return Orders(tuple(each), scans[0].line.note)


@contextmanager
def _in_order(nth: int, orders: int) -> Iterator[None]:
    """Let an error say which of several orders it is about."""
    try:
        yield
    except RiskError as error:
        if orders > 1:
            error.cause = f"Order {nth}: {error.cause}"
        raise


def _share(scans: Sequence[Scan], option: str) -> None:
    """Give every order an option that the line has just once, at its start or in its last order."""
    having = [found.terms for found in scans if option in found.terms.spans]
    if len(having) in (0, len(scans)):
        return
    terms = having[0]
    typed, first = terms.typed(option), scans[0].line.tokens[0]
    if len(having) > 1 or not (
        terms is scans[-1].terms or terms.spans[option].start == first.start
    ):
        offers = [terms.without(option, ending=typed)] if len(having) == 1 else []
        cause = f"Is `{typed}` for every order? Then put it last. If not, give each order its own."
        raise Mendable(cause, *offers)
    for found in scans:
        found.terms.set(option, getattr(terms, option), terms.spans[option])


def _rounds(found: Scan) -> int | None:
    terms, rounds = found.terms, found.terms.rounds
    if rounds is None:
        return None
    if not 1 <= rounds <= MAX_ARMIES:
        raise RiskError(f"Give from 1 to {MAX_ARMIES:,} rounds.")
    if len(found.defenders) > 1:
        cause = f"`{terms.typed('rounds')}` is for one territory, not a path."
        raise Mendable(cause, terms.without("rounds"))
    if any(token.word == "times" for token in found.line.tokens):
        span, cause = (
            terms.spans["rounds"],
            "An attack is rolled once. Is that a limit on its rounds?",
        )
        raise Mendable(cause, found.line.replaced(span, span, f"rounds {rounds}"))
    return rounds


def _check_size(attacks: Sequence[Attack]) -> None:
    """Together, a turn's orders may be as large as one campaign."""
    armies = sum(each.armies for each in attacks), sum(each.defenders for each in attacks)
    if max(armies) > MAX_CAMPAIGN_ARMIES:
        raise RiskError(
            f"A line's orders have at most {MAX_CAMPAIGN_ARMIES:,} armies a side in all."
        )
    if sum(len(each.path) for each in attacks) > MAX_TERRITORIES:
        raise RiskError(f"A line's orders attack at most {MAX_TERRITORIES} territories in all.")
