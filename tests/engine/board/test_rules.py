"""The rules, row by row. Alaska, Alberta and Western United States are infantry; Ontario, Peru and
Northwest Territory cavalry; Greenland and Quebec artillery."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations

import pytest

from engine import Dice, RiskError, Rules, fight
from engine.board import (
    CLASSIC_MAP,
    Done,
    Fortify,
    Invade,
    MoveIn,
    Phase,
    Place,
    Resign,
    Skip,
    Trade,
    Undo,
    cards_of,
    chance_of_set,
    check,
    deal,
    move_ins,
    sets,
)
from engine.rules import Stop
from engine.rules.cards import is_set
from tests.engine.board.positions import CARDS, SEED, board, play

HELD = {"Siam": (0, 60), "India": (0, 3), "Middle East": (0, 1), "Peru": (0, 2), "Japan": (2, 1)}
MIXED = ("Alaska", "Ontario", "Greenland")
TAKE = Invade(0, "Siam", ("Indonesia",))


def refused(position, move, cause):
    with pytest.raises(RiskError, match=cause):
        play(position, move)


def test_the_classic_map():
    assert len(CLASSIC_MAP.territories) == 42
    assert sum(map(len, CLASSIC_MAP.neighbours.values())) == 2 * 83
    assert [each.bonus for each in CLASSIC_MAP.continents] == [5, 2, 5, 3, 7, 2]
    assert sorted(Counter(c.symbol for c in cards_of(CLASSIC_MAP)).values()) == [2, 14, 14, 14]


@pytest.mark.parametrize(
    ("armies", "shares"),
    [(40, [14, 14]), (35, [14] * 3), (30, [10, 10, 11, 11]), (25, [8, 8, 8, 9, 9]), (20, [7] * 6)],
)
def test_the_deal_is_even_with_a_neutral_side_for_two(armies, shares):
    start = deal(CLASSIC_MAP, len(shares), SEED, 1)
    assert [len(start.territories(seat)) for seat in start.order] == shares
    assert {start.total_armies(seat) for seat in start.order} == {armies}
    assert start.total_armies(None) == (40 if len(shares) == 2 else 0)


def test_reinforcements_count_territories_and_continents_and_are_placed_first():
    assert board(HELD).reinforcements(0).total == 3
    assert board(HELD).reinforcements(1).total == 37 // 3 + 5 + 5 + 3 + 2
    position = board(HELD, to_place=5)
    for move in TAKE, Done(0), Fortify(0, "Siam", "India", 1):
        refused(position, move, "5 armies to place first")
    refused(position, Place(0, (("Siam", 6),)), "5 armies to place, not 6")
    refused(position, Place(0, (("China", 1),)), "China isn't yours")
    after, _ = play(position, Place(0, (("Siam", 2),)), Place(0, (("India", 3),)))
    assert (after.armies["Siam"], after.armies["India"], after.turn.phase) == (62, 6, Phase.ATTACK)


def test_only_a_turn_with_a_conquest_draws_one_card_and_is_remembered():
    assert play(board(HELD), Done(0))[0].hand(0) == ()
    after, _ = play(board(HELD), Invade(0, "Siam", ("Indonesia", "New Guinea")), Done(0))
    assert len(after.hand(0)) == 1
    assert [each.territory for each in after.last_turn.conquests] == ["Indonesia", "New Guinea"]
    assert after.last_turn.armies["Siam"] == -59
    assert (after.seats[1].losses.armies, len(after.seats[1].losses.territories)) == (2, 2)
    assert play(after, Skip(1))[0].seats[1].losses.armies == 0


def test_traded_cards_come_back_when_the_deck_runs_out():
    position = board(HELD, [MIXED, (), ()], to_place=1)
    position = replace(position, deck=replace(position.deck, pile=()))
    after, _ = play(position, Trade(0, MIXED), Place(0, (("Siam", 5),)), TAKE, Done(0))
    assert sorted(card.name for card in after.hand(0) + after.deck.pile) == sorted(MIXED)


def test_a_sets_worth_rises_or_is_fixed():
    position = board(HELD, [MIXED, (), ()], to_place=1)
    worths = [sets(replace(position, sets_traded=n), 0)[0].armies for n in range(8)]
    assert worths == [4, 6, 8, 10, 12, 15, 20, 25]
    for cards, worth in {
        ("Alaska", "Alberta", "Western United States"): 4,
        ("Ontario", "Peru", "Northwest Territory"): 6,
        ("Greenland", "Quebec", "wild"): 8,
        ("Alaska", "wild", "wild"): 10,
        MIXED: 10,
    }.items():
        after, _ = play(board(HELD, [cards, (), ()], 1, fixed=True), Trade(0, cards))
        assert after.turn.to_place == 1 + worth


def test_five_cards_force_a_trade_and_the_bonus_comes_once_a_turn():
    first, second = ("Alaska", "Peru", "Greenland"), ("Siam", "wild", "Quebec")
    position = board(HELD, [first + second, (), ()], to_place=3)
    refused(position, Place(0, (("Siam", 1),)), "Trade a set first")
    refused(position, Trade(0, ("Greenland", "Quebec", "Peru")), "not a set")
    refused(position, Trade(0, ("wild", "wild", "Peru")), "no second wild")
    assert CARDS["wild"] not in sets(position, 0)[0].cards
    after, _ = play(position, Trade(0, first), Trade(0, second))
    assert (after.armies["Peru"], after.armies["Siam"], after.turn.to_place) == (4, 60, 13)
    refused(board(HELD, [MIXED, (), ()]), Trade(0, MIXED), "while placing")


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_of_three_trades_in_a_turn_only_the_first_that_can_earns_the_bonus(order):
    three = [
        ("Alaska", "Peru", "Greenland"),
        ("Siam", "wild", "Quebec"),
        ("India", "Ontario", "wild"),
    ]
    position = board(HELD, [sum(three, ()), (), ()], to_place=3)
    after, _ = play(position, *(Trade(0, three[place]) for place in order))
    gains = {name: after.armies[name] - position.armies[name] for name in HELD}
    assert {name: gain for name, gain in gains.items() if gain} == {
        ("Peru", "Siam", "India")[order[0]]: 2
    }


def test_the_bonus_stays_taken_through_every_other_move_of_the_turn_and_no_longer():
    first, second = ("Alaska", "Peru", "Greenland"), ("Siam", "wild", "Quebec")
    third, kept = ("India", "wild", "Ontario"), ("Middle East", "Alberta", "Western United States")
    held = HELD | {"Indonesia": (3, 1)}
    position = board(held, [first + second, (), (), third + kept], to_place=3)
    traded, outcome = play(position, Trade(0, first), Undo(0), Trade(0, first))
    assert outcome.exchange.bonus_on == "Peru"
    moves = [Trade(0, second), Undo(0), Trade(0, second), Place(0, (("Siam", 13),))]
    moves += [TAKE, MoveIn(0, 5), Resign(2), Trade(0, third)]
    after, outcome = play(traded, *moves)
    assert (outcome.exchange.bonus_on, after.armies["India"]) == (None, 3)
    next_turn, _ = play(after, Place(0, (("Siam", 8),)), Done(0), Skip(1))
    assert sets(next_turn, 0)[0].bonus_on is not None


def test_an_attack_crosses_a_border_on_its_own_terms():
    position = board(HELD | {"Indonesia": (1, 9)}, rules=Rules(3, 3))
    refused(position, Invade(0, "Siam", ("Brazil",)), "border Brazil. From Siam: China, Indonesia")
    refused(position, Invade(0, "Siam", ("India",)), "already yours")
    refused(position, Invade(0, "Middle East", ("Egypt",)), "1 army")
    refused(position, Invade(1, "Indonesia", ("Siam",)), "isn't your turn")
    assert play(position, replace(TAKE, keep=7))[0].armies["Siam"] == 7
    assert play(position, replace(TAKE, stop=Stop(down_to=4)))[0].armies["Indonesia"] in (2, 3, 4)
    after, outcome = play(position, replace(TAKE, dice=2, rounds=1))
    assert [str(each) for each in outcome.fight.result.thrown] == ["2v3"]
    assert after.armies["Siam"] + after.armies["Indonesia"] == 67


def test_a_fight_names_its_defenders_and_replays_whole():
    position = board(HELD | {"China": (1, 9), "Mongolia": (None, 7)})
    fought = play(position, Invade(0, "Siam", ("China", "Mongolia", "Japan")))[1].fight
    assert fought.defenders == (1, None, 2)
    assert fight(fought.attack, Dice(SEED, 0)) == fought.result


def test_moving_in_is_at_least_the_dice_and_leaves_one():
    won, _ = play(board(HELD), TAKE)
    stack = won.armies["Indonesia"] + 1
    refused(won, MoveIn(0, 2), "at least 3")
    refused(won, MoveIn(0, stack), "One army stays")
    after, _ = play(won, MoveIn(0, 3))
    assert (after.armies["Siam"], after.armies["Indonesia"]) == (stack - 3, 3)
    refused(board(HELD), MoveIn(0, 3), "after a conquest")


@pytest.mark.parametrize("mine", [("Peru", "Quebec"), ("Peru", "Quebec", "wild")])
def test_an_elimination_takes_the_cards_and_six_stop_the_path(mine):
    position = board(HELD | {"Japan": (1, 1), "Indonesia": (2, 1)}, [mine, (), MIXED])
    after, outcome = play(position, Invade(0, "Siam", ("Indonesia", "New Guinea")))
    assert (after.playing, outcome.eliminations[0].cards) == ((0, 1), 3)
    assert len(after.hand(0)) == len(mine) + 3
    assert after.must_trade == (len(mine) == 3) == (after.owners["New Guinea"] == 1)
    if after.must_trade:
        after, _ = play(after, Trade(0, MIXED))
        assert (after.turn.to_place, after.may_trade) == (4, False)


def test_fortifying_goes_through_own_territories_and_ends_the_turn():
    far = Fortify(0, "Siam", "Middle East", 59)
    after, outcome = play(board(HELD), far)
    assert (after.armies["Middle East"], outcome.started.seat) == (60, 1)
    refused(board(HELD, adjacent=True), far, "doesn't border")
    refused(board(HELD), replace(far, armies=60), "at most 59")
    refused(board(HELD), replace(far, target="Peru"), "don't connect")


def test_the_last_player_wins_whatever_is_neutral():
    position = board({"Siam": (0, 60), "Indonesia": (1, 1)}, [(), ()], rest=None)
    after, outcome = play(position, Invade(0, "Siam", ("Indonesia", "New Guinea")))
    assert (outcome.winner, after.owners["New Guinea"]) == (0, None)
    refused(after, Done(0), "over")


def test_leaving_by_resigning_or_three_skips_running():
    after, _ = play(board(HELD, [(), (), MIXED]), Resign(2))
    assert (after.owners["Japan"], after.hand(2), after.turn.seat) == (None, (), 0)
    assert play(after, Resign(0))[1].winner == 1
    assert len(play(board(HELD), TAKE, Skip(0))[0].hand(0)) == 1
    twice, _ = play(board(HELD), *[Skip(0), Skip(1), Skip(2)] * 2)
    assert play(twice, Skip(0))[0].playing == (1, 2)
    assert play(twice, Place(0, (("Siam", 3),)), Done(0))[0].seats[0].skips == 0


def test_undo_goes_back_to_the_last_throw_or_the_start_of_the_turn():
    position = board(HELD, [MIXED, (), ()], to_place=3)
    after, outcome = play(position, Trade(0, MIXED), Place(0, (("Siam", 7),)), Undo(0), Undo(0))
    assert (after, outcome.undone) == (position, Trade(0, MIXED))
    refused(after, Undo(0), "nothing to take back")
    refused(play(position, Place(0, (("Siam", 3),)), TAKE)[0], Undo(0), "nothing to take back")


def test_a_new_move_cannot_lengthen_the_undo_chain_for_ever_but_a_stored_one_replays():
    won, _ = play(board(HELD), TAKE)
    changes = [MoveIn(0, 3 + number % 2) for number in range(100)]
    check(play(won, *changes[:19])[0], MoveIn(0, 9))
    full, _ = play(won, *changes[:20])
    with pytest.raises(RiskError, match="20 times"):
        check(full, MoveIn(0, 9))
    assert move_ins(full) == []
    check(play(full, Undo(0))[0], MoveIn(0, 9))
    assert play(won, *changes, *[Undo(0)] * 100)[0] == won


@pytest.mark.parametrize("held", [2, 3, 4, 5])
def test_the_chance_of_a_set_is_the_share_of_unseen_hands_that_hold_one(held):
    cards = cards_of(CLASSIC_MAP)
    position = board(HELD, [("wild",), [card.name for card in cards[:held]], ()])
    position = replace(position, deck=replace(position.deck, traded=cards[14:42]))
    hands = list(combinations([card.symbol for card in (*cards[:14], CARDS["wild"])], held))
    share = sum(any(map(is_set, combinations(hand, 3))) for hand in hands) / len(hands)
    view = position.seen_by(0)
    assert chance_of_set(view, 1, 0) == pytest.approx(share)
    assert {card.name for card in view.hand(1) + view.deck.pile} == {"hidden"}
    assert (view.hand(0), view.deck.key) == (position.hand(0), bytes(32))


def test_a_set_is_exactly_three_cards_that_can_be_seen():
    alike = [CARDS[name].symbol for name in ("Alaska", "Alberta", "Western United States", "wild")]
    assert [is_set(alike[:count]) for count in range(5)] == [False, False, False, True, False]
    assert not is_set([card.symbol for card in board(HELD, [(), MIXED, ()]).seen_by(0).hand(1)])


def test_a_stopping_rule_is_for_one_territory_and_not_for_a_path():
    careful = replace(TAKE, stop=Stop(retreat=3))
    assert play(board(HELD), careful)[0].owners["Indonesia"] == 0
    ends_at_once = board({"Siam": (0, 60), "Indonesia": (1, 1)}, [(), ()], rest=None)
    for position in board(HELD), ends_at_once:
        refused(position, replace(careful, targets=("Indonesia", "New Guinea")), "not a path")
