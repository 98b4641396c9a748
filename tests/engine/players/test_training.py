"""The weights that are shipped, and the simulator and fitting that make them."""

import shutil

import numpy as np
import pytest

from engine.board import CLASSIC_MAP, Options, deal
from engine.players.boards import boards_of, setting_of
from engine.players.features import features
from engine.players.survey import Survey
from engine.players.value import read_weights, trained
from tests.engine.board.positions import SEED
from train.fitting import Fitter, Record
from train.prior import NAMES, SIGNS, first_weights
from train.simulator import PLANS, Simulator, compile_turns


def test_every_feature_has_a_weight_and_every_weight_a_feature():
    found = set()
    for options in Options(rounds=5, missions=True), Options(capitals=True):
        position = deal(CLASSIC_MAP, 4, SEED, 0, options)
        found |= set(features(Survey(boards_of([position], setting_of(position, viewer=0)))))
    assert found - {"won"} == set(trained().names) == set(NAMES)


def test_no_shipped_weight_has_the_wrong_sign():
    for network in trained().duel, trained().crowd:
        assert (network.direct * SIGNS >= 0).all()
        assert (network.hidden * SIGNS >= 0).all()
        assert (network.output >= 0).all()


def test_weights_read_back_as_written():
    weights = first_weights(np.random.default_rng(0))
    again = read_weights(str(weights))
    assert again.crowd.hidden == pytest.approx(weights.crowd.hidden, abs=6e-4)
    assert again.duel.bias == pytest.approx(weights.duel.bias, abs=6e-4)


def test_fitting_finds_the_one_feature_that_decides():
    rng, records = np.random.default_rng(0), []
    for game in range(200):
        alive = np.arange(6)[None] < 2 + game % 2
        inputs = rng.normal(0, 0.3, (1, 6, len(NAMES))).astype(np.float32)
        winner = inputs[alive][:, NAMES.index("refuge")].argmax()
        records.append(Record(inputs, alive, np.zeros(6, np.intp), winner))
    fitter = Fitter(first_weights(rng), rng)
    fitter.fit(records, steps=150, rate=0.03)
    nudges = fitter.weights.duel.strengths(0.3 * np.eye(len(NAMES), dtype=np.float32))
    assert NAMES[nudges.argmax()] == "refuge"


@pytest.mark.skipif(not shutil.which("cc"), reason="The simulator needs a C compiler.")
def test_simulated_duels_start_as_real_ones_do_and_end_in_conquest(tmp_path):
    first, rng = deal(CLASSIC_MAP, 2, SEED, 0), np.random.default_rng(0)
    simulator = Simulator(compile_turns(tmp_path), first, 10, rng)
    games = simulator.games
    assert (games["armies"].sum(1) == sum(first.armies.values())).all()
    while len(rows := simulator.live()) and simulator.position.round < 50:
        simulator.play(rows, trained(), np.zeros((len(rows), len(PLANS))))
        simulator.next_turn()
    assert (games["armies"] >= 1).all() and (games["winner"] >= 0).all()
    assert not (games["owners"] == 1 - games["winner"][:, None]).any()
