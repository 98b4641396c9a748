"""The line grammar: text → checked values. `str()` of a value is the way back."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from engine.errors import Mendable, PlanLine, RiskError
from engine.grammar.counts import checked_dice
from engine.grammar.mending import mended
from engine.grammar.scanning import Scan, scan
from engine.grammar.tokens import Labels
from engine.grammar.words import Role
from engine.rules import (
    CLASSIC,
    GEAR,
    MAX_ARMIES,
    MAX_TERRITORIES,
    Attack,
    Defence,
    Round,
    Rules,
    Stop,
    Territory,
)
from engine.rules.ready import ready_attack, ready_defence
from engine.text import MAX_LINE

_Value = TypeVar("_Value")

STOPS = ("retreat", "down_to", "tournament")
DEFENCE_OPTIONS = ("rules", "keep", *STOPS, "balanced")
ATTACK_OPTIONS = (*DEFENCE_OPTIONS, "defender", "note", "zombies")


def parse_attack(text: str, rules: Rules = CLASSIC, labels: Labels = ()) -> Attack:
    """Read `100 40 capital keep 5 # a note`. `rules` apply unless the line names its own.

    Territories' names among `labels` may stand beside the counts, and become the note.
    """

    def read(line: str) -> Attack:
        return attack_of(scan(line, ATTACK_OPTIONS, 1, rules, labels), line, rules)

    return _with_example(read, text, "100 40")


def parse_defence(text: str, rules: Rules = CLASSIC) -> Defence:
    """Read an attack's line without its first count: `10 capital`, or `5,3,1 keep 4`."""

    def read(line: str) -> Defence:
        return defence_of(scan(line, DEFENCE_OPTIONS, 0, rules), rules)

    return _with_example(read, text, "10")


def parse_round(text: str, rules: Rules = CLASSIC) -> Round:
    """Read `3v2 bunker`. With no dice given, they are the most that the rules allow."""
    return mended(lambda line: round_of(scan(line, ["rules"], None, rules), rules), text)


def parse_rules(text: str, rules: Rules = CLASSIC) -> Rules:
    """Read a game's rules: `risiko`, or `dice 2v2`."""

    def read(line: str) -> Rules:
        found = scan(line, ["rules"], None, rules)
        if found.counts or found.terrain:
            dice = ["dice {}v{}".format(*found.counts)] if len(found.counts) == 2 else []
            raise Mendable("A game takes rules such as `risiko`, but no armies or terrain.", *dice)
        return found.rules or rules

    return mended(read, text)


def attack_of(found: Scan, text: str, rules: Rules) -> Attack:
    if not found.counts:
        raise RiskError("Give the attacker's armies, then the defender's.")
    if len(found.counts) == 1:
        raise _no_defender(found)
    defence = defence_of(found, rules, skip=1)
    attack = defence.against(checked_stack(found.counts[0], defence))
    attack = replace(attack, mention=found.defender or "", note=found.note)
    if len(attack.line()) > MAX_LINE:
        raise RiskError(f"Written out, that line is longer than {MAX_LINE} characters.")
    return attack


def defence_of(found: Scan, rules: Rules, skip: int = 0) -> Defence:
    """The defence that the counts after the first `skip` describe."""
    counts = found.counts[skip:]
    if not counts:
        raise RiskError("The defender's count is missing.")
    if len(counts) > MAX_TERRITORIES:
        raise RiskError(f"A campaign has at most {MAX_TERRITORIES} territories.")
    path = tuple(
        Territory(count, found.terrain_after(place), found.defenders.get(place, ""))
        for place, count in enumerate(counts, skip + 1)
    )
    keep = 1 if found.keep is None else found.keep
    stop, gear = _stop(found, len(path)), found.terrain_after(skip)
    defence = Defence(path, found.rules or rules, keep, gear, stop, bool(found.balanced))
    _check_size(max(sum(counts), keep, stop.retreat), defence)
    return ready_defence(defence)


