"""A plan's line, cut at its marks. Each piece is scanned as a plain line, and mended in place."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TypeVar

from engine.errors import Mendable, PlanLine, RiskError
from engine.grammar.notation import STOPS
from engine.grammar.plans.marks import marks
from engine.grammar.scanning import Scan, scan
from engine.grammar.tokens import Line, Token
from engine.grammar.words import Role
from engine.rules import Rules
from engine.text import split_note

_Value = TypeVar("_Value")

_MOST_UNPAIRED = 2  # brackets; with more, a mended line would be a guess


@dataclass(frozen=True)
class Piece:
    """What stands between one mark and the next."""

    line: Line  # the whole of it
    mark: Token | None  # the one before this piece, unless it is the first of its front
    span: Token
    found: Scan

    @property
    def role(self) -> Role | None:
        return self.mark.role if self.mark else None

    @property
    def text(self) -> str:
        return self.line.typed(self.span)

    def rewritten(self, text: str) -> str:
        """The whole line, with other text for this piece."""
        return _spliced(self.line, self.span, text)

    def with_keep_last(self) -> str:
        """The whole line, with this piece's `keep` moved to its end."""
        body, _ = split_note(self.rewritten(self.found.without("keep")))
        return self.line.written(f"{body} keep {self.found.keep}")


@dataclass(frozen=True)
class Pieces:
    """A line's pieces, front by front."""

    line: Line
    fronts: list[list[Piece]]

    @property
    def all(self) -> list[Piece]:
        return [piece for front in self.fronts for piece in front]

    def option(self, name: str, default: _Value) -> _Value:
        """An option is for the whole line, whichever piece gives it."""
        giving = [piece for piece in self.all if getattr(piece.found, name) is not None]
        values: list[_Value] = [getattr(piece.found, name) for piece in giving]
        if len(set(values)) > 1:
            raise Mendable(
                f"The line gives `{name}` twice, in different ways. It is for the whole plan.",
                *(piece.rewritten(piece.found.without(name)) for piece in giving),
            )
        return values[0] if values else default


def cut(
    line: Line, allowed: Collection[str], rules: Rules, attacker: bool, skip: Sequence[Token] = ()
) -> Pieces:
    """With `attacker`, each front starts with its stacks. Tokens to `skip` have been read."""
    tokens = [token for token in line.tokens if token not in skip]
    stops = sorted({*marks(tokens, attacker), *skip}, key=lambda token: token.start)
    _check_brackets(stops)
    fronts: list[list[Piece]] = [[]]
    awaits_stack = attacker
    for before, after in pairwise([None, *stops, None]):
        mark = None if before in skip else before
        if mark and mark.role in (Role.FRONT, Role.PLUS):
            awaits_stack = attacker
        if mark and mark.role is Role.FRONT:
            mark = None
            fronts.append([])
        span = _between(line, before, after)
        piece = Piece(line, mark, span, _scanned(line, span, allowed, rules, awaits_stack))
        _check_no_stop(piece)
        fronts[-1].append(piece)
        awaits_stack &= not piece.found.counts
    return Pieces(line, fronts)


def _check_brackets(stops: Sequence[Token]) -> None:
    """Before any piece is scanned, and scanned again for each try at mending the line."""
    opened, closed = (sum(stop.role is role for stop in stops) for role in (Role.OPEN, Role.CLOSE))
    if abs(opened - closed) > _MOST_UNPAIRED:
        raise RiskError(f"The line opens {opened} brackets and closes {closed}.")


def _between(line: Line, before: Token | None, after: Token | None) -> Token:
    """The text between two marks as one token, without the commas and spaces round it."""
    start, end = before.end if before else 0, after.start if after else len(line.body)
    end = start + len(line.body[start:end].rstrip(" ,"))
    return Token(Role.UNKNOWN, "", end - len(line.body[start:end].lstrip(" ,")), end)


def _scanned(
    line: Line, span: Token, allowed: Collection[str], rules: Rules, has_stack: bool
) -> Scan:
    try:
        return scan(line.typed(span), [*allowed, *STOPS], int(has_stack), rules)
    except PlanLine as error:  # `12,8 v 15`, as one front of several
        if not error.question:
            raise RiskError("I can't tell where the branches are. Bracket each one.") from None
        raise Mendable(error.cause, _spliced(line, span, error.question)) from None
    except Mendable as error:
        raise Mendable(
            error.cause, *(_spliced(line, span, one) for one in error.examples)
        ) from None


def _spliced(line: Line, span: Token, text: str) -> str:
    body, note = split_note(text)
    noted = replace(line, note=f"{line.note} {note}".strip())
    return noted.written(f"{line.body[: span.start]}{body}{line.body[span.end :]}")


def _check_no_stop(piece: Piece) -> None:
    found = piece.found
    if typed := found.typed(*STOPS):
        instead = f"keep {found.retreat}" if found.retreat else ""
        raise Mendable(
            f"`{found.line.typed(typed[0])}` is for one stack against one territory, not a plan.",
            piece.rewritten(found.without(*STOPS, ending=instead)),
        )
