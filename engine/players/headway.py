"""Features for the other ways to win: how near each player is to the game's goal."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.board import Mission
from engine.players.eliminations import Hunts
from engine.players.goals import continents_for
from engine.players.layout import Floats, Layout, marked
from engine.players.survey import Survey, log_odds, summed
from engine.players.value import Features

_JOURNEY = 4  # armies that it takes to get to a capital
_EAGERNESS = 5  # how much likelier a mission is thought for a rival's being near it


class GoalFeatures(NamedTuple):
    """Each is [player, board], or has an axis of missions before those."""

    chance: Floats  # of finishing on the player's next turn
    near: Floats  # from 0 to 1
    done: Floats  # 1 if nothing is left to do


def goal_features(hunts: Hunts) -> Features:
    """[side, board]. `won` is not for weighing: it is 1 for a side that has reached the goal."""
    goal = hunts.survey.setting.goal
    if not (goal.capitals or goal.pack):
        return {}
    found = _capitals(hunts.survey) if goal.capitals else _missions(hunts)
    chance, to_move = found.pop("finishing"), np.eye(len(hunts.survey.in_play), 1)
    return found | {"finishing_odds": log_odds(chance) / 4, "finishing_now": chance * to_move}


def _capitals(survey: Survey) -> Features:
    goal, players = survey.setting.goal, survey.players
    capitals, needed = list(goal.capitals), goal.capitals_needed
    held = survey.friendly[capitals]
    is_own = np.eye(len(capitals), len(players), dtype=np.float32)[:, :, None]

    def best(scores: Floats) -> Floats:
        """The sum of each player's score for its own capital, and its best for the others."""
        ranked = np.sort(scores + 1e3 * is_own, axis=0)
        total: Floats = scores[players, players] + ranked[-1 - needed : -1].sum(0)
        return total

    missing = needed + 1 - best(held)
    falls = np.maximum(survey.falls[capitals], held)
    chance = np.exp(best(np.log(falls))) * 0.75 ** np.maximum(missing - 1, 0)
    force = np.maximum(survey.reach[capitals], 0) + 1
    ease = np.maximum(held, force / (force + survey.tolls[capitals][:, None] + _JOURNEY))
    safe = held * (1 - survey.at_risk[capitals][:, None])
    by_player: Features = {
        "finishing": chance,
        "capitals_held": 1 / np.maximum(missing, 1),
        "capitals_near": 2 * (best(ease) / (needed + 1)) ** 2,
        "capitals_safe": 2 * best(safe) / (needed + 1),
        "won": (missing < 0.5).astype(np.float32),
    }
    return {name: survey.best_of_side(each) for name, each in by_player.items()}


def _missions(hunts: Hunts) -> Features:
    """A rival's mission is guessed from the board: the nearer it is to one, the likelier."""
    survey, goal = hunts.survey, hunts.survey.setting.goal
    each = _each_mission(hunts)
    chance, near, done = np.array([each[mission] for mission in goal.pack]).swapaxes(0, 1)
    likely = np.exp(_EAGERNESS * near) * (1 - done) + 1e-6  # one that is done would have won
    likely /= likely.sum(0)
    chance, near = (likely * chance).sum(0), (likely * near).sum(0)
    if goal.known is None:
        return {"finishing": chance, "guessed_mission": 2 * near}
    player, mission = goal.known
    knows, own = (survey.players == player).astype(np.float32)[:, None], each[mission]
    return {
        "finishing": np.where(knows, own.chance, chance),
        "guessed_mission": 2 * near * (1 - knows),
        "own_mission": 2 * own.near * knows,
        "knows_mission": knows,
        "won": own.done * knows,
    }


def _each_mission(hunts: Hunts) -> dict[Mission, GoalFeatures]:
    survey = hunts.survey
    pack = dict.fromkeys(survey.setting.goal.pack)
    found = _continents(survey, tuple(mission for mission in pack if mission.continents))
    found |= {mission: _territories(survey, mission) for mission in pack if mission.territories}
    fallback = next(each for each in pack if each.territories and each.armies_each == 1)
    for mission in pack:
        if (victim := mission.put_out) is not None:
            force, cost = hunts.force[:, victim], hunts.cost[:, victim]
            done = np.broadcast_to(1 - survey.alive[victim], force.shape)
            chance = hunts.means[:, victim]
            hunt = np.array([chance, _near(survey, force, cost), done])
            hunt[:, victim] = np.array(found[fallback])[:, victim]
            found[mission] = GoalFeatures(*hunt)
    return found


def _continents(survey: Survey, missions: tuple[Mission, ...]) -> dict[Mission, GoalFeatures]:
    if not missions:
        return {}
    lands, borderlands, starts = _lands(missions, survey.layout)
    foreign = 1 - survey.own
    cost = summed(lands, foreign * survey.tolls[:, None])
    every_one = np.exp(summed(lands, foreign * np.log(survey.falls)))
    force = summed(borderlands, survey.own_armies - survey.own) + survey.coming
    chance = np.minimum(every_one, survey.chance(0.85 * force, cost))
    ways = np.array([chance, _near(survey, force, cost), cost == 0], np.float32)
    best = np.maximum.reduceat(ways, starts, axis=1)
    return {mission: GoalFeatures(*best[:, row]) for row, mission in enumerate(missions)}


@lru_cache(maxsize=8)
def _lands(missions: tuple[Mission, ...], layout: Layout) -> tuple[Floats, Floats, list[int]]:
    """[way, territory] for each way to finish, the same with their neighbours, and where each
    mission's ways start."""
    ways = [continents_for(mission, layout) for mission in missions]
    lands = marked([each for choices in ways for each in choices], len(layout.names))
    starts = np.cumsum([0, *map(len, ways[:-1])]).tolist()
    return lands, np.minimum(lands + lands @ layout.adjacent.T, 1), starts


def _territories(survey: Survey, mission: Mission) -> GoalFeatures:
    extra, armies = mission.armies_each - 1, survey.boards.armies
    manned = survey.total((armies > mission.armies_each - 0.3).astype(np.float32))
    to_take = np.maximum(mission.territories - survey.land, 0)
    to_man = np.maximum(mission.territories - to_take - manned, 0)
    cheap = np.minimum(survey.beside, 1) * (1 - survey.own) / survey.tolls[:, None] ** 2
    toll = (cheap * survey.tolls[:, None]).sum(0) / (cheap.sum(0) + 1e-6)
    cost = to_take * (toll + extra) * (1 + 0.03 * to_take) + 1.3 * to_man
    at_front = survey.total(np.maximum(armies - 2, 0) * survey.front)
    force = np.minimum(at_front, 3 * to_take * toll) * 0.8 + survey.coming
    done = (manned >= mission.territories).astype(np.float32)
    return GoalFeatures(survey.chance(force, cost), _near(survey, force, cost), done)


def _near(survey: Survey, force: Floats, cost: Floats) -> Floats:
    means = np.maximum(force, 0) / 2 + 2 * survey.income + 1
    near: Floats = means / (means + np.maximum(cost, 0))
    return near