def checked_stack(armies: int, defence: Defence) -> int:
    """An attacking stack that is within the limit and has somebody to fight."""
    _check_size(armies, defence)
    return ready_attack(defence.against(armies)).armies


def round_of(found: Scan, rules: Rules) -> Round:
    """Dice that a line names are the dice thrown: rules and terrain add none to them."""
    defended = [(2, word) for place, word in found.terrain if place > 1]
    gear, terrain = found.terrain_after(1), replace(found, terrain=defended).terrain_after()
    versus = any(token.role is Role.VERSUS for token in found.tokens)
    if len(found.counts) < 2 and versus and (spaced := _unglued(found)):
        raise Mendable("Give each side's number of dice, and then its `d8`.", *spaced)
    if not found.counts:
        full = (found.rules or rules).full_round(terrain, gear)
        _check_gear_has_a_side(found, full)
        return full
    if len(found.counts) != 2:
        raise RiskError("Give the dice of both sides, as in `3v2`.")
    return Round(*checked_dice(*found.counts), terrain, gear)


def _with_example(read: Callable[[str], _Value], text: str, example: str) -> _Value:
    """Where there is nothing to mend, the error shows a line that works."""
    try:
        return mended(read, text)
    except RiskError as error:
        if error.mended or isinstance(error, PlanLine):
            raise
        raise RiskError(error.cause, example) from None


def _no_defender(found: Scan) -> RiskError:
    line = found.line
    if marked := re.search(r"(\d+),([1-9]\d\d)\b(?!,\d)", line.body):
        cause = f"`{marked[0]}` reads as the one number {found.counts[0]}, so the defender's"
        parted = f"{line.body[: marked.end(1)]} {line.body[marked.start(2) :]}"
        return Mendable(f"{cause} count is missing.", line.written(parted))
    return Mendable("The defender's count is missing.", *_unglued(found))


def _unglued(found: Scan) -> list[str]:
    """`3d8`, where a count is lacking, as the count 3 and then `d8`."""
    spaced, glued = re.subn(r"(?i)\b(\d)d8", r"\1 d8", found.line.body)
    return [found.line.written(spaced)] if glued else []


def _stop(found: Scan, territories: int) -> Stop:
    stop = Stop(found.retreat or 0, found.down_to or 0, bool(found.tournament))
    if found.keep is not None and stop.retreat:
        cause = "`keep` and `retreat` both say when to stop. Give one of them."
        raise Mendable(cause, found.without("keep"), found.without("retreat"))
    if stop and territories > 1:
        instead = f"keep {stop.retreat}" if stop.retreat else ""
        cause = f"`{stop}` is for one territory, not a path."
        raise Mendable(cause, found.without(*STOPS, ending=instead))
    return stop


def _check_gear_has_a_side(found: Scan, full: Round) -> None:
    gear = [token for token in found.tokens if token.word in GEAR]
    sides = (Role.VERSUS, Role.STEP, Role.MINE, Role.THEIRS, Role.DEFENDER)
    if gear and not any(token.role in sides for token in found.tokens):
        words = " ".join(token.word for token in gear)
        ours, theirs = full.attack_dice, full.defence_dice
        rest = replace(found.line, note="").without(gear)
        readings = f"{ours} {words} v {theirs} {rest}", f"{ours}v{theirs} {words} {rest}"
        raise Mendable(
            f"Whose is `{words}`? It follows the dice of the side that has it.",
            *map(found.line.written, readings),
        )


def _check_size(armies: int, defence: Defence) -> None:
    if armies > MAX_ARMIES:
        raise RiskError(f"That is more than {MAX_ARMIES:,} armies, the limit for a side.")
    if armies > defence.most_armies:
        kind = "A Balanced Blitz campaign" if defence.balanced else "A campaign"
        raise RiskError(f"{kind} has at most {defence.most_armies:,} armies a side.")
