"""The review's arithmetic. Of the estimates it assumes only that more armies are better."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
import pytest

from engine import Dice, Rules
from engine.board import (
    CLASSIC_MAP,
    Invade,
    Mission,
    Options,
    Resign,
    apply,
    attack_of,
    deal,
)
from engine.players import win_chances, win_chances_of
from engine.players.battle_luck import endings, luck_of
from engine.players.review import Review, TurnReview, review_from
from engine.rules import Stop
from tests.engine.board.positions import SEED, board
from tests.oracles import dice_for, goes_on, round_counts
from tests.scripted import game, next_move


class Fixed(Dice):
    """These faces, and then ones."""

    def __init__(self, faces):
        self.faces = list(faces)

    def peek(self, count):
        return np.array((self.faces + [1] * count)[:count], np.int8)

    def skip(self, count):
        del self.faces[:count]


def every_roll(position, move):
    """Each run of rounds that an attack can have, with its chance, played by the real rules."""
    attack = attack_of(position, move)

    def runs(place, fighters, defenders, faces, chance, rounds):
        territory = attack.path[place]
        if not defenders and place + 1 < len(attack.path):
            yield from runs(
                place + 1, fighters - 1, attack.path[place + 1].armies, faces, chance, 0
            )
        elif rounds == move.rounds or not (
            fighters and defenders and goes_on(attack, territory, fighters, defenders)
        ):
            yield chance, apply(position, move, Fixed(faces))[0]
        else:
            ours, theirs = dice_for(attack, territory, fighters, defenders)
            counts, pairs = round_counts(ours, theirs, ()), min(ours, theirs)
            for loss, ways in enumerate(counts):
                throw = [3] * ours + [6] * loss + [1] * (theirs - loss)
                left = fighters - loss, defenders - pairs + loss
                yield from runs(
                    place, *left, faces + throw, chance * ways / sum(counts), rounds + 1
                )

    return list(runs(0, attack.fighters, attack.path[0].armies, [], 1.0, 0))


def by_facts(weighted):
    chances = defaultdict(float)
    for chance, at in weighted:
        seats = tuple((len(seat.hand), seat.out) for seat in at.seats)
        land = *at.owners.values(), *at.armies.values()
        chances[land, seats, at.result, at.turn.phase, at.turn.conquests] += chance
    return chances


def with_mission(position, mission):
    seats = [replace(seat, mission=Mission(territories=24)) for seat in position.seats]
    return replace(position, seats=(replace(seats[0], mission=mission), *seats[1:]))


HELD = {"Siam": (0, 7), "India": (1, 3), "China": (2, 2), "Peru": (2, 4)}
USUAL = board(HELD)
LAST_OF_TWO = {"Siam": (0, 6), "India": (1, 2), "China": (2, 1)}
CARDS = [["Peru", "Ural", "Egypt"], [], ["Brazil", "Japan", "Congo"]]
SEVENTEEN = dict.fromkeys([t for t in CLASSIC_MAP.territories if t not in HELD][:16], (0, 2))
INDIA, PATH = Invade(0, "Siam", ("India",)), Invade(0, "Siam", ("India", "China", "Mongolia"))
CHINA = Invade(0, "Siam", ("China",))
BATTLES = {
    "to the end": (USUAL, INDIA),
    "keep": (USUAL, replace(INDIA, keep=3)),
    "retreat": (USUAL, replace(INDIA, stop=Stop(retreat=4))),
    "down to": (USUAL, replace(INDIA, stop=Stop(down_to=1))),
    "down to, overshot": (USUAL, replace(CHINA, stop=Stop(down_to=1))),
    "tournament": (USUAL, replace(INDIA, stop=Stop(tournament=True))),
    "one round": (USUAL, replace(CHINA, rounds=1)),
    "rounds and a retreat": (USUAL, replace(INDIA, rounds=2, stop=Stop(retreat=5))),
    "fewer dice": (USUAL, replace(INDIA, dice=2)),
    "risiko": (board(HELD, rules=Rules(3, 3)), INDIA),
    "a path": (USUAL, PATH),
    "a path, keeping some": (USUAL, replace(PATH, keep=3)),
    "a path too long": (USUAL, replace(PATH, keep=5)),
    "neutrals": (board(HELD | {"India": (None, 2)}), PATH),
    "an elimination on the way": (board(LAST_OF_TWO), PATH),
    "a forced trade": (board(LAST_OF_TWO, CARDS), PATH),
    "the world": (board(LAST_OF_TWO, rest=0), Invade(0, "Siam", ("India", "China"))),
    "capitals": (
        replace(board(HELD, capitals=True), capitals=("Siam", "India", "China")),
        PATH,
    ),
    "a mission": (with_mission(board(LAST_OF_TWO, missions=True), Mission(put_out=2)), PATH),
    "a mission that counts armies": (
        with_mission(
            board(HELD | SEVENTEEN, missions=True), Mission(territories=18, armies_each=2)
        ),
        replace(INDIA, keep=2),
    ),
}


@pytest.mark.parametrize(("position", "move"), BATTLES.values(), ids=BATTLES)
def test_luck_is_the_chance_after_less_its_mean_over_every_roll(position, move):
    rolls = every_roll(position, move)
    after, outcome = apply(position, move, Dice(SEED, 1))
    assert by_facts(endings(position, outcome.fight)) == pytest.approx(by_facts(rolls))
    chances, ends = zip(*rolls, strict=True)
    expected = win_chances(after) - np.array(chances) @ win_chances_of(ends)
    assert luck_of([(position, outcome.fight, after)], 3) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("name", ["the world", "capitals", "a mission", list(BATTLES)[-1]])
def test_those_battles_can_win_the_game_and_can_fail_to(name):
    assert {end.winner for _, end in every_roll(*BATTLES[name])} == {0, None}


def test_a_battle_of_thousands_keeps_all_its_chance():
    position = board(HELD | {"Siam": (0, 4300), "India": (1, 5000)})
    after, outcome = apply(position, INDIA, Dice(SEED, 1))
    ends = list(endings(position, outcome.fight))
    assert sum(chance for chance, _ in ends) == pytest.approx(1, abs=1e-8)
    assert after.armies in [end.armies for _, end in ends]
    assert 0.4 < sum(chance for chance, end in ends if end.owners["India"] == 0) < 0.8


def reviewed(played):
    return review_from(played[0].before).continued((each.after, each.outcome) for each in played)


@pytest.mark.parametrize("favoured", range(3))
def test_loaded_dice_are_named(favoured):
    """Each attack by or on the favoured seat is its best of five."""
    position, played = deal(CLASSIC_MAP, 3, SEED, 0, Options(rounds=4)), []
    review = review_from(position)
    while position.winner is None:
        move = next_move(position)
        nonces = range(5 * len(played), 5 * len(played) + 5)
        tries = [apply(position, move, Dice(SEED, nonce)) for nonce in nonces]
        played.append(max(tries, key=lambda each: each[0].total_armies(favoured)))
        position = played[-1][0]
    dice = review.continued(played).dice
    assert np.argmax(dice) == favoured
    assert dice[favoured] > 0.05


def test_fair_dice_average_nothing():
    """For whoever is attacking, since a bias would cancel out between the seats."""
    games = (reviewed(list(game(3, number, Options(rounds=4)))) for number in range(8))
    shares = [turn.dice[turn.seat] for each in games for turn in each.turns]
    assert 0 < abs(np.mean(shares)) < 3.5 * np.std(shares) / len(shares) ** 0.5


def test_a_review_has_a_row_a_turn_however_it_is_cut_up():
    played = list(game(2, 0, Options(rounds=3)))
    whole, pieces = reviewed(played), review_from(played[0].before)
    for start in range(0, len(played), 4):
        pieces = pieces.continued((each.after, each.outcome) for each in played[start : start + 4])
    ends = [each.after for each in played if each.outcome.started or each is played[-1]]
    assert len(ends) == 6
    assert np.allclose(whole.chances, win_chances_of([played[0].before, *ends]), atol=1e-5)
    assert np.allclose(pieces.chances, whole.chances)
    assert pieces.dice == pytest.approx(whole.dice, abs=1e-5)
    assert sum(whole.dice) == pytest.approx(0, abs=1e-6)
    assert [turn.taken for turn in pieces.turns] == [len(e.last_turn.conquests) for e in ends]
    lost = [0] * len(ends)
    for each in played:
        if each.outcome.fight:
            seat = each.move.seat
            fallen = each.before.total_armies(seat) - each.after.total_armies(seat)
            lost[each.before.turn.number - 1] += fallen
    assert [turn.lost for turn in pieces.turns] == lost


def test_a_resignation_is_no_luck():
    dealt = deal(CLASSIC_MAP, 2, SEED, 0, Options())
    review = review_from(dealt).continued([apply(dealt, Resign(0))])
    assert (review.chances[-1], review.dice, review.turning_point) == ((0, 1), (0, 0), 1)


@pytest.mark.parametrize(
    ("course", "turn"),
    [
        ([0.4, 0.9, 0.3, 0.45, 0.7, 0.8, 1], 4),  # the first lead was thrown away
        ([0.4, 0.49, 0.52, 0.55, 0.95, 1], 4),  # a lead by a nose decided nothing
        ([0.55, 0.95, 0.6, 0.85, 1], 3),  # nor did a peak that was given back
        ([0.6, 0.9, 0.95, 1], 1),
        ([0.6, 0.6], None),
    ],
)
def test_the_turning_point_is_the_largest_rise_that_lasted(course, turn):
    start, *rows = [(1 - chance, chance) for chance in course]
    turns = tuple(TurnReview(0, row, (0, 0)) for row in rows)
    assert Review(start, turns, USUAL, USUAL).turning_point == turn


@pytest.mark.parametrize(
    ("course", "turns"),
    [
        ([0.4, 0.48, 0.15, 0.14, 0], range(2, 3)),  # a turn that added little is left out
        ([0.4, 0.48, 0.3, 0.15, 0.2, 0], range(2, 4)),
        ([0.8, 0.7, 0.5, 0.3, 0.3], range(2, 4)),  # no more than a round
        ([0.5, 0.45, 0.7, 1], None),
    ],
)
def test_the_worst_fall_is_within_one_round(course, turns):
    start, *rows = [(1 - chance, chance) for chance in course]
    review = Review(start, tuple(TurnReview(0, row, (0, 0)) for row in rows), USUAL, USUAL)
    assert review.worst_fall(1) == turns
