"""What may happen to a seat before its next turn: estimates from public facts alone."""

import numpy as np

from engine.board import Position
from engine.players.boards import boards_of, setting_of
from engine.players.eliminations import Hunts, kind_of_game
from engine.players.judging import boards_after
from engine.players.layout import Floats
from engine.players.lines import standing
from engine.players.survey import Survey, logistic
from engine.players.value import Features, trained


def keep_chances(position: Position, seat: int) -> dict[str, float]:
    """For each continent that the seat's side holds, the chance that it lasts to its next turn.

    For the seat to move, it is as if the turn ended now.
    """
    if position.seats[seat].out or position.winner is not None:
        return {}
    return kept(*_until_next_turn(position, seat))


def out_chance(position: Position, seat: int) -> float:
    """The chance that the seat is put out before its next turn, as for `keep_chances`."""
    if position.seats[seat].out or position.winner is not None:
        return float(position.seats[seat].out)
    return put_out(*_until_next_turn(position, seat))


def kept(survey: Survey, player: int) -> dict[str, float]:
    """`keep_chances` on a survey's first board."""
    found = keeping_features(Hunts(survey, trained()["hunt"]))
    breaks = logistic(trained()["break"](found, survey.whole.shape)) * (found["rivals"] > 0)
    whole = survey.with_partners(survey.whole)[:, player, 0]
    each = zip(survey.layout.continent_names, breaks[:, player, 0].tolist(), whole, strict=True)
    return {name: 1 - chance for name, chance, held in each if held}


def put_out(survey: Survey, player: int) -> float:
    """`out_chance` on a survey's first board."""
    return float(Hunts(survey, trained()["hunt"]).put_out[player, 0])


def keeping_features(hunts: Hunts) -> Features:
    """[continent, holder, board]: how easily those who move first could break in, and why."""
    survey, layout = hunts.survey, hunts.survey.layout
    first = hunts.possible * survey.earlier  # [rival, holder, board]
    sides, tolls = survey.in_play.sum(0), survey.tolls[:, None]

    def by_rival(by_territory: Floats) -> Floats:
        """[territory, rival, board] → [continent, rival, holder, board]: at the best gate."""
        gates = [by_territory[row > 0].max(0, initial=0) for row in layout.gates]
        each: Floats = np.array(gates)[:, :, None] * first
        return each

    falls = by_rival(survey.falls)
    next_door = by_rival(survey.falls * (survey.beside > 0))
    spare = by_rival((survey.reach - tolls) / (survey.largest_stack + survey.coming + 1))
    bargain = by_rival(survey.falls / tolls).max(1)
    bonuses = layout.bonuses[:, None, None]
    return {
        "falls": falls.max(1),
        "all_falls": np.sqrt(falls.sum(1)),
        "next_door": next_door.max(1),
        "all_next_door": np.sqrt(next_door.sum(1)),
        "spare": spare.max(1),
        "bargain": np.log(bargain + 0.01) / 2,
        "bonus": np.log(bonuses + 1),
        "share": bonuses * sides / survey.income.sum(0),
        "danger": -np.log(1 - 0.95 * hunts.put_out),
        "leads": np.log((survey.with_partners(survey.armies) + 1) * sides / survey.armies.sum(0)),
        "rivals": np.sqrt(first.sum(0)),
        "size": np.log(survey.armies.sum(0) / (3 * len(layout.names))),
        **kind_of_game(survey),
    }


def _until_next_turn(position: Position, seat: int) -> tuple[Survey, int]:
    setting = setting_of(position, ending=seat == position.turn.seat)
    if seat == position.turn.seat:
        boards = boards_after([standing(position, setting)], setting)
    else:
        boards = boards_of([position], setting)
    return Survey(boards), setting.seats.index(seat)
