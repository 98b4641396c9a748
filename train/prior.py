"""What is assumed of each feature before any game is played: its sign, and a first guess.

A search exploits any weight of the wrong sign, however little it matters to the fit.
"""

import numpy as np

from engine.players.value import Network, Weights

UNITS = 20

# name: (1 if more is never worse, -1 if it is never better, and 0 if it may be either; the guess)
PRIOR = {
    "wealth": (1, 0.4),
    "lead": (1, 0.1),
    "armies": (1, 0.5),
    "standing": (1, 0.3),
    "ready": (1, 0.3),
    "cards": (1, 0.7),
    "likely_set": (1, 0.25),
    "full_hand": (1, 0.15),
    "land": (1, 0.03),
    "next_income": (1, 0.1),
    "land_income": (1, 0.1),
    "bonus": (1, 0.1),
    "next_bonus": (1, 0.3),
    "lasting_bonus": (1, 0.25),
    "bonus_share": (1, 0.05),
    "prospects": (1, 0.05),
    "easy_prospects": (1, 0.35),
    "land_at_risk": (-1, -0.25),
    "largest_stack": (1, 0.1),
    "stacks": (1, 0.2),
    "depth": (-1, -0.03),
    "front": (-1, -0.1),
    "exposed": (-1, -0.03),
    "mobility": (1, 0.1),
    "within_reach": (1, 0.1),
    "cost_of_card": (-1, -0.06),
    "danger": (-1, -0.6),
    "later_danger": (-1, -0.2),
    "refuge": (1, 0.05),
    "pressed": (-1, -0.2),
    "kill": (1, 0.3),
    "profit": (1, 0.4),
    "later_profit": (1, 0.2),
    "closing_lead": (1, 2.0),
    "final_lead": (1, 2.5),
    "winning_now": (1, 1.0),
    "winning_next": (1, 0.6),
    "capitals_held": (1, 0.7),
    "capitals_near": (1, 0.5),
    "capitals_safe": (1, 0.5),
    "own_mission": (1, 1.5),
    "guessed_mission": (1, 0.7),
    "knows_mission": (0, -0.8),
    "wait": (0, -0.2),
    "to_move": (0, 0.0),
    "income": (0, 0.0),
    "neutral": (0, 0.0),
    "players": (0, 0.0),
    "size": (0, 0.0),
    "set_worth": (0, 0.0),
    "fixed": (0, 0.0),
    "price": (0, 0.0),
}
NAMES = tuple(PRIOR)
SIGNS, GUESSES = np.array(list(PRIOR.values()), np.float32).T


def first_weights(rng: np.random.Generator) -> Weights:
    """The guesses, and faint random hidden units."""

    def network() -> Network:
        hidden = rng.normal(0, 0.25, (UNITS, len(NAMES)))
        hidden = np.where(SIGNS, SIGNS * np.abs(hidden) / 3, 2 * hidden).astype(np.float32)
        bias = rng.normal(-0.7, 0.7, UNITS).astype(np.float32)
        return Network(GUESSES.copy(), hidden, bias, np.full(UNITS, 0.15, np.float32))

    return Weights(NAMES, network(), network())
