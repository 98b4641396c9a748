"""Whether the deal is fair to teams: how often the side that moves first wins."""

from collections import deque
from pathlib import Path

from bench import row
from engine.board import CLASSIC_MAP, Options
from engine.players import computer
from train.games import game

GAMES, SEATS = 400, 4


def first_side_wins(number: int) -> bool | None:
    """In one 2v2 game between `normal` computers. None if it stood off."""
    players = [computer("normal") for _ in range(SEATS)]
    (last,) = deque(game(players, f"sides {number}", Options(teams="2v2"), CLASSIC_MAP), maxlen=1)
    return last.after.order[0] in last.after.winners if last.after.winners else None


async def sides(folder: Path) -> None:
    results = [first_side_wins(number) for number in range(GAMES)]
    wins, stood_off = results.count(True), results.count(None)
    row("the first side wins at 2v2", f"{wins / GAMES:.1%} of {GAMES}", f"{stood_off} stood off")
