"""Digits and their marks → counts. A comma may mark thousands, or part two territories."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate

from engine.errors import Mendable, RiskError
from engine.grammar.tokens import Line, Token
from engine.grammar.words import Role
from engine.rules import MAX_DICE

_BEFORE_ONE = {"rounds", "end", "with", "by", "+", ";"}  # no path follows these


def with_counts(line: Line, asks_from: int | None = None) -> Line:
    """The line with each number as one count, and `5,3` as if it had been typed `5 , 3`.

    From number `asks_from` on, the numbers are a path's, where `1,500` has two readings.
    """
    tokens: list[Token] = []
    numbers, marked = 0, False  # marked: the stack has thousands, so other commas are those too
    for before, token, after in zip(
        (None, *line.tokens), line.tokens, (*line.tokens[1:], None), strict=False
    ):
        if token.role is not Role.NUMBER or _a_decimal_comes(tokens):
            tokens.append(token)
            continue
        on_a_path = asks_from is not None and numbers >= asks_from
        alone = before is not None and (before.role is Role.OPTION or before.word in _BEFORE_ONE)
        attacked = asks_from is not None and after is not None and after.word in ("with", "by")
        counts = _counts_in(line, token, ask=(on_a_path or attacked) and not (alone or marked))
        marked |= not (numbers or on_a_path) and len(counts) <= token.word.count(",")
        numbers += 1
        tokens += _one_token_each(token, counts)
    return replace(line, tokens=tuple(tokens))


def _a_decimal_comes(behind: list[Token]) -> bool:
    words = ["number" if token.role is Role.NUMBER else token.word for token in behind[-2:]]
    return words[-1:] in (["exponent"], ["firepower"]) or words == ["firepower", "number"]


def _one_token_each(token: Token, counts: list[int]) -> list[Token]:
    pieces = token.word.split(",")
    spans = [(token.start, token.end)] * len(counts)
    if len(pieces) == len(counts) > 1:
        starts = accumulate((len(piece) + 1 for piece in pieces), initial=token.start)
        spans = [(start, start + len(piece)) for start, piece in zip(starts, pieces, strict=False)]
    tokens = []
    for count, (start, end) in zip(counts, spans, strict=True):
        tokens += [Token(Role.NUMBER, str(count), start, end), Token(Role.THEN, ",", end, end + 1)]
    return tokens[:-1]


def _counts_in(line: Line, token: Token, ask: bool) -> list[int]:
    """The counts in a number token. With `ask`, a comma that could be either is refused."""
    if token.word.startswith("-"):
        raise RiskError("A count can't be negative.")
    if token.word.endswith("k"):
        return [_thousands(line, token)]
    pieces = token.word.split(",")
    counts = [_whole(line, token, pieces[0])]
    for place, piece in enumerate(pieces[1:], 1):
        three = len(piece) == 3 and piece.isdecimal()
        if three and int(piece) < 100:  # a leading zero
            counts[-1] = counts[-1] * 1000 + int(piece)
        elif not three or len(pieces[place - 1]) > 3:
            counts.append(_whole(line, token, piece))
        elif ask:
            raise _ambiguous(line, token, pieces[:place], pieces[place:])
        else:
            counts[-1] = counts[-1] * 1000 + int(piece)
    return counts


def decimal(token: Token, what: str) -> float:
    try:
        return float(token.word.replace(",", "."))
    except ValueError:
        raise RiskError(f"{what} is one number; put a space before it.") from None


def checked_dice(attack: int, defence: int) -> tuple[int, int]:
    if not (1 <= attack <= MAX_DICE and 1 <= defence <= MAX_DICE):
        raise RiskError(f"Each side throws 1 to {MAX_DICE} dice.")
    return attack, defence


def _ambiguous(line: Line, token: Token, before: list[str], after: list[str]) -> Mendable:
    left, right = before[-1], after[0]
    joined = line.replaced(token, token, ",".join(before) + ",".join(after))
    parted = line.replaced(token, token, re.sub(r",(?!0\d\d)", ", ", token.word))
    # `1,500` looks like thousands; `100,100` and `5,3,200` look like territories.
    thousands_first = len(before) == len(after) == 1 and len(left) == 1
    return Mendable(
        f"`{left},{right}` is ambiguous: `{left}{right}` is one territory, "
        f"and `{left}, {right}` is two.",
        *([joined, parted] if thousands_first else [parted, joined]),
    )


def _thousands(line: Line, token: Token) -> int:
    digits = token.word.removesuffix("k")
    if "," in digits:
        readings = token.word.replace(",", "."), token.word.replace(",", ", ")
        raise Mendable(
            f"`{token.word[:20]}` is ambiguous: the comma may part two counts.",
            *(line.replaced(token, token, reading) for reading in readings),
        )
    if not re.fullmatch(r"\d+(\.\d{1,3})?", digits):
        raise RiskError(f"`{token.word[:20]}` is not a whole number.")
    return int(Fraction(digits) * 1000)


def _whole(line: Line, token: Token, piece: str) -> int:
    first, *groups = re.split("[._']", piece)
    if groups and (int(first) == 0 or any(len(group) != 3 for group in groups)):
        raise RiskError(f"`{piece[:20]}` is not a whole number.")
    if len(first) == 3 and int(first) < 100:
        cause = f"`{first}` looks like the end of a number. Write thousands with no space."
        head = line.body[: token.start].rstrip()
        joined = [line.written(head + line.body[token.start :])] if head[-1:].isdecimal() else []
        raise Mendable(cause, *joined)
    return int("".join([first, *groups]))
