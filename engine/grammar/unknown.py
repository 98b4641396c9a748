"""What to say of a word that the table lacks. It is never dropped: it might change the roll."""

import re
from itertools import pairwise, takewhile

from engine.errors import Mendable, PlanLine, RiskError
from engine.grammar.shape import NO_COUNT_OF_ROLLS
from engine.grammar.tokens import Line, Token
from engine.grammar.words import PHRASES, VOCABULARY, Role
from engine.text import near_misses, unknown_word

SPELLINGS = (*VOCABULARY, "stop", "until", "leave", "versus", "against", "attack", "armies")
SPELLINGS += ("attackers", "defenders", "territories", "with", "many")
_FOR_A_BOARD = {Role.SHARE, Role.VIA, Role.PLACE, Role.TRADE, Role.CARD, Role.GOAL}
_EXPLAINED = {
    Role.ONCE: NO_COUNT_OF_ROLLS,
    Role.MOVE: "With numbers alone I only roll and count, so move the armies yourself.",
    Role.MANY: "Say how many such territories there are, as in `30 v five 1s`.",
    Role.LAND: "This command needs each territory's armies, as in `3,1,1` or `five 1s`. "
    "`/odds 38 v 21 on 9 territories` and `/need 21 on 9 territories` work from totals.",
}
_UNREADABLE = {Role.UNKNOWN, Role.DIE, Role.END, Role.NOT, *_FOR_A_BOARD, *_EXPLAINED}
_PROSE = {Role.UNKNOWN, Role.END, Role.FILLER, Role.CHATTER, *_FOR_A_BOARD}
_TAKE_A_NUMBER = {Role.STOP, Role.DICE, Role.SETTING}


def check_readable(line: Line, notes: bool, counts: int) -> None:
    """Refuse a word that means nothing in a line of numbers.

    With `notes`, the command takes a note. `counts` is the fewest that it needs.
    """
    strange = [token for token in line.tokens if token.role in _UNREADABLE]
    for token in strange:
        if token.role in _EXPLAINED:
            raise RiskError(_EXPLAINED[token.role])
    if strange:
        raise _unreadable(line, strange[0], notes, counts)
    check_no_second_thoughts(line)


def check_no_second_thoughts(line: Line) -> None:
    """`india oops china` is no path, and nor is `10 v 5, 6 instead`."""
    parts = [t for t in line.tokens if t.role in (Role.LABEL, Role.NUMBER, Role.CARD)]
    for word in (token for token in line.tokens if token.word in ("oops", "meant")):
        earlier = [t for t in line.tokens if parts and parts[0].start <= t.start < word.start]
        said = line.said(word)
        replaces = said == "instead" and any(token.role is Role.THEN for token in earlier)
        takes_back = said == "nah" and word == line.tokens[-1]
        if replaces or takes_back or (earlier and parts[-1].start > word.start):
            raise RiskError(f"I can't tell what `{said}` takes back. Type only what you mean.")


def _unreadable(line: Line, token: Token, notes: bool, counts: int) -> RiskError:
    at, word = line.tokens.index(token), token.word
    if token.role is not Role.UNKNOWN:
        word = line.said(token).strip(".")
    before, after = line.tokens[:at], line.tokens[at + 1 :]
    if token.role is Role.DIE:
        return _die(line, token)
    if word == "twice":
        return RiskError(NO_COUNT_OF_ROLLS)
    if word in ("split", "fork", "branch") and (plan := _as_branches(line, token)):
        return PlanLine("That looks like branches, which go in brackets.", plan)
    if word in ("both", "together") and (plan := _as_stacks_together(line)):
        return PlanLine("That looks like two stacks, which `+` joins.", plan)
    if word == "<" and re.search("<(@&|:|a:|$)", line.body):  # `#` cuts a channel short
        return RiskError("A role, channel or emoji can't go there. Only the defender can.")
    if token.role is not Role.UNKNOWN:
        cause = f"I can't tell what `{word}` means here."
    else:
        cause = unknown_word(word, SPELLINGS).cause
        if not word.isalnum():
            return Mendable(cause, *_without_sign(line, token))
    near = near_misses(word, SPELLINGS)[:2] if token.role is Role.UNKNOWN else []
    near += [each for each in VOCABULARY if len(word) > 2 and each.startswith(word)]
    if near:
        return Mendable(cause, *(line.replaced(token, token, each) for each in near))

    last = _end_of_aside(token, after)
    aside = line.noted(token, last) if notes else line.replaced(token, last, "")
    if before and before[-1].role is Role.MENTION and before[-1].word.startswith("@"):
        name = line.typed(before[-1], token)
        cause = f"I know no player `{name}` here, and no word `{word[:30]}`."
        return Mendable(cause, aside, line.noted(before[-1], last).replace(name, name[1:], 1))
    offers = [] if _could_explain_a_number(line, token, last, counts) else [aside]
    return Mendable(f"{cause} A note goes after `#`." if notes else cause, *offers)


