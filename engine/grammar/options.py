"""The options of a line, such as `keep 5`, `risiko` and `90%`: a field and a rule for each."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.errors import Mendable
from engine.grammar.counts import checked_dice, decimal
from engine.grammar.cursor import Cursor, Taken
from engine.grammar.tokens import Line, Token
from engine.grammar.words import Role
from engine.plans import Stack
from engine.rules import NAMED_RULES, Rules, Stop

STOPS = ("retreat", "down_to", "tournament")
FAIR_DICE_ONLY = "I throw only fair dice. Balanced Blitz is for `/odds`, `/need` and `/hold`."


@dataclass
class Terms:
    """The options that a line gives. One that it does not give is None."""

    line: Line
    spans: dict[str, Token] = field(default_factory=dict)  # where each was typed
    rules: Rules | None = None
    keep: int | None = None
    retreat: int | None = None
    down_to: int | None = None
    tournament: bool | None = None
    balanced: bool | None = None  # False if the line says that the dice are fair
    chance: float | None = None
    rounds: int | None = None
    exponent: float | None = None
    firepower: tuple[float, float] | None = None
    dice: int | None = None  # `2 dice`, which does not say whose
    lose: int | None = None
    counter: Stack | None = None  # that attacks what has been taken
    move: int | None = None  # the most that move in to face it
    left: tuple[int, int] | None = None  # on each side, after a battle
    beneficiary: str | None = None  # the mention of `for @Bob`

    def set(self, option: str, value: object, span: Token) -> None:
        if option in self.spans and getattr(self, option) != value:
            first, second = (self.line.typed(each) for each in (self.spans[option], span))
            cause = f"The line says both `{first}` and `{second}`. Give one of them."
            raise Mendable(cause, self.without(option), self.line.without([span]))
        setattr(self, option, value)
        self.spans[option] = span

    def typed(self, *options: str) -> str:
        """These options as the line gives them, or with none named, all of them."""
        spans = (span for name, span in self.spans.items() if name in options or not options)
        return " ".join(map(self.line.typed, spans))

    def without(self, *options: str, ending: str = "") -> str:
        """The line with these options taken out."""
        return self.line.without((self.spans[o] for o in options if o in self.spans), ending)

    def check_only(self, allowed: Collection[str]) -> None:
        """Refuse any other option. `note` is one, and saying that the dice are fair is none."""
        if self.line.note and "note" not in allowed:
            raise Mendable("This command takes no note.", self.line.body)
        for option in self.spans:
            if option in allowed or (option == "balanced" and not self.balanced):
                continue
            cause = f"This command takes no `{self.typed(option)}` there."
            raise Mendable(FAIR_DICE_ONLY if option == "balanced" else cause, self.without(option))

    def check_clear(self, armies: int, rules: Rules) -> None:
        """Ask back about the options that have two readings. `armies` attack, if it is known."""
        if self.dice is not None:
            rules = self.rules or rules
            readings = f"{self.dice}v{rules.defence_dice}", f"{rules.attack_dice}v{self.dice}"
            raise Mendable(
                "Whose dice are those? `dice` needs a number for each side, the attacker's first.",
                *(self.without("dice", "rules", ending=f"dice {each}") for each in readings),
            )
        if self.lose is not None:
            left = armies - self.lose
            stops = [f"keep {left}", f"retreat {left}"] if left > 0 else []
            raise Mendable(
                "Say how many armies are to be left, not how many may be lost.",
                *(self.without("lose", ending=stop) for stop in stops),
            )

    def stop(self, territories: int) -> Stop:
        stop = Stop(self.retreat or 0, self.down_to or 0, bool(self.tournament))
        if self.keep is not None and stop.retreat:
            cause = "`keep` and `retreat` both say when to stop. Give one of them."
            raise Mendable(cause, self.without("keep"), self.without("retreat"))
        if stop and territories > 1:
            instead = f"keep {stop.retreat}" if stop.retreat else ""
            cause = f"`{stop}` is for one stack against one territory, not a path or a plan."
            raise Mendable(cause, self.without(*STOPS, ending=instead))
        return stop


def first_number(taken: Taken) -> int:
    return taken.numbers[0]


class OptionRule(NamedTuple):
    """A pattern for a `Cursor`, the field that it sets, and how to get the field's value."""

    pattern: str
    option: str
    value: Callable[[Taken], object] = first_number


def _chance(taken: Taken) -> float:
    chance = taken.tokens[-1]
    return 1.0 if chance.word == "certain" else decimal(chance, "A chance") / 100


def _firepower(taken: Taken) -> tuple[float, ...]:
    return tuple(decimal(number, "Firepower") for number in taken.having(Role.NUMBER))


DICE_RULES = (
    OptionRule("RULES", "rules", lambda taken: NAMED_RULES[taken.word(Role.RULES)]),
    OptionRule(
        "dice NUMBER versus|x|->? NUMBER", "rules", lambda t: Rules(*checked_dice(*t.numbers))
    ),
)
ON_BEHALF = OptionRule("for MENTION", "beneficiary", lambda taken: taken.word(Role.MENTION))
# The first rule that fits is taken.
OPTION_RULES = (
    *DICE_RULES,
    OptionRule("on|with? BALANCE", "balanced", lambda taken: "balanced" in taken.words),
    OptionRule("tournament", "tournament", lambda _: True),
    OptionRule("on|for? CHANCE", "chance", _chance),
    OptionRule("until on? NUMBER defender left?", "down_to"),
    OptionRule("downto NUMBER defender? left?", "down_to"),
    OptionRule("keep|until on? NUMBER attacker? left|back?", "keep"),
    OptionRule("retreat on? NUMBER left?", "retreat"),
    OptionRule("lose NUMBER", "lose"),
    OptionRule("dice NUMBER", "dice"),
    OptionRule("with? NUMBER dice !NUMBER", "dice"),
    OptionRule("rounds NUMBER", "rounds"),
    OptionRule("for|max? NUMBER rounds|times !NUMBER", "rounds"),
    OptionRule("once", "rounds", lambda _: 1),
    OptionRule("exponent NUMBER", "exponent", lambda t: decimal(t.tokens[-1], "An exponent")),
    OptionRule("firepower NUMBER NUMBER", "firepower", _firepower),
)


def option_comes(cursor: Cursor, rules: Sequence[OptionRule] = OPTION_RULES) -> bool:
    """Does an option start here? Then a number here is its own, and no count."""
    return any(cursor.sees(rule.pattern) for rule in rules)


def take_options(cursor: Cursor, terms: Terms, rules: Sequence[OptionRule] = OPTION_RULES) -> bool:
    """Take all the options that come next, each with any `and` before it. Was there one?"""
    start = end = cursor.at
    while True:
        cursor.take_all("THEN|but")
        rule = next((rule for rule in rules if cursor.sees(rule.pattern)), None)
        if not (rule and (taken := cursor.take(rule.pattern))):
            cursor.at = end
            return end > start
        terms.set(rule.option, rule.value(taken), taken.span)
        end = cursor.at
