"""Costly decisions. Most are on a game's last turn, where the count decides and no weights do."""

from dataclasses import replace
from itertools import islice

import pytest

from engine import Dice, attack_odds
from engine.board import Done, Fortify, Invade, MoveIn, Options, Place, Trade, Undo, apply
from engine.players import mistakes
from engine.players.battle_luck import typical_endings
from engine.players.decisions import Decisions, MoveMade
from engine.players.mistakes import mistakes_of, shortlisted
from engine.players.review import review_from
from tests.advised import by_go
from tests.engine.board.positions import SEED, board
from tests.engine.players.test_review import Fixed
from tests.scripted import game


def last_turn(held, hands=((), ()), to_place=0):
    """Seat 0 has the last turn of the game. Every other territory is neutral, with 9 armies."""
    start = board(held, hands, to_place, rest=None, rounds=1)
    armies = {name: held.get(name, (None, 9))[1] for name in start.armies}
    order = (*range(1, len(hands)), 0)
    return replace(
        start, armies=armies, order=order, turn=replace(start.turn, armies_before=armies)
    )


AHEAD = last_turn({"Siam": (0, 12), "India": (1, 1), "Peru": (1, 8)})  # by 12 armies to 9
ON_CHINA = Invade(0, "Siam", ("China",))


def made(start, *moves, dice=None, people=None):
    position, played = start, []
    for entry, move in enumerate(moves, 1):
        position, outcome = apply(position, move, dice or Dice(SEED, entry))
        person = people[entry - 1] if people else move.seat
        played.append(MoveMade(entry, person, move, position, outcome))
    return played


def looked_back(start, played):
    review = review_from(start).continued((each.after, each.outcome) for each in played)
    return Decisions(start, 0).continued(played), review


def judged(start, *moves, **how):
    return mistakes_of(0, *looked_back(start, made(start, *moves, **how)))


@pytest.mark.parametrize("faces", [[], [6, 6, 6, 1, 1] * 4 + [6, 6, 6]], ids=["lost", "won"])
def test_throwing_a_won_game_costs_the_same_however_the_dice_fall(faces):
    (mistake,) = judged(AHEAD, ON_CHINA, dice=Fixed(faces))
    assert (mistake.decision.moves, mistake.better.steps) == ((ON_CHINA,), ())
    assert mistake.best == pytest.approx(1)
    assert mistake.chance < attack_odds(AHEAD.attack("Siam", "China")).win / 2
    assert mistake.cost == judged(AHEAD, ON_CHINA)[0].cost


def test_a_good_attack_that_the_dice_ruin_is_no_mistake():
    behind = last_turn({"Siam": (0, 12), "India": (1, 6), "Peru": (1, 7)})
    played = made(behind, Invade(0, "Siam", ("India",)), Done(0), dice=Fixed([]))
    assert played[-1].after.winner == 1
    assert mistakes_of(0, *looked_back(behind, played)) == ()


def test_a_win_that_was_passed_up_is_a_mistake_and_one_that_was_kept_is_none():
    behind = last_turn({"Siam": (0, 12), "India": (1, 6), "Peru": (1, 7)})
    (mistake,) = judged(behind, Done(0))
    assert mistake.better.steps[0] == ("Siam", "India")
    assert mistake.chance == pytest.approx(0, abs=1e-6)
    assert judged(AHEAD, Done(0)) == ()


def test_a_difference_within_the_noise_is_no_mistake():
    far_ahead = last_turn({"Siam": (0, 30), "India": (1, 1), "Peru": (1, 8)})
    assert judged(far_ahead, Invade(0, "Siam", ("India",)), Done(0)) == ()


def test_a_decision_is_what_stood_between_two_throws():
    start = board({"Siam": (0, 30), "Peru": (0, 1)}, [["Alaska", "Alberta", "wild"], []], 3)
    trade, place = Trade(0, ("Alaska", "Alberta", "wild")), Place(0, (("Siam", 7),))
    first = (trade, place, Invade(0, "Siam", ("India",)))
    second = (MoveIn(0, 5), Fortify(0, "Siam", "India", 2))
    played = made(start, Place(0, (("Peru", 3),)), Undo(0), *first, *second)
    decisions = Decisions(start, 0).continued(played[:3]).continued(played[3:]).made
    assert [(each.entry, each.moves) for each in decisions] == [(2, first), (5, second)]
    assert [each.seen for each in decisions] == [start.seen_by(0), played[4].after.seen_by(0)]


