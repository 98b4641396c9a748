"""The lines of the questions that are not a whole attack, read with the same grammar."""

import re
from dataclasses import dataclass, replace

from engine.errors import Mendable, RiskError
from engine.grammar.mending import mended
from engine.grammar.notation import (
    ATTACK_OPTIONS,
    DEFENCE_OPTIONS,
    STOPS,
    attack_of,
    checked_stack,
    defence_of,
    round_of,
)
from engine.grammar.repeats import total_in, written_out
from engine.grammar.scanning import Scan, scan
from engine.grammar.tokens import Labels, Line, read_line
from engine.grammar.words import Role
from engine.lanchester import Law
from engine.odds.needs import checked_chance
from engine.odds.rounds import round_tables
from engine.odds.totals import MAX_TOTAL_ATTACKERS, Totals
from engine.rules import MAX_DICE, MAX_PLAIN_DICE, Attack, Defence, PlainDice, Round, Rules
from engine.text import split_note, with_note

MAX_ROUNDS = 100_000
MIN_SIMULATED, USUAL_SIMULATED, MAX_SIMULATED = 100, 10_000, 1_000_000


@dataclass(frozen=True)
class Readings:
    """What a line of `/odds` can mean. Small counts can be armies and dice at once."""

    attack: Attack | None
    round: Round | None
    rounds: int | None = None
    compact: bool = True  # written as `3v2`, the way that dice are

    @property
    def dice_first(self) -> bool:
        """`3v2` and `3v3` lead with the dice. `3 2` does not, nor `5v3` unless the rules allow."""
        if self.attack is None or self.round is None:
            return self.attack is None
        return self.compact and self._within(least=3)

    @property
    def show_other(self) -> bool:
        """Is the reading that does not lead worth a line? Dice are, where the rules throw them."""
        if self.attack is None or self.round is None:
            return False
        return self.dice_first or self._within(least=0)

    def _within(self, least: int) -> bool:
        assert self.attack
        assert self.round
        full = self.attack.full_round()
        ours, theirs = max(least, full.attack_dice), max(least, full.defence_dice)
        return self.round.attack_dice <= ours and self.round.defence_dice <= theirs


@dataclass(frozen=True)
class AskedTotals:
    """A question from totals: `/odds` gives the armies, and `/need` may give a chance."""

    totals: Totals
    armies: int | None
    chance: float | None = None


@dataclass(frozen=True)
class Call:
    """The dice that a line of `/roll` calls for."""

    round: Round | PlainDice
    mention: str = ""
    note: str = ""


def parse_roll(text: str, rules: Rules, labels: Labels = ()) -> Call:
    """Read `3v2 bunker @Bob # a note`, or the plain dice of `3d6`."""

    def read(text: str) -> Call:
        if plain := _plain_dice(read_line(text)):
            return plain
        found = scan(text, ["rules", "defender", "note"], None, rules, labels)
        if len(found.counts) == 2 and max(found.counts) > MAX_DICE:
            cause = f"Each side throws 1 to {MAX_DICE} dice."
            raise RiskError(f"{cause} For armies, use `/attack {found.line.body}`.")
        if len(found.counts) == 1 and not found.terrain:
            raise _one_number(found, found.rules or rules)
        return Call(round_of(found, rules), found.defender or "", found.note)

    return mended(read, text)


def parse_odds(text: str, rules: Rules, labels: Labels = ()) -> Readings:
    """Read `100 40`, `3v2` or `3v2 rounds 10`."""

    def read(text: str) -> Readings:
        line = read_line(text, labels)
        if any(token.word == "rounds" for token in line.tokens):
            found = scan(text, ["rules", "rounds"], None, rules)
            rounds = _checked_rounds(found.rounds or 0, 1, MAX_ROUNDS)
            return Readings(None, round_of(found, rules), rounds)
        if _counts_dice(line):
            return Readings(None, round_of(scan(text, ["rules"], None, rules), rules))
        # One army can't attack, so `1v2` is a round, whose terrain may stand anywhere.
        numbers = ",".join(token.word for token in line.tokens if token.role is Role.NUMBER)
        path_from = None if re.fullmatch(r"0?1,0?\d", numbers) else 1
        return _readings(scan(text, ATTACK_OPTIONS, path_from, rules, labels), text, rules)

    return mended(read, text)


