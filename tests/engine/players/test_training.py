"""The weights that are shipped, and the records and fitting that make them."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from engine.board import CLASSIC_MAP, MOST_SEATS, Exit, Options, deal
from engine.players.boards import boards_of, setting_of
from engine.players.dangers import keeping_features
from engine.players.eliminations import Hunts
from engine.players.features import features
from engine.players.survey import Survey, logistic
from engine.players.value import read_weights, trained, written
from tests.engine.board.positions import SEED, board
from train import records
from train.__main__ import main
from train.examples import examples_of
from train.field import TURTLES
from train.fitting import Positions, fit_strengths, fitted
from train.games import game, map_named
from train.learning import fit_events
from train.prior import GUESSES, STRENGTH, STRENGTHS, first_network
from train.sampling import recorded
from train.tuning import NUDGED, TUNED, VARIED, tuned, varied


def test_every_feature_has_a_weight_and_every_weight_a_feature():
    found = set()
    for options in Options(rounds=5, missions=True), Options(capitals=True):
        position = deal(CLASSIC_MAP, 4, SEED, 0, options)
        survey = Survey(boards_of([position], setting_of(position, viewer=0)))
        hunts = Hunts(survey, trained()["hunt"])
        found |= set(features(hunts))
    names = {title: set(network.names) for title, network in trained().items()}
    assert names == {title: set(guesses) for title, guesses in GUESSES.items()}
    assert found - {"won"} == names["crowd"] | names["finish"]
    assert (set(hunts.features()), set(keeping_features(hunts))) == (names["hunt"], names["break"])


@pytest.mark.parametrize("title", GUESSES)
def test_no_shipped_weight_has_the_wrong_sign_unless_it_was_tuned(title):
    network = trained()[title]
    signs = np.sign([GUESSES[title][name] for name in network.names])
    wrong = {
        name for name, each in zip(network.names, network.direct * signs, strict=True) if each < 0
    }
    assert wrong <= (NUDGED if title in TUNED else set())
    assert (network.hidden * signs >= 0).all()
    assert (network.output >= 0).all()


def test_weights_read_back_as_written():
    network = first_network(STRENGTH, 3, np.random.default_rng(0))
    again = read_weights(written({"one": network, "two": network}))["two"]
    found = dict(zip(STRENGTH, np.linspace(-1, 1, len(STRENGTH)), strict=True))
    assert again(found, (1,)) == pytest.approx(network(found, (1,)), abs=0.01)


def test_fitting_finds_the_one_feature_that_decides():
    rng, games = np.random.default_rng(0), 4000
    inputs = rng.normal(0, 0.3, (games, MOST_SEATS, len(STRENGTH))).astype(np.float32)
    deciding = inputs[:, :, list(STRENGTH).index("refuge")]
    results = (deciding == deciding.max(1, keepdims=True)).astype(np.float32)
    nothing, each = np.zeros(results.shape, np.intp), np.zeros(games, np.intp)
    positions = Positions(inputs, nothing == 0, 0 * results, nothing, each, each + 1, results)
    start = first_network(STRENGTH, 3, rng)
    network = fit_strengths(dict.fromkeys(STRENGTHS, start), positions, steps=200)["duel"]
    gains = {name: network({name: 0.3}, (1,)) - start({name: 0.3}, (1,)) for name in STRENGTH}
    assert max(gains, key=gains.get) == "refuge"


def test_fitting_events_gives_their_frequencies():
    rng, guesses = np.random.default_rng(0), {"constant": 0, "near": 0.3}
    near = rng.integers(2, size=20_000)
    rows = np.column_stack([np.ones_like(near), near]).astype(np.float32)
    happened = (rng.random(len(near)) < np.where(near, 0.6, 0.1)).astype(np.float32)
    network = fit_events(first_network(guesses, 2, rng), guesses, rows, happened, steps=400)
    said = logistic(network({"constant": 1, "near": np.array([0, 1])}, (2,)))
    assert said == pytest.approx([0.1, 0.6], abs=0.02)


def test_a_record_gives_back_the_boards_of_its_game_and_can_be_fitted_to(tmp_path):
    options, path = Options(teams="2v2", capitals=True), tmp_path / "games.jsonl"
    records.append(path, recorded("kept", ["turtle"] * 4, options, "world 3 24"))
    (record,) = records.read([path])
    played = list(game([TURTLES["turtle"]] * 4, "kept", options, map_named("world 3 24")))
    began = {each.before.turn.number: each.before for each in reversed(played)}
    for position in record.positions()[:-1]:
        real = began[position.turn.number]
        assert (position.armies, position.owners) == (real.armies, real.owners)
        assert (position.turn.to_place, position.playing) == (real.turn.to_place, real.playing)
    assert tuple(record.winners) == played[-1].after.winners
    assert written(fitted(trained(), [record], steps=10)) != written(trained())


def test_examples_say_who_put_whom_out_and_which_continent_was_lost():
    """Seat 1 breaks into seat 0's Australia, and seat 2 then puts seat 1 out."""
    australia = dict.fromkeys(CLASSIC_MAP.continent("Australia").territories, (0, 1))
    whole = board(australia | {"Siam": (1, 9)}, rest=2)
    broken = replace(whole, owners={**whole.owners, "Indonesia": 1})
    gone = replace(whole, owners={**whole.owners, "Indonesia": 2, "Siam": 2})
    shots = [records.snapshot(each) for each in (whole, broken, gone, gone)]
    for shot, seat in zip(shots, (1, 2, 0, 2), strict=True):
        shot.seat = seat
    record = records.Record("told 3", "classic", str(Options()), ["easy"] * 3, shots, [], [])
    record.exits.append(Exit(1, by=2, turn=2))
    first = next(each for each in examples_of([record]) if each.rows[0] == 0)
    assert record.positions()[0].order in {(0, 1, 2), (1, 2, 0), (2, 0, 1)}
    assert first.hunters[0, 0] == 1 and (first.hunters[1:, 0] > 2).all()
    kept = dict(zip(first.boards.setting.layout.continent_names, first.kept[:, :, 0], strict=True))
    assert kept["Africa"][1] and not kept["Australia"][2]


