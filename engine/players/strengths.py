"""Each player's strength: the networks', corrected for three things that they learn poorly."""

import numpy as np

from engine.players.counting import timing
from engine.players.features import features
from engine.players.headway import Features
from engine.players.layout import Floats
from engine.players.survey import Survey
from engine.players.value import Doubles, Weights, fitted_strengths

# How much of an estimated chance to win on its next turn a player is sure to have.
_TO_MOVE, _WAITING = 0.8, 0.4
_INCOME = 10  # log odds, for an income as large as the usual player's armies and 40 more
_QUIET = 35, 55  # the usual player's armies, over which a game comes to count as quiet


def strengths_of(survey: Survey, weights: Weights, forgone: Floats | int = 0) -> Doubles:
    """[player, board]: the logarithms of the chances, but for a constant on each board."""
    found = features(survey)
    strengths = fitted_strengths(survey, found, weights) + survey.by_side(timing(survey, forgone))
    options = survey.setting.options
    if (options.fixed or not options.cards) and not options.rounds:
        strengths += survey.by_side(_for_a_long_game(survey))
    return _with_sudden_wins(strengths, found) if "winning_now" in found else strengths


def _for_a_long_game(survey: Survey) -> Floats:
    """With `fixed` sets a quiet game is won by income, further ahead than the networks look.

    While armies are few the players are still fighting, and no income can be counted on.
    """
    continents = 0.7 * survey.kept_bonus(survey.at_risk) + 0.3 * survey.bonus
    lasting, players = 0.6 * (survey.income - survey.bonus) + continents, survey.in_play.sum(0)
    usual = survey.armies.sum(0) / players
    quiet = np.interp(usual, _QUIET, (0, 1)) * (players > 2)
    gain: Floats = _INCOME * quiet * lasting / (usual + 40)
    return gain


def _with_sudden_wins(strengths: Doubles, found: Features) -> Doubles:
    """No lead in armies makes up for a rival who can win at once, by capitals or a mission."""
    least = -_TO_MOVE * np.expm1(-found["winning_now"])
    least = np.maximum(least, -_WAITING * np.expm1(-found["winning_next"]))
    each_rival = np.where(np.eye(len(strengths), dtype=bool)[:, :, None], -np.inf, strengths)
    floor = np.logaddexp.reduce(each_rival, axis=1) + np.log((least + 1e-30) / (1 - least))
    undecided = np.isfinite(strengths) & ~np.any(found.get("won", [0]), axis=0)
    return np.where(undecided, np.maximum(strengths, floor), strengths)
