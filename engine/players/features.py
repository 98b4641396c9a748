"""The public facts that a player's chance of winning is estimated from.

Most are counted in armies and divided by the players' average wealth, so that they mean the same
on any map and at any size.
"""

import numpy as np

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
        "armies": (survey.armies + survey.due) / scale,
        "cards": 2 * cards / scale,
        "likely_set": 2 * survey.likely_set / scale,
        **_income(survey, scale),
        **_posture(survey, scale),
        **_eliminations(survey, cards, scale),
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
    next_bonus = survey.kept_bonus(survey.at_risk_first)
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
        "land": survey.land * survey.alive.sum(0) / len(layout.names),
        "land_income": 5 * (survey.income - survey.bonus) / scale,
        "bonus": 5 * survey.bonus / scale,
        "next_bonus": 5 * next_bonus / scale,
        "lasting_bonus": 5 * lasting_bonus / scale,
        "bonus_share": lasting_bonus / usual,
        "prospects": 5 * prospects / scale,
        "easy_prospects": 10 * easy_prospects / scale,
        "land_at_risk": 2 * survey.total(survey.at_risk_first) / scale,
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
        "largest_stack": 2 * (survey.own * (spare * front)[:, None]).max(0) / scale,
        "stacks": 2 * np.sqrt(survey.total(spare * spare * front)) / scale,
        "inland": 3 * survey.total(spare * (1 - front)) / scale,
        "depth": 2 * survey.total(spare * depth) / scale,
        "front": 2 * survey.total(front) / scale,
        "exposed": 3 * survey.total(spare * survey.at_risk_first) / scale,
        "within_reach": 2 * within_reach / len(adjacent),
        "cost_of_card": 5 * np.minimum(easiest, scale / 5) / scale,
    }


def _eliminations(survey: Survey, cards: Floats, scale: Floats) -> Features:
    kills, earlier = survey.kills, survey.earlier
    cost = np.minimum(survey.kill_cost / scale, 3)
    loot = np.minimum(3 * cards / scale, 3)
    worth_it = loot / (loot + cost + 1e-3)
    danger = (kills * earlier).max(0)
    # A kill is of no use to one who comes after somebody else who would make it.
    first = kills * np.exp(summed(earlier[:, :, 0].T, np.log(1 - 0.7 * kills)))
    margins = (
        np.maximum(survey.kill_force, 0)
        / (survey.kill_cost + 1)
        * (1 - np.eye(len(kills), dtype=np.float32))[:, :, None]
    )
    pressure = np.minimum(margins, 2) * survey.alive
    return {
        "danger": -np.log(1 - 0.9 * danger),
        "hunted": -np.log(1 - 0.9 * kills * earlier * worth_it).sum(0) * 2,
        "later_danger": (kills * (1 - earlier)).max(0),
        "pressed": pressure.max(0),
        "kill": (first * earlier).max(1),
        "loot": (first * earlier * loot).sum(1),
        "later_loot": (first * (1 - earlier) * loot).sum(1),
        "pressing": (pressure * worth_it).max(1),
    }


def _circumstances(survey: Survey, players: Floats, scale: Floats) -> Features:
    options, every = survey.setting.options, np.ones_like(scale)
    to_move = (survey.wait == 0).astype(np.float32)
    return {
        "wait": survey.wait / np.maximum(players - 1, 1),
        "to_move": to_move,
        "placed": to_move * (survey.boards.to_place == 0),
        "duel": (players == 2).astype(np.float32),
        "players": (players - 4) / 2,
        "size": np.minimum(np.log(scale / 50), 2),
        "set_worth": np.minimum(3 * survey.set_worth / scale, 3),
        "fixed": every * options.fixed,
        "price": every * min(survey.setting.battles.price - 0.85, 1),
    }
