"""The one way in which a line that is not plain becomes an offer.

A near miss is respelt, a correction is made, and words that no rule takes are left out, one step
at a time, until what remains is plain. Every offer is tried before it is made.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise, takewhile
from typing import NamedTuple, TypeVar

from engine.errors import Mendable, RiskError
from engine.grammar.cursor import NotPlain
from engine.grammar.tokens import Line, Token, read_line
from engine.grammar.words import Role
from engine.text import listed, spaced

_Value = TypeVar("_Value")

MOST_OFFERS = 3
_MOST_TRIED = 2_500  # characters, so that a long line of nonsense is given up at once
_LEAST_COST = 60
_LONGEST_RUN = 5  # loose words that one step leaves out
_WHICH_ATTACKS = "I can read the two counts, but not which side attacks."
_VALUES = (Role.NUMBER, Role.LABEL)
_LOOSE = (Role.UNKNOWN, Role.ASK)  # words that may be left out alone
_WHO_ATTACKS = {"take", "attack", "by", "hold", "defend", "defender"}
_WHOSE = {"my", "their", "he"}
_OF_THE_DICE = (Role.RULES, Role.BALANCE)
# A line of only these has nothing that belongs to one side, or that changes a count.
_SIDELESS = (
    *(Role.NUMBER, Role.VERSUS, Role.STEP, Role.THEN, Role.AT, Role.OURS, Role.THEIRS),
    *(Role.VERB, Role.LINK, *_LOOSE, *_OF_THE_DICE),
)


class Offer(NamedTuple):
    line: str
    left_out: tuple[str, ...] = ()


def mended(parse: Callable[[str], _Value], text: str, form: str = "") -> _Value:
    """`parse(text)`. If it is refused, every example of the error is a line that parses.

    `form` says how the command is typed, for a line in which nothing is plain.
    """
    try:
        return parse(text)
    except (NotPlain, Mendable) as error:
        search = _Search(parse)
        offers = search.distinct(error)
        if isinstance(error, NotPlain) and (both := search.both_ways(error.line, offers)):
            raise Mendable(spaced(_WHICH_ATTACKS, form), *both) from None
        cause = error.cause
        if offers and offers[0].left_out:
            words = listed([f"`{each[:60]}`" for each in offers[0].left_out[:5]])
            leaving = f"I can't read {words}, but I can leave that out."
            cause = leaving if isinstance(error, NotPlain) else f"{cause} {leaving}"
        elif isinstance(error, NotPlain) and offers:
            new = [word for word in offers[0].line.split() if word not in text.split()]
            cause = spaced(cause, f"Did you mean `{' '.join(new)[:60]}`?" if new else "")
        elif isinstance(error, NotPlain):
            cause = spaced(cause, form)
        raise Mendable(cause, *(offer.line for offer in offers)) from None


def working(parse: Callable[[str], object], *lines: str) -> list[str]:
    """Those lines that parse, one for each meaning. A line with a further fault is mended again."""
    return [offer.line for offer in _Search(parse).distinct(Mendable("", *lines))]


class _Search:
    """Follows an error's offers until they are plain, within a limit on the work."""

    def __init__(self, parse: Callable[[str], object]) -> None:
        self._parse = parse
        self._tried = 0
        self._meanings: list[object] = []

    def distinct(self, error: RiskError) -> list[Offer]:
        """The first few, one for each meaning. None leaves out other words than the first does."""
        offers = list(islice(self._after(error, ()), MOST_OFFERS))
        return [offer for offer in offers if offer.left_out == offers[0].left_out]

    def both_ways(self, line: Line, offers: Sequence[Offer]) -> list[str]:
        """The line's two counts in each order, if the words that can't be read say who attacks."""
        counts = line.having(Role.NUMBER)
        if len(counts) != 2 or not _sides_in_doubt(line, offers):
            return []
        dice = [line.typed(token) for token in line.having(*_OF_THE_DICE)]
        for versus in ("v", "against"):  # `/hold` takes only the second
            both = [
                line.written(spaced(line.typed(first), versus, line.typed(second), *dice))
                for first, second in (counts, counts[::-1])
            ]
            if all(map(self._is_plain, both)):
                return list(dict.fromkeys(both))
        return []

    def _after(self, error: RiskError, left_out: tuple[str, ...]) -> Iterator[Offer]:
        if not isinstance(error, NotPlain):
            for example in error.examples if error.mended else ():
                yield from self._from(Offer(example, left_out))
            return
        line, at = error.line, error.at
        found = len(self._meanings)
        for respelt in error.speller(line, line.tokens[at]):
            yield from self._from(Offer(respelt, left_out))
        for later in line.tokens[at + 1 : at + 3]:  # `over 11 terts` stops at the `over`
            for respelt in filter(self._is_plain, error.speller(line, later)):
                yield from self._from(Offer(respelt, left_out))
        if len(self._meanings) > found or not (out := _to_leave_out(error, self._is_whole)):
            return
        last = replace(out[-1], end=len(line.body)) if out[-1] == line.tokens[-1] else out[-1]
        shorter = line.replaced(out[0], last, "")
        # A count or a name that was left out may be just what a further question would ask for.
        if all(token.role not in _VALUES for token in out) or self._is_plain(shorter):
            yield from self._from(Offer(shorter, (*left_out, line.typed(out[0], last).strip(" ,"))))

    def _from(self, offer: Offer) -> Iterator[Offer]:
        self._tried += max(len(offer.line), _LEAST_COST)
        if self._tried > _MOST_TRIED or not offer.line.partition("#")[0]:
            return
        try:
            meaning = self._parse(offer.line)
        except RiskError as error:
            yield from self._after(error, offer.left_out)
        else:
            if meaning not in self._meanings:
                self._meanings.append(meaning)
                yield offer

    def _is_plain(self, text: str) -> bool:
        return self._error_in(text) is None

    def _is_whole(self, text: str) -> bool:
        """Is it plain, or does it only ask which of two things was meant?"""
        error = self._error_in(text)
        return error is None or error.mended

    def _error_in(self, text: str) -> RiskError | None:
        try:
            self._parse(text)
        except RiskError as error:
            return error
        return None


