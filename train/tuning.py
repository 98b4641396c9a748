"""Tuning by experiment: players try the weights nudged at random, and the nudges that win are kept.

A fit learns what goes with winning, which is not always what causes it. Leaders hold more land, so
by fitting alone the computer grabs land that it can't keep. A random nudge has no such bias.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

import numpy as np

from engine.board.stored import read_options
from engine.players import win_chances
from engine.players.layout import Floats
from engine.players.strengths import network_among_many
from engine.players.value import Network, Weights
from train.records import Record

VARIED = "varied"  # the kind of player that tries nudges

# What each nudge adds to the direct weights, or takes from them.
NUDGES = {
    "thrift": {"armies": 0.6, "cards": 0.3},
    "survival": {"standing": 0.4},
    "one stack": {"largest_stack": 0.2},
    "hoarding": {"cards": 0.3},
    "a ready set": {"likely_set": 0.2},
    "a full hand": {"full_hand": 0.2},
    "fear": {"danger": -0.5},
    "later fear": {"later_danger": -0.5},
    "denial": {"kill": 0.4},
    "profit": {"profit": 0.3},
    "spoils": {"spoils": 0.6},
    "hunting": {"later_profit": 0.3},
    "distance": {"pressed": -0.3},
    "continents": {"lasting_bonus": 0.2, "next_bonus": 0.15},
    "prospects": {"easy_prospects": 0.25},
    "land": {"land_income": 0.2, "land": 0.1},
    "safe land": {"land_at_risk": -0.3},
    "a short front": {"front": -0.3},
    "mobility": {"mobility": 0.3},
    "easy cards": {"cost_of_card": -0.2},
    "patience": {"long_income": 0.7},
    "the lead": {"lead": 0.4},
    "exposure": {"exposed": -0.1},
    "depth": {"depth": -0.05},
    "stacks": {"stacks": 0.25},
    "reach": {"within_reach": 0.5},
    "refuge": {"refuge": 0.6},
    "readiness": {"ready": 0.3},
    "income": {"next_income": 0.2},
    "bonus": {"bonus_share": 0.2},
    "the count": {"count": 2.5},
    "the lead at the end": {"closing_lead": 0.8, "final_lead": 0.8},
    "the mission": {"own_mission": 0.5},
    "rivals' missions": {"guessed_mission": 0.4},
    "capitals": {"capitals_held": 0.3, "capitals_safe": 0.2},
    "the next capital": {"capitals_near": 0.4},
}
NUDGED = {name for nudge in NUDGES.values() for name in nudge}
TUNED = "crowd", "steady", "goal", "limit"  # fitting leaves their nudged weights alone
_TRIED = 0.7  # of each nudge, either way. More would spoil the play that is being measured
_WHOLE_NUDGE = 0.02  # the gain in the chance of winning for which a nudge is kept in full
_USUAL_GAIN = 0.01  # a measurement whose error is larger than this is mostly discounted


def varied(weights: Weights, game: str, seat: int) -> Weights:
    """The weights that this seat of this game tries."""
    amounts = _TRIED * _tried(game, seat)
    return {**weights, **{title: nudged(weights[title], amounts) for title in TUNED}}


def nudged(network: Network, amounts: Iterable[float]) -> Network:
    direct = network.direct.copy()
    for nudge, amount in zip(NUDGES.values(), amounts, strict=True):
        for name, size in nudge.items():
            direct[network.names.index(name)] += size * amount
    return replace(network, direct=direct)


def tuned(weights: Weights, records: Sequence[Record]) -> Weights:
    """With each nudge kept as far as it helped the players who tried it."""
    after = dict(weights)
    for title in TUNED:
        if games := [record for record in records if _network_of(record) == title]:
            gains, error = gains_in(games)
            trust = _USUAL_GAIN**2 / (_USUAL_GAIN**2 + error**2)
            after[title] = nudged(weights[title], np.clip(trust * gains / _WHOLE_NUDGE, -1, 1))
    return after


def gains_in(records: Iterable[Record]) -> tuple[Floats, float]:
    """What each nudge added to the chance of winning, and the standard error of that."""
    trials = []
    for record in records:
        if record.winners:
            results = [float(seat in record.winners) for seat in range(len(record.players))]
        else:
            results = list(win_chances(record.positions()[-1]))
        for seat, kind in enumerate(record.players):
            if kind == VARIED:
                trials.append(_tried(record.name, seat) * (results[seat] - 1 / len(results)))
    return np.mean(trials, axis=0), float(np.std(trials) / np.sqrt(len(trials)))


def _tried(game: str, seat: int) -> Floats:
    rng = Random(f"{game} {seat}")
    return np.array([rng.choice([-1, 1]) for _ in NUDGES], np.float32)


def _network_of(record: Record) -> str | None:
    """The network that a game tries out, if it is among three or more with no teams."""
    options = read_options(record.options)
    if options.teams or len(record.players) == 2 or VARIED not in record.players:
        return None
    return network_among_many(options)