def parse_need(text: str, rules: Rules) -> tuple[Defence, float | None]:
    """Read `5,3,1 90%`: a defence, and the chance asked for."""

    def read(text: str) -> tuple[Defence, float | None]:
        found = scan(text, [*DEFENCE_OPTIONS, "chance"], 0, rules)
        return defence_of(found, rules), _chance(found)

    return mended(read, text)


def is_totals(text: str, attacker: bool) -> bool:
    """Does the line give the defenders as a total? With `attacker`, it is a line of `/odds`."""
    try:
        return total_in(written_out(read_line(text), int(attacker))) is not None
    except RiskError:
        return False


def parse_totals(text: str, rules: Rules, attacker: bool) -> AskedTotals:
    """Read `38 v 21 on 9 territories`, or without the `attacker`, `21 on 9 territories 90%`."""

    def read(text: str) -> AskedTotals:
        line = read_line(text)
        total = total_in(line)
        if total is None:
            raise RiskError("Say how many territories, as in `21 on 9 territories`.")
        span, territories = total
        others = ["defender", "note", "zombies"] if attacker else ["chance"]
        try:
            found = scan(line.without([span]), [*DEFENCE_OPTIONS, *others], int(attacker), rules)
        except Mendable as error:
            offers = map(split_note, error.examples)
            whole = (with_note(f"{body} on {territories} territories", n) for body, n in offers)
            raise Mendable(error.cause, *whole) from None
        if len(found.counts) != 1 + attacker:
            sides = "your stack, then the" if attacker else "only the"
            raise RiskError(f"Give {sides} defender's total and how many territories hold it.")
        totals = Totals(defence_of(found, rules, skip=int(attacker)), territories)
        if not attacker:
            return AskedTotals(totals, None, _chance(found))
        if found.counts[0] > MAX_TOTAL_ATTACKERS:
            raise RiskError(f"From totals, I work with stacks of up to {MAX_TOTAL_ATTACKERS:,}.")
        return AskedTotals(totals, checked_stack(found.counts[0], totals.defence))

    return mended(read, text)


def parse_hold(text: str, rules: Rules) -> tuple[Attack, float | None]:
    """Read `30 capital 90%`: that stack against one defender, and the chance asked for."""

    def read(text: str) -> tuple[Attack, float | None]:
        found = scan(text, ["rules", "keep", "balanced", "chance", "zombies"], None, rules)
        if len(found.counts) != 1:
            raise Mendable("Give one count: the attacker's armies.", *_as_chance(found))
        defence = defence_of(replace(found, counts=[*found.counts, 1]), rules, skip=1)
        return defence.against(checked_stack(found.counts[0], defence)), _chance(found)

    return mended(read, text)


def parse_rule(text: str, rules: Rules, example: int) -> tuple[Defence, bool]:
    """Read `40 capital`: one territory, and whether its count was given or is the example."""

    def read(text: str) -> tuple[Defence, bool]:
        found = scan(text, ["rules"], 0, rules)
        if len(found.counts) > 1:
            raise RiskError("The rule of thumb is for one territory; `/need` takes a path.")
        defence = defence_of(replace(found, counts=found.counts or [example]), rules)
        return defence, bool(found.counts)

    return mended(read, text)


def parse_simulation(text: str, rules: Rules) -> tuple[Round, int]:
    """Read `3v2 100000`: a round, and how often to throw it."""

    def read(text: str) -> tuple[Round, int]:
        found = scan(text, ["rules", "rounds"], None, rules)
        if len(found.counts) in (1, 3):
            found.set("rounds", found.counts.pop())
        rounds = USUAL_SIMULATED if found.rounds is None else found.rounds
        return round_of(found, rules), _checked_rounds(rounds, MIN_SIMULATED, MAX_SIMULATED)

    return mended(read, text)


def parse_lanchester(text: str, rules: Rules) -> tuple[Attack, Law]:
    """Read `100 40 exponent 1.5 firepower 2 1`. Firepower is Risk's own unless it is given."""

    def read(text: str) -> tuple[Attack, Law]:
        found = scan(text, ["rules", "keep", "exponent", "firepower"], 1, rules)
        attack = attack_of(found, text, rules)
        if len(attack.path) > 1:
            raise RiskError("Lanchester's laws describe one battle, not a campaign.")
        exponent = 1.5 if found.exponent is None else found.exponent
        if not 1 <= exponent <= 2:
            raise RiskError("The exponent runs from 1, the linear law, to 2, the square law.")
        if not all(0.001 <= power <= 1000 for power in found.firepower or ()):
            raise RiskError("Firepower runs from 0.001 to 1,000.")
        ours, theirs = round_tables(attack.full_round())
        return attack, Law(exponent, *found.firepower or (float(theirs.mean), float(ours.mean)))

    return mended(read, text)


