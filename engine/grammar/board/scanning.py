"""A line on the board, in the grammar's tokens: the map gives its names, and the table its players.

The `_lines` modules and `questions` give the tokens meaning. Each says which it can use, and any
other is refused, so that no word that could change a move is dropped.
"""

from collections import deque
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, TypeVar
from unicodedata import category

from engine.board.map import Map
from engine.errors import Mendable, RiskError
from engine.grammar.board.cutting import with_clauses_cut
from engine.grammar.board.names import names_of
from engine.grammar.clauses import Clause
from engine.grammar.counts import counts_in
from engine.grammar.mending import mended, working
from engine.grammar.scanning import Scan, one_token_each, read_option
from engine.grammar.tokens import Line, Token, read_line
from engine.grammar.unknown import SPELLINGS, check_no_second_thoughts
from engine.grammar.words import IDLE, JOINING, ONWARD, Role
from engine.rules import Rules
from engine.text import listed, near_misses, split_note, unknown_word, with_note

_Value = TypeVar("_Value")

_WORDS = (*SPELLINGS, "defend", "break", "mission", "move", "half", "each", "wild", "trade")
_WORDS += ("infantry", "cavalry", "artillery", "everything", "troops", "from")
_ALSO_INITIALS = {"me", "we", "us"}  # the Middle East, Western Europe, and either United States
_ASKING = {"is", "are", "am", "does", "will"}  # at the start of a line


class Seated(NamedTuple):
    """The player in a seat, as a line may name them."""

    shown: str  # in a message
    mention: str  # in a line that is offered
    names: Collection[str]  # `<@12>` and `@ann`, in lower case
    colour: str  # `@red`, which counts unless it is somebody's name


Seating = Sequence[Seated]  # by seat


class _Initials(Mendable):
    """`ea` or `sa`, with a line for each name that it could stand for."""


def seats_called(mention: str, players: Seating) -> list[int]:
    word = mention.casefold().rstrip(".?!:")
    named = [seat for seat, player in enumerate(players) if word in player.names]
    return named or [seat for seat, player in enumerate(players) if word == player.colour]


@dataclass(frozen=True)
class Scanned:
    """Here a label's word is its name in full, and a number is one count."""

    line: Line
    tokens: list[Token]  # all that is not in a clause
    clauses: list[list[Token]]  # the options, each with its own word first and then its numbers
    queried: bool = False  # it has a question mark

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
        cause = f"That reads as a question, so nothing was done. {asks_instead}"
        opening = [self.line.said(token) for token in self.tokens if token.word != "please"][:1]
        wondering = any(token.word in ("odds", "can") for token in self.line.tokens)
        if wondering or _ASKING.intersection(opening):
            raise RiskError(cause)
        for word in self.saying("if"):
            raise RiskError(f"A move is made at once, so it takes no `{self.line.said(word)}`.")
        if self.queried:
            raise Mendable(cause, self.line.written(self.line.body.replace("?", " ")))

    def spelt(self, *spellings: str) -> list[Token]:
        return [token for token in self.tokens if self.line.said(token) in spellings]

    def check_none(self, tokens: Sequence[Token]) -> None:
        if tokens:
            raise self.stray(tokens[0])

    def check_no_clauses(self) -> None:
        if self.clauses:
            raise self.stray(self.span(self.clauses[0]), self.span(self.clauses[0]))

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
        return mended(partial(_by_the_initials_that_fit, read), body)
    except RiskError as error:
        offers = error.examples
        if not error.mended:
            offers = tuple(line for line in offers if working(read, line)[:1] == [line])
        raise type(error)(error.cause, *(with_note(line, note) for line in offers)) from None


def _by_the_initials_that_fit(read: Callable[[str], _Value], text: str) -> _Value:
    """After New Guinea, `ea` can only be Eastern Australia."""
    try:
        return read(text)
    except _Initials as error:
        fitting = working(read, *error.examples)
        if len(fitting) == 1 and fitting[0] in error.examples:
            return read(fitting[0])
        raise


def read_names(text: str, map_: Map) -> Line:
    """The line's tokens, with a label for each name or start of a name, as it was typed."""
    return read_line(text, lambda typed: typed if names_of(map_).matching(typed) else None)


