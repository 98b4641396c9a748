import pytest

from engine import Rules
from engine.grammar.remarks import RemarkKind as Kind
from engine.grammar.remarks import attack_remarks, need_remarks, odds_remarks, roll_remarks


@pytest.mark.parametrize(
    ("remarks", "typed", "kind", "words", "line"),
    [
        (attack_remarks, "10 5 # Siam keep 4", Kind.IN_NOTE, "keep 4", "10 5 keep 4 # Siam"),
        (attack_remarks, "10 5 # capital", Kind.IN_NOTE, "capital", "10 5 capital"),
        (attack_remarks, "9 5 # a dice 2v2 b", Kind.IN_NOTE, "dice 2v2", "9 5 dice 2v2 # a b"),
        (attack_remarks, "10 5 # Siam @Cat", Kind.DEFENDER_IN_NOTE, "@Cat", "10 5 @Cat # Siam"),
        (attack_remarks, "12,8 15", Kind.STACKS, "12+8", "12+8 v 15"),
        (odds_remarks, "12 and 8 15 capital", Kind.STACKS, "12+8", "12+8 v 15 capital"),
        (odds_remarks, "10 5 # down to 2", Kind.IN_NOTE, "down to 2", "10 5 down to 2"),
        (need_remarks, "10 90", Kind.CHANCE, "90", "10 90%"),
        (need_remarks, "5,3 capital 95", Kind.CHANCE, "95", "5,3 capital 95%"),
        (roll_remarks, "5 3 @Bob # x", Kind.ARMIES, "5v3", "5 3 @Bob # x"),
        (roll_remarks, "3v2 # bunker", Kind.IN_NOTE, "bunker", "3v2 bunker"),
    ],
)
def test_a_remark_offers_what_may_have_been_meant(remarks, typed, kind, words, line):
    (remark,) = remarks(typed)
    assert (remark.kind, remark.words, remark.line) == (kind, words, line)


@pytest.mark.parametrize(
    ("remarks", "typed"),
    [
        (attack_remarks, "10 5 # Siam"),
        (attack_remarks, "10 5 # keep going, turn 3"),
        (attack_remarks, "10 5 # keep 40"),
        (attack_remarks, "10 5 capital # his capital"),
        (attack_remarks, "10 5 keep 4 # keep 4"),
        (attack_remarks, "10 5 @Bob # sorry @Cat"),
        (attack_remarks, "20 5,3"),
        (attack_remarks, "20 5 3"),
        (attack_remarks, "20,5,3"),
        (attack_remarks, "1,000 400"),
        (attack_remarks, "20,5 3 capital, 2"),
        (attack_remarks, "5,3 with 20"),
        (need_remarks, "90"),
        (need_remarks, "10 9"),
        (need_remarks, "10,90"),
        (need_remarks, "10 90 80%"),
        (roll_remarks, "3 2"),
        (roll_remarks, "3v3"),
        (roll_remarks, "3d6 # capital"),
    ],
)
def test_a_plain_line_gets_no_remark(remarks, typed):
    assert remarks(typed) == []


def test_dice_that_the_rules_throw_are_not_taken_for_armies():
    assert roll_remarks("5 3", Rules(5, 5)) == []