def _readings(found: Scan, text: str, rules: Rules) -> Readings:
    small = len(found.counts) == 2 and all(1 <= count <= MAX_DICE for count in found.counts)
    dice_named = not found.counts and found.rules is not None
    of_a_battle = found.balanced or found.typed("keep", *STOPS)
    if of_a_battle or not (small or dice_named):
        return Readings(attack_of(found, text, rules), None)
    attack = attack_of(found, text, rules) if small and found.counts[0] > 1 else None
    counts = [token for token in found.tokens if token.role is Role.NUMBER]
    compact = small and re.fullmatch(r"\d[^\W\d]\d", found.line.typed(*counts).replace("x", " "))
    return Readings(attack, round_of(found, rules), compact=bool(compact))


def _counts_dice(line: Line) -> bool:
    """`3v2 dice` and `3 dice v 2` can only be dice."""
    roles = [token.role for token in line.tokens if token.role in (Role.NUMBER, Role.DICE)]
    numbers = [token.word for token in line.tokens if token.role is Role.NUMBER]
    single_digits = len(numbers) == 2 and all(len(number) == 1 for number in numbers)
    return single_digits and Role.DICE in roles and roles[0] is Role.NUMBER


def _plain_dice(line: Line) -> Call | None:
    dice = [token for token in line.tokens if token.role is Role.DIE]
    counted = any(token.role is Role.NUMBER for token in line.tokens)
    if dice and (plus := [token for token in line.tokens if token.role is Role.PLUS]):
        cause = "Plain dice are thrown as they are, with nothing added."
        raise Mendable(cause, line.replaced(plus[0], line.tokens[-1], ""))
    if len(dice) != 1 or not dice[0].word.endswith("d6") or counted:
        return None
    idle = (Role.DIE, Role.DICE, Role.FILLER, Role.CHATTER)
    if others := [token for token in line.tokens if token.role not in idle]:
        after = line.tokens[line.tokens.index(dice[0]) + 1 :]
        first = after[0] if others[0] in after else others[0]
        cause = "Plain dice fight nobody, and take only a note, which goes after `#`."
        raise Mendable(cause, line.noted(first, after[-1] if first in after else first))
    count = int(dice[0].word.removesuffix("d6") or 1)
    if not 1 <= count <= MAX_PLAIN_DICE:
        raise RiskError(f"Throw from 1 to {MAX_PLAIN_DICE} plain dice.")
    return Call(PlainDice(count), note=line.note)


def _one_number(found: Scan, rules: Rules) -> Mendable:
    count = next(token for token in found.tokens if token.role is Role.NUMBER)
    readings = f"{count.word}v{rules.defence_dice}", f"{count.word}d6"
    units = [token for token in found.line.tokens if token.role is Role.DICE]
    last = units[0] if units and units[0].start <= count.end + 1 and not found.rules else count
    return Mendable(
        "Give the dice of both sides, as in `3v2`, or plain dice, as in `3d6`.",
        *(found.line.replaced(count, last, reading) for reading in readings),
    )


def _as_chance(found: Scan) -> list[str]:
    """`30 90` as `30 90%`."""
    counts = [token for token in found.tokens if token.role is Role.NUMBER]
    if len(counts) != 2 or found.counts[1] < 50:
        return []
    return [found.line.replaced(counts[1], counts[1], f"{counts[1].word}%")]


def _chance(found: Scan) -> float | None:
    if found.chance == 1 and not found.balanced:
        raise Mendable(
            "Dice promise nothing: only with `balanced` dice is a battle ever certain.",
            found.without("chance", ending="99%"),
            found.without("balanced", ending="balanced"),
        )
    return None if found.chance is None else checked_chance(found.chance, bool(found.balanced))


def _checked_rounds(rounds: int, least: int, most: int) -> int:
    if not least <= rounds <= most:
        raise RiskError(f"Give from {least:,} to {most:,} rounds.")
    return rounds
