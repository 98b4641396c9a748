"""Which count attacks. It is the first, unless the line's words say that it is the last."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.errors import Mendable
from engine.grammar.tokens import Line, Token
from engine.grammar.words import IDLE, Role

_OF_A_TERRITORY = {Role.TERRAIN, Role.MENTION, Role.LABEL}
_AFTER_A_COUNT = (IDLE - {Role.CHATTER}) | _OF_A_TERRITORY | {Role.OPTION}
_NAMES = {Role.ATTACKER, Role.DEFENDER}
_ATTACKING = {Role.ATTACKER, Role.BY, Role.MINE}
_BETWEEN = {Role.VERSUS, Role.STEP}


@dataclass(frozen=True)
class Claim:
    """What one word says about one count."""

    count: int | None  # its place among the counts; None if the word stands by no count
    attacks: bool
    firm: bool  # `defenders` is firm; `with` and `vs` give way to it


def attacker_among(line: Line, tokens: Sequence[Token], lenient: bool = False) -> int:
    """The place of the attacker's count, among two or more. Dice, if `lenient`, may follow `vs`."""
    counts = [int(token.word) for token in tokens if token.role is Role.NUMBER]
    places, last = set(range(len(counts))), len(counts) - 1
    said = claims(tokens)
    firm = any(claim.firm for claim in said)
    roles = [token.role for token in tokens if token.role in (Role.VERSUS, Role.NUMBER)]
    if roles[0] is Role.VERSUS and not said and not lenient:  # `against 5 10`
        raise _unclear(line, tokens)
    possible = places
    for claim in sorted(said, key=lambda claim: not claim.firm):
        if claim.count is None:
            raise _unclear(line, tokens)
        narrowed = possible & ({claim.count} if claim.attacks else places - {claim.count})
        if narrowed or claim.firm or not firm:
            possible = narrowed
    if 0 in possible and not _pronouns_disagree(tokens):
        return 0
    if possible == {last} and _believable(counts, said) and not _turns_on_a_last_word(tokens, said):
        return last
    raise _unclear(line, tokens)


def _believable(counts: list[int], said: list[Claim]) -> bool:
    """May the last count be the attacker's?"""
    if len(said) == 1 and not said[0].attacks:  # in `defenders 5,3` both may defend
        return False
    both_named = {claim.attacks for claim in said if claim.firm} == {True, False}
    # In `10 5 with 2` the 2 is more likely to be dice than a stack.
    return len(counts) == 2 or both_named or counts[-1] > max(counts[:-1])


def _pronouns_disagree(tokens: Sequence[Token]) -> bool:
    """`him 5 me 10`. Pronouns are too loose to settle the sides, but enough to doubt them."""
    counts = [at for at, token in enumerate(tokens) if token.role is Role.NUMBER]
    first, last = counts[0], counts[-1]
    by_the_last = tokens[last - 1 : last + 2]
    return any(t.word == "me" for t in by_the_last) or (
        first > 0 and tokens[first - 1].word == "him"
    )


def claims(tokens: Sequence[Token]) -> list[Claim]:
    found = list(_named(tokens))
    for at, token in enumerate(tokens):
        if token.role in (Role.BY, Role.MINE, Role.THEIRS):
            count = _count_led_by(tokens, at)
            if count is not None or token.role is Role.BY:
                found.append(Claim(count, token.role in _ATTACKING, token.role is Role.BY))
        elif _parts_the_sides(tokens, at) and (place := _counts_before(tokens, at)):
            found.append(Claim(place, attacks=False, firm=False))
    return found


def _named(tokens: Sequence[Token]) -> Iterator[Claim]:
    """`att 10 def 5` and `10 att 5 def`: a name between two counts goes the way the others do."""
    names = [at for at, token in enumerate(tokens) if token.role in _NAMES]
    verbs = [at for at, t in enumerate(tokens) if t.role is Role.ATTACKS or t.word == "a"]
    beside = {at: _neighbours(tokens, at) for at in names + verbs}
    for at in names:
        attacks = tokens[at].role is Role.ATTACKER
        before, after = beside[at]
        if before is None or after is None:
            count = after if before is None else before
        else:
            others = [beside[other] for other in names + ([] if attacks else verbs)]
            leading = any(left is None and right is not None for left, right in others)
            trailing = any(left is not None and right is None for left, right in others)
            if leading != trailing:
                count = after if leading else before
            else:
                count = before if attacks or before else None  # `10 defenders 5` could be either
        yield Claim(count, attacks, firm=True)


