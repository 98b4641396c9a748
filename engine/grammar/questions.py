"""The lines of the questions: `/odds`, `/need`, `/hold`, `/rule`, `/simulate` and `/lanchester`."""

import re
from dataclasses import dataclass, replace

from engine.errors import Mendable, RiskError
from engine.grammar.counts import with_counts
from engine.grammar.keeping import (
    WITH_HOLD,
    HeldBattle,
    counterattack_of,
    held_against_stacks,
    held_battle,
)
from engine.grammar.mending import mended
from engine.grammar.notation import (
    ATTACK_FORM,
    ATTACK_OPTIONS,
    DEFENCE_FORM,
    DEFENCE_OPTIONS,
    attack_of,
    check_no_mentions,
    checked_stack,
    defence_of,
    defence_on,
    of_zombies,
)
from engine.grammar.options import STOPS, OptionRule, Terms
from engine.grammar.plans.notation import goal_of, plan_of
from engine.grammar.rounds import scan_pairing
from engine.grammar.scanning import Scan, scan
from engine.grammar.tokens import Labels, Line, read_line
from engine.grammar.words import Role
from engine.lanchester import Law
from engine.odds.keeping import Counterattack
from engine.odds.needs import checked_chance
from engine.odds.rounds import round_tables
from engine.odds.totals import MAX_TOTAL_ATTACKERS, Totals
from engine.plans import Goal, Plan
from engine.rules import MAX_DICE, Attack, Defence, Round, Rules, Territory

MAX_ROUNDS = 100_000
MIN_SIMULATED, USUAL_SIMULATED, MAX_SIMULATED = 100, 10_000, 1_000_000
LIKELY_CHANCES = range(50, 101)
_HOLD_FORM = "Give one count, the attacker's armies; or yours, `against`, and theirs."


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
    """A question of `/odds` from totals."""

    totals: Totals
    armies: int


@dataclass(frozen=True)
class AskedKeeping:
    """A question of `/odds` with `hold`."""

    counter: Counterattack
    armies: int


OddsQuestion = Readings | Plan | AskedTotals | AskedKeeping
Opposition = Defence | Goal | Totals | Counterattack  # what `/need` finds the armies for


def parse_odds(text: str, rules: Rules, labels: Labels = ()) -> OddsQuestion:
    """Read `100 40`, `3v2`, `3v2 rounds 10`, a plan, totals, or `30 v 12 hold 20`."""

    def read(text: str) -> OddsQuestion:
        if _is_about_dice(with_counts(read_line(text))):
            return _of_dice(text, rules)
        found = scan(text, labels=labels, rules=WITH_HOLD)
        if found.terms.counter:
            found.terms.check_only([*ATTACK_OPTIONS, "counter", "move"])
            return _keeping(found, counterattack_of(found, rules, found.terms.counter))
        if found.is_plan:
            return plan_of(found, rules)
        found.terms.check_only(ATTACK_OPTIONS)
        if found.territories is not None:
            return _from_totals(found, rules)
        return _readings(found, rules)

    return mended(read, text, ATTACK_FORM)


def parse_need(text: str, rules: Rules) -> tuple[Opposition, float | None]:
    """Read `5,3,1 90%`, branches, totals or `12 hold 20`; and the chance asked for."""

    def read(text: str) -> tuple[Opposition, float | None]:
        _check_no_bare_chance(read_line(text))
        _check_no_attacker(read_line(text))
        found = scan(text, attacker=False, rules=WITH_HOLD)
        if found.terms.counter:
            found.terms.check_only([*DEFENCE_OPTIONS, "chance", "counter"])
            check_no_mentions(found)
            return counterattack_of(found, rules, found.terms.counter), chance_of(found.terms)
        if found.is_plan:
            return goal_of(found, rules)
        found.terms.check_only([*DEFENCE_OPTIONS, "chance"])
        check_no_mentions(found)
        against = defence_of(found, rules) if found.territories is None else _totals(found, rules)
        return against, chance_of(found.terms)

    return mended(read, text, DEFENCE_FORM)


