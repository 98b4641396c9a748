"""Lines that work as typed, but that may not say what their player meant.

Each function takes a line that its command has accepted.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial

from engine.errors import RiskError
from engine.grammar.counts import with_counts
from engine.grammar.cursor import Cursor
from engine.grammar.mending import working
from engine.grammar.notation import parse_attack
from engine.grammar.options import OPTION_RULES
from engine.grammar.questions import LIKELY_CHANCES, parse_need, parse_odds
from engine.grammar.rolls import parse_roll
from engine.grammar.scanning import as_stacks
from engine.grammar.tokens import Labels, Line, Token, read_line
from engine.grammar.words import Role
from engine.rules import CLASSIC, Defence, Round, Rules


class RemarkKind(Enum):
    IN_NOTE = auto()  # options that did nothing, since they came after the `#`
    DEFENDER_IN_NOTE = auto()  # a player after the `#`, so that no defender was named
    CHANCE = auto()  # `/need 10 90` is a path
    ARMIES = auto()  # `/roll 5 3` is dice; the line is for `/attack`
    STACKS = auto()  # `12,8 15` is a path; the line is a plan, for `/odds`


@dataclass(frozen=True)
class Remark:
    kind: RemarkKind
    words: str  # the part of the line that it is about
    line: str  # what may have been meant


def attack_remarks(text: str, rules: Rules = CLASSIC, labels: Labels = ()) -> list[Remark]:
    line = read_line(text, labels)
    return _in_note(line, lambda other: parse_attack(other, rules, labels)) + _stacks(line)


def odds_remarks(text: str, rules: Rules = CLASSIC, labels: Labels = ()) -> list[Remark]:
    line = read_line(text, labels)
    return _in_note(line, lambda other: parse_odds(other, rules, labels)) + _stacks(line)


def need_remarks(text: str, rules: Rules = CLASSIC) -> list[Remark]:
    line = read_line(text)
    defence, chance = parse_need(text, rules)
    if not isinstance(defence, Defence):
        return []
    last = defence.path[-1].armies
    typed = [token for token in line.tokens if token.word == str(last)]
    if chance or len(defence.path) == 1 or last not in LIKELY_CHANCES or not typed:
        return []
    offer = line.replaced(typed[-1], typed[-1], f"{last}%")
    offers = working(lambda other: parse_need(other, rules), offer)
    return [Remark(RemarkKind.CHANCE, str(last), offer) for offer in offers[:1]]


def roll_remarks(text: str, rules: Rules = CLASSIC) -> list[Remark]:
    line, thrown = read_line(text), parse_roll(text, rules).thrown
    if not isinstance(thrown, Round):
        return []
    remarks = _in_note(line, lambda other: parse_roll(other, rules))
    as_attack = partial(parse_attack, rules=rules)
    for offer in working(as_attack, line.written(line.body))[:1]:
        full = as_attack(offer).full_round()
        if thrown.attack_dice > full.attack_dice or thrown.defence_dice > max(3, full.defence_dice):
            remarks.append(Remark(RemarkKind.ARMIES, str(thrown), offer))
    return remarks


def _stacks(line: Line) -> list[Remark]:
    plan = as_stacks(line)
    return [Remark(RemarkKind.STACKS, plan.partition(" v ")[0], plan)] if plan else []


def _in_note(line: Line, parse: Callable[[str], object]) -> list[Remark]:
    if not line.note:
        return []
    note = read_line(re.sub("[#＃﹟]", " ", line.note)[: len(line.note)])
    mentions = [token for token in note.tokens if token.role is Role.MENTION][:1]
    if any(token.role is Role.MENTION for token in line.tokens):
        mentions = []
    found = {RemarkKind.IN_NOTE: _options(note), RemarkKind.DEFENDER_IN_NOTE: mentions}
    remarks = []
    for kind, tokens in found.items():
        words = " ".join(note.typed(token) for token in tokens)
        rest = replace(line, note=note.without(tokens))
        offer = rest.written(f"{line.body} {words}")
        changes = tokens and len(working(parse, offer, rest.written(line.body))) > 1
        if changes and working(parse, offer)[:1] == [offer]:
            remarks.append(Remark(kind, words, offer))
    return remarks


def _options(note: Line) -> list[Token]:
    """The note's terrain and options, each as one token. A `keep` with no number is prose."""
    try:
        cursor = Cursor(with_counts(note))
    except RiskError:  # its numbers are no counts
        return []
    patterns = ["TERRAIN", *(rule.pattern for rule in OPTION_RULES)]
    options = []
    while cursor.next:
        if taken := next(filter(None, map(cursor.take, patterns)), None):
            options.append(taken.span)
        else:
            cursor.at += 1
    return options