def _end_of_aside(token: Token, after: tuple[Token, ...]) -> Token:
    """The last of the words that go with an unknown one: `no capital`, `turn 3`, `my last go`."""
    numbered = bool(after) and after[0].role is Role.NUMBER
    if after and (token.word == "turn" if numbered else token.role is Role.NOT):
        return after[0]
    return [token, *takewhile(lambda later: later.role in _PROSE, after)][-1]


def _could_explain_a_number(line: Line, first: Token, last: Token, counts: int) -> bool:
    """Then the line without those words would be another question, as `10 5 sparing 3` shows."""
    kept = [
        token
        for token in line.tokens
        if not first.start <= token.start <= last.start and token.role is not Role.FILLER
    ]
    numbers = sum(token.role is Role.NUMBER for token in kept)
    of_options = sum(a.role in _TAKE_A_NUMBER and b.role is Role.NUMBER for a, b in pairwise(kept))
    return numbers - of_options > counts


def _as_branches(line: Line, word: Token) -> str:
    """`4,3 then split 2,5 / 1,1` as `4,3,(2,5),(1,1)`; or "" for a line not of that shape."""
    head = re.sub(r"(?i)(?:[ ,]|\bthen|\band)+$", "", line.body[: word.start])
    rest = re.sub(r"(?i)^ ?(?:into|to|:)", "", line.body[word.end :])
    branches = [branch.strip() for branch in re.split(r"(?i)[/|&]|\band\b", rest)]
    if len(branches) < 2 or not all(re.fullmatch(r"\d+(, ?\d+)*", each) for each in branches):
        return ""
    return line.written(",".join([head, *(f"({branch})" for branch in branches)]))


def _as_stacks_together(line: Line) -> str:
    """`my 9 and my 6 both hit his 11` as `9+6 v 11`; or "" for a line not of that shape."""
    idle = (Role.FILLER, Role.CHATTER, Role.MINE, Role.THEIRS)
    parts = [token for token in line.tokens if token.role not in idle or token.word == "at"]
    shape = " ".join(t.word if t.role is not Role.VERSUS else "attack" for t in parts)
    found = re.fullmatch(r"(\d+) and (\d+) (?:each|together) (?:attack|at) (\d+)", shape)
    return line.written(found.expand(r"\1+\2 v \3")) if found else ""


def _without_sign(line: Line, token: Token) -> list[str]:
    if token.word == "⚠":  # what follows is a complaint about the line, not the line
        return []
    if token.word == "<":
        return [line.replaced(token, token, sign) for sign in ("v", "<-")]
    name = re.match(r" ([^\W\d_]\w*)", line.body[token.end :]) if token.word == "@" else None
    if name and name[1].lower() not in PHRASES:
        return [line.written(line.body[: token.end] + line.body[token.end + 1 :])]
    return [line.replaced(token, token, "")]


def _die(line: Line, token: Token) -> Mendable:
    count, faces = token.word.split("d")
    if faces == "8":
        cause = "At most 5 dice can be eight-sided. Put a space after the count."
        return Mendable(cause, line.replaced(token, token, f"{count} d8"))
    if faces == "6":
        cause = "A battle's dice are six-sided already. `/roll 3d6`, alone, throws plain dice."
        return Mendable(cause, line.replaced(token, token, count))
    return Mendable(
        f"There is no `{token.word[:20]}` here: dice have six sides, or eight with `d8`."
    )
