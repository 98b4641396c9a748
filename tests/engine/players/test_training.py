"""The weights that are shipped, and the simulator and fitting that make them."""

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
