"""A line on the board, in the grammar's tokens: the map gives its names, and the table its players.

The `_lines` modules and `questions` give the tokens meaning. Each says which it can use, and any
other is refused, so that no word that could change a move is dropped.
"""

from collections import deque
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple, TypeVar
from unicodedata import category

from engine.board.map import Map
from engine.board.names import listed
from engine.errors import Mendable, RiskError
from engine.grammar.clauses import Clause
from engine.grammar.counts import counts_in
from engine.grammar.mending import mended, working
from engine.grammar.scanning import Scan, one_token_each, read_option
from engine.grammar.tokens import Line, Token, read_line
from engine.grammar.unknown import SPELLINGS
from engine.grammar.words import Role
from engine.rules import Rules
from engine.text import near_misses, split_note, unknown_word, with_note

_Value = TypeVar("_Value")

IDLE = {Role.FILLER, Role.CHATTER, Role.OPEN, Role.CLOSE}
JOINING = {Role.THEN, Role.FRONT, Role.PLUS}
ONWARD = {Role.VERSUS, Role.STEP}

_WORDS = (*SPELLINGS, "defend", "break", "mission", "move", "half", "each", "wild", "trade")
_WORDS += ("infantry", "cavalry", "artillery", "everything", "troops", "from")
_ALSO_INITIALS = {"me", "we", "us"}  # the Middle East, Western Europe, and either United States
_ONE_WORD_OPTIONS = {Role.RULES, Role.BALANCE, Role.TOURNAMENT, Role.CHANCE}
_AFTER_A_STOP = {Role.FILLER, Role.CHATTER, Role.LEFT, Role.ATTACKER, Role.DEFENDER}
_WITHIN_A_STOP = {*_AFTER_A_STOP, *ONWARD, Role.STOP, Role.MINE, Role.THEIRS, Role.MENTION}
_MOST_OFFERS = 6


class Seated(NamedTuple):
    """The player in a seat, as a line may name them."""

    shown: str  # in a message
    mention: str  # in a line that is offered
    names: Collection[str]  # `<@12>` and `@ann`, in lower case
    colour: str  # `@red`, which counts unless it is somebody's name


Players = Sequence[Seated]  # by seat


def seats_called(mention: str, players: Players) -> list[int]:
    word = mention.casefold().rstrip(".?!:")
    named = [seat for seat, player in enumerate(players) if word in player.names]
    return named or [seat for seat, player in enumerate(players) if word == player.colour]


@dataclass(frozen=True)
class Scanned:
    """Here a label's word is its name in full, and a number is one count."""

    line: Line
    tokens: list[Token]  # all that is not in a clause
    clauses: list[list[Token]]  # the options, each with its own word first and then its numbers

    def having(self, *roles: Role) -> list[Token]:
        return [token for token in self.tokens if token.role in roles]

    def saying(self, *words: str) -> list[Token]:
        return [token for token in self.tokens if token.word in words]

    @property
    def labels(self) -> list[Token]:
        return self.having(Role.LABEL)

    def before(self, token: Token, past: Collection[Role] = ()) -> Token | None:
        """The nearest token that way, passing over those roles."""
        earlier = reversed(self.tokens[: self.tokens.index(token)])
        return next((other for other in earlier if other.role not in past), None)

    def after(self, token: Token, past: Collection[Role] = ()) -> Token | None:
        later = self.tokens[self.tokens.index(token) + 1 :]
        return next((other for other in later if other.role not in past), None)

    def between(self, first: Token, last: Token) -> list[Token]:
        return self.tokens[self.tokens.index(first) + 1 : self.tokens.index(last)]

    def lead(self, label: Token) -> Token | None:
        """The word that says what part a territory plays, such as `from`, `with` or `to`."""
        passed: list[Token] = []
        for token in reversed(self.tokens[: self.tokens.index(label)]):
            if token.role in {*IDLE, Role.NUMBER, Role.THEIRS, Role.MENTION} or token.word == "my":
                passed.append(token)
                continue
            # In `siam with 12 india`, the `with` is about the 12.
            counted = any(other.role is Role.NUMBER or other.word == "all" for other in passed)
            return None if counted and token.word == "with" else token
        return None

    def is_source(self, label: Token) -> bool:
        lead = self.lead(label)
        return lead is not None and lead.role in (Role.MINE, Role.BY)

    def check_only(self, roles: Collection[Role], words: Collection[str] = ()) -> None:
        """Refuse any token but these, and those that mean nothing."""
        for token in self.tokens:
            if token.role not in {*IDLE, *roles} and token.word not in words:
                raise self.stray(token)

    def check_is_an_order(self, asks_instead: str) -> None:
        """A move is not made on a line that may only have been wondering about it."""
        if self.saying("odds", "can"):
            raise RiskError(f"That reads as a question, so nothing was done. {asks_instead}")

    def stray(self, first: Token, last: Token | None = None) -> RiskError:
        if first.role is Role.TERRAIN:
            return RiskError("A board game has plain, fair dice, with no terrain or leaders.")
        if first.role is Role.STOP and first.word != "stop" and last is None:
            word = self.line.said(first)
            return RiskError(f"Put the armies straight after `{word}`, as in `{word} 3`.")
        typed = self.line.typed(first, last).replace("`", "")[:40]
        return RiskError(f"I can't tell what `{typed}` means here.")

    def span(self, clause: list[Token]) -> Token:
        """A clause as one token."""
        start, end = min(t.start for t in clause), max(t.end for t in clause)
        return replace(clause[0], start=start, end=end)

    @property
    def terms_as_typed(self) -> str:
        return " ".join(self.line.typed(self.span(clause)) for clause in self.clauses)

    def terms(self, rules: Rules, counts: list[int], source: str = "") -> Scan:
        """The clauses, read as in a line with these counts: the attacker's, then the path's.

        Within a clause, the `source` stands for the attacker and any other name for the defender.
        """
        sides = [Token(Role.NUMBER, str(count), 0, 0) for count in counts]
        found = Scan(counts=counts, line=self.line, tokens=sides)
        for clause in self.clauses:
            ahead = deque(_as_a_side(token, source) for token in clause[1:])
            if clause[0].role is Role.DICE and len(ahead) == 1:  # only the attacker has a choice
                ahead.append(replace(ahead[0], word=str(rules.defence_dice)))
            read_option(found, Clause(self.line, rules, found.tokens, ahead, self.span(clause)))
        return found


