"""The line grammar: text → checked values. `str()` of a value is the way back."""

import re

from engine.errors import RiskError
from engine.rules import (
    CLASSIC,
    MAX_ARMIES,
    MAX_CAMPAIGN_ARMIES,
    MAX_TERRITORIES,
    Attack,
    Defence,
    Round,
    Rules,
    Territory,
)
from engine.scanning import Scan, checked_dice, scan
from engine.text import MAX_LINE, split_note

ATTACK_OPTIONS = ("rules", "keep", "defender", "note")
DEFENCE_OPTIONS = ("rules", "keep")


def parse_attack(text: str, rules: Rules = CLASSIC) -> Attack:
    """Read `100 40 capital keep 5 # a note`. `rules` apply unless the line names its own."""
    try:
        return attack_of(scan(text, ATTACK_OPTIONS, path_from=1), text, rules)
    except RiskError as error:
        raise RiskError(error.cause, *error.examples or ["100 40"]) from None


def parse_defence(text: str, rules: Rules = CLASSIC) -> Defence:
    """Read an attack's line without its first count: `10 capital`, or `5,3,1 keep 4`."""
    try:
        return defence_of(scan(text, DEFENCE_OPTIONS, path_from=0), rules)
    except RiskError as error:
        raise RiskError(error.cause, *error.examples or ["10"]) from None


def parse_round(text: str, rules: Rules = CLASSIC) -> Round:
    """Read `3v2 bunker`. With no dice given, they are the most that the rules allow."""
    return round_of(scan(text, ["rules"]), rules)


def parse_rules(text: str, rules: Rules = CLASSIC) -> Rules:
    """Read a game's rules: `risiko`, or `dice 2v2`."""
    found = scan(text, ["rules"])
    if found.counts or found.terrain:
        raise RiskError("A game takes rules such as `risiko`, but no armies or terrain.")
    return found.rules or rules


def attack_of(found: Scan, text: str, rules: Rules) -> Attack:
    if not found.counts:
        raise RiskError("Give the attacker's armies, then the defender's.")
    if len(found.counts) == 1:
        if marked := re.search(r"(\d+),([1-9]\d\d)\b(?!,\d)", split_note(text)[0]):
            cause = f"`{marked[0]}` reads as the one number {found.counts[0]}, so the defender's"
            raise RiskError(f"{cause} count is missing.", f"{marked[1]} {marked[2]}")
        raise RiskError("The defender's count is missing.")
    defence = defence_of(found, rules, skip=1)
    armies = checked_stack(found.counts[0], defence)
    mention, note = found.defender or "", found.note
    attack = Attack(armies, defence.path, defence.rules, defence.keep, mention, note)
    if len(attack.line()) > MAX_LINE:
        raise RiskError(f"Written out, that line is longer than {MAX_LINE} characters.")
    return attack


def defence_of(found: Scan, rules: Rules, skip: int = 0) -> Defence:
    """The defence that the counts after the first `skip` describe."""
    counts = found.counts[skip:]
    if not counts:
        raise RiskError("The defender's count is missing.")
    for before, word in found.terrain:
        if before <= skip:
            raise RiskError(f"`{word}` goes after the defender's count that it applies to.")
    if len(counts) > MAX_TERRITORIES:
        raise RiskError(f"A campaign has at most {MAX_TERRITORIES} territories.")
    if 0 in counts:
        raise RiskError("A territory with no defenders needs no dice.")
    path = tuple(
        Territory(count, found.terrain_after(place)) for place, count in enumerate(counts, skip + 1)
    )
    defence = Defence(path, found.rules or rules, 1 if found.keep is None else found.keep)
    _check_size(max(sum(counts), defence.keep), defence)
    return defence


def checked_stack(armies: int, defence: Defence) -> int:
    """An attacking stack that is within the limit and has somebody to fight."""
    _check_size(armies, defence)
    if armies == 0:
        raise RiskError("The attacker has no armies.")
    if armies == defence.keep == 1:
        raise RiskError("1 army cannot attack: one stays behind.")
    if armies <= defence.keep:
        raise RiskError(f"Keeping {defence.keep:,} of {armies:,} armies leaves nobody to fight.")
    return armies


def round_of(found: Scan, rules: Rules) -> Round:
    """Dice that a line names are the dice thrown: rules and terrain add none to them."""
    terrain = found.terrain_after()
    if not found.counts:
        in_force = found.rules or rules
        return in_force.full_round(terrain)
    if len(found.counts) != 2:
        raise RiskError("Give the dice of both sides, as in `3v2`.")
    return Round(*checked_dice(*found.counts), terrain)


def _check_size(armies: int, defence: Defence) -> None:
    if armies > MAX_ARMIES:
        raise RiskError(f"That is more than {MAX_ARMIES:,} armies, the limit for a side.")
    if armies > defence.most_armies:
        raise RiskError(f"A campaign has at most {MAX_CAMPAIGN_ARMIES:,} armies a side.")
