"""What is known before any game is played: which way each feature counts, and roughly how much.

A search exploits any weight of the wrong sign, however little it matters to the fit. So a feature
with a positive guess is never worse for being larger, and one with a negative guess never better.
A guess of 0 leaves the sign free. Only tuning, which sees what a weight does to play, may cross 0.
"""

import numpy as np

from engine.players.value import Network

STRENGTH = {
    "wealth": 0.4,
    "lead": 0.1,
    "armies": 0.5,
    "standing": 0.3,
    "ready": 0.3,
    "cards": 0.7,
    "likely_set": 0.25,
    "full_hand": 0.15,
    "land": 0.03,
    "next_income": 0.1,
    "land_income": 0.1,
    "bonus": 0.1,
    "next_bonus": 0.3,
    "lasting_bonus": 0.25,
    "long_income": 0.03,
    "bonus_share": 0.05,
    "prospects": 0.05,
    "easy_prospects": 0.35,
    "land_at_risk": -0.25,
    "largest_stack": 0.1,
    "stacks": 0.2,
    "depth": -0.03,
    "front": -0.1,
    "exposed": -0.03,
    "mobility": 0.1,
    "within_reach": 0.1,
    "cost_of_card": -0.06,
    "danger": -0.9,
    "later_danger": -0.2,
    "refuge": 0.05,
    "pressed": -0.2,
    "kill": 0.3,
    "profit": 0.4,
    "spoils": 0.3,
    "later_profit": 0.2,
    "partners": 0.3,
    "closing_lead": 2.0,
    "final_lead": 2.5,
    "count": 9.0,
    "capitals_held": 0.7,
    "capitals_near": 0.5,
    "capitals_safe": 0.5,
    "own_mission": 1.5,
    "guessed_mission": 0.7,
    **dict.fromkeys(["knows_mission", "wait", "to_move", "income", "neutral", "players"], 0),
    **dict.fromkeys(["size", "set_worth", "fixed", "price"], 0),
}
_KIND = dict.fromkeys(
    ["constant", "two_sides", "three_sides", "teams", "fixed", "goal", "limit"], 0
)
_HUNT = {
    **dict.fromkeys(["too_few", "too_far"], 4.5),
    **dict.fromkeys(["able_odds", "marching", "force", "all_armies", "hardest"], 0.3),
    **dict.fromkeys(["able", "after_another", "arriving", "one_stack", "pays", "lead_after"], 0.3),
    "forces_a_trade": 0.1,
    "clusters": -0.1,
    **dict.fromkeys(["cost", "prey_moves", "wait"], 0),
    **_KIND,
}
_BREAK = {
    **dict.fromkeys(["falls", "all_falls", "next_door", "all_next_door", "spare", "bargain"], 0.3),
    "danger": 0.5,
    **dict.fromkeys(["bonus", "share", "leads", "rivals", "size"], 0),
    **_KIND,
}
_FINISH = {
    **dict.fromkeys(["finishing_now", "finishing_odds"], 3.0),
    **dict.fromkeys(["capitals_held", "capitals_near", "own_mission", "guessed_mission"], 0.2),
    "danger": -0.3,
    **dict.fromkeys(["constant", "knows_mission", "wait", "to_move", "players", "partners"], 0),
}

# The networks that judge who will win.
STRENGTHS = ("duel", "teams", "crowd", "steady", "goal", "limit")
GUESSES = {**dict.fromkeys(STRENGTHS, STRENGTH), "hunt": _HUNT, "break": _BREAK, "finish": _FINISH}


def first_network(guesses: dict[str, float], units: int, rng: np.random.Generator) -> Network:
    """The guesses, and faint random hidden units."""
    direct = np.array(list(guesses.values()), np.float32)
    hidden = rng.normal(0, 0.25, (units, len(direct)))
    hidden = np.where(direct, np.sign(direct) * np.abs(hidden), hidden).astype(np.float32)
    bias = rng.normal(0, 0.7, units).astype(np.float32)
    return Network(tuple(guesses), direct, hidden, bias, np.full(units, 0.3, np.float32))
