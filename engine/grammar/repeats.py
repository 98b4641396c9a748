"""Territories that are counted and not listed: `1x8`, `five 1s` and `21 on 9 territories`.

A repeat is written out before the line is read. A total is cut out, for `questions.parse_totals`.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from engine.errors import Mendable, RiskError
from engine.grammar.shape import NO_COUNT_OF_ROLLS
from engine.grammar.tokens import Labels, Line, Token, read_line
from engine.grammar.words import Role
from engine.rules import MAX_TERRITORIES

# The patterns below are over a line's shape, which has one letter for each token.
_BY_ROLE = {Role.NUMBER: "n", Role.MANY: "s", Role.LAND: "T", Role.TERRAIN: "t", Role.THEN: ","}
_BY_ROLE |= dict.fromkeys([Role.STOP, Role.DICE, Role.SETTING, Role.END], "k")
_BY_WORD = {"armies": "a", "infantry": "a", "each": "e", "of": "f", "total": "=", "with": "w"}
_BY_WORD |= {"has": "w", "at": "o", "in": "o", "across": "o"}
_REPEATS = (
    r"(?P<times>n)x?(?P<count>s)",  # five 1s
    r"(?P<times>n)Tf(?P<count>n)a?(?![a=])e?",  # 12 territories of 1
    r"(?P<times>n)T[w,o]?(?P<count>n)a?o?e",  # 12 territories with 1 each
    r"(?P<times>n)Tew(?P<count>n)a?",  # 12 territories each with 1
    r"(?P<count>n)a?(?:oe|eo)(?P<times>n)T",  # 1 on each of 12 territories
    r"(?P<times>n)T[w,o]?(?P<count>n)a?(?![a=])(?P<if_fewer>)",  # 12 territories with 1
    r"(?P<count>n)x(?P<times>n)(?P<either_way>)",  # 1x8
)
_COUNTS = (Role.NUMBER, Role.MANY)
_TOTAL = re.compile(r"o?(?P<territories>n)Tw?")


def written_out(line: Line, path_from: int, labels: Labels = ()) -> Line:
    """The line with `1x3` as `1, 1, 1`. The path starts at count number `path_from`, from 0."""
    for first, last, count, times in _repeats(line, path_from):
        if times > MAX_TERRITORIES:
            raise RiskError(f"A campaign has at most {MAX_TERRITORIES} territories.")
        if not times:
            raise RiskError(f"`{line.typed(first, last)}` is no territories at all.")
        after = line.tokens[line.tokens.index(last) + 1 :]
        if after and after[0].role is Role.TERRAIN and times > 1:
            word = after[0].word
            raise Mendable(
                f"Is `{word}` for the last of those territories, or for each?",
                _with_path(line, first, last, [count] * times),
                _with_path(line, first, after[0], [f"{count} {word}"] * times),
            )
        longer = read_line(_with_path(line, first, last, [count] * times), labels)
        return written_out(longer, path_from, labels)
    return line


def total_in(line: Line) -> tuple[Token, int] | None:
    """Where the line says `on 9 territories`, and how many those are."""
    found = _TOTAL.search(_shape(line))
    if not found:
        return None
    number, first = line.tokens[found.start("territories")], line.tokens[found.start()]
    span = replace(first, end=line.tokens[found.end() - 1].end)
    return (span, int(number.word)) if number.word.isdecimal() else None


def _repeats(line: Line, path_from: int) -> Iterator[tuple[Token, Token, str, int]]:
    """Each repeat's first and last tokens, its count, and how often that comes."""
    shape = _shape(line)
    for pattern in _REPEATS:
        for found in re.finditer(f"(?=({pattern}))", shape):
            first, last = line.tokens[found.start(1)], line.tokens[found.end(1) - 1]
            before = shape[: found.start()]
            # The numbers may have commas in them: `4,1x8,3` repeats only the 1.
            *earlier, left = first.word.split(",")
            others = (token for token in line.tokens[found.start() + 1 :] if token.role in _COUNTS)
            right = next(others).word.split(",")[0]
            with_later = any(token.role in (Role.MINE, Role.BY) for token in line.tokens[1:])
            attacker_elsewhere = "n" in before or (with_later and shape.count("n") > 2)
            in_path = not path_from or attacker_elsewhere or (earlier and "x" not in found[1])
            of_an_option = before.rstrip("o").endswith("k")
            if not in_path or of_an_option or not (left + right).isdecimal():
                continue
            count, times = (left, right) if found.start("count") == found.start() else (right, left)
            if "if_fewer" in found.groupdict() and int(count) >= int(times):
                continue  # it is a total
            if "either_way" in found.groupdict():
                if "nxn" in shape[: found.start() + 1] and path_from:
                    continue  # this line uses `x` for `versus`
                count, times = _which_way(line, first, last, count, times)
            yield first, last, count, int(times)


def _which_way(line: Line, first: Token, last: Token, left: str, right: str) -> tuple[str, str]:
    """The count and the times. `1x8` and `8x1` are both eight 1s, as nobody repeats once."""
    sign = line.body[first.end : last.start]
    if (right == "1" and sign == " x") or (left == "1" and sign == "x "):
        raise RiskError(NO_COUNT_OF_ROLLS)
    if left == right or "1" in (left, right):
        return min(left, right, key=int), max(left, right, key=int)
    readings = [(left, int(right)), (right, int(left))]
    raise Mendable(
        f"In `{left}x{right}`, which is the armies, and which the number of territories?",
        *(
            _with_path(line, first, last, [count] * times)
            for count, times in readings
            if times <= MAX_TERRITORIES
        ),
    )


def _with_path(line: Line, first: Token, last: Token, path: list[str]) -> str:
    before = first.word.split(",")[:-1]
    after = last.word.split(",")[1:] if last.role is Role.NUMBER else []
    return line.replaced(first, last, ", ".join([*before, *path, *after]))


def _shape(line: Line) -> str:
    return "".join(
        "x"
        if line.said(token) in ("x", "*")
        else _BY_ROLE.get(token.role) or _BY_WORD.get(token.word, ".")
        for token in line.tokens
    )
