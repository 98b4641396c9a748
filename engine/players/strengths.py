"""Each side's chance of winning the game: a network's strength, and a softmax over the sides."""

import numpy as np

from engine.board import Options
from engine.players.eliminations import Hunts
from engine.players.features import features
from engine.players.layout import Floats
from engine.players.survey import Survey, logistic
from engine.players.value import Doubles, Features, Weights

_WON = 60  # added to the strength of a side that has reached the goal


def strengths_of(survey: Survey, weights: Weights) -> Doubles:
    """[side, board]: the logarithms of the chances, but for a constant on each board."""
    found, shape = features(Hunts(survey, weights["hunt"])), survey.in_play.shape
    strengths = np.zeros(shape)
    for name, boards in networks_for(survey).items():
        if boards.any():
            strengths += weights[name](found, shape) * boards
    won = found.get("won", np.zeros(shape))
    strengths = np.where(survey.in_play > 0, strengths + _WON * won, -np.inf)
    if "finishing_now" not in found:
        return strengths
    at_once = sudden_wins(survey, found, weights) * (1 - won.max(0))
    with np.errstate(divide="ignore"):
        logs: Doubles = np.log(at_once + (1 - at_once.sum(0)) * chances_from(strengths))
    return logs


def networks_for(survey: Survey) -> dict[str, Floats]:
    """Which network judges each board. Between two sides, what hurts one helps the other."""
    two, setting = (survey.in_play.sum(0) <= 2).astype(np.float32), survey.setting
    between_two = "teams" if setting.has_partners else "duel"
    return {between_two: two, network_among_many(setting.options): 1 - two}


def network_among_many(options: Options) -> str:
    """The network that judges such a game while it has three sides or more."""
    if options.rounds:
        return "limit"
    if options.missions or options.capitals:
        return "goal"
    return "steady" if options.fixed or not options.cards else "crowd"


def sudden_wins(survey: Survey, found: Features, weights: Weights) -> Doubles:
    """[side, board]: the chance of being the first to win by a mission or capitals, next turn.

    No lead in armies makes up for that, so the strengths share out only what it leaves.
    """
    each = logistic(weights["finish"](found, survey.in_play.shape)).astype(np.float64)
    each *= 0.999 * survey.best_of_side(survey.has_a_turn)
    first: Doubles = each * np.cumprod(1 - each, axis=0) / (1 - each)
    return first


def chances_from(strengths: Doubles) -> Doubles:
    """The softmax over the first axis."""
    odds = np.exp(strengths - strengths.max(0))
    chances: Doubles = odds / odds.sum(0)
    return chances
