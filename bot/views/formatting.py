"""Numbers, chances, tables and attacks, as a player reads them on a phone."""

from collections.abc import Sequence

from engine.odds.spread import Spread
from engine.rules import TERRAIN, Attack, Defence, Round, Stop, Territory

TABLE_WIDTH = 30  # what a code block holds on a phone
LONGEST_PATH = 40
USUALLY = 0.9  # the share of cases that "usually" covers


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def counted(count: int, noun: str) -> str:
    plural = {"army": "armies", "territory": "territories", "die": "dice", "entry": "entries"}
    return f"{count:,} {noun if count == 1 else plural.get(noun, noun + 's')}"


def number(value: float, places: int = 0, sign: str = "") -> str:
    return f"{value:{sign}z,.{places}f}".replace("-", "−")


def about(value: float) -> str:
    """An average, with a decimal only where it matters."""
    return number(value, 1 if abs(value) < 100 else 0)


def between(low: float, high: float, places: int = 0) -> str:
    ends = dict.fromkeys([number(low, places), number(high, places)])
    return " to ".join(ends)


def usual(counts: Spread, noun: str) -> str:
    low, high = counts.middle(USUALLY)
    return ("" if low == high else f"{low:,}–") + counted(high, noun)


def percent(chance: float, places: int = 1) -> str:
    """A chance that dice can still upset, so never 0% or 100%."""
    if chance > 0.9999:
        return ">99.99%"
    if chance < 0.0001:
        return "<0.01%"
    while not 0 < round(100 * chance, places) < 100:
        places += 1
    return f"{chance:.{places}%}"


def aim(chance: float) -> str:
    """A chance that somebody chose, as they would write it."""
    return f"{100 * chance:.10g}%"


def chance_of_taking(attack: Attack, territories: int, chance: float) -> str:
    """Each territory keeps a fighter, so a path can be truly out of reach."""
    return "0%" if attack.fighters < territories else percent(chance)


def table(*rows: Sequence[str]) -> str:
    """Columns under the first row's headings; or, where a phone is too narrow, a list per row."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    gap = min(2, (TABLE_WIDTH - sum(widths)) // (len(widths) - 1))
    if gap > 0:
        lines = [
            (" " * gap).join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])])
            for row in rows
        ]
    else:
        lines, label = [], max(map(len, rows[0][1:]))
        for row in rows[1:]:
            lines.append(f"{rows[0][0]} {row[0]}".strip())
            lines += [
                f" {rows[0][i]:{label}} {row[i]:>{max(widths[1:])}}" for i in range(1, len(row))
            ]
    return "\n".join(["```", *(line.rstrip() for line in lines if line.strip()), "```"])


def stack(armies: int, words: Sequence[str] = ()) -> str:
    """A count, and the terrain or gear that follows it."""
    return " ".join([f"{armies:,}", *words])


def territory(held: Territory) -> str:
    """Without its mention, which only `markup.who` can show as a name."""
    return stack(held.armies, held.terrain)


def path(defence: Defence) -> str:
    in_full = ", ".join(map(territory, defence.path))
    if len(defence.path) == 1 or len(in_full) <= LONGEST_PATH:
        return in_full
    return f"{sum(held.armies for held in defence.path):,} on {len(defence.path)} territories"


def unshown_terrain(defence: Defence) -> list[str]:
    """Where each terrain word applies, if the path is too long to be written out."""
    places: dict[str, list[str]] = {}
    for place, held in enumerate(defence.path, 1):
        for word in held.terrain:
            places.setdefault(word, []).append(str(place))
    return [
        f"{word} {'throughout' if len(at) == len(defence.path) else 'at ' + ', '.join(at)}"
        for word, at in places.items()
        if word not in path(defence)
    ]


def matchup(attack: Attack) -> str:
    return f"{stack(attack.armies, attack.gear)} v {path(attack.defence)}"


def kept(keep: int) -> str:
    return (
        f"{keep:,} stays behind" if keep == 1 else f"{number(keep) if keep else 'none'} stay behind"
    )


def fighting(attack: Attack) -> str:
    return f"{attack.fighters:,} {'fights' if attack.fighters == 1 else 'fight'}"


def stopping(stop: Stop) -> str:
    return dotted(
        f"retreat at {stop.retreat:,}" if stop.retreat else "",
        f"down to {counted(stop.down_to, 'defender')}" if stop.down_to else "",
        "tournament rule" if stop.tournament else "",
    )


def terms(defence: Defence) -> str:
    """All that bears on a fight and that its matchup leaves out."""
    dice = "Balanced Blitz" if defence.balanced else ""
    return dotted(stopping(defence.stop), *unshown_terrain(defence), str(defence.rules), dice)


def reading(attack: Attack) -> str:
    """How the counts were understood, on which calculators disagree."""
    return dotted(f"{fighting(attack)}, {kept(attack.keep)}", terms(attack.defence))


def dice_reading(round_: Round) -> str:
    """The dice, with the attacker's gear. The defender's is among the round's terrain."""
    adds_dice = any(TERRAIN[word].extra_dice for word in round_.terrain)
    gear = f" ({' '.join(round_.gear)})" if round_.gear else ""
    dice = f"{counted(round_.attack_dice, 'die')}{gear} v {round_.defence_dice}"
    return f"{dice} (in all)" if adds_dice else dice


def round_outcome(attacker: int, defender: int) -> str:
    if attacker == defender:
        return f"Each loses {attacker}"
    if attacker and defender:
        return f"Attacker loses {attacker}, defender {defender}"
    return f"Attacker loses {attacker}" if attacker else f"Defender loses {defender}"
