"""The count at a round limit: the armies that each player can expect to have by then."""

import numpy as np

from engine.players.layout import Floats
from engine.players.survey import Survey, set_chance
from engine.rules.cards import CARDS_IN_A_SET, FULL_HAND

_HORIZON = 9  # turns: with more left, the count is taken as if the limit came that soon
_SURE_INCOME = 4  # turns, after the next, for which today's income is counted on


def rounds_left(survey: Survey) -> Floats:
    """[board]"""
    turns = np.array(survey.setting.goal.turns_left, np.float32) @ survey.alive
    left: Floats = (turns - 0.7 * (survey.boards.to_place == 0)) / survey.alive.sum(0)
    return left


def final_armies(survey: Survey, sets: Floats) -> Floats:
    """[player, board]: each one's armies at the round limit, were there no more fighting."""
    turns = np.array(survey.setting.goal.turns_left, np.float32)[:, None]
    unsafe = survey.bonus - survey.kept_bonus(survey.at_risk_first)
    later = np.clip(turns - 1, 0, _SURE_INCOME) * survey.income
    final: Floats = survey.armies + np.minimum(turns, 1) * (survey.due + later - unsafe / 2)
    return final + sets


def from_sets(survey: Survey) -> Floats:
    """[player, board]: the armies to come if each takes a card a turn, and trades when it must.

    In its last turn it trades what it can. So a set is worth more for being traded late, and cards
    that make no set by then are worth nothing. The arrays here start with an axis of sets.
    """
    cards, players = survey.boards.cards, survey.players[:, None]
    left = np.array(survey.setting.goal.turns_left)[:, None]
    has_placed = (players == 0) & (survey.boards.to_place == 0)
    turns = left - max(0, left.max() - _HORIZON) - has_placed
    sets = np.arange((turns.max() + cards.max()) // CARDS_IN_A_SET)[:, None, None]
    held = cards - CARDS_IN_A_SET * sets  # once the sets before it have gone
    chances = set_chance(np.clip(held + turns - 1, 0, FULL_HAND)) * survey.alive * (turns > 0)
    times = (np.clip(FULL_HAND - held, 0, turns - 1) + has_placed) * len(players) + players
    earlier = (chances * (times < times[..., None, None, :])).sum((2, 3))
    armies: Floats = (chances * survey.worth_after(earlier)).sum(0, dtype=np.float32)
    return armies
