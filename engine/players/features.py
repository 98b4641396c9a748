"""The public facts that a side's chance of winning is estimated from.

Most are counted in armies and divided by the sides' average wealth, so that they mean the same
on any map and at any size.
"""

import numpy as np

from engine.players.boards import NOBODY
from engine.players.counting import final_armies, from_sets, rounds_left
from engine.players.eliminations import Hunts
from engine.players.headway import goal_features
from engine.players.layout import Floats
from engine.players.survey import Survey, logistic, summed
from engine.players.value import Features
from engine.rules.cards import FULL_HAND

_TURNS = 2  # of income that count as wealth
_CLOSING = 3  # rounds over which a round limit comes to be all that matters
_COUNTING = 5  # and over which it starts to
_USUAL_WEALTH = 50 / 42  # of a side, for each territory on the map
_DEEPEST = 4  # steps behind the front that are told apart


def features(hunts: Hunts) -> Features:
    """Each is [side, board], or broadcasts to it."""
    survey, boards = hunts.survey, hunts.survey.boards
    cards = boards.cards * survey.set_worth / 3
    wealth = survey.by_side(survey.armies + survey.due + cards + _TURNS * survey.income)
    sides = survey.in_play.sum(0)
    scale: Floats = wealth.sum(0) / sides

    def in_armies(by_player: Floats) -> Floats:
        return survey.by_side(by_player) / scale

    found = {
        "wealth": np.log(np.maximum(wealth, 1) / scale),
        "lead": (wealth / scale) ** 2 / sides,
        "armies": in_armies(survey.armies + survey.due),
        "standing": np.log(np.maximum(survey.by_side(survey.armies), 1) / scale),
        "ready": np.log(np.maximum(survey.by_side(survey.armies + survey.coming), 1) / scale),
        "cards": 2 * in_armies(cards),
        "likely_set": 2 * in_armies(survey.likely_set),
        "full_hand": 2 * in_armies((boards.cards >= FULL_HAND) * survey.set_worth),
        **_income(survey, scale),
        **{name: in_armies(each) for name, each in _posture(survey).items()},
        **_eliminations(hunts, scale),
    }
    if survey.setting.goal.turns_left:
        found = _with_limit(survey, found)
    return found | goal_features(hunts) | _circumstances(survey, sides, scale)


def _with_limit(survey: Survey, found: Features) -> Features:
    """As a round limit nears, all else fades beside the armies that will be counted."""
    left, sets = rounds_left(survey), from_sets(survey)
    final = np.maximum(survey.by_side(final_armies(survey, sets)), 1)
    count = survey.by_side(survey.armies + survey.due + sets)  # with no income, which may be lost
    lead = np.log(final / final.max(0))
    closing, counting = np.exp(-left / _CLOSING), np.exp(-left / _COUNTING)
    return {name: values * (1 - closing) for name, values in found.items()} | {
        "closing_lead": lead * closing,
        "final_lead": lead * closing / (0.1 + left),
        "count": count * survey.in_play.sum(0) / count.sum(0) * counting * (1 - closing),
    }


def _income(survey: Survey, scale: Floats) -> Features:
    layout, by_side, sides = survey.layout, survey.by_side, survey.in_play.sum(0)
    usual = survey.income.sum(0) / sides
    at_risk = survey.total(survey.at_risk_first)
    next_bonus = survey.kept_bonus(survey.at_risk_first)
    next_income = np.maximum(3, (survey.land - at_risk / 2) / 3) * survey.alive + next_bonus
    lasting_bonus = by_side(survey.kept_bonus(survey.at_risk))

    # How near each side is to each continent, by the armies and the land that it has there.
    ours = summed(layout.members, survey.own_armies)
    ours += np.minimum(survey.held, 1) * survey.due / 2
    own_tolls = summed(layout.members, survey.own * survey.tolls[:, None])
    ours, theirs = by_side(ours), (layout.members @ survey.tolls)[:, None] - by_side(own_tolls)
    grip = ours / (ours + theirs)
    for_each_gate = layout.bonuses / np.maximum(layout.gates.sum(1), 1) ** 2
    prospects, easy_prospects = summed(
        np.stack([layout.bonuses, for_each_gate]), grip * grip * grip
    )

    lasting = 0.6 * by_side(survey.income - survey.bonus / 2) + 0.7 * lasting_bonus
    # Income counts over a longer time once the stacks are too large for anybody to fight them.
    stacks = survey.armies.sum(0) / sides / len(layout.names)
    turns = 5 * stacks**2 / (1 + stacks**2)
    foreign = survey.alive - survey.friendly
    return {
        "land": np.log(np.maximum(by_side(survey.land), 1) * sides / len(layout.names)) / 2,
        "next_income": np.log(np.maximum(by_side(next_income), 3) / usual),
        "land_income": 5 * by_side(survey.income - survey.bonus) / scale,
        "bonus": 5 * by_side(survey.bonus) / scale,
        "next_bonus": 5 * by_side(next_bonus) / scale,
        "lasting_bonus": 5 * lasting_bonus / scale,
        "long_income": turns * lasting / ((1 + stacks) * len(layout.names)),
        "bonus_share": lasting_bonus / usual,
        "prospects": 5 * prospects / scale,
        "easy_prospects": 10 * easy_prospects / scale,
        "land_at_risk": 2 * by_side(at_risk) / scale,
        "within_reach": 2 * by_side((survey.falls * foreign).sum(0)) / len(layout.names),
    }


