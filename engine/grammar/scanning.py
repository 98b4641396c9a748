"""The rules for a line of armies: its stacks, their paths and branches, and its options.

line   = [question] [options] front {";" front}
front  = stack {"+" stack} ["v"] branch [total] [options]  |  branch "with" stack [options]
branch = territory {"," territory} {"(" branch ")"} ["end" NUMBER]
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from engine.errors import Mendable, RiskError
from engine.grammar.counts import with_counts
from engine.grammar.cursor import Cursor, Taken
from engine.grammar.options import OPTION_RULES, OptionRule, Terms, option_comes, take_options
from engine.grammar.tokens import Labels, Line, Token, read_line
from engine.grammar.words import Role
from engine.rules import GEAR, MAX_TERRITORIES, Territory

_GEAR = "|".join(GEAR)
_TOO_LONG = f"A line has at most {MAX_TERRITORIES} territories."
_STACKS = re.compile(r"(\d+(?:(?: ?, ?| and | & )\d+)+) (?:(?:vs?\.?|versus|against) )?(\d+)", re.I)


@dataclass
class Count:
    """The armies on one territory, with all that the line says of it."""

    armies: int
    token: Token
    terrain: list[str] = field(default_factory=list)
    mention: str = ""
    label: str = ""
    side: str = ""  # the word that says whose it is, if any

    def territory(self, with_mention: bool = False) -> Territory:
        return Territory(self.armies, tuple(self.terrain), self.mention if with_mention else "")


@dataclass
class Branch:
    """A path, and the branches from its last territory."""

    path: list[Count] = field(default_factory=list)
    branches: list["Branch"] = field(default_factory=list)
    end: int | None = None

    def __iter__(self) -> Iterator[Count]:
        yield from self.path
        for branch in self.branches:
            yield from branch


@dataclass
class TypedFront:
    stacks: list[Count]
    branch: Branch


@dataclass
class Scan:
    """The parts of a line, in no command's terms yet. It has at least one front."""

    terms: Terms
    fronts: list[TypedFront] = field(default_factory=list)
    gear: list[str] = field(default_factory=list)  # the attacker's, where they have no count
    territories: int | None = None  # that the one defender's count is spread over

    @property
    def line(self) -> Line:
        return self.terms.line

    @property
    def defenders(self) -> list[Count]:
        return [count for front in self.fronts for count in front.branch]

    @property
    def mentions(self) -> list[str]:
        return list(dict.fromkeys(count.mention for count in self.defenders if count.mention))

    @property
    def is_plan(self) -> bool:
        """Is it more than one stack on one path?"""
        first, *others = self.fronts
        shaped = first.branch.branches or first.branch.end is not None
        return bool(others or first.stacks[1:] or shaped)


def scan(
    text: str,
    attacker: bool = True,
    labels: Labels = (),
    rules: Sequence[OptionRule] = OPTION_RULES,
) -> Scan:
    """Read a whole line. Without an `attacker` it has only the defenders, as for `/need`."""
    cursor = Cursor(with_counts(read_line(text, labels), int(attacker)))
    return scan_from(cursor, Terms(cursor.line), attacker, rules)


def scan_from(
    cursor: Cursor, terms: Terms, attacker: bool = True, rules: Sequence[OptionRule] = OPTION_RULES
) -> Scan:
    """The same for the rest of a line, whose opening some other rule has taken, into `terms`."""
    return _Reader(cursor, terms, attacker, rules).read()


def as_stacks(line: Line) -> str:
    """`12,8 15` and `12 and 8 v 15` as the plan `12+8 v 15`; or "" for a line not of that shape."""
    found, numbers = _STACKS.search(line.body), line.having(Role.NUMBER)
    if not found or not numbers or found.start() != numbers[0].start:
        return ""
    rest = line.body[found.end() :]
    ends_the_counts = not re.search(r"^[ .]*\d|(?:,|\band|\bthen) *\d", rest)
    if re.search(r",\d{3}\b", found[1]) or not ends_the_counts:
        return ""
    return "+".join(re.findall(r"\d+", found[1])) + f" v {found[2]}{rest}"