def read_with_offers(read: Callable[[str], _Value], text: str) -> _Value:
    """`read` the line without its note. A line that an error offers works, and has the note."""
    body, note = split_note(text)
    try:
        return mended(read, body)
    except RiskError as error:
        offers = error.examples
        if not error.mended:
            offers = tuple(line for line in offers if working(read, line)[:1] == [line])
        raise type(error)(error.cause, *(with_note(line, note) for line in offers)) from None


def read_names(text: str, map_: Map) -> Line:
    """The line's tokens, with a label for each name or start of a name, as it was typed."""
    return read_line(text, lambda typed: typed if map_.names.matching(typed) else None)


def scan(text: str, map_: Map, players: Players = (), continents: bool = False) -> Scanned:
    """Read the names, players, counts and options. A name may be a continent's only if asked."""
    line = read_names(text, map_)
    tokens: list[Token] = []
    for token in line.tokens:
        previous = tokens[-1].role if tokens else None
        of_players = any(earlier.role is Role.MENTION for earlier in tokens)  # `can bob kill me`
        as_a_name = previous in {*ONWARD, *JOINING, Role.LABEL, Role.MINE} and not of_players
        if token.role is Role.NUMBER:
            tokens += one_token_each(token, counts_in(line, token))
        elif token.role is Role.LABEL:
            tokens.append(token)
        elif mention := _as_a_mention(line, token, previous, players):
            tokens.append(mention)
        elif line.said(token) == "fort":  # with numbers, it is more likely to be `fortified`
            tokens.append(replace(token, role=Role.MOVE, word="fortify"))
        elif token.role is Role.UNKNOWN or (as_a_name and line.said(token) in _ALSO_INITIALS):
            raise _unknown(line, token, map_, players, continents)
        else:
            tokens.append(token)
    return with_clauses_cut(line, [_in_full(line, token, map_, continents) for token in tokens])


def _in_full(line: Line, token: Token, map_: Map, continents: bool) -> Token:
    named = map_.names.named(line.body, token.start, token.end)
    if token.role is not Role.LABEL:
        return token
    if named is None:  # a sign within it hides the name
        raise unknown_word(token.word, ())
    return replace(token, word=named.territory_or_continent() if continents else named.territory())


def _as_a_mention(
    line: Line, token: Token, previous: Role | None, players: Players
) -> Token | None:
    """`bob` and `bobs` need no `@`. Nor do Max and Will, after a word such as `kill`."""
    if token.role is Role.MENTION:
        typed = token.word
    elif token.role is Role.UNKNOWN or (
        token.role in (Role.CHATTER, Role.LEFT) and (previous is Role.VERSUS or not line.tokens[1:])
    ):
        typed = "@" + line.said(token).replace("'", "").strip(".")
    else:
        return None
    known = (word for word in (typed, typed.removesuffix("s")) if seats_called(word, players))
    word = next(known, None)
    return replace(token, role=Role.MENTION, word=word) if word else None


