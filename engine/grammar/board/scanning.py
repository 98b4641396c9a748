"""A line on the board, as tokens: the map gives its names, and the table its players."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

from engine.board.map import Map
from engine.errors import Mendable, RiskError
from engine.grammar.board.names import names_of
from engine.grammar.counts import with_counts
from engine.grammar.cursor import Cursor, respelt
from engine.grammar.mending import mended, working
from engine.grammar.tokens import Line, Token
from engine.grammar.words import Role
from engine.text import listed, near_misses, split_note, with_note

_Value = TypeVar("_Value")

_MOST_NAMED = 6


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


class BoardCursor(Cursor):
    """A label's word is as it was typed. Once the rules are done, ask which name that is."""

    def __init__(self, text: str, map_: Map, players: Seating = ()) -> None:
        self._names, self._players = names_of(map_), players
        self._queried = "?" in text
        line = with_counts(self._names.read(text))
        tokens = tuple(map(self._as_a_player, line.tokens))
        super().__init__(replace(line, tokens=tokens), self._respelt)

    def name(self, label: Token) -> str:
        """The territory or the continent that a label stands for."""
        return self._only(label, self._names.matching(label.word))

    def territory(self, label: Token) -> str:
        territories = self._names.territories(label.word)
        if not territories:
            continent = self._names.matching(label.word)[0]
            raise RiskError(f"{continent} is a continent. Name one of its territories.")
        return self._only(label, territories)

    def finish_order(self, asks_instead: str) -> None:
        """`finish`, for a move, which is not made on a line that only wonders about it."""
        self.finish()
        if self._queried:
            cause = f"That reads as a question, so nothing was done. {asks_instead}"
            raise Mendable(cause, self.line.written(self.line.body.replace("?", " ")))

    def _only(self, label: Token, names: Sequence[str]) -> str:
        typed, line = label.word.lower(), self.line
        if seats_called(f"@{typed}", self._players) and typed not in map(str.lower, names):
            names = [f"@{typed}", *names]  # with Chi at the table, `chi` may not be China
        if len(names) == 1:
            return names[0]
        shown = [*names[:_MOST_NAMED], *(["another"] if names[_MOST_NAMED:] else [])]
        kind = _Initials if self._names.with_initials(typed) and names[0][0] != "@" else Mendable
        offers = (line.replaced(label, label, name.lower()) for name in names)
        raise kind(f"`{typed}` could be {listed(shown, 'or')}.", *offers)

    def _as_a_player(self, token: Token) -> Token:
        """`bob` and `bobs` need no `@`."""
        if token.role not in (Role.UNKNOWN, Role.MENTION):
            return token
        typed = f"@{token.word}" if token.role is Role.UNKNOWN else token.word
        for word in (typed, typed.removesuffix("s")):
            if seats_called(word, self._players):
                return replace(token, role=Role.MENTION, word=word)
        return token

    def _respelt(self, line: Line, token: Token) -> list[str]:
        mentions = [player.mention for player in self._players]
        near = near_misses(f"@{token.word}", mentions)[:1] if token.role is Role.UNKNOWN else []
        players = [line.replaced(token, token, mention) for mention in near]
        return self._names.respelt(line, token) or respelt(line, token) or players


def read_with_offers(read: Callable[[str], _Value], text: str, form: str) -> _Value:
    """`read` the line without its note. A line that an error offers works, and has the note."""
    body, note = split_note(text)
    try:
        return mended(partial(_by_the_initials_that_fit, read), body, form)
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
