"""Lines as a tidy player would type them. Each reads back as the value that it came from."""

import re
import shlex

from bot.views.formatting import aim
from engine import Attack, Rules
from engine.rules import Round
from engine.text import spaced

_SHELL_READS = re.compile(r"[^\w ,.%@+=:/-]")


def for_a_shell(line: str) -> str:
    return shlex.quote(line) if _SHELL_READS.search(line) else line


def attack_line(attack: Attack, rules: Rules) -> str:
    """The canonical line, with `v` between the sides, and no rules that are in force anyway."""
    ours = spaced(str(attack.armies), *attack.gear)
    return f"{ours} v{attack.line(rules).removeprefix(ours)}"


def dice_line(round_: Round) -> str:
    """A round that `/odds` can't take for armies."""
    return spaced(
        f"{round_.attack_dice} dice", *round_.gear, f"v {round_.defence_dice}", *round_.terrain
    )


def chance_word(chance: float | None, balanced: bool) -> str:
    """The chance asked for, if any. Fair dice can't be asked for certainty."""
    return aim(chance) if chance and (balanced or chance < 1) else ""