def test_a_battle_fought_round_by_round_is_one_decision():
    rounds = [replace(ON_CHINA, rounds=1)] * 4
    (mistake,) = judged(AHEAD, *rounds, dice=Fixed([]))
    assert (mistake.decision.entry, mistake.decision.fight.rounds) == (0, 4)
    assert mistake.cost > 0.5


@pytest.mark.parametrize("people", [(None, None), (0, None), (None, 0), (5, 0)])
def test_a_decision_that_another_had_a_hand_in_is_not_theirs(people):
    start = last_turn({"Siam": (0, 9), "India": (1, 1), "Peru": (1, 8)}, to_place=3)
    moves = Place(0, (("Siam", 3),)), ON_CHINA
    assert judged(start, *moves)
    assert judged(start, *moves, people=people) == ()


def test_the_cards_that_an_elimination_brings_are_not_known_beforehand():
    """With fixed sets, one of these hands would bring 10 armies at once and the other 4."""
    held = {"Siam": (0, 9), "India": (1, 7), "Peru": (2, 11)}
    mine, found = ["Alaska", "Greenland"], []
    for theirs in ["Alberta", "Ontario", "wild", "wild"], ["Quebec", "Peru", "Brazil", "Egypt"]:
        start = last_turn(held, [mine, theirs, []])
        start = replace(start, options=replace(start.options, fixed=True))
        attack = made(start, Invade(0, "Siam", ("India",)), dice=Fixed([6, 6, 6, 1, 1] * 4))
        assert attack[0].after.must_trade
        (decision,) = Decisions(start, 0).continued(attack).made
        found.append(mistakes._Appraiser(work=0).chance_after(decision))
    assert 0 < found[0] == found[1]


def test_the_typical_endings_are_the_middle_ones():
    start = board({"Siam": (0, 3), "India": (1, 1)})
    (attack,) = made(start, Invade(0, "Siam", ("India",)))
    (won, success), (lost, failure) = typical_endings(start, attack.outcome.fight)
    assert (won, lost) == pytest.approx((1 - 91 / 216 * 21 / 36, 91 / 216 * 21 / 36))
    assert (success.owners["India"], success.armies["India"]) == (0, 2)
    assert (failure.owners["India"], failure.armies["Siam"], failure.turn.advance) == (1, 1, None)


def played_through(moves):
    moves = list(moves)
    played = [MoveMade(n, each.move.seat, *each[1:]) for n, each in enumerate(moves, 1)]
    return moves[0].before, played


def test_a_player_who_followed_plan_is_told_of_no_mistake(monkeypatch):
    """Even with no allowance for noise, so it does not rest on the searches agreeing."""
    monkeypatch.setattr(mistakes, "NOISE", -1)
    monkeypatch.setattr(mistakes, "_SUSPECT", -1)
    decisions, review = looked_back(
        *played_through(islice(game(3, 1, Options(missions=True), by_go), 9))
    )
    assert len(decisions.made) >= 3
    assert [mistakes_of(seat, decisions, review) for seat in range(3)] == [()] * 3


def test_the_costliest_three_are_told_in_order_and_one_to_a_turn(monkeypatch):
    costs = {1: 0.1, 3: 0.4, 5: 0.025, 7: 0.2, 9: 0.3}
    monkeypatch.setattr(mistakes._Appraiser, "chance_from", lambda *_: 0.5)
    monkeypatch.setattr(mistakes._Appraiser, "chance_after", lambda _, made: 0.5 - costs[made.turn])
    plan = replace(mistakes.turn_plans(AHEAD)[0], moves=(), win_overall=0.5)
    monkeypatch.setattr(mistakes, "_advice", lambda seen: (plan, ()))
    start, played = played_through(
        each for each in islice(game(2, 0), 200) if each.before.turn.number <= 10
    )
    found = mistakes_of(start.turn.seat, *looked_back(start, played))
    assert [each.decision.turn for each in found] == [3, 9, 7]


def test_a_long_game_keeps_only_the_turns_that_were_played_worst(monkeypatch):
    monkeypatch.setattr(mistakes, "_QUICK_SEARCHES", 2)
    decisions, review = looked_back(*played_through(game(2, 0, Options(rounds=4))))
    rows, worst = review.chances, {}
    for number, turn in enumerate(review.turns[:-1], 1):
        gain = rows[number][turn.seat] - rows[number - 1][turn.seat] - turn.dice[turn.seat]
        worst[turn.seat] = min(worst.get(turn.seat, (1, 0)), (gain, number))
    kept = {each.turn for each in shortlisted(decisions, review).made}
    assert kept == {len(review.turns), *(number for _, number in worst.values())}