def test_tuning_keeps_the_nudge_that_won():
    """Each game is given to a seat that tried valuing its front less, if any did."""
    start = trained()
    front, cards = map(start["crowd"].names.index, ["front", "cards"])
    games = []
    for number in range(400):
        name = f"trial {number}"
        tried = [varied(start, name, seat)["crowd"].direct[front] for seat in range(4)]
        winner = int(np.argmin(tried))
        games.append(
            records.Record(name, "classic", str(Options()), [VARIED] * 4, [], [], [winner])
        )
    after = tuned(start, games)
    moved = after["crowd"].direct - start["crowd"].direct
    assert moved[front] == pytest.approx(-0.3)
    assert abs(moved[cards]) < 0.3
    assert after["steady"] is start["steady"]


def test_a_round_of_training_plays_fits_and_writes_the_weights(monkeypatch, tmp_path):
    weights, kept = tmp_path / "weights.txt", tmp_path / "games.jsonl"
    monkeypatch.setattr("train.__main__.WEIGHTS", weights)
    monkeypatch.setattr("train.__main__.ProcessPoolExecutor", ThreadPoolExecutor)
    monkeypatch.setattr("train.__main__.fitted", partial(fitted, steps=10))
    monkeypatch.setattr("train.sampling._MOST_ROUNDS", 3)
    monkeypatch.setattr("sys.argv", ["train", "--rounds=1", "--games=3", f"--records={kept}"])
    main()
    assert [record.name for record in records.read([kept])] == [f"training {n}" for n in range(3)]
    assert read_weights(weights.read_text()).keys() == trained().keys()
    assert weights.read_text() != written(trained())