def _sides_in_doubt(line: Line, offers: Sequence[Offer]) -> bool:
    """Without its `if he attacks`, `my 9 v his 14` would be the opposite battle."""
    if any(token.role not in _SIDELESS or token.word in ("no", "not") for token in line.tokens):
        return False
    if offers:
        left_out = read_line(" ".join(offers[0].left_out)).tokens
        return any(
            token.role is Role.NUMBER or token.word.removesuffix("s") in _WHO_ATTACKS
            for token in left_out
        )
    words = {token.word for token in line.tokens}
    opposed = words & _WHO_ATTACKS or (words & _WHOSE and line.having(Role.VERSUS))
    return bool(opposed) and not line.having(Role.THEN)  # `his 5 and his 4` are on one side


def _to_leave_out(error: NotPlain, is_whole: Callable[[str], bool]) -> Sequence[Token]:
    """The stretch to leave out, where the rules stopped. It is empty if none can safely go."""
    line, at = error.line, error.at
    token, after = line.tokens[at], line.tokens[at + 1 :]

    def whole_before(place: int) -> bool:
        head = line.tokens[: _with_its_joint(line, place)]
        says_something = any(each.role not in (Role.ASK, Role.VERB, Role.VERSUS) for each in head)
        return says_something and is_whole(line.body[: head[-1].end])

    if token.word in ("oops", "no") and (wrong := _corrected(line, at)):
        return wrong
    if _owns_what_is_before(line, at):
        return line.tokens[_with_its_joint(line, at - 1) :] if whole_before(at - 1) else ()
    loose = [
        token,
        *takewhile(lambda t: t.role in _LOOSE and not error.speller(line, t), after[:_LONGEST_RUN]),
    ]
    if not whole_before(at):  # no count and no name can be spared yet
        return loose if token.role in (*_LOOSE, Role.OOPS) or token.word == "if" else ()
    if _may_start_a_clause(line, at) and whole_before(at - 1):
        return line.tokens[_with_its_joint(line, at - 1) :]
    if token.role in _LOOSE and len(loose) == 1 and _is_an_aside(line, at):
        return loose
    return line.tokens[_with_its_joint(line, at) :]  # another clause, to the end of the line


def _with_its_joint(line: Line, at: int) -> int:
    """Where a clause starts, with the `and then` or the `but` before it."""
    while at and (line.tokens[at - 1].role is Role.THEN or line.tokens[at - 1].word == "but"):
        at -= 1
    return at


def _corrected(line: Line, at: int) -> Sequence[Token]:
    """What `oops 6` takes back, and the word itself: as many counts or names as come after it."""
    before = [token for token in line.tokens[:at] if token.role in _VALUES]
    after = [token for token in line.tokens[at:] if token.role in _VALUES]
    if not after or after[0] != line.tokens[at + 1]:
        return ()
    wrong = before[-len(after) :]
    if [token.role for token in wrong] != [token.role for token in after]:
        return ()
    return line.tokens[line.tokens.index(wrong[0]) : at + 1]


def _owns_what_is_before(line: Line, at: int) -> bool:
    """Must the token before go too? So must the 3 of `3 cards`, and the Bob of `bob hits siam`."""
    token, later = line.tokens[at], [each.role for each in line.tokens[at + 1 :]]
    before = line.tokens[at - 1].role if at else None
    if before is Role.MENTION:
        return token.role is Role.VERSUS or (token.role in _LOOSE and Role.LABEL in later)
    if before is not Role.NUMBER:
        return False
    if later[:1] == [Role.NUMBER]:
        return token.role is Role.VERSUS  # another battle
    return token.role is Role.UNIT or token.word in ("attacker", "defender")


def _may_start_a_clause(line: Line, at: int) -> bool:
    """The 3 of `20 v 5 then 3 attack me` may. The last number of a list such as `5,3,2` may not."""
    values = [token for token in line.tokens[:at] if token.role in _VALUES][-3:]
    if [token.role for token in values[-2:]] != [Role.NUMBER] * 2:
        return False
    gaps = [line.body[one.end : other.start] for one, other in pairwise(values)]
    in_a_list = gaps[-1] == "," or (gaps[-1].strip() and gaps.count(gaps[-1]) == 2)
    about_it = line.tokens[at].role in (*_LOOSE, Role.VERSUS, Role.VERB, Role.AMOUNT)
    return values[-1] == line.tokens[at - 1] and about_it and not in_a_list


def _is_an_aside(line: Line, at: int) -> bool:
    """Does the line go on after one loose word, which then can't be what explains the rest?"""
    following = [token.role for token in line.tokens[at + 1 : at + 2]]
    names_follow = any(token.role is Role.LABEL for token in line.tokens[at:])
    if names_follow and following in ([Role.LABEL], [Role.NUMBER], [Role.OURS]):
        return True
    options = (Role.OPTION, Role.TERRAIN, Role.RULES, Role.BALANCE, Role.CHANCE)
    with_its_unit = [token.role for token in line.tokens[at + 1 : at + 3]] == [
        Role.NUMBER,
        Role.UNIT,
    ]
    an_option = with_its_unit or any(role in (*options, Role.GAME) for role in following)
    return an_option and _with_its_joint(line, at) == at
