"""Fitting every network to recorded games."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.board import MOST_SEATS
from engine.board.stored import read_options
from engine.players.dangers import keeping_features
from engine.players.eliminations import Hunts
from engine.players.features import features
from engine.players.layout import Floats, Indices
from engine.players.strengths import chances_from, networks_for, sudden_wins
from engine.players.survey import Survey
from engine.players.value import Features, Network, Weights, stacked
from train.examples import Examples, examples_of
from train.learning import Learner, fit_events
from train.prior import GUESSES, STRENGTHS
from train.records import Record
from train.tuning import NUDGED, TUNED

STEPS = 3000  # for each network
_LAMBDA = 0.9  # how much of a turn's target comes from later turns than the next
_FARSIGHTED = 0.98  # the same, for rescaling
_SCALES = 1.0, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7, 0.6, 1.05, 1.1, 1.2
_THINNED = 3  # rescaling looks at one position in so many
_PASSES = 10  # times that the targets are worked out afresh
_PULL = 20.0  # towards the weights that it started from, as if by so many positions
_RATE = 0.004
_BATCH = 512
_LONG = 100  # a game of more turns counts for no more than one of so many

Mask = NDArray[np.bool_]
Events = tuple[Features, Mask, Mask]  # the features, where they count, and what happened there


def fitted(start: Weights, records: Sequence[Record], steps: int = STEPS) -> Weights:
    """Each network in turn, since the later ones take the earlier ones' estimates as features."""
    examples, weights = examples_of(records), dict(start)
    for title, events in EVENTS.items():
        rows, happened = event_rows(examples, weights, title, events)
        weights[title] = fit_events(weights[title], GUESSES[title], rows, happened, steps)
    positions = positions_of(examples, records, weights)
    weights |= fit_strengths(weights, positions, steps)
    return weights | rescaled(weights, positions)


def _hunted(each: Examples, hunts: Hunts) -> Events:
    hunter = hunts.survey.players[:, None, None]
    return hunts.features(), (hunts.possible > 0) & (each.hunters >= hunter), each.hunters == hunter


def _broken(each: Examples, hunts: Hunts) -> Events:
    found, survey = keeping_features(hunts), hunts.survey
    held = (survey.with_partners(survey.whole) > 0) & (found["rivals"] > 0)
    return found, held, ~each.kept


def _finished(each: Examples, hunts: Hunts) -> Events:
    survey, setting = hunts.survey, hunts.survey.setting
    if not (setting.goal.capitals or setting.goal.pack):
        return {}, survey.in_play < 0, survey.in_play < 0
    won = survey.by_side((each.finisher == survey.players[:, None]).astype(np.float32)) > 0
    too_late = won.cumsum(0) - won > 0
    return features(hunts), (survey.best_of_side(survey.has_a_turn) > 0) & ~too_late, won


EVENTS = {"hunt": _hunted, "break": _broken, "finish": _finished}


def event_rows(
    examples: Iterable[Examples],
    weights: Weights,
    title: str,
    events: Callable[[Examples, Hunts], Events],
) -> tuple[Floats, Floats]:
    """[row, feature] and [row]: each time the event might have happened, and whether it did."""
    rows, outcomes = [], []
    for each in examples:
        found, counts, happened = events(each, Hunts(Survey(each.boards), weights["hunt"]))
        counts = counts & each.known
        rows.append(stacked(found, weights[title].names, counts.shape)[:, counts].T)
        outcomes.append(happened[counts])
    return np.concatenate(rows), np.concatenate(outcomes).astype(np.float32)


class Positions(NamedTuple):
    """Every game's positions, in order. Each has `MOST_SEATS` sides, some of them empty."""

    inputs: Floats  # [position, side, feature]
    in_play: Mask  # [position, side]
    sudden: Floats  # [position, side]: the chance of winning at once
    kinds: Indices  # [position, side]: which kind of player
    networks: Indices  # [position]: which of STRENGTHS judges it
    lengths: Indices  # [game]
    results: Floats  # [game, side]: 1 for the winner, and none if it was broken off


def positions_of(
    examples: Iterable[Examples], records: Sequence[Record], weights: Weights
) -> Positions:
    lengths = np.array([len(record.snapshots) - 1 for record in records])
    names, shape = weights["duel"].names, (lengths.sum(), MOST_SEATS)
    inputs, in_play = np.zeros((*shape, len(names)), np.float16), np.zeros(shape, np.bool_)
    sudden, networks = np.zeros(shape, np.float32), np.zeros(shape[0], np.intp)
    for each in examples:
        survey, at = Survey(each.boards), (each.rows, each.slots)
        found = features(Hunts(survey, weights["hunt"]))
        inputs[at] = np.moveaxis(stacked(found, names, survey.in_play.shape), 0, -1)
        in_play[at] = survey.in_play > 0
        if "finishing_now" in found:
            sudden[at] = sudden_wins(survey, found, weights)
        for title, boards in networks_for(survey).items():
            networks[each.rows[boards > 0]] = STRENGTHS.index(title)

    known = sorted({kind for record in records for kind in record.players})
    kinds = np.zeros((len(records), MOST_SEATS), np.intp)
    results = np.zeros(kinds.shape, np.float32)
    for game, record in enumerate(records):
        side_of = read_options(record.options).side_of
        for seat, kind in enumerate(record.players):
            kinds[game, side_of(seat)] = known.index(kind)
            results[game, side_of(seat)] = seat in record.winners
    return Positions(inputs, in_play, sudden, kinds.repeat(lengths, 0), networks, lengths, results)


