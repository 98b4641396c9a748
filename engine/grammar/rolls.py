"""The lines of `/roll`: the dice of a round, plain dice, a shuffle or a pick."""

import re
from dataclasses import dataclass
from functools import partial

from engine.errors import Mendable, RiskError
from engine.grammar.counts import with_counts
from engine.grammar.cursor import Cursor, respelt
from engine.grammar.mending import mended
from engine.grammar.options import FAIR_DICE_ONLY, ON_BEHALF, OptionRule
from engine.grammar.rounds import pairing_from
from engine.grammar.tokens import Line, read_line
from engine.grammar.words import Role
from engine.rules import (
    GEAR,
    MAX_ARMIES,
    MAX_DICE,
    MAX_ITEMS,
    MAX_PLAIN_DICE,
    MAX_SIDES,
    MAX_THROWS,
    Draw,
    PlainDice,
    Round,
    Rules,
)
from engine.text import printable, spaced, split_note, with_note

_FORM = "Give the dice of both sides, as in `3v2`, or plain dice, as in `3d6`."
_EIGHTS = "|".join(word for word in GEAR if word.endswith("d8"))
_TIMES = OptionRule("x NUMBER", "rounds")
_SPELLER = partial(respelt, others=("shuffle", "pick"))
_DRAW = re.compile(r"(?i)(shuffle|pick)\b(?: (?:one of|one from|from|between)\b)?:?([^#＃﹟]*)")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_LAST_JOINT = re.compile(r"(?i)(?:^| )(?:and|or|&) ")


@dataclass(frozen=True)
class Call:
    """What a line of `/roll` calls for."""

    thrown: Round | PlainDice | Draw
    mention: str = ""
    note: str = ""
    rounds: int = 1
    beneficiary: str = ""  # the mention of the player on whose behalf it is rolled
    items: tuple[str, ...] = ()  # of a draw

    def __str__(self) -> str:
        """A line that reads as this, but for a draw, which shows only how many items it has."""
        times = f"x{self.rounds}" if self.rounds > 1 else ""
        behalf = f"for {self.beneficiary}" if self.beneficiary else ""
        return with_note(spaced(self.thrown, times, self.mention, behalf), self.note)


def parse_roll(text: str, rules: Rules) -> Call:
    """Read `3v2 bunker x3 @Bob # a note`, `2d6+1`, `shuffle Ann, Bob, Cat` or `pick red, blue`."""

    def read(text: str) -> Call:
        if listed := _DRAW.match(printable(text)):
            return _draw(listed[1].lower(), listed[2], split_note(text)[1])
        line = read_line(text)
        return _plain_dice(line) or _round(Cursor(with_counts(line), _SPELLER), rules)

    return mended(read, text, _FORM)


def _draw(verb: str, listed: str, note: str) -> Call:
    """The items are kept as they were typed. Commas part them, since a name may have spaces."""
    *items, last = (item.strip() for item in re.split("[,;，、]", listed))

    def line(*parts: str) -> str:
        return with_note(f"{verb} {', '.join(parts)}".rstrip(), note)

    if verb == "pick" and Cursor(read_line(listed)).sees("NUMBER of|from"):
        raise RiskError("`pick` draws one. For several, `shuffle` the list and take the first.")
    if ", " in listed and _THOUSANDS.search(listed):
        joined = _THOUSANDS.sub("", listed).strip()
        cause = "A comma ends each item, so write a number without one."
        raise Mendable(cause, line(joined), line(*items, last))
    if behalf := re.search(r"(?i) for <?@\S+$", last):
        raise Mendable("A draw is on nobody's behalf.", line(*items, last[: behalf.start()]))
    parted = [part.strip() for part in _LAST_JOINT.split(last)]
    if parted[0] and parted[1:]:
        cause = f"Is `{last[:60].replace('`', '')}` one item, or {len(parted)}? A comma ends each."
        raise Mendable(cause, line(*items, *parted), line(*items, last, ""))
    items = list(filter(None, [*items, *parted]))
    if len(items) < 2:
        raise Mendable("Give two or more items, with commas between them.", line(*last.split()))
    if len(items) > MAX_ITEMS:
        raise RiskError(f"A list has at most {MAX_ITEMS} items; that one has {len(items)}.")
    return Call(Draw(len(items), only_one=verb == "pick"), note=note, items=tuple(items))


def _plain_dice(line: Line) -> Call | None:
    cursor = Cursor(line)
    taken = cursor.take(f"DIE|{_EIGHTS} dice?")
    if taken is None:
        return None
    plus, behalf = _added(cursor), cursor.take(ON_BEHALF.pattern)
    if cursor.next and taken.tokens[0].role is Role.TERRAIN:
        return None  # a side's gear, as in `d8 v 2`
    cursor.finish()
    typed_count, typed_sides = taken.words[0].split("d")
    count, sides = int(typed_count or 1), int(typed_sides)
    if not 1 <= count <= MAX_PLAIN_DICE:
        raise RiskError(f"Throw from 1 to {MAX_PLAIN_DICE} plain dice.")
    if not 2 <= sides <= MAX_SIDES:
        raise RiskError(f"A die has from 2 to {MAX_SIDES:,} sides.")
    beneficiary = behalf.word(Role.MENTION) if behalf else ""
    return Call(PlainDice(count, sides, plus), note=line.note, beneficiary=beneficiary)


def _added(cursor: Cursor) -> int:
    """The `+1` or `-1` after plain dice, with or without spaces."""
    taken = cursor.sees("+|->? NUMBER")
    typed = cursor.line.typed(taken.span).replace(" ", "") if taken else ""
    if not re.fullmatch(r"[+-]\d+", typed):
        return 0
    if abs(int(typed)) > MAX_ARMIES:
        raise RiskError(f"At most {MAX_ARMIES:,} can be added to dice, or taken off.")
    cursor.take("+|->? NUMBER")
    return int(typed)


def _round(cursor: Cursor, rules: Rules) -> Call:
    found, line = pairing_from(cursor, [_TIMES, ON_BEHALF]), cursor.line
    terms = found.terms
    if terms.balanced:
        raise Mendable(FAIR_DICE_ONLY, terms.without("balanced") or str(rules.full_round()))
    terms.check_only(["rules", "note", "rounds", "beneficiary"])
    if len(found.counts) == 2 and max(found.counts) > MAX_DICE:
        cause = f"Each side throws 1 to {MAX_DICE} dice."
        raise RiskError(f"{cause} For armies, use `/attack {line.body}`.")
    if len(found.counts) == 1 and not (found.versus or found.terrain or terms.spans):
        readings = f"{found.counts[0]}v{rules.defence_dice}", f"{found.counts[0]}d6"
        raise Mendable(_FORM, *(line.written(f"{each} {found.mention}") for each in readings))
    if not found.counts and any(word[0].isdecimal() for word in (*found.gear, *found.terrain)):
        raise RiskError("Give each side's number of dice, and then its `d8`, as in `3 d8 v 2`.")
    rounds = 1 if terms.rounds is None else terms.rounds
    if not 1 <= rounds <= MAX_THROWS:
        raise RiskError(f"Throw from 1 to {MAX_THROWS} rounds at once.")
    return Call(found.round(rules), found.mention, line.note, rounds, terms.beneficiary or "")
