"""The lines of `/cards` that need no board: `4`, `inf inf cav + 3` and `set 7`.

line = [question] (set | [sets] cards {("+" | ",") cards} {option})
set  = "set" NUMBER  |  NUMBER "th" "set"  |  ["next"] ["set"] "after" NUMBER
sets = NUMBER "sets" ("from" | "in" | "with")
cards = NUMBER ["cards"]  |  {[NUMBER] SYMBOL}
"""

from dataclasses import replace
from typing import NamedTuple

from engine.errors import Mendable, RiskError
from engine.grammar.counts import with_counts
from engine.grammar.cursor import Cursor
from engine.grammar.mending import mended
from engine.grammar.tokens import read_line
from engine.grammar.words import Role
from engine.odds.cards import MAX_HAND, Hand, hand_odds
from engine.rules.cards import CARDS_IN_A_SET, Symbol, rising_worth

_FORM = "Give how many cards, as in `4`, or their symbols, as in `inf inf cav + 3`."
_MOST_SETS = 1_000
_AFTER = "next? sets? if NUMBER !cards|sets"


class NthSet(NamedTuple):
    number: int  # from 1, over all players

    def __str__(self) -> str:
        return f"set {self.number}"


def is_about_cards(text: str) -> bool:
    """Does a line of `/cards` count cards or name symbols, and no trade?"""
    line = read_line(text)
    trades = any(token.word == "trade" for token in line.tokens)
    return bool(line.having(Role.NUMBER, Role.SYMBOL)) and not trades


def mentions_cards(text: str) -> bool:
    """Does a line of another command speak of cards or sets?"""
    return any(token.word in ("cards", "sets") for token in read_line(text).tokens)


def parse_cards(text: str) -> Hand | NthSet:
    """A hand that is all named, and lacks a set that one could hope for, gets its next card."""
    return mended(_read, text, _FORM)


def _read(text: str) -> Hand | NthSet:
    cursor = Cursor(with_counts(read_line(text)))
    cursor.take_all("ASK|for")
    if nth := cursor.take("sets NUMBER !cards") or cursor.take("NUMBER st|nd|rd|th sets"):
        cursor.finish()
        if not 1 <= nth.numbers[0] <= _MOST_SETS:
            raise RiskError(f"Sets are counted from 1 to {_MOST_SETS:,}.")
        return NthSet(nth.numbers[0])
    after = cursor.sees(_AFTER)
    if after and cursor.line.said(after.having(Role.LINK)[0]) == "after":  # not `before`
        cursor.take(_AFTER)
        cursor.finish()
        return _set_after(after.numbers[0])
    sets = cursor.take("NUMBER? sets from|in|with")
    cursor.take("my|their")
    known, hidden = _cards(cursor)
    wilds, fixed = _options(cursor)
    cursor.finish()
    hand = Hand(known, hidden, wilds, fixed)
    if not hidden and hand.size < MAX_HAND and hand_odds(hand).chance == 0:
        hand = replace(hand, hidden=max(1, CARDS_IN_A_SET - hand.size))
    if sets and sets.numbers not in ([], [hand.most_sets]):
        cause = f"I give the chance of as many sets as the cards can make: here {hand.most_sets}."
        raise Mendable(cause, str(hand))
    return hand


def _set_after(worth: int) -> NthSet:
    """The set that follows the one with this worth."""
    worths = [rising_worth(traded) for traded in range(_MOST_SETS - 1)]
    if worth not in worths:
        raise RiskError(
            "Give what the last set was worth: 4, 6, 8, 10, 12, 15, "
            f"and then 5 more each time, up to {worths[-1]:,}."
        )
    return NthSet(worths.index(worth) + 2)


def _cards(cursor: Cursor) -> tuple[tuple[Symbol, ...], int]:
    """The known cards, and how many are hidden. A bare number comes first, or after a `+`."""
    known: list[Symbol] = []
    hidden, start = 0, cursor.at
    while True:
        first = cursor.at == start
        if named := cursor.take("THEN|+? NUMBER? SYMBOL cards?"):
            (times,) = named.numbers or [1]
            known += [Symbol(named.word(Role.SYMBOL))] * min(times, MAX_HAND + 1)
        elif counted := cursor.take(f"{'' if first else '+ their?'} NUMBER more? cards?"):
            hidden += counted.numbers[0]
        elif first:
            raise cursor.stuck() if cursor.next else RiskError(_FORM)
        else:
            return tuple(known), hidden


def _options(cursor: Cursor) -> tuple[bool, bool]:
    """Whether the deck has wilds, and whether sets are fixed."""
    wilds, fixed = True, False
    while taken := cursor.take("THEN|with? no|not wild") or cursor.take("THEN|with? fixed sets?"):
        wilds &= "wild" not in taken.words
        fixed |= "fixed" in taken.words
    return wilds, fixed
