"""The moves that are offered: all of them, and the likeliest first."""

from engine.board import Invade, MoveIn, attacks, fortifications, move_ins, placements
from tests.engine.board.positions import board, play

# Eastern Australia borders only its owner's territories, and Peru none of them.
HELD = {
    "Peru": (0, 2),
    "Indonesia": (0, 5),
    "New Guinea": (0, 1),
    "Western Australia": (0, 1),
    "Eastern Australia": (0, 9),
}


def test_placings_lead_with_the_largest_stack_that_faces_an_enemy():
    offered = [move.armies for move in placements(board(HELD, to_place=4))]
    assert offered[:3] == [(("Indonesia", 4),), (("Peru", 4),), (("Eastern Australia", 4),)]
    assert (len(offered), placements(board(HELD))) == (5, [])


def test_every_stack_may_attack_each_enemy_beside_it():
    first, *others = attacks(board(HELD))
    assert first == Invade(0, "Indonesia", ("Siam",))
    beside = "Venezuela", "Brazil", "Argentina"
    assert set(others) == {Invade(0, "Peru", (name,)) for name in beside}
    assert attacks(board(HELD, to_place=4)) == []


def test_a_stack_may_fortify_what_it_can_reach_with_all_but_one():
    australia = set(HELD) - {"Peru"}
    assert {(m.source, m.target, m.armies) for m in fortifications(board(HELD))} == {
        (source, target, spare)
        for source, spare in [("Eastern Australia", 8), ("Indonesia", 4)]
        for target in australia - {source}
    }


def test_any_other_number_may_move_in_from_the_dice_thrown_to_all_but_one():
    before = board({"Siam": (0, 8)})
    taken, _ = play(before, Invade(0, "Siam", ("China",)))  # 4 4 3 beats 3, with no loss
    five, _ = play(taken, MoveIn(0, 5))
    assert move_ins(five) == [MoveIn(0, count) for count in (3, 4, 6, 7)]
    assert move_ins(before) == []