def _unknown(line: Line, token: Token, map_: Map, players: Players, continents: bool) -> RiskError:
    """Offer the name, word or player that it is nearest to."""
    word = token.word if token.role is Role.UNKNOWN else line.said(token)
    if not word.isalpha():
        is_a_picture = category(word[0]) == "So" and token.start > 0
        offers = [line.without([token])] if is_a_picture else []
        return Mendable(unknown_word(word, ()).cause, *offers)
    near = map_.names.near_miss(line.body, token.start)
    names = [*(near.continents if continents else ()), *near.territories] if near else []
    if near and names:
        cause = f"I don't know `{near.typed[:40]}`. Did you mean {listed(names, 'or')}?"
        return Mendable(cause, *map(near.mended, names[:_MOST_OFFERS]))
    known = [*_WORDS, *(player.mention for player in players)]
    offers = [line.replaced(token, token, each) for each in near_misses(word, known)[:1]]
    return Mendable(unknown_word(word, _WORDS).cause, *offers)


def with_clauses_cut(line: Line, tokens: list[Token]) -> Scanned:
    """Set each option apart, with the numbers and the name that belong to it."""
    rest: list[Token] = []
    clauses: list[list[Token]] = []
    ahead = deque(tokens)
    while ahead:
        token = ahead.popleft()
        rolls = line.said(token) in ("roll", "rolls") and _counts_rolls(line, rest, token)
        if token.role in _ONE_WORD_OPTIONS:
            clauses.append([token])
        elif token.role is Role.STOP and (length := _length_of_stop(list(ahead))):
            clauses.append([token, *(ahead.popleft() for _ in range(length))])
        elif token.role is Role.ONCE:
            clauses.append([replace(token, role=Role.SETTING, word="rounds"), _number(token, "1")])
        elif rolls or token.word == "rounds":
            word = replace(token, role=Role.SETTING, word="rounds")
            clauses.append([word, *_numbers_behind(rest, 1)])
        elif token.role is Role.DICE:
            clauses.append([token, *(_numbers_ahead(line, ahead) or _numbers_behind(rest, 2))])
            if len(clauses[-1]) == 2 and _speaks_of_the_defender(rest):
                raise RiskError("The defender throws the most dice allowed.")
        elif line.said(token) in ("hold", "holding") and [t.word for t in ahead][1:2] == ["back"]:
            ahead.appendleft(replace(token, role=Role.STOP, word="keep"))
        else:
            rest.append(token)
    return Scanned(line, rest, clauses)


def _speaks_of_the_defender(behind: list[Token]) -> bool:
    meant = [token for token in behind if token.role not in IDLE and token.word != "with"]
    return bool(meant) and meant[-1].role in (Role.THEIRS, Role.DEFENDER)


def _number(token: Token, digits: str) -> Token:
    return replace(token, role=Role.NUMBER, word=digits)


def _counts_rolls(line: Line, behind: list[Token], word: Token) -> bool:
    """`one roll` and `2 rolls` do. In `india 3 roll`, the word only says to go ahead."""
    if not behind or behind[-1].role is not Role.NUMBER:
        return False
    return behind[-1].word == "1" or line.said(word) == "rolls"


def _length_of_stop(ahead: list[Token]) -> int:
    """How many tokens go with a stop's word, as in `until india has 2` or `keep 3 in siam`."""
    head = list(takewhile(lambda token: token.role in {*_WITHIN_A_STOP, Role.LABEL}, ahead))
    names = sum(token.role is Role.LABEL for token in head)
    if names > 1 or len(head) == len(ahead) or ahead[len(head)].role is not Role.NUMBER:
        return 0
    later = ahead[len(head) + 1 :]
    tail = list(takewhile(lambda token: token.role in {*_AFTER_A_STOP, Role.THEIRS}, later))
    following = later[len(tail) : len(tail) + 1]
    where = bool(tail and following) and tail[-1].word in ("at", "in")
    return len(head) + 1 + len(tail) + (where and following[0].role is Role.LABEL)


def _numbers_ahead(line: Line, ahead: deque[Token]) -> list[Token]:
    """The numbers of `dice 2` or `dice 2v2`."""
    numbers: list[Token] = []
    while len(numbers) < 2:
        sign = bool(ahead) and (ahead[0].role in ONWARD or line.said(ahead[0]) == "=")
        if len(ahead) <= sign or ahead[sign].role is not Role.NUMBER:
            break
        *_, number = (ahead.popleft() for _ in range(1 + sign))
        numbers.append(number)
    return numbers


def _numbers_behind(behind: list[Token], most: int) -> list[Token]:
    """The numbers of `2 dice` or `2v2 dice`, which are then no counts."""
    roles = [token.role for token in behind[-3:]]
    pair = most == 2 and roles == [Role.NUMBER, Role.VERSUS, Role.NUMBER]
    taken = behind[-3:] if pair else behind[-1:] if roles[-1:] == [Role.NUMBER] else []
    del behind[len(behind) - len(taken) :]
    return taken[::2]


def _as_a_side(token: Token, source: str) -> Token:
    if token.role is not Role.LABEL:
        return token
    return replace(token, role=Role.ATTACKER if token.word == source else Role.DEFENDER)