class StrengthLearner:
    """One network of strengths, and the positions that it judges.

    Each kind of player has a skill, added to its strength while fitting and then thrown away.
    Without it, whatever good players happen to do would be taken for the cause of their wins.
    """

    def __init__(self, start: Network, title: str, positions: Positions) -> None:
        self.rows = np.flatnonzero(positions.networks == STRENGTHS.index(title))
        held = NUDGED if title in TUNED else ()
        self.learner = Learner(start, GUESSES[title], _PULL / max(len(self.rows), 1), held)
        self.skills = np.zeros(positions.kinds.max() + 1, np.float32)
        self._positions = positions

    def chances(self, rows: Indices) -> Floats:
        """[row, side]"""
        lasting = self._lasting(rows, self.learner.outputs(self._inputs(rows)))
        return self._positions.sudden[rows] + lasting

    def step(self, rows: Indices, targets: Floats, rate: float) -> None:
        """One step down the gradient of the log loss."""
        in_play, sudden = self._positions.in_play[rows], self._positions.sudden[rows]

        def slopes(outputs: Floats) -> Floats:
            lasting = self._lasting(rows, outputs)
            credit = targets * lasting / (sudden + lasting + 1e-12)
            expected = lasting / lasting.sum(1, keepdims=True) * credit.sum(1, keepdims=True)
            errors: Floats = (expected - credit)[in_play] / len(rows)
            kinds = self._positions.kinds[rows][in_play]
            self.skills -= 100 * rate * np.bincount(kinds, errors, len(self.skills))
            return errors

        self.learner.step(self._inputs(rows), slopes, rate)

    def _inputs(self, rows: Indices) -> Floats:
        return self._positions.inputs[rows][self._positions.in_play[rows]].astype(np.float32)

    def _lasting(self, rows: Indices, outputs: Floats) -> Floats:
        """[row, side]: the chance of winning, but not at once."""
        in_play, sudden = self._positions.in_play[rows], self._positions.sudden[rows]
        strengths = np.full(in_play.shape, -np.inf, np.float32)
        strengths[in_play] = outputs + self.skills[self._positions.kinds[rows][in_play]]
        lasting: Floats = chances_from(strengths.T).T * (1 - sudden.sum(1, keepdims=True))
        return lasting


def rescaled(start: Weights, positions: Positions) -> dict[str, Network]:
    """Each network of strengths, made as sure of itself as the games bear out."""

    def scaled(title: str, factor: float) -> StrengthLearner:
        network = start[title]
        network = replace(network, direct=factor * network.direct, output=factor * network.output)
        return StrengthLearner(network, title, positions)

    def loss(each: StrengthLearner) -> float:
        rows = each.rows[::_THINNED]
        return float(-(targets[rows] * np.log(each.chances(rows) + 1e-6)).sum())

    learners = [scaled(title, 1.0) for title in STRENGTHS]
    targets = _targets(positions, learners, _FARSIGHTED)
    best = {title: min((scaled(title, each) for each in _SCALES), key=loss) for title in STRENGTHS}
    return {title: each.learner.network for title, each in best.items()}


def fit_strengths(start: Weights, positions: Positions, steps: int) -> dict[str, Network]:
    """By temporal differences: a game's later positions teach its earlier ones, across networks."""
    learners = {title: StrengthLearner(start[title], title, positions) for title in STRENGTHS}
    busy = [each for each in learners.values() if len(each.rows)]
    counts = np.minimum(1, _LONG / positions.lengths).repeat(positions.lengths)
    rng = np.random.default_rng(0)
    for done in range(_PASSES):
        targets = _targets(positions, busy, _LAMBDA)
        for each in busy:
            shares = counts[each.rows] / counts[each.rows].sum()
            for batch in rng.choice(each.rows, (steps // _PASSES, _BATCH), p=shares):
                each.step(batch, targets[batch], _RATE * (1 - done / _PASSES) ** 2)
    return {title: each.learner.network for title, each in learners.items()}


def _targets(
    positions: Positions, learners: Iterable[StrengthLearner], later_share: float
) -> Floats:
    """For each position, a blend of the estimates that followed it and of the result."""
    lengths, results, ends = positions.lengths, positions.results, positions.lengths.cumsum()
    chances, targets = np.zeros_like(positions.sudden), np.zeros_like(positions.sudden)
    for each in learners:
        chances[each.rows] = each.chances(each.rows)
    targets[ends - 1] = np.where(results.any(1, keepdims=True), results, chances[ends - 1])
    for back in range(1, lengths.max()):
        later = ends[lengths > back] - back
        targets[later - 1] = (1 - later_share) * chances[later] + later_share * targets[later]
    return targets
