"""How a board game came out, as the database keeps it and an export gives it."""

from typing import NotRequired, TypedDict

from engine.board import Mission, Position, ranking


class MissionRecord(TypedDict):
    continents: list[str]
    other_continents: int
    territories: int
    armies_each: int
    put_out: int | None


class ResultRecord(TypedDict):
    """How a game was won, and by which seat."""

    won_by: str | None  # None: nobody had won when it ended
    order: list[int]  # the seats, any winners first
    out: list[int]  # in the order of their going
    missions: list[MissionRecord] | None  # as dealt
    capitals: list[str] | None
    teams: NotRequired[list[list[int]]]  # the seats of each side, only in a team game


def result_of(position: Position) -> ResultRecord:
    """The result of a game that ends at this position."""
    victory = position.result
    missions = [mission_record(seat.dealt_mission) for seat in position.seats if seat.dealt_mission]
    result: ResultRecord = {
        "won_by": victory.won_by.value if victory else None,
        "order": list(victory.order if victory else ranking(position)),
        "out": [gone.seat for gone in position.exits],
        "missions": missions or None,
        "capitals": list(position.capitals) or None,
    }
    if position.teams:
        result["teams"] = [list(side) for side in position.teams]
    return result


def mission_record(mission: Mission) -> MissionRecord:
    return {
        "continents": list(mission.continents),
        "other_continents": mission.other_continents,
        "territories": mission.territories,
        "armies_each": mission.armies_each,
        "put_out": mission.put_out,
    }
