"""The frozen reader of the canonical lines that logs and exports hold.

The players' grammar and its limits change; what is stored may not. So this reader spells out its
own words, takes nothing but their canonical order, applies no limit on size, and only ever grows.
A stored line has no mention and no note.
"""

import re

from engine.errors import RiskError
from engine.rules import Attack, Draw, PlainDice, Round, Rules, Stop, Territory
from engine.rules.checks import of_type

_COUNT = r"[1-9][0-9]{0,17}"  # what a 64-bit column holds
_GEAR = r"(?: [1-5]?d8)?(?: leader)?"
_TERRAIN = r"(?: capital)?(?: wall)?(?: zombies)?(?: bunker)?(?: shortage)?(?: fortified)?" + _GEAR
_RULES = r"classic|risiko|dice [1-5]v[1-5]"
_NAMED_RULES = {"classic": "dice 3v2", "risiko": "dice 3v3"}

_ATTACK = (
    rf"(?P<armies>{_COUNT})(?P<gear>{_GEAR})"
    rf" (?P<path>{_COUNT}{_TERRAIN}(?:, ?{_COUNT}{_TERRAIN})*)"
    rf"(?: (?P<rules>{_RULES}))?"
    rf"(?: keep (?P<keep>0|{_COUNT}))?"
    rf"(?: retreat (?P<retreat>{_COUNT}))?"
    rf"(?: down to (?P<down_to>{_COUNT}))?"
    r"(?P<tournament> tournament)?"
    r"(?P<balanced> balanced)?"
)
_ROUND = rf"(?P<ours>[1-5])(?:v|(?! v)(?P<gear>{_GEAR}) v )(?P<theirs>[1-5])(?P<terrain>{_TERRAIN})"


def read_attack(line: str) -> Attack:
    """Read `20 leader 10 d8,3 risiko keep 5`. The rules are classic unless it names others."""
    found = _match(_ATTACK, line, "attack")
    path = (territory.split() for territory in found["path"].split(","))
    return Attack(
        int(found["armies"]),
        tuple(Territory(int(armies), tuple(terrain)) for armies, *terrain in path),
        read_rules(found["rules"] or "classic"),
        keep=int(found["keep"] or 1),
        gear=tuple(found["gear"].split()),
        stop=Stop(
            int(found["retreat"] or 0), int(found["down_to"] or 0), bool(found["tournament"])
        ),
        balanced=bool(found["balanced"]),
    )


def read_round(line: str) -> Round:
    """Read `3v2 bunker`, or `3 leader v 2 1d8`."""
    found = _match(_ROUND, line, "round")
    terrain, gear = found["terrain"].split(), (found["gear"] or "").split()
    return Round(int(found["ours"]), int(found["theirs"]), tuple(terrain), tuple(gear))


def read_rules(text: str) -> Rules:
    """Read `classic`, `risiko` or `dice 4v2`."""
    _match(_RULES, text, "set of rules")
    ours, theirs = _NAMED_RULES.get(text, text).removeprefix("dice ").split("v")
    return Rules(int(ours), int(theirs))


def read_plain_dice(line: str) -> PlainDice:
    """Read `3d6`, or `1d20+2`."""
    found = _match(rf"({_COUNT})d({_COUNT})([+-]{_COUNT})?", line, "roll of plain dice")
    return PlainDice(int(found[1]), int(found[2]), int(found[3] or 0))


def read_draw(line: str) -> Draw:
    """Read `shuffle 5`, or `pick 2`."""
    found = _match(rf"(shuffle|pick) ({_COUNT})", line, "draw")
    return Draw(int(found[2]), only_one=found[1] == "pick")


def with_rounds(line: str, rounds: int | None) -> str:
    """An attack's line or a round's, with the most rounds that are thrown, if there is a limit."""
    return line if rounds is None else f"{line} rounds {rounds}"


def split_rounds(line: str) -> tuple[str, int | None]:
    """The way back from `with_rounds`."""
    found = re.fullmatch(rf"(.*) rounds ({_COUNT})", of_type(line, str, "A stored line"))
    return (found[1], int(found[2])) if found else (line, None)


def _match(pattern: str, text: str, what: str) -> re.Match[str]:
    found = re.fullmatch(pattern, of_type(text, str, "A stored line"))
    if found is None:
        raise RiskError(f"{text[:80]!r} is not the canonical line of any {what}.")
    return found
