"""The lines of the questions that are not a whole attack, read with the same grammar."""

import re
from dataclasses import dataclass, replace

from engine.errors import RiskError
from engine.lanchester import Law
from engine.notation import (
    ATTACK_OPTIONS,
    DEFENCE_OPTIONS,
    attack_of,
    checked_stack,
    defence_of,
    round_of,
)
from engine.planning import checked_chance
from engine.rounds import round_tables
from engine.rules import MAX_DICE, Attack, Defence, Round, Rules
from engine.scanning import Scan, scan
from engine.text import split_note

MAX_ROUNDS = 100_000
MIN_SIMULATED, USUAL_SIMULATED, MAX_SIMULATED = 100, 10_000, 1_000_000


@dataclass(frozen=True)
class Readings:
    """What a line of `/odds` can mean. Small counts can be armies and dice at once."""

    attack: Attack | None
    round: Round | None
    rounds: int | None = None

    @property
    def dice_first(self) -> bool:
        """`3v2` and `3v3` are dice before they are armies. `5 3` is not, unless the rules allow."""
        if self.attack is None or self.round is None:
            return self.attack is None
        full = self.attack.rules.full_round(self.round.terrain)
        return self.round.attack_dice <= max(3, full.attack_dice) and (
            self.round.defence_dice <= max(3, full.defence_dice)
        )


@dataclass(frozen=True)
class Throw:
    """What a line of `/roll` asks for."""

    round: Round
    mention: str = ""
    note: str = ""


def parse_roll(text: str, rules: Rules) -> Throw:
    """Read `3v2 bunker @Bob # a note`."""
    found = scan(text, ["rules", "defender", "note"])
    return Throw(round_of(found, rules), found.defender or "", found.note)


def parse_odds(text: str, rules: Rules) -> Readings:
    """Read `100 40`, `3v2` or `3v2 rounds 10`."""
    if re.search(r"(?<![@a-z])rounds(?![a-z])", split_note(text)[0].lower()):
        found = scan(text, ["rules", "rounds"])
        rounds = _checked_rounds(found.rounds or 0, 1, MAX_ROUNDS)
        return Readings(None, round_of(found, rules), rounds)
    found = scan(text, ATTACK_OPTIONS, path_from=1)
    small = len(found.counts) == 2 and all(1 <= count <= MAX_DICE for count in found.counts)
    dice_named = not found.counts and found.rules is not None
    if found.keep is not None or not (small or dice_named):
        return Readings(attack_of(found, text, rules), None)
    can_attack = small and found.counts[0] > 1
    return Readings(attack_of(found, text, rules) if can_attack else None, round_of(found, rules))


def parse_need(text: str, rules: Rules) -> tuple[Defence, float | None]:
    """Read `5,3,1 90%`: a defence, and the chance asked for."""
    found = scan(text, [*DEFENCE_OPTIONS, "chance"], path_from=0)
    return defence_of(found, rules), _chance(found)


def parse_hold(text: str, rules: Rules) -> tuple[Attack, float | None]:
    """Read `30 capital 90%`: that stack against one defender, and the chance asked for."""
    found = scan(text, [*DEFENCE_OPTIONS, "chance"])
    if len(found.counts) != 1:
        raise RiskError("Give one count: the attacker's armies.")
    defence = _one_territory(found, 1, rules)
    return defence.against(checked_stack(found.counts[0], defence)), _chance(found)


def parse_rule(text: str, rules: Rules, example: int) -> tuple[Defence, bool]:
    """Read `40 capital`: one territory, and whether its count was given or is the example."""
    found = scan(text, ["rules"], path_from=0)
    if len(found.counts) > 1:
        raise RiskError("The rule of thumb is for one territory; `/need` takes a path.")
    defenders = found.counts[0] if found.counts else example
    return _one_territory(found, defenders, rules), bool(found.counts)


def parse_simulation(text: str, rules: Rules) -> tuple[Round, int]:
    """Read `3v2 100000`: a round, and how often to throw it."""
    found = scan(text, ["rules", "rounds"])
    if len(found.counts) in (1, 3):
        found.set("rounds", found.counts.pop())
    rounds = USUAL_SIMULATED if found.rounds is None else found.rounds
    return round_of(found, rules), _checked_rounds(rounds, MIN_SIMULATED, MAX_SIMULATED)


def parse_lanchester(text: str, rules: Rules) -> tuple[Attack, Law]:
    """Read `100 40 exponent 1.5 firepower 2 1`. Firepower is Risk's own unless it is given."""
    found = scan(text, [*DEFENCE_OPTIONS, "exponent", "firepower"], path_from=1)
    attack = attack_of(found, text, rules)
    if len(attack.path) > 1:
        raise RiskError("Lanchester's laws describe one battle, not a campaign.")
    exponent = 1.5 if found.exponent is None else found.exponent
    if not 1 <= exponent <= 2:
        raise RiskError("The exponent runs from 1, the linear law, to 2, the square law.")
    if not all(0.001 <= power <= 1000 for power in found.firepower or ()):
        raise RiskError("Firepower runs from 0.001 to 1,000.")
    ours, theirs = round_tables(attack.rules.full_round(attack.path[0].terrain))
    powers = found.firepower or (float(theirs.mean), float(ours.mean))
    return attack, Law(exponent, *powers)


def _one_territory(found: Scan, defenders: int, rules: Rules) -> Defence:
    terrain = [(1, word) for word in found.terrain_after()]
    return defence_of(replace(found, counts=[defenders], terrain=terrain), rules)


def _chance(found: Scan) -> float | None:
    return None if found.chance is None else checked_chance(found.chance)


def _checked_rounds(rounds: int, least: int, most: int) -> int:
    if not least <= rounds <= most:
        raise RiskError(f"Give from {least:,} to {most:,} rounds.")
    return rounds
