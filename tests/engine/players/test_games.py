"""Whole games: `apply` refuses any illegal move, so playing them is the test."""

import random
from dataclasses import replace
from itertools import islice, pairwise

import pytest

from engine import Dice, RiskError
from engine.board import (
    CLASSIC_MAP,
    Continent,
    Done,
    Fortify,
    Invade,
    Map,
    MoveIn,
    Options,
    Place,
    Trade,
    apply,
    deal,
)
from engine.players import LEVELS, computer, stand_in
from engine.rules import Rules
from tests import scripted
from tests.engine.board.positions import SEED, board
from train.games import game

ISLANDS = Map(
    [
        Continent("West", 2, ("Ash", "Birch", "Cedar", "Date")),
        Continent("Middle", 1, ("Elm",)),
        Continent("East", 0, ("Fir", "Gum", "Holly", "Ivy", "Larch", "Oak", "Pine")),
    ],
    [
        ("Ash", "Birch"),
        ("Birch", "Cedar"),
        ("Cedar", "Ash"),
        ("Cedar", "Date"),
        ("Date", "Elm"),
        ("Elm", "Fir"),
        ("Fir", "Gum"),
        ("Gum", "Holly"),
        *pairwise(("Holly", "Ivy", "Larch", "Oak", "Pine")),
    ],
)

# The current runs one way from each lock to the next, and nothing leaves the Sea.
BANKS = {bank: tuple(f"{bank} {number}" for number in range(4)) for bank in ("Hill", "Vale", "Fen")}
RIVER = Map(
    [*(Continent(bank, 2, lands) for bank, lands in BANKS.items()), Continent("Bay", 1, ("Sea",))],
    [border for lands in BANKS.values() for border in pairwise(lands)],
    one_way=[("Hill 3", "Vale 0"), ("Vale 3", "Fen 0"), ("Fen 3", "Hill 0"), ("Fen 1", "Sea")],
)


def mixed(seats):
    return [
        computer(level) for level in ("hard", "normal", "easy", "easy", "normal", "easy")[:seats]
    ]


@pytest.mark.parametrize(
    ("seats", "options", "map_"),
    [
        (2, Options(), CLASSIC_MAP),
        (3, Options(fixed=True, adjacent=True), CLASSIC_MAP),
        (6, Options(), CLASSIC_MAP),
        (2, Options(rules=Rules(3, 3), adjacent=True), CLASSIC_MAP),
        (3, Options(rules=Rules(1, 1)), ISLANDS),
        (4, Options(rules=Rules(5, 4), fixed=True), ISLANDS),
        (2, Options(capitals=True), ISLANDS),
        (4, Options(missions=True), CLASSIC_MAP),
        (5, Options(capitals=True, rounds=3), CLASSIC_MAP),
        (4, Options(teams="2v2", cards=False), RIVER),
        (4, Options(teams="2v2", capitals=True, adjacent=True), RIVER),
        (6, Options(teams="2v2v2", rounds=3), CLASSIC_MAP),
        (3, Options(missions=True), RIVER),
    ],
)
def test_games_between_computers_are_legal_and_end(seats, options, map_):
    played = list(game(mixed(seats), "legal", options, map_))
    assert played[-1].after.winner is not None
    assert {type(each.move) for each in played} <= {Trade, Place, Invade, MoveIn, Fortify, Done}


@pytest.mark.parametrize("level", LEVELS)
def test_a_fresh_computer_takes_over_at_any_move(level):
    played = list(scripted.game(5, 3))
    after_eliminations = [each.after for each in played[:-1] if each.outcome.eliminations]
    for position in [*after_eliminations, *(each.before for each in played[::17])]:
        move = computer(level)(position.seen_by(position.turn.seat))
        assert apply(position, move, Dice(SEED, 1))[0] != position


@pytest.mark.parametrize("level", LEVELS)
def test_it_ends_its_turn_with_thousands_of_armies(level):
    start = deal(CLASSIC_MAP, 4, SEED, 0)
    armies = {name: 60 * count for name, count in start.armies.items()}
    position, play = replace(start, armies=armies, sets_traded=90), computer(level)
    for nonce in range(100):
        if position.turn.number == 1 and position.winner is None:
            move = play(position.seen_by(position.turn.seat))
            position, _ = apply(position, move, Dice(SEED, nonce))
    assert position.turn.number == 2 or position.winner is not None


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("rules", [Rules(), Rules(3, 3)])
def test_three_large_stacks_do_not_wait_for_ever(level, rules):
    held = {"Peru": (0, 900), "Japan": (1, 850), "Iceland": (2, 880)}
    position, play = replace(board(held, rules=rules), round=80), computer(level)
    for nonce in range(30):
        if position.turn.seat == 0:
            position, _ = apply(position, play(position.seen_by(0)), Dice(SEED, nonce))
    assert sum(position.armies.values()) < 2000


def test_the_same_game_is_played_twice():
    first, second = (list(islice(game(mixed(3), "twice", Options()), 60)) for _ in range(2))
    assert [each.move for each in first] == [each.move for each in second]


def shuffled_unseen(position, rng):
    """The same position to the seat that is to move, with every other card somewhere else."""
    seat = position.turn.seat
    others = [each for number, each in enumerate(position.seats) if number != seat]
    cards = [*position.deck.pile, *(card for each in others for card in each.hand)]
    rng.shuffle(cards)
    seats = tuple(
        each if number == seat else replace(each, hand=tuple(cards.pop() for _ in each.hand))
        for number, each in enumerate(position.seats)
    )
    return replace(position, seats=seats, deck=replace(position.deck, pile=tuple(cards)))


@pytest.mark.parametrize("level", LEVELS)
def test_shuffling_the_unseen_cards_changes_no_move(level):
    """Even when it is handed the whole position, by mistake."""
    rng = random.Random(0)
    for each in list(scripted.game(4, 1))[40::23]:
        assert computer(level)(each.before) == computer(level)(shuffled_unseen(each.before, rng))


def test_an_unknown_level_is_refused():
    with pytest.raises(RiskError, match="easy, normal or hard"):
        computer("brutal")


def test_the_stand_in_ends_any_turn_without_attacking():
    for each in list(scripted.game(4, 2, Options(adjacent=True)))[::5]:
        position = each.before
        for _ in range(5):
            if position.turn.number == each.before.turn.number:
                move = stand_in(position.seen_by(position.turn.seat))
                assert isinstance(move, Trade) == position.must_trade
                position, _ = apply(position, move)  # with no dice, an attack would be refused
        assert position.turn.number == each.before.turn.number + 1