def parse_hold(text: str, rules: Rules) -> tuple[Attack | Plan | HeldBattle, float | None]:
    """Read `30 capital 90%`: that stack against one defender, and the chance asked for.

    `11+8` has several stacks. `15 against 25` has both sides, and asks for no chance.
    """

    def read(text: str) -> tuple[Attack | Plan | HeldBattle, float | None]:
        if battle := held_battle(text, rules):
            return battle, None
        if stacks := held_against_stacks(text, rules):
            return stacks[0], chance_of(stacks[1])
        found = scan_pairing(text)
        terms, line = found.terms, found.terms.line
        terms.check_only(["rules", "keep", "balanced", "chance"])
        found.check_no_mention()
        if len(found.counts) != 1:
            second = line.having(Role.NUMBER)[1:2]
            forms = ["{}%", "against {}"] if found.counts[1:] >= [50] else ["against {}"]
            offers = (line.replaced(n, n, form.format(n.word)) for n in second for form in forms)
            raise Mendable(_HOLD_FORM, *offers)
        if found.ours[:1] == ["zombies"]:
            found.ours.pop(0)
            terms = replace(terms, rules=of_zombies(terms.rules or rules))
        defence = defence_on((Territory(1, found.terrain),), terms, rules, found.gear)
        return defence.against(checked_stack(found.counts[0], defence)), chance_of(terms)

    return mended(read, text, _HOLD_FORM)


def parse_rule(text: str, rules: Rules, example: int) -> tuple[Defence, bool]:
    """Read `40 capital`: one territory, and whether its count was given or is the example."""

    def read(text: str) -> tuple[Defence, bool]:
        line = with_counts(read_line(text))
        of_dice = 2 * sum(token.word == "dice" for token in line.tokens)
        if len(line.having(Role.NUMBER)) <= of_dice:
            bare = scan_pairing(text)
            bare.terms.check_only(["rules"])
            bare.check_no_mention()
            full = bare.round(rules)
            path = (Territory(example, full.terrain),)
            return defence_on(path, bare.terms, rules, full.gear), False
        found = scan(text, attacker=False)
        found.terms.check_only(["rules"])
        check_no_mentions(found)
        if found.defenders[1:]:
            raise RiskError("The rule of thumb is for one territory; `/need` takes a path.")
        return defence_of(found, rules), True

    return mended(read, text, DEFENCE_FORM)


def parse_simulation(text: str, rules: Rules) -> tuple[Round, int]:
    """Read `3v2 100000`: a round, and how often to throw it."""

    def read(text: str) -> tuple[Round, int]:
        found = scan_pairing(text, last=[OptionRule("NUMBER", "rounds")])
        if len(found.counts) == 1 and not found.versus and found.terms.rounds is None:
            found.terms.rounds = found.counts.pop()
        found.terms.check_only(["rules", "rounds"])
        found.check_no_mention()
        rounds = USUAL_SIMULATED if found.terms.rounds is None else found.terms.rounds
        return found.round(rules), _checked_rounds(rounds, MIN_SIMULATED, MAX_SIMULATED)

    return mended(read, text, "Give the dice of both sides, and then how many rounds.")


def parse_lanchester(text: str, rules: Rules) -> tuple[Attack, Law]:
    """Read `100 40 exponent 1.5 firepower 2 1`. Firepower is Risk's own unless it is given."""

    def read(text: str) -> tuple[Attack, Law]:
        found = scan(text)
        found.terms.check_only(["rules", "keep", "exponent", "firepower"])
        check_no_mentions(found)
        attack, firepower = attack_of(found, rules), found.terms.firepower
        if len(attack.path) > 1:
            raise RiskError("Lanchester's laws describe one battle, not a campaign.")
        exponent = 1.5 if found.terms.exponent is None else found.terms.exponent
        if not 1 <= exponent <= 2:
            raise RiskError("The exponent runs from 1, the linear law, to 2, the square law.")
        if not all(0.001 <= power <= 1000 for power in firepower or ()):
            raise RiskError("Firepower runs from 0.001 to 1,000.")
        ours, theirs = round_tables(attack.full_round())
        return attack, Law(exponent, *firepower or (float(theirs.mean), float(ours.mean)))

    return mended(read, text, ATTACK_FORM)


