"""The public facts that a player's chance of winning is estimated from.

Most are counted in armies and divided by the players' average wealth, so that they mean the same
on any map and at any size.
"""

import numpy as np

from engine.board.cards import FULL_HAND
from engine.players.boards import NOBODY
from engine.players.headway import Features, final_armies, goal_features, rounds_left
from engine.players.layout import Floats
from engine.players.survey import Survey, summed

_TURNS = 2  # of income that count as wealth
_CLOSING = 3  # rounds over which a round limit comes to matter
_DEEPEST = 4  # steps behind the front that are told apart


def features(survey: Survey) -> Features:
    cards = survey.boards.cards * survey.set_worth / 3
    wealth = survey.armies + survey.due + cards + _TURNS * survey.income
    players = survey.alive.sum(0)
    scale = wealth.sum(0) / players
    found = {
        "wealth": np.log(np.maximum(wealth, 1) / scale),
        "lead": (wealth / scale) ** 2 / players,
        "armies": (survey.armies + survey.due) / scale,
        "standing": np.log(np.maximum(survey.armies, 1) / scale),
        "ready": np.log(np.maximum(survey.armies + survey.coming, 1) / scale),
        "cards": 2 * cards / scale,
        "likely_set": 2 * survey.likely_set / scale,
        "full_hand": 2 * (survey.boards.cards >= FULL_HAND) * survey.set_worth / scale,
        **_income(survey, scale),
        **_posture(survey, scale),
        **_eliminations(survey, scale),
    }
    if survey.setting.goal.turns_left:
        found = _with_limit(survey, found)
    return found | goal_features(survey) | _circumstances(survey, players, scale)


def _with_limit(survey: Survey, found: Features) -> Features:
    """As a round limit nears, all else fades beside the armies that will be counted."""
    left, final = rounds_left(survey), np.maximum(final_armies(survey), 1)
    lead = np.log(final / final.max(0))
    closing = np.exp(-left / _CLOSING)
    faded = {name: values * (1 - closing) for name, values in found.items()}
    return faded | {"closing_lead": lead * closing, "final_lead": lead * closing / (0.1 + left)}


def _income(survey: Survey, scale: Floats) -> Features:
    layout = survey.layout
    usual = survey.income.sum(0) / survey.alive.sum(0)
    at_risk = survey.total(survey.at_risk_first)
    next_bonus = survey.kept_bonus(survey.at_risk_first)
    next_income = np.maximum(3, (survey.land - at_risk / 2) / 3) + next_bonus
    lasting_bonus = survey.kept_bonus(survey.at_risk)

    # How near each player is to each continent, by the armies and the land that it has there.
    ours = summed(layout.members, survey.own_armies)
    theirs = (layout.members @ survey.tolls)[:, None] - summed(
        layout.members, survey.own * survey.tolls[:, None]
    )
    ours += np.minimum(survey.held, 1) * survey.due / 2
    grip = (ours / (ours + theirs)) ** 3
    for_each_gate = layout.bonuses / np.maximum(layout.gates.sum(1), 1) ** 2
    prospects, easy_prospects = summed(np.stack([layout.bonuses, for_each_gate]), grip)
    return {
        "land": np.log(np.maximum(survey.land, 1) * survey.alive.sum(0) / len(layout.names)) / 2,
        "next_income": np.log(next_income / usual),
        "land_income": 5 * (survey.income - survey.bonus) / scale,
        "bonus": 5 * survey.bonus / scale,
        "next_bonus": 5 * next_bonus / scale,
        "lasting_bonus": 5 * lasting_bonus / scale,
        "bonus_share": lasting_bonus / usual,
        "prospects": 5 * prospects / scale,
        "easy_prospects": 10 * easy_prospects / scale,
        "land_at_risk": 2 * at_risk / scale,
    }


def _posture(survey: Survey, scale: Floats) -> Features:
    adjacent, armies = survey.layout.adjacent, survey.boards.armies
    spare, front = armies - 1, survey.front
    near, depth = front, 1 - front
    for _ in range(_DEEPEST - 1):
        near = np.minimum(near + adjacent @ near, 1)
        depth += 1 - near
    foreign = survey.alive - survey.own
    within_reach = (survey.falls * foreign).sum(0)
    easiest = (survey.tolls[:, None] + 1e6 * (1 - foreign * np.minimum(survey.beside, 1))).min(0)
    return {
        "largest_stack": 2 * survey.largest_stack / scale,
        "stacks": 2 * np.sqrt(survey.total(spare * spare * front)) / scale,
        "depth": 2 * survey.total(spare * depth) / scale,
        "front": 2 * survey.total(front) / scale,
        "exposed": 3 * survey.total(spare * survey.at_risk_first) / scale,
        "mobility": 2 * np.maximum(survey.reach, 0).mean(0) / scale,
        "within_reach": 2 * within_reach / len(adjacent),
        "cost_of_card": 5 * np.minimum(easiest, 1.5 + survey.set_worth / 3) / scale,
    }


def _eliminations(survey: Survey, scale: Floats) -> Features:
    earlier, kills = survey.earlier, survey.first_kills * (1 - survey.put_out[:, None])
    soon, later = kills * earlier, kills * (1 - earlier)
    profit = np.clip((survey.loot - survey.kill_cost / 2) * (3 / scale), 0, 4)
    rivals = (earlier + earlier.swapaxes(0, 1)) * survey.alive
    pressure = np.minimum(np.maximum(survey.kill_force, 0) / survey.kill_cost, 2) * rivals
    return {
        "danger": -np.log(1 - 0.95 * survey.put_out),
        "later_danger": later.sum(0),
        "refuge": 1 - np.exp(-survey.total(1 - survey.at_risk)),
        "pressed": (pressure * survey.alive[:, None]).max(0),
        "kill": -np.log(1 - 0.95 * soon).sum(1),
        "profit": (soon * profit).sum(1),
        "later_profit": (later * profit).sum(1),
    }


def _circumstances(survey: Survey, players: Floats, scale: Floats) -> Features:
    options, every = survey.setting.options, np.ones_like(scale)
    return {
        "wait": survey.wait / np.maximum(players - 1, 1),
        "to_move": (survey.wait == 0).astype(np.float32),
        "neutral": 3 * (survey.boards.owners == NOBODY).mean(0),
        "players": (players - 4) / 2,
        "size": np.minimum(np.log(scale / 50), 2),
        "set_worth": np.minimum(3 * survey.set_worth / scale, 3),
        "income": np.minimum(8 * survey.income.sum(0) / players / scale, 2),
        "fixed": every * options.fixed,
        "price": every * min(survey.setting.battles.price - 0.85, 1),
    }
