"""A line holds one stack and one path. Whatever else it seems to hold is refused here."""

import re
from collections.abc import Sequence
from itertools import pairwise

from engine.errors import Mendable, PlanLine, RiskError
from engine.grammar.mending import whose_are_left
from engine.grammar.tokens import Line, Token
from engine.grammar.words import Role, down_to_defenders

NO_COUNT_OF_ROLLS = "A line can't say how often to roll. `/battle` goes one round at a time."
_ROLLING = {"blitz", "attack"}  # with their other spellings: roll, go, fight
_ONE_PATH = "This command takes one stack on one path; `/odds` answers that line."
_VERSUS = r"\d+ ?(?:v|vs|versus|against) ?\d"
_BEFORE_A_FRONT = re.compile(rf"(?<=[\w)])(?:,? and | ?, ?| )(?={_VERSUS})", re.IGNORECASE)
_STACKS = re.compile(r"(\d+(?:(?: ?, ?| and | & )\d+)+) (?:(?:vs?\.?|versus|against) )?(\d+)", re.I)
# Between two territories, any of these could be what the second number is about.
_EXPLAINING = {Role.CHATTER, Role.ATTACKS, Role.DEFENDER, Role.MINE, Role.THEIRS, Role.VERSUS}


def check_no_plan(line: Line) -> None:
    for token in line.tokens[:-1]:  # a sign at the very end joins nothing
        if token.role is Role.PLUS:
            raise PlanLine(f"`+` joins several stacks, which makes a plan. {_ONE_PATH}")
        if token.role is Role.FRONT:
            raise PlanLine(f"`;` parts separate fronts, which makes a plan. {_ONE_PATH}")
    meant = [token for token in line.tokens if token.role not in (Role.FILLER, Role.MINE)]
    if any(a.role is Role.END and b.role is Role.NUMBER for a, b in pairwise(meant)):
        raise PlanLine(f"`end` sets a goal, which makes a plan. {_ONE_PATH}")


def check_no_count_of_rolls(line: Line, tokens: Sequence[Token], path_from: int) -> None:
    """The last number of `5 1 one roll` or `5 1 one go` is not another territory."""
    counts = [at for at, token in enumerate(tokens) if token.role is Role.NUMBER]
    in_digits = any(line.typed(tokens[at])[0].isdigit() for at in counts)
    for at in counts[path_from + 1 :]:
        count, unit = tokens[at], [t for t in tokens[at + 1 : at + 2] if t.word in _ROLLING]
        of_rolls = any(line.typed(token).lower() in ("roll", "rolls") for token in unit)
        spelt_out = in_digits and line.typed(count).isalpha()
        if (of_rolls and line.body[count.start - 1] != ",") or (unit and spelt_out):
            raise RiskError(NO_COUNT_OF_ROLLS)


def as_stacks(line: Line) -> str:
    """`12,8 15` and `12 and 8 v 15` as the plan `12+8 v 15`; or "" for a line not of that shape."""
    found = _STACKS.search(line.body)
    numbers = [token for token in line.tokens if token.role is Role.NUMBER]
    if not found or not numbers or found.start() != numbers[0].start:
        return ""
    rest = line.body[found.end() :]
    ends_the_counts = not re.search(r"^[ .]*\d|(?:,|\band|\bthen) *\d", rest)
    if re.search(r",\d{3}\b", found[1]) or not ends_the_counts:
        return ""
    return "+".join(re.findall(r"\d+", found[1])) + f" v {found[2]}{rest}"


def as_fronts(line: Line) -> str:
    """`20v4, 9v5` as the plan `20v4; 9v5`; or "" for a line not of that shape."""
    first = re.search(_VERSUS, line.body, re.IGNORECASE)
    if not first:
        return ""
    rest, fronts = _BEFORE_A_FRONT.subn("; ", line.body[first.start() :])
    return line.written(line.body[: first.start()] + rest) if fronts else ""


def check_path(line: Line, tokens: Sequence[Token], path: Sequence[int], attacker: bool) -> None:
    """`path` is where the defenders' counts are among the tokens; `attacker`, if there is one."""
    _check_no_fork(tokens, path)
    gaps = [tokens[start + 1 : end] for start, end in pairwise(path)]
    parted = [any(token.role in (Role.THEN, Role.STEP) for token in gap) for gap in gaps]
    for gap, marked, (start, end) in zip(gaps, parted, pairwise(path), strict=True):
        for token in gap:
            explains = token.role in _EXPLAINING and token.word != "defenders" and not marked
            if line.said(token) in ("on", "in") and not marked:
                raise _total_or_path(line, token, tokens[end])
            if explains or (token.role is Role.STEP and not all(parted)):
                raise _between(line, tokens[start], token, tokens[end], attacker)
    for at in path[1:]:
        last = _with_its_filler(tokens, at)
        if Role.LEFT in (last.role, tokens[at - 1].role):
            first = tokens[at - 1] if tokens[at - 1].role is Role.LEFT else tokens[at]
            raise whose_are_left(line, first, last, int(tokens[at].word))


def _with_its_filler(tokens: Sequence[Token], at: int) -> Token:
    """The `left` of `3 armies left`, or else the count itself."""
    idle = (Role.FILLER, Role.CHATTER, Role.ATTACKER, Role.DEFENDER)
    following = next((token for token in tokens[at + 1 :] if token.role not in idle), None)
    return following if following and following.role is Role.LEFT else tokens[at]


def _check_no_fork(tokens: Sequence[Token], path: Sequence[int]) -> None:
    """Brackets that close with territories still to come make branches."""
    if not path:
        return
    if any(
        token.role is Role.CLOSE and _holds_a_count(tokens, at, path[0])
        for at, token in enumerate(tokens[: path[-1]])
    ):
        raise PlanLine(f"Brackets mark branches, which make a plan. {_ONE_PATH}")


def _holds_a_count(tokens: Sequence[Token], close: int, first: int) -> bool:
    for token in reversed(tokens[first:close]):
        if token.role in (Role.NUMBER, Role.OPEN):
            return token.role is Role.NUMBER
    return False


def _total_or_path(line: Line, word: Token, after: Token) -> RiskError:
    return RiskError(
        f"I can't tell what `{line.typed(word, after)}` means. For a total, write "
        f"`on {after.word} territories`. On a path, a comma parts two territories."
    )


def _between(
    line: Line, before: Token, word: Token, after: Token, attacker: bool
) -> Mendable | PlanLine:
    typed = line.typed(word)
    path = line.replaced(word, word, ",")
    if word.role is Role.VERSUS and attacker and (plan := as_stacks(line)):
        return PlanLine("`+` joins several stacks, and that looks like several.", plan)
    if word.word == "to":
        clauses = down_to_defenders(int(after.word)), f"keep {after.word}"
        stops = (line.replaced(word, after, clause) for clause in clauses)
        return Mendable(
            f"What is `to {after.word}`: a place to stop, or a territory?", *stops, path
        )
    if word.role not in (Role.VERSUS, Role.STEP):
        cause = f"I can't tell what `{typed} {after.word}` means. A comma parts two territories."
        return Mendable(cause, *([path] if word.word in _ROLLING else []))
    dice = line.replaced(before, after, f"dice {before.word}v{after.word}")
    if attacker:
        offers = filter(None, [as_fronts(line), dice, path])
        return Mendable(f"`{typed}` goes between the two sides, once.", *offers)
    cause = f"`{typed}` goes between the two sides, and this command takes only the defenders."
    return Mendable(cause, dice, line.replaced(before, word, ""), path)
