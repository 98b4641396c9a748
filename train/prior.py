"""What is assumed of each feature before any game is played: its sign, and a first guess.

A search exploits any weight of the wrong sign, however little it matters to the fit.
"""

import numpy as np

from engine.players.value import Weights

UNITS = 16

# name: (1 if more is never worse, -1 if it is never better, and 0 if it may be either; the guess)
PRIOR = {
    "wealth": (1, 1.5),
    "armies": (1, 1.0),
    "cards": (1, 0.6),
    "likely_set": (1, 0.1),
    "land": (1, 0.1),
    "land_income": (1, 0.2),
    "bonus": (1, 0.1),
    "next_bonus": (1, 0.4),
    "lasting_bonus": (1, 0.4),
    "bonus_share": (1, 0.2),
    "prospects": (1, 0.3),
    "easy_prospects": (1, 0.3),
    "land_at_risk": (-1, -0.1),
    "largest_stack": (1, 0.05),
    "stacks": (1, 0.1),
    "inland": (-1, -0.1),
    "depth": (-1, -0.05),
    "front": (-1, -0.05),
    "exposed": (-1, -0.05),
    "within_reach": (1, 0.1),
    "cost_of_card": (-1, -0.1),
    "danger": (-1, -0.3),
    "hunted": (-1, -0.5),
    "later_danger": (-1, -0.1),
    "pressed": (-1, -0.1),
    "kill": (1, 0.2),
    "loot": (1, 0.4),
    "later_loot": (1, 0.1),
    "pressing": (1, 0.1),
    "closing_lead": (1, 2.5),
    "final_lead": (1, 2.5),
    "winning_now": (1, 1.3),
    "winning_next": (1, 0.8),
    "capitals_held": (1, 1.0),
    "capitals_near": (1, 0.7),
    "capitals_safe": (1, 0.5),
    "own_mission": (1, 2.0),
    "guessed_mission": (1, 1.0),
    "knows_mission": (0, -0.8),
    "wait": (0, -0.2),
    "to_move": (0, 0.0),
    "placed": (0, 0.0),
    "duel": (0, 0.0),
    "players": (0, 0.0),
    "size": (0, 0.0),
    "set_worth": (0, 0.0),
    "fixed": (0, 0.0),
    "price": (0, 0.0),
}
NAMES = tuple(PRIOR)
SIGNS, GUESSES = np.array(list(PRIOR.values()), np.float32).T


def first_weights(rng: np.random.Generator) -> Weights:
    """The guesses, and hidden units that as yet count for nothing."""
    hidden = rng.normal(0, 0.25, (UNITS, len(NAMES)))
    hidden = np.where(SIGNS, SIGNS * np.abs(hidden) / 2, 2 * hidden).astype(np.float32)
    bias = rng.normal(-0.7, 0.7, UNITS).astype(np.float32)
    return Weights(NAMES, GUESSES.copy(), hidden, bias, np.zeros(UNITS, np.float32))