def scan(text: str, map_: Map, players: Seating = (), continents: bool = False) -> Scanned:
    """Read the names, players, counts and options. A name may be a continent's only if asked."""
    line = read_names(text, map_)
    tokens: list[Token] = []
    for token in _without_a_count_of_stacks(line):
        previous = tokens[-1].role if tokens else None
        of_players = any(earlier.role is Role.MENTION for earlier in tokens)  # `can bob kill me`
        as_a_name = previous in {*ONWARD, *JOINING, Role.LABEL, Role.MINE} and not of_players
        if token.role is Role.NUMBER:
            tokens += one_token_each(token, counts_in(line, token))
        elif token.role is Role.LABEL:
            _check_is_no_player(line, token, map_, players)
            _check_initials(line, token, map_)
            tokens.append(token)
        elif mention := _as_a_mention(line, token, previous, players):
            tokens.append(mention)
        elif line.said(token) == "fort":  # with numbers, it is more likely to be `fortified`
            tokens.append(replace(token, role=Role.MOVE, word="fortify"))
        elif token.role is Role.UNKNOWN or (as_a_name and line.said(token) in _ALSO_INITIALS):
            _check_initials(line, token, map_)
            raise _unknown(line, token, map_, players, continents)
        else:
            tokens.append(token)
    check_no_second_thoughts(line)
    tokens = [_in_full(line, token, map_, continents) for token in tokens]
    return Scanned(line, *with_clauses_cut(line, tokens), queried="?" in split_note(text)[0])


def _without_a_count_of_stacks(line: Line) -> list[Token]:
    """The 3 of `with all 3 stacks` counts no armies."""
    words = ["", *map(line.said, line.tokens), ""]
    around = zip(words, line.tokens, words[2:], strict=False)
    return [
        token
        for before, token, after in around
        if (before, token.role, after) != ("all", Role.NUMBER, "stacks")
    ]


def _check_initials(line: Line, token: Token, map_: Map) -> None:
    typed = line.said(token)
    started = names_of(map_).matching(typed)
    if len(started) == 1 or typed in _ALSO_INITIALS:
        return
    if initials := names_of(map_).with_initials(typed):
        fitting = dict.fromkeys([*initials, *started])
        names = sorted(fitting, key=lambda name: name in map_.continent_of)  # continents first
        offers = (line.replaced(token, token, name.lower()) for name in names)
        raise _Initials(f"`{typed}` could be {listed(names, 'or')}.", *offers)


def _check_is_no_player(line: Line, label: Token, map_: Map, players: Seating) -> None:
    """With Chi at the table, `hit chi` may not be about China."""
    mention, names = f"@{label.word}", names_of(map_).matching(label.word)
    if seats_called(mention, players) and label.word not in map(str.lower, names):
        offers = (line.replaced(label, label, each.lower()) for each in (mention, *names))
        raise Mendable(f"Is `{label.word}` the player, or {listed(names, 'or')}?", *offers)


def _in_full(line: Line, token: Token, map_: Map, continents: bool) -> Token:
    named = names_of(map_).named(line.body, token.start, token.end)
    if token.role is not Role.LABEL:
        return token
    if named is None:  # a sign within it hides the name
        raise unknown_word(token.word, ())
    return replace(token, word=named.territory_or_continent() if continents else named.territory())


def _as_a_mention(
    line: Line, token: Token, previous: Role | None, players: Seating
) -> Token | None:
    """`bob` and `bobs` need no `@`. Nor do Max and Will, beside a word such as `kill`."""
    acts = [t.word for t in line.tokens if t.start > token.start][:1] in (["take"], ["attack"])
    if token.role is Role.MENTION:
        typed = token.word
    elif token.role is Role.UNKNOWN or (
        token.role in (Role.CHATTER, Role.LEFT)
        and (previous is Role.VERSUS or acts or not line.tokens[1:])
    ):
        typed = "@" + line.said(token).replace("'", "").strip(".")
    else:
        return None
    known = (word for word in (typed, typed.removesuffix("s")) if seats_called(word, players))
    word = next(known, None)
    return replace(token, role=Role.MENTION, word=word) if word else None


def _unknown(line: Line, token: Token, map_: Map, players: Seating, continents: bool) -> RiskError:
    """Offer the name, word or player that it is nearest to."""
    word = token.word if token.role is Role.UNKNOWN else line.said(token)
    if not word.isalpha():
        is_a_picture = category(word[0]) == "So" and token.start > 0
        offers = [line.without([token])] if is_a_picture else []
        return Mendable(unknown_word(word, ()).cause, *offers)
    near = names_of(map_).near_miss(line.body, token.start)
    names = [*(near.continents if continents else ()), *near.territories] if near else []
    if near and names:
        cause = f"I don't know `{near.typed[:40]}`. Did you mean {listed(names, 'or')}?"
        return near.offering(cause, names)
    known = [*_WORDS, *(player.mention for player in players)]
    offers = [line.replaced(token, token, each) for each in near_misses(word, known)[:1]]
    return Mendable(unknown_word(word, _WORDS).cause, *offers)


def _as_a_side(token: Token, source: str) -> Token:
    if token.role is not Role.LABEL:
        return token
    return replace(token, role=Role.ATTACKER if token.word == source else Role.DEFENDER)
