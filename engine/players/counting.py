"""Playing for the count at a round limit.

The networks know who is ahead, but too little of what decides a quiet game: each set is worth more
for being traded late, and cards that make no set by the last turn are worth nothing.
"""

import numpy as np

from engine.board.cards import CARDS_IN_A_SET, FULL_HAND
from engine.players.headway import rounds_left
from engine.players.layout import Floats
from engine.players.survey import Survey, set_chance

_HORIZON = 14  # turns: with more left, the count is ignored
_FADING = 5  # rounds, over which the count comes to matter
_WEIGHT = 10  # log odds, for as many armies as a player can expect to have at the limit


def timing(survey: Survey, forgone: Floats | int) -> Floats:
    """[player, board]: strength for what its sets will bring, beyond its cards' worth today.

    A card that is `forgone` counts in that worth, or a smaller hand would seem the better timed.
    """
    if not 0 < max(survey.setting.goal.turns_left, default=0) <= _HORIZON:
        return np.zeros_like(survey.alive)
    coming = from_sets(survey)
    today = (survey.boards.cards + forgone) * survey.set_worth / CARDS_IN_A_SET
    usual = (survey.armies + coming).sum(0) / survey.in_play.sum(0)
    gain: Floats = _WEIGHT * np.exp(-rounds_left(survey) / _FADING) * (coming - today) / usual
    return gain


def from_sets(survey: Survey) -> Floats:
    """[player, board]: the armies to come if each takes a card a turn, and trades when it must.

    In its last turn it trades what it can. The arrays here have an axis of sets before those two.
    """
    cards, players = survey.boards.cards, survey.players[:, None]
    has_placed = (players == 0) & (survey.boards.to_place == 0)
    turns = np.array(survey.setting.goal.turns_left)[:, None] - has_placed
    sets = np.arange((turns.max() + cards.max()) // CARDS_IN_A_SET)[:, None, None]
    held = cards - CARDS_IN_A_SET * sets  # once the sets before it have gone
    chances = set_chance(np.clip(held + turns - 1, 0, FULL_HAND)) * survey.alive * (turns > 0)
    times = (np.clip(FULL_HAND - held, 0, turns - 1) + has_placed) * len(players) + players
    earlier = (chances * (times < times[..., None, None, :])).sum((2, 3))
    armies: Floats = (chances * survey.worth_after(earlier)).sum(0)
    return armies
