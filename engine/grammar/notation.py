"""One stack on one path: text → checked values. `str()` of a value is the way back."""

import re
from dataclasses import replace

from engine.errors import Mendable, RiskError
from engine.grammar.mending import mended
from engine.grammar.options import STOPS, Terms
from engine.grammar.rounds import scan_pairing
from engine.grammar.scanning import Scan, scan
from engine.grammar.tokens import Labels
from engine.grammar.words import Role
from engine.rules import CLASSIC, MAX_ARMIES, Attack, Defence, Rules, Territory
from engine.rules.ready import ready_attack, ready_defence
from engine.text import MAX_LINE, MAX_NOTE

DEFENCE_OPTIONS = ("rules", "keep", *STOPS, "balanced", "dice", "lose")
ATTACK_OPTIONS = (*DEFENCE_OPTIONS, "note")
ATTACK_FORM = "Give the attacker's armies, then the defender's."
DEFENCE_FORM = "Give only the defender's armies."


def parse_attack(text: str, rules: Rules = CLASSIC, labels: Labels = ()) -> Attack:
    """Read `100 40 capital keep 5 # a note`. `rules` apply unless the line names its own.

    Territories' names among `labels` may stand beside the counts, and become the note.
    """

    def read(line: str) -> Attack:
        found = scan(line, labels=labels)
        found.terms.check_only(ATTACK_OPTIONS)
        return attack_of(found, rules)

    return mended(read, text, ATTACK_FORM)


def parse_defence(text: str, rules: Rules = CLASSIC) -> Defence:
    """Read an attack's line without its first count: `10 capital`, or `5,3,1 keep 4`."""

    def read(line: str) -> Defence:
        found = scan(line, attacker=False)
        found.terms.check_only(DEFENCE_OPTIONS)
        check_no_mentions(found)
        return defence_of(found, rules)

    return mended(read, text, DEFENCE_FORM)


def parse_rules(text: str, rules: Rules = CLASSIC) -> Rules:
    """Read a game's rules: `risiko`, or `dice 2v2`."""

    def read(line: str) -> Rules:
        found = scan_pairing(line)
        found.terms.check_only(["rules"])
        found.check_no_mention()
        if found.counts or found.terrain or found.gear:
            dice = ["dice {}v{}".format(*found.counts)] if len(found.counts) == 2 else []
            raise Mendable("A game takes rules such as `risiko`, but no armies or terrain.", *dice)
        return found.terms.rules or rules

    return mended(read, text)


def attack_of(found: Scan, rules: Rules) -> Attack:
    """The attack that a scanned line describes, which must be no plan and no total."""
    if not found.fronts[0].stacks:
        raise RiskError(ATTACK_FORM)
    defence, stack = defence_of(found, rules), found.fronts[0].stacks[0]
    attack = defence.against(checked_stack(stack.armies, defence))
    mention = found.mentions[0] if len(found.mentions) == 1 else ""
    attack = replace(attack, mention=mention, note=note_of(found))
    check_fits(attack.line())
    return attack


def defence_of(found: Scan, rules: Rules, total: bool = False) -> Defence:
    """What the line's stack faces, if it has one. Only a `total` may count its territories."""
    if found.is_plan:
        raise RiskError("Several stacks, branches, fronts or an `end` make a plan, for `/odds`.")
    if found.territories is not None and not total:
        raise RiskError("This command needs each territory's armies, as in `3,1,1` or `five 1s`.")
    if not found.defenders:
        raise no_defender(found)
    stacks, terms = found.fronts[0].stacks, found.terms
    gear = list(stacks[0].terrain if stacks else found.gear)
    if "zombies" in gear:
        gear.remove("zombies")
        terms = replace(terms, rules=of_zombies(terms.rules or rules))
    terms.check_clear(stacks[0].armies if stacks else 0, rules)
    path = tuple(count.territory(len(found.mentions) > 1) for count in found.defenders)
    return defence_on(path, terms, rules, tuple(gear))


def defence_on(
    path: tuple[Territory, ...], terms: Terms, rules: Rules, gear: tuple[str, ...] = ()
) -> Defence:
    """That path on those terms, if it is within the limits and has somebody to fight."""
    keep, stop = 1 if terms.keep is None else terms.keep, terms.stop(len(path))
    defence = Defence(path, terms.rules or rules, keep, gear, stop, bool(terms.balanced))
    _check_size(max(sum(each.armies for each in path), keep, stop.retreat), defence)
    return ready_defence(defence)


def of_zombies(rules: Rules) -> Rules:
    """Zombies that attack throw one die fewer."""
    return replace(rules, attack_dice=max(1, rules.attack_dice - 1))


def checked_stack(armies: int, defence: Defence) -> int:
    """An attacking stack that is within the limit and has somebody to fight."""
    _check_size(armies, defence)
    return ready_attack(defence.against(armies)).armies


def note_of(found: Scan) -> str:
    """The line's note, after the names of its territories, the attacker's first."""
    counts = (count for front in found.fronts for count in (*front.stacks, *front.branch))
    route = " → ".join(count.label for count in counts if count.label)
    note = ": ".join(filter(None, [route, found.line.note]))
    if len(note) > MAX_NOTE:
        raise RiskError(f"With the territories' names, the note is over {MAX_NOTE} characters.")
    return note


def check_fits(canonical: str) -> None:
    if len(canonical) > MAX_LINE:
        raise RiskError(f"Written out, that line is longer than {MAX_LINE} characters.")


def check_no_mentions(found: Scan) -> None:
    if mentions := found.line.having(Role.MENTION):
        raise Mendable("This command takes no defender.", found.line.without(mentions))


def no_defender(found: Scan) -> RiskError:
    line = found.line
    if marked := re.search(r"(\d+),([1-9]\d\d)\b(?!,\d)", line.body):
        cause = f"`{marked[0]}` reads as the one number {marked[1]}{marked[2]}, so the defender's"
        parted = f"{line.body[: marked.end(1)]} {line.body[marked.start(2) :]}"
        return Mendable(f"{cause} count is missing.", line.written(parted))
    return RiskError("The defender's count is missing.")


def _check_size(armies: int, defence: Defence) -> None:
    if armies > MAX_ARMIES:
        raise RiskError(f"That is more than {MAX_ARMIES:,} armies, the limit for a side.")
    if armies > defence.most_armies:
        kind = "A Balanced Blitz campaign" if defence.balanced else "A campaign"
        raise RiskError(f"{kind} has at most {defence.most_armies:,} armies a side.")