def _neighbours(tokens: Sequence[Token], at: int) -> tuple[int | None, int | None]:
    """The counts before and after a side's name that it could be naming."""
    onward = IDLE if tokens[at].role is Role.ATTACKER else IDLE | _OF_A_TERRITORY
    before, after = _count(tokens, at, -1, _AFTER_A_COUNT), _count(tokens, at, 1, onward)
    if before is None and after is None:
        after = _count(tokens, at, 1, onward | {Role.MINE})
    if before is None and after is None:
        before = _count(tokens, at, -1, _AFTER_A_COUNT | {Role.THEN})
    return before, after


def _count_led_by(tokens: Sequence[Token], at: int) -> int | None:
    token = tokens[at]
    if token.word in ("with", "from") and _against_since_a_count(tokens, at):
        return None  # `10 vs a capital with 5`
    if token.role is Role.THEIRS:
        return _count(tokens, at, 1, IDLE | _OF_A_TERRITORY)
    first = next((t.role for t in tokens if t.role in (Role.LABEL, Role.NUMBER)), None)
    return _count(tokens, at, 1, IDLE | ({Role.LABEL} if first is Role.LABEL else set()))


def _against_since_a_count(tokens: Sequence[Token], at: int) -> bool:
    roles = [token.role for token in tokens[:at] if token.role in _BETWEEN | {Role.NUMBER}]
    return Role.NUMBER in roles and roles[-1] in _BETWEEN


def _parts_the_sides(tokens: Sequence[Token], at: int) -> bool:
    """`vs`, an arrow or `attacks`; but not the `attack` of `attack with`."""
    if tokens[at].role is Role.ATTACKS:
        following = (token.word for token in tokens[at + 1 :] if token.role not in IDLE)
        return next(following, "") not in ("with", "from")
    return tokens[at].role in _BETWEEN


def _turns_on_a_last_word(tokens: Sequence[Token], said: list[Claim]) -> bool:
    """In `10 5 attacker` and `10 5 attackers keep 3` the word may not be about the 5 at all."""
    end = max(at for at, token in enumerate(tokens) if token.role is Role.NUMBER)
    tail = [token for token in tokens[end + 1 :] if token.role not in IDLE]
    if sum(claim.firm for claim in said) != 1 or not tail or tail[0].role is not Role.ATTACKER:
        return False
    return tail[0].word == "attacker" or any(t.role in (Role.TERRAIN, Role.OPTION) for t in tail)


def _count(tokens: Sequence[Token], at: int, step: int, past: set[Role]) -> int | None:
    """The place of the nearest count that way, if only those roles lie between."""
    at += step
    while 0 <= at < len(tokens) and tokens[at].role in past:
        at += step
    found = 0 <= at < len(tokens) and tokens[at].role is Role.NUMBER
    return _counts_before(tokens, at) if found else None


def _counts_before(tokens: Sequence[Token], at: int) -> int:
    return sum(token.role is Role.NUMBER for token in tokens[:at])


def _unclear(line: Line, tokens: Sequence[Token]) -> Mendable:
    """Offer the first count as the attacker, and the last: the larger is the likelier."""
    stacks: list[list[str]] = []
    rest: list[str] = []
    for token in tokens:
        if token.role is Role.NUMBER:
            stacks.append([token.word])
        elif token.role is Role.TERRAIN and stacks:
            stacks[-1].append(token.word)
        elif token.role is Role.MENTION:
            rest.append(token.word)
        elif token.role in (Role.TERRAIN, Role.LABEL, Role.OPTION):
            rest.append(line.typed(token))
    if len(stacks) > 2 and tokens[-2].word == "with" and tokens[-1].role is Role.NUMBER:
        armies, sent = int(stacks[0][0]), int(tokens[-1].word)
        if 2 < sent < armies and tokens[1].role is Role.VERSUS:  # `10 v 5 with 4`
            offer = line.replaced(tokens[-2], tokens[-1], f"keep {armies - sent}")
            return Mendable(f"To attack with {sent:,} of {armies:,}, keep the others.", offer)
    orders = sorted([stacks, [stacks[-1], *stacks[:-1]]], key=lambda order: -int(order[0][0]))
    offers = []
    if len(stacks) > 2 and tokens[-2].word == "with" and tokens[-1].word in ("1", "2"):
        offers.append(line.replaced(tokens[-1], tokens[-1], f"{tokens[-1].word} dice"))
    for order in orders:
        attacker, *path = map(" ".join, order)
        offers.append(line.written(" ".join([attacker, "v", ", ".join(path), *rest])))
    return Mendable("I can't tell who attacks. Give the attacker's count first.", *offers)
