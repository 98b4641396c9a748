"""The rule for a line with no path: one round's dice, as in `3 leader v 2 bunker`, or one stack."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.errors import Mendable, RiskError
from engine.grammar.counts import checked_dice, with_counts
from engine.grammar.cursor import Cursor
from engine.grammar.options import OPTION_RULES, OptionRule, Terms, option_comes, take_options
from engine.grammar.tokens import read_line
from engine.grammar.words import Role
from engine.rules import GEAR, Round, Rules


@dataclass
class Pairing:
    """What stands on either side of the `v`."""

    terms: Terms
    counts: list[int] = field(default_factory=list)  # the attacker's first
    ours: list[str] = field(default_factory=list)  # the terrain and gear typed on that side
    theirs: list[str] = field(default_factory=list)
    versus: bool = False
    mention: str = ""

    @property
    def gear(self) -> tuple[str, ...]:
        return tuple(word for word in self.ours if word in GEAR)

    @property
    def terrain(self) -> tuple[str, ...]:
        """Only a defender has terrain, on whichever side it is typed."""
        return (*(word for word in self.ours if word not in GEAR), *self.theirs)

    def round(self, rules: Rules) -> Round:
        """Dice that a line names are the dice thrown: rules and terrain add none to them."""
        if len(self.counts) == 2:
            return Round(*checked_dice(*self.counts), self.terrain, self.gear)
        if self.counts:
            raise RiskError("Give the dice of both sides, as in `3v2`.")
        if self.gear and not self.versus:
            raise RiskError(f"Whose is `{self.gear[0]}`? It follows the dice of its own side.")
        return (self.terms.rules or rules).full_round(self.terrain, self.gear)

    def check_no_mention(self) -> None:
        if self.mention:
            line = self.terms.line
            raise Mendable(
                "This command takes no defender.", line.without(line.having(Role.MENTION))
            )


def scan_pairing(text: str, last: Sequence[OptionRule] = ()) -> Pairing:
    """Read a whole line, whose counts may be missing. `last` are more options, for after them."""
    return pairing_from(Cursor(with_counts(read_line(text))), last)


def pairing_from(cursor: Cursor, last: Sequence[OptionRule] = ()) -> Pairing:
    """The same for the rest of a line, whose opening some other rule has taken."""
    found = Pairing(Terms(cursor.line))
    rules = [
        rule for rule in OPTION_RULES if rule.option != "dice"
    ]  # here `3 dice` is a side's own

    def side(words: list[str]) -> None:
        if not option_comes(cursor, rules) and (taken := cursor.take("NUMBER")):
            found.counts += taken.numbers
            if not option_comes(cursor, rules):
                cursor.take("dice")
        words += (token.word for token in cursor.take_all("on? TERRAIN").having(Role.TERRAIN))

    cursor.take_all("ASK|THEN|for !MENTION")
    take_options(cursor, found.terms, rules)
    found.theirs += cursor.take_all(f"!{'|'.join(GEAR)} TERRAIN").words
    if len(cursor.line.having(Role.NUMBER)) == 1 and cursor.sees("versus|their NUMBER"):
        cursor.take("versus|their")  # `/hold against 30`
    side(found.ours)
    found.versus = bool(cursor.take("versus|x|->|,|on !CHANCE"))
    if found.counts:
        side(found.theirs)
    while True:
        start = cursor.at
        take_options(cursor, found.terms, [*rules, *last])
        found.theirs += cursor.take_all("TERRAIN").words
        if not found.mention and (taken := cursor.take("MENTION")):
            found.mention = taken.words[0]
        if cursor.at == start:
            break
    cursor.finish()
    return found