def chance_of(terms: Terms) -> float | None:
    """The chance that a line asks for, if its dice can give it."""
    if terms.chance == 1 and not terms.balanced:
        raise Mendable(
            "Dice promise nothing: only with `balanced` dice is a battle ever certain.",
            terms.without("chance", ending="99%"),
            terms.without("balanced", ending="balanced"),
        )
    return None if terms.chance is None else checked_chance(terms.chance, bool(terms.balanced))


def _check_no_bare_chance(line: Line) -> None:
    """Ask back about `12 3 at 75`."""
    match line.tokens:
        case (_, *_, joint, last) if joint.word in ("on", "for") and last.role is Role.NUMBER:
            if last.word in map(str, LIKELY_CHANCES):
                raise Mendable(
                    "A chance needs its `%`.", line.replaced(last, last, f"{last.word}%")
                )


def _check_no_attacker(line: Line) -> None:
    """Ask back about `/need 20 v 15`."""
    match line.tokens:
        case (ours, joint, _, *_) if ours.role is Role.NUMBER and joint.word == "versus":
            cause = "`/need` finds the attacker's armies, and `/odds` gives the chance of yours."
            raise Mendable(cause, line.without([ours, joint]))


def _is_about_dice(line: Line) -> bool:
    """`3v2 rounds 10`, `3 dice v 2` and `risiko` are. So is `1v2`, as one army can't attack."""
    numbers = [token.word for token in line.having(Role.NUMBER)]
    words = [t.word for t in line.tokens if t.role is Role.NUMBER or t.word in ("dice", "rounds")]
    small = all(len(number) == 1 for number in numbers[:2])
    if "rounds" in words or (len(numbers) == 2 and "dice" in words):
        return small or len(numbers) == 1
    if not numbers:
        return bool(line.having(Role.RULES))
    return (
        len(numbers) == 2 and numbers[0] == "1" and small and not line.having(Role.MARK, Role.OURS)
    )


def _of_dice(text: str, rules: Rules) -> Readings:
    found = scan_pairing(text)
    found.terms.check_only(["rules", "rounds", "note"])
    rounds = found.terms.rounds
    checked = None if rounds is None else _checked_rounds(rounds, 1, MAX_ROUNDS)
    return Readings(None, found.round(rules), checked)


def _readings(found: Scan, rules: Rules) -> Readings:
    attack = attack_of(found, rules)
    ours, theirs = found.fronts[0].stacks[0], found.defenders[0]
    small = len(attack.path) == 1 and max(ours.armies, theirs.armies) <= MAX_DICE
    if not small or attack.balanced or found.terms.typed("keep", *STOPS):
        return Readings(attack, None)
    dice = Round(ours.armies, theirs.armies, attack.path[0].terrain, attack.gear)
    compact = re.fullmatch(r"\dv\d", found.line.typed(ours.token, theirs.token).lower())
    return Readings(attack, dice, compact=bool(compact))


def _totals(found: Scan, rules: Rules) -> Totals:
    if len(found.defenders) != 1 or found.territories is None:
        raise RiskError("Give the defender's total, and how many territories hold it.")
    return Totals(defence_of(found, rules, total=True), found.territories)


def _keeping(found: Scan, counter: Counterattack) -> AskedKeeping:
    if not found.fronts[0].stacks:
        raise RiskError(ATTACK_FORM)
    armies = checked_stack(found.fronts[0].stacks[0].armies, counter.defence)
    if armies > counter.most_armies:
        raise RiskError(f"With `hold`, I work with stacks of up to {counter.most_armies:,}.")
    return AskedKeeping(counter, armies)


def _from_totals(found: Scan, rules: Rules) -> AskedTotals:
    totals, armies = _totals(found, rules), found.fronts[0].stacks[0].armies
    if armies > MAX_TOTAL_ATTACKERS:
        raise RiskError(f"From totals, I work with stacks of up to {MAX_TOTAL_ATTACKERS:,}.")
    return AskedTotals(totals, checked_stack(armies, totals.defence))


def _checked_rounds(rounds: int, least: int, most: int) -> int:
    if not least <= rounds <= most:
        raise RiskError(f"Give from {least:,} to {most:,} rounds.")
    return rounds
