"""The lines of `/roll`: the dice of one round, or plain dice."""

from dataclasses import dataclass

from engine.errors import Mendable, RiskError
from engine.grammar.counts import with_counts
from engine.grammar.cursor import Cursor
from engine.grammar.mending import mended
from engine.grammar.options import FAIR_DICE_ONLY
from engine.grammar.rounds import pairing_from
from engine.grammar.tokens import read_line
from engine.grammar.words import Role
from engine.rules import MAX_DICE, MAX_PLAIN_DICE, PlainDice, Round, Rules

_FORM = "Give the dice of both sides, as in `3v2`, or plain dice, as in `3d6`."


@dataclass(frozen=True)
class Call:
    """The dice that a line of `/roll` calls for."""

    round: Round | PlainDice
    mention: str = ""
    note: str = ""


def parse_roll(text: str, rules: Rules) -> Call:
    """Read `3v2 bunker @Bob # a note`, or the plain dice of `3d6`."""

    def read(text: str) -> Call:
        cursor = Cursor(with_counts(read_line(text)))
        if taken := cursor.take("DIE dice?"):
            cursor.finish()
            return Call(_plain_dice(taken.word(Role.DIE)), note=cursor.line.note)
        return _round(cursor, rules)

    return mended(read, text, _FORM)


def _plain_dice(word: str) -> PlainDice:
    count, faces = word.split("d")
    if faces != "6":
        raise RiskError(f"There is no `{word[:20]}` here: plain dice have six sides.")
    if not 1 <= int(count or 1) <= MAX_PLAIN_DICE:
        raise RiskError(f"Throw from 1 to {MAX_PLAIN_DICE} plain dice.")
    return PlainDice(int(count or 1))


def _round(cursor: Cursor, rules: Rules) -> Call:
    found, line = pairing_from(cursor), cursor.line
    if found.terms.balanced:
        raise Mendable(FAIR_DICE_ONLY, found.terms.without("balanced") or str(rules.full_round()))
    found.terms.check_only(["rules", "note"])
    if len(found.counts) == 2 and max(found.counts) > MAX_DICE:
        cause = f"Each side throws 1 to {MAX_DICE} dice."
        raise RiskError(f"{cause} For armies, use `/attack {line.body}`.")
    if len(found.counts) == 1 and not (found.versus or found.terrain or found.terms.spans):
        readings = f"{found.counts[0]}v{rules.defence_dice}", f"{found.counts[0]}d6"
        raise Mendable(_FORM, *(line.written(f"{each} {found.mention}") for each in readings))
    if not found.counts and any(word[0].isdecimal() for word in (*found.gear, *found.terrain)):
        raise RiskError("Give each side's number of dice, and then its `d8`, as in `3 d8 v 2`.")
    return Call(found.round(rules), found.mention, line.note)
