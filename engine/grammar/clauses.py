"""Options, with the numbers that belong to them: `keep 5`, `until 2 defenders`, `dice 2v2`."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace

from engine.errors import Mendable, RiskError
from engine.grammar.counts import checked_dice, counts_in, decimal
from engine.grammar.tokens import Line, Token
from engine.grammar.words import Role, down_to_defenders
from engine.rules import NAMED_RULES, Rules

ScanField = tuple[str, object]  # a field of `Scan`, and its value

_IDLE = {Role.FILLER, Role.CHATTER}
_BEFORE_A_NUMBER = {Role.FILLER, Role.THEN, Role.VERSUS, Role.STEP}
_ATTACKING = {Role.ATTACKER, Role.ATTACKS, Role.MINE}
_DEFENDING = {Role.DEFENDER, Role.THEIRS}
_ROUND_A_STOP = _IDLE | _ATTACKING | _DEFENDING | {Role.LEFT}


@dataclass
class Clause:
    """An option while it is being read: it grows by taking tokens from either side."""

    line: Line
    rules: Rules  # those in force
    behind: list[Token]  # here every number is one count
    ahead: deque[Token]
    span: Token  # its first word, stretched over all that it has taken

    def read(self) -> ScanField:
        return READERS[self.span.role](self)

    @property
    def counts(self) -> list[Token]:
        return [token for token in self.behind if token.role is Role.NUMBER]

    def take(self, roles: set[Role]) -> list[Token]:
        taken = []
        while self.ahead and self.ahead[0].role in roles:
            taken.append(self.ahead.popleft())
            self.span = replace(self.span, end=taken[-1].end)
        return taken

    def number_follows(self, past: set[Role] = _BEFORE_A_NUMBER) -> bool:
        return next((t.role for t in self.ahead if t.role not in past), None) is Role.NUMBER

    def number(self, example: str) -> Token:
        word = self.span.word
        if not self.number_follows(_BEFORE_A_NUMBER | _IDLE):
            needs = "a number for each side" if word in ("dice", "firepower") else "its number"
            raise RiskError(f"`{word}` needs {needs}, as in `{word} {example}`.")
        self.take(_BEFORE_A_NUMBER | _IDLE)
        number = self.ahead.popleft()
        self.span = replace(self.span, end=number.end)
        return number

    def count(self, example: str) -> int:
        number = self.number(example)
        first, *others = counts_in(self.line, number)
        if others:
            word = self.span.word
            raise Mendable(
                f"A stray number follows `{word}`. Write it as `{word} {example}`.",
                self.line.replaced(number, number, number.word.replace(",", " ")),
            )
        return first

    def take_count_behind(self) -> int:
        """The number of `10 rounds` or `2 dice`, which was taken for a count."""
        count = self.counts[-1]
        self.behind.remove(count)
        self.span = replace(self.span, start=count.start)
        return int(count.word)

    def offering(self, cause: str, *clauses: str) -> Mendable:
        return Mendable(cause, *(self.line.replaced(self.span, self.span, new) for new in clauses))


def _stop(clause: Clause) -> ScanField:
    """Whose armies are counted decides the rule: `until 2` and `until 2 defenders` differ."""
    words = clause.take(_ROUND_A_STOP | _BEFORE_A_NUMBER | {Role.STOP, Role.MENTION})
    count = clause.count("3")
    names_next_count = len(clause.counts) < 2 and clause.number_follows(_ROUND_A_STOP)
    if not names_next_count:
        words += clause.take(_ROUND_A_STOP)

    said = {clause.span.word, *(token.word for token in words)}
    roles = {token.role for token in words if token.word != "with"}
    ours = bool(roles & _ATTACKING or said & {"i", "me"})
    theirs = bool(roles & _DEFENDING) or "him" in said
    keep, retreat, down_to = f"keep {count}", f"retreat {count}", down_to_defenders(count)
    whose = f"Is {count:,} what the attacker has left, or the defender?"

    if mentions := [token.word for token in words if token.role is Role.MENTION]:
        raise clause.offering(whose, " ".join([down_to, *mentions]), " ".join([keep, *mentions]))
    if "lose" in said:
        raise _loss(clause, count, theirs and not ours)
    if clause.behind and clause.behind[-1].role is Role.THEIRS and clause.span.word != "down to":
        clause.span = replace(clause.span, start=clause.behind[-1].start)  # `he keeps 2`
        raise clause.offering(whose, down_to, keep)
    either = "it" in said and said & {"keep", "until", "if"}  # `until it has 2`
    if ours == theirs and (ours or either):
        raise clause.offering(whose, down_to, keep)
    if "retreat" in said:
        if theirs:
            raise clause.offering("Only the attacker can retreat.", down_to, retreat)
        return "retreat", count
    if theirs:
        if clause.span.word == "keep" and "him" not in said:  # they may be to defend at home
            raise clause.offering(whose, down_to, keep)
        return "down_to", count
    if clause.span.word == "down to":
        if ours:
            raise clause.offering("`down to` counts the defender's armies.", retreat, keep)
        return "down_to", count
    if "down to" in said and not ours:
        raise clause.offering(whose, keep, down_to)
    return "keep", count


def _loss(clause: Clause, count: int, theirs: bool) -> Mendable:
    cause = "Say how many armies are to be left, not how many may be lost."
    counts = [int(token.word) for token in clause.counts]
    if len(counts) < 2 or count >= counts[theirs]:
        return Mendable(cause)
    left = counts[theirs] - count
    if theirs:
        return clause.offering(cause, down_to_defenders(left))
    return clause.offering(cause, f"keep {left}", f"retreat {left}")


def _dice(clause: Clause) -> ScanField:
    if not clause.number_follows():
        raise _dice_last(clause)
    first = clause.count("3v2")
    if not clause.number_follows():
        raise _whose_dice(clause, first)
    return "rules", Rules(*checked_dice(first, clause.count("3v2")))


def _dice_last(clause: Clause) -> RiskError:
    """`10 5 2 dice` and `10 5 2v2 dice`: the numbers came first, and were taken for counts."""
    roles = [token.role for token in clause.behind[-3:]]
    if roles[-1:] != [Role.NUMBER]:
        return RiskError("`dice` needs a number for each side, as in `dice 3v2`.")
    last = clause.take_count_behind()
    if roles == [Role.NUMBER, Role.VERSUS, Role.NUMBER] and len(clause.counts) != 1:
        dice = f"dice {clause.take_count_behind()}v{last}"
        return clause.offering("The word `dice` goes before its numbers.", dice)
    if clause.behind and clause.behind[-1].role is Role.MINE:
        clause.span = replace(clause.span, start=clause.behind[-1].start)
    return _whose_dice(clause, last)


def _whose_dice(clause: Clause, dice: int) -> Mendable:
    named = (NAMED_RULES[t.word] for t in clause.line.tokens if t.role is Role.RULES)
    rules = next(named, clause.rules)
    line, span = clause.line, clause.span
    dropped = [span, *(token for token in line.tokens if token.role is Role.RULES)]
    return Mendable(
        "Whose dice are those? `dice` needs a number for each side, the attacker's first.",
        line.without(dropped, f"dice {dice}v{rules.defence_dice}"),
        line.without(dropped, f"dice {rules.attack_dice}v{dice}"),
    )


def _setting(clause: Clause) -> ScanField:
    word = clause.span.word
    if word == "exponent":
        return word, decimal(clause.number("1.5"), "An exponent")
    if word == "firepower":
        return word, tuple(decimal(clause.number("2 1"), "Firepower") for _ in range(2))
    if len(clause.counts) % 2 and not clause.number_follows({Role.FILLER, Role.THEN}):
        return word, clause.take_count_behind()  # `3v2 10 rounds`
    return word, clause.count("10")


def _chance(clause: Clause) -> ScanField:
    certain = clause.span.word == "certain"
    return "chance", 1.0 if certain else decimal(clause.span, "A chance") / 100


READERS: dict[Role, Callable[[Clause], ScanField]] = {
    Role.RULES: lambda clause: ("rules", NAMED_RULES[clause.span.word]),
    Role.BALANCE: lambda clause: ("balanced", clause.span.word == "balanced"),
    Role.TOURNAMENT: lambda _: ("tournament", True),
    Role.CHANCE: _chance,
    Role.STOP: _stop,
    Role.DICE: _dice,
    Role.SETTING: _setting,
}
