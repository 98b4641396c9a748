"""Whole games: scripted to a winner, and at random with illegal moves among the legal."""

from collections import Counter

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from engine import Dice, RiskError
from engine.board import (
    CLASSIC_MAP,
    Done,
    Fortify,
    Invade,
    MoveIn,
    Options,
    Place,
    Resign,
    Skip,
    Trade,
    Undo,
    apply,
    cards_of,
    deal,
    legal_moves,
    read_move,
)
from tests.scripted import game, next_move, seed_of

SEED = seed_of(0)
SEAT, COUNT = st.integers(0, 6), st.integers(1, 9)
NAME = st.sampled_from([*CLASSIC_MAP.territories, "wild"])
ANY_MOVE = st.one_of(
    st.builds(Place, SEAT, st.tuples(st.tuples(NAME, COUNT))),
    st.builds(Trade, SEAT, st.tuples(NAME, NAME, NAME)),
    st.builds(Invade, SEAT, NAME, st.tuples(NAME), COUNT),
    st.builds(Fortify, SEAT, NAME, NAME, COUNT),
    st.builds(MoveIn, SEAT, COUNT),
    *(st.builds(kind, SEAT) for kind in (Done, Undo, Skip, Resign)),
)


WAYS = [Options(), Options(rounds=2), Options(missions=True), Options(capitals=True)]


def replayed(seats, lines, options=WAYS[0]):
    position = deal(CLASSIC_MAP, seats, SEED, 0, options)
    for nonce, line in enumerate(lines, 1):
        position, _ = apply(position, read_move(line), Dice(SEED, nonce))
    return position


@pytest.mark.parametrize("seats", range(2, 7))
def test_a_scripted_game_has_a_winner_and_replays_from_its_lines(seats):
    played = list(game(seats))
    end = played[-1].after
    assert set(end.owners.values()) - {None} == {end.winner}
    assert replayed(seats, [str(each.move) for each in played]) == end


@pytest.mark.parametrize(
    ("options", "won_by"), list(zip(WAYS[1:], ["rounds", "mission", "capitals"], strict=True))
)
def test_a_shorter_game_ends_in_its_own_way_and_replays(options, won_by):
    played = list(game(5, options=options))
    end = played[-1].after
    assert (end.result.won_by, sorted(end.result.order)) == (won_by, [0, 1, 2, 3, 4])
    assert replayed(5, [str(each.move) for each in played], options) == end


class RandomGame(RuleBasedStateMachine):
    @initialize(seats=st.integers(2, 6), options=st.sampled_from(WAYS))
    def start(self, seats, options):
        self.position = deal(CLASSIC_MAP, max(seats, 3 * options.missions), SEED, 0, options)
        self.lines, self.totals = [], []
        self.this_turn = []  # the outcomes of its moves that stand

    def make(self, move):
        before = sum(self.position.armies.values())
        self.position, outcome = apply(self.position, move, Dice(SEED, len(self.lines) + 1))
        self.lines.append(str(move))
        if isinstance(move, Undo):
            expected = self.totals.pop()
        else:
            self.totals.append(before)
            expected = before + (move.total if isinstance(move, Place) else 0)
            expected += 2 * bool(outcome.exchange and outcome.exchange.bonus_on)
            if fought := outcome.fight:
                expected -= fought.result.attacker_losses + fought.result.defender_losses
        assert sum(self.position.armies.values()) == expected
        if outcome.started:
            self.this_turn = []
        elif outcome.undone:
            self.this_turn.pop()
        else:
            self.this_turn.append(outcome)

    @invariant()
    def a_turn_remembers_what_it_has_used_up(self):
        turn, made = self.position.turn, self.this_turn
        bonuses = [each for each in made if each.exchange and each.exchange.bonus_on]
        assert len(bonuses) == turn.bonus_taken
        assert turn.attacked == any(each.fight for each in made)
        assert turn.conquests == sum((each.conquests for each in made), ())

    @rule(pick=st.integers(0, 999))
    def legal(self, pick):
        moves = legal_moves(self.position)
        assert bool(moves) == (self.position.winner is None)
        if moves:
            self.make(moves[pick % len(moves)])

    @rule(moves=st.integers(1, 25))
    def scripted(self, moves):
        for _ in range(moves):
            if self.position.winner is None:
                self.make(next_move(self.position))

    @rule(move=ANY_MOVE)
    def anything(self, move):
        before = repr(self.position)
        try:
            self.make(move)
        except RiskError:
            assert repr(self.position) == before

    @invariant()
    def no_card_is_lost_and_no_territory_empty(self):
        deck, hands = self.position.deck, (seat.hand for seat in self.position.seats)
        cards = sum(hands, deck.pile + deck.traded + deck.discarded)
        assert Counter(cards) == Counter(cards_of(CLASSIC_MAP))
        assert min(self.position.armies.values()) >= 1
        assert set(self.position.owners.values()) - {None} == set(self.position.playing)

    def teardown(self):
        if hasattr(self, "position"):
            end = self.position
            assert replayed(len(end.seats), self.lines, end.options) == end


TestRandomGame = RandomGame.TestCase
TestRandomGame.settings = settings(
    max_examples=15,
    stateful_step_count=40,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