def _posture(survey: Survey) -> Features:
    """[player, board], in armies."""
    adjacent, armies = survey.layout.adjacent, survey.boards.armies
    spare, front = armies - 1, survey.front
    near, depth = front, 1 - front
    for _ in range(_DEEPEST - 1):
        near = np.minimum(near + adjacent @ near, 1)
        depth += 1 - near
    targets = (1 - survey.friendly) * np.minimum(survey.beside, 1)
    easiest = (survey.tolls[:, None] + 1e6 * (1 - targets)).min(0)
    return {
        "largest_stack": 2 * survey.largest_stack,
        "stacks": 2 * np.sqrt(survey.total(spare * spare * front)),
        "depth": 2 * survey.total(spare * depth),
        "front": 2 * survey.total(front),
        "exposed": 3 * survey.total(spare * survey.at_risk_first),
        "mobility": 2 * np.maximum(survey.reach, 0).mean(0),
        "cost_of_card": 5 * np.minimum(easiest, 1.5 + survey.set_worth / 3) * survey.alive,
    }


def _eliminations(hunts: Hunts, scale: Floats) -> Features:
    survey, earlier, kills = hunts.survey, hunts.survey.earlier, hunts.chances
    soon, later = kills * earlier, kills * (1 - earlier)
    profit = np.clip((hunts.loot - hunts.cost / 2) * (3 / scale), 0, 4)
    pressure = np.minimum(hunts.force / hunts.cost, 2) * hunts.possible
    perils = {
        "danger": -np.log(1 - 0.95 * hunts.put_out),
        "later_danger": later.sum(0),
        "refuge": 1 - np.exp(-survey.total(1 - survey.at_risk)),
        "pressed": pressure.max(0),
        "kill": -np.log(1 - 0.95 * soon).sum(1),
    }
    players = np.maximum(survey.by_side(survey.alive), 1)
    return {
        **{name: survey.by_side(each) / players for name, each in perils.items()},
        "profit": survey.by_side((soon * profit).sum(1)),
        "spoils": survey.by_side((kills * logistic(3 * hunts.lead_after)).sum(1)),
        "later_profit": survey.by_side((later * profit).sum(1)),
    }


def _circumstances(survey: Survey, sides: Floats, scale: Floats) -> Features:
    every = np.ones_like(scale)
    players = survey.alive.sum(0)
    wait = players - survey.best_of_side(players - survey.wait)
    return {
        "constant": every,
        "partners": survey.by_side(survey.alive) - survey.in_play,
        "wait": wait / np.maximum(sides - 1, 1),
        "to_move": (wait == 0).astype(np.float32),
        "neutral": 3 * (survey.boards.owners == NOBODY).mean(0),
        "players": (sides - 4) / 2,
        "size": np.minimum(np.log(scale / (_USUAL_WEALTH * len(survey.own))), 2),
        "set_worth": np.minimum(3 * survey.set_worth / scale, 3),
        "income": np.minimum(8 * survey.income.sum(0) / sides / scale, 2),
        "fixed": every * survey.setting.steady,
        "price": every * min(survey.setting.battles.price - 0.85, 1),
    }