class _Reader:
    """Each method is a rule. One that does not fit leaves the cursor where it found it."""

    def __init__(
        self, cursor: Cursor, terms: Terms, attacker: bool, rules: Sequence[OptionRule]
    ) -> None:
        self._cursor, self._attacker, self._rules = cursor, attacker, rules
        self._line = cursor.line
        self._found = Scan(terms)

    def read(self) -> Scan:
        cursor, fronts = self._cursor, self._found.fronts
        cursor.take_all("ASK|THEN|for !MENTION")
        self._options()
        while not fronts or cursor.take("; !;"):
            front = self._front() if self._attacker else self._defence()
            if not fronts or front.stacks or list(front.branch):
                fronts.append(front)
            self._ending(fronts[-1])
        cursor.take("odds")
        cursor.finish()
        if len(self._found.defenders) > MAX_TERRITORIES:
            raise RiskError(_TOO_LONG)
        return self._found

    def _options(self) -> bool:
        return take_options(self._cursor, self._found.terms, self._rules)

    def _front(self) -> TypedFront:
        cursor, start = self._cursor, self._cursor.at
        if front := self._defender_first():
            return front
        cursor.at = start
        cursor.take("attack")
        stacks: list[Count] = []
        while (not stacks or cursor.take("+")) and (stack := self._stack()):
            stacks.append(stack)
        if not stacks or self._line.tokens[cursor.at - 1].word == "+":
            if stacks:
                raise cursor.stuck()
            return TypedFront([], Branch())
        if stacks[1:] and (cards := cursor.take("from|in? cards")):
            total = str(stacks[-2].armies + stacks[-1].armies)
            cause = (
                "`+` joins stacks on different territories. Armies from cards go into one count."
            )
            raise Mendable(cause, self._line.replaced(stacks[-2].token, cards.span, total))
        between = cursor.take(",? VERSUS|STEP|on") or cursor.take("THEN")
        if not (between or stacks[0].side) and cursor.sees("defender"):  # `10 defenders 5`
            raise cursor.stuck()
        front = TypedFront(stacks, self._branch(first=True))
        if cursor.sees("versus NUMBER") and front.branch.path:
            self._ask_about_a_second_versus(between)
        self._check_stacks_have_only_gear(front)
        return front

    def _defender_first(self) -> TypedFront | None:
        """`5 with 10`, `5 attacked by 10`, `def 5 att 10` and `5d 10a`."""
        cursor = self._cursor
        cursor.take("VERSUS")
        branch = self._branch(first=True)
        if not branch.path:
            return None
        cursor.take("THEN|versus" if branch.path[0].side == "defender" else "THEN")
        stack = self._stack()
        if not (stack and stack.side) or set(stack.terrain) - set(GEAR):
            return None
        if stack.side == "attacker" and not branch.path[0].side:  # `10 attackers 5`
            return None
        # In `10 5 with 2` the 2 is more likely to be dice, or a part of the 10, than a stack.
        counts = [count.armies for count in branch]
        if counts[1:] and stack.armies <= max(counts):
            return None
        return TypedFront([stack], branch)

    def _defence(self) -> TypedFront:
        cursor, start = self._cursor, self._cursor.at
        gear = cursor.take_all(_GEAR)
        if cursor.take("to? VERSUS"):
            self._found.gear += gear.words
        else:
            cursor.at = start
        return TypedFront([], self._branch(first=True))

    def _stack(self) -> Count | None:
        cursor, start = self._cursor, self._cursor.at
        sides = cursor.take_all("OURS").words
        count = self._count()
        if count is None:
            cursor.at = start
            return None
        if not sides and cursor.take("attacker"):
            sides = ["attacker"]
        count.side = sides[0] if sides else ""
        self._take_words_of(count, players=False)
        return count

    def _count(self) -> Count | None:
        cursor = self._cursor
        taken = not option_comes(cursor, self._rules) and cursor.take("LABEL? NUMBER")
        if not taken:
            return None
        return Count(taken.numbers[0], taken.tokens[-1], label=taken.word(Role.LABEL))

    def _take_words_of(self, count: Count, players: bool = True) -> None:
        """The terrain, the player and the name that follow a count."""
        cursor = self._cursor
        while True:
            if taken := cursor.take("on|with? TERRAIN"):
                count.terrain.append(taken.word(Role.TERRAIN))
            elif players and not count.mention and (taken := cursor.take("MENTION")):
                count.mention = taken.word(Role.MENTION)
            elif not count.label and (
                taken := cursor.take("on|in? LABEL") or cursor.take("from LABEL !NUMBER")
            ):
                count.label = taken.word(Role.LABEL)
            else:
                return

    def _branch(self, first: bool = False, depth: int = 0) -> Branch:
        cursor, branch = self._cursor, Branch()
        if depth > MAX_TERRITORIES:
            raise RiskError(_TOO_LONG)
        branch.path = self._path(first)
        while cursor.sees("THEN|STEP? ( NUMBER|MENTION|(") and cursor.take("THEN|STEP? ("):
            inner = self._branch(depth=depth + 1)
            if not (list(inner) and cursor.take(")")):
                raise cursor.stuck() if cursor.next else RiskError("A bracket is never closed.")
            branch.branches.append(inner)
        if taken := cursor.take("THEN? end with|on? NUMBER"):
            branch.end = taken.numbers[0]
        if len(branch.branches) == 1:  # `20 [5,3,2]` is only a path
            (only,) = branch.branches
            end = branch.end if only.end is None else only.end
            return Branch([*branch.path, *only.path], only.branches, end)
        return branch

    def _path(self, first: bool) -> list[Count]:
        cursor, path, spaced = self._cursor, self._territories(first), False
        while path:
            start = cursor.at
            # After `5 3`, the sign of `3-2` is not the path's. Nor does a number follow a player.
            parted = cursor.take_all("THEN" if spaced else "THEN|STEP").tokens
            after_a_player = self._line.tokens[start - 1].role is Role.MENTION
            more = self._territories(first=False) if parted or not after_a_player else []
            if not more:
                cursor.at = start
                break
            path += more
            spaced |= not parted
        return path

    def _territories(self, first: bool) -> list[Count]:
        """One territory, or several that are alike. Only the `first` says whose it is."""
        cursor, start = self._cursor, self._cursor.at
        if cursor.sees("NUMBER attacker !NUMBER"):
            return []
        side = cursor.take("THEIRS") if first else None
        player = cursor.take("MENTION")
        counts = self._repeat() or list(filter(None, [self._count()]))
        if not counts:
            cursor.at = start
            return []
        if not side:
            side = cursor.take("defender" if first else "defender !NUMBER")
        for count in counts:
            count.side = side.words[0] if side else ""
            count.mention = player.words[0] if player else ""
        if len(counts) == 1:  # after a repeat, terrain could be for the last or for each
            self._take_words_of(counts[0])
        return counts

    def _repeat(self) -> list[Count]:
        """`five 1s`, `4 territories of 2` and `1x8`."""
        cursor = self._cursor
        if taken := cursor.take("NUMBER x? MANY") or cursor.take("NUMBER territories of NUMBER"):
            times, armies = int(taken.words[0]), int(taken.words[-1])
        elif (taken := cursor.sees("NUMBER x NUMBER")) and self._is_a_repeat(taken):
            cursor.take("NUMBER x NUMBER")
            armies, times = sorted(taken.numbers)
            if armies not in (1, times):  # nobody repeats once, so `8x1` is `1x8`
                raise self._which_way(taken)
        else:
            return []
        if not times:
            raise RiskError(f"`{self._line.typed(taken.span)}` is no territories at all.")
        if times > MAX_TERRITORIES:
            raise RiskError(_TOO_LONG)
        return [Count(armies, taken.span) for _ in range(times)]

    def _is_a_repeat(self, taken: Taken) -> bool:
        """`10x5` has the two sides, and `5 x3` may be three rolls."""
        past_a_stack = self._line.having(Role.NUMBER)[0] != taken.tokens[0]
        evenly_spaced = self._line.typed(taken.span).count(" ") != 1
        return evenly_spaced and (past_a_stack or not self._attacker) and not self._opens_a_front()

    def _opens_a_front(self) -> bool:
        return self._cursor.at > 0 and self._line.tokens[self._cursor.at - 1].word == ";"

    def _which_way(self, taken: Taken) -> Mendable:
        left, right = taken.numbers
        readings = [(left, right), (right, left)]
        paths = (", ".join([str(n)] * times) for n, times in readings if times <= MAX_TERRITORIES)
        return Mendable(
            f"In `{left}x{right}`, which is the armies, and which the number of territories?",
            *(self._line.replaced(taken.span, taken.span, path) for path in paths),
        )

    def _ending(self, front: TypedFront) -> None:
        """After the counts come a total's territories, the options, and the defending player."""
        cursor, counts = self._cursor, list(front.branch)
        if counts and (total := cursor.take("AT NUMBER territories")):
            self._found.territories = total.numbers[0]
        while True:
            start = cursor.at
            self._options()
            if len(counts) == 1:
                self._take_words_of(counts[0])
            if counts and not counts[-1].mention and (taken := cursor.take(",? MENTION")):
                counts[-1].mention = taken.word(Role.MENTION)
            if cursor.at == start:
                return

    def _ask_about_a_second_versus(self, between: Taken | None) -> None:
        """`12,8 v 15` looks like two stacks, and `20v4, 9v5` like two fronts."""
        line, at = self._line, self._cursor.at
        before, count = line.tokens[at - 2 : at]
        if plan := as_stacks(line):
            raise Mendable("`+` joins several stacks.", line.written(plan))
        if between and between.word(Role.VERSUS) and before.word in (",", "and"):
            raise Mendable("Put `;` between separate attacks.", line.replaced(before, before, ";"))
        if between and between.word(Role.VERSUS) and before.role is Role.NUMBER:
            parted = line.replaced(before, count, f"{before.word}; {count.word}")
            raise Mendable("Put `;` between separate attacks.", parted)

    def _check_stacks_have_only_gear(self, front: TypedFront) -> None:
        words = [word for stack in front.stacks for word in stack.terrain]
        for word in words if front.branch.path else ():
            if word not in GEAR and word != "zombies":
                typed = next(token for token in self._line.tokens if token.word == word)
                offers = [] if front.branch.path[1:] else [self._line.without([typed], word)]
                raise Mendable(f"`{word}` goes after the defender's count that it is for.", *offers)
