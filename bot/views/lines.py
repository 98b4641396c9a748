"""Lines as a tidy player would type them. Each reads back as the value that it came from."""

from engine import Attack, Rules


def spaced(*parts: str) -> str:
    return " ".join(filter(None, parts))


def attack_line(attack: Attack, rules: Rules) -> str:
    """The canonical line, with `v` between the sides, and no rules that are in force anyway."""
    ours = spaced(str(attack.armies), *attack.gear)
    return f"{ours} v{attack.line(rules).removeprefix(ours)}"
