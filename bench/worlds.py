"""Whether new worlds are fair: how often each place in the order of play wins."""

from collections import Counter, deque
from pathlib import Path

from bench import row
from engine.board import CLASSIC_MAP, Map, Options
from engine.maps.worlds import new_world
from engine.players import computer
from train.games import game

GAMES, SEATS = 400, 4


def winning_place(map_: Map, number: int) -> int | None:
    """In one game between `normal` computers. None if it stood off."""
    players = [computer("normal") for _ in range(SEATS)]
    (last,) = deque(game(players, f"fairness {number}", Options(), map_), maxlen=1)
    winner = last.after.winner
    return None if winner is None else last.after.order.index(winner)


async def worlds(folder: Path) -> None:
    maps = {
        "the classic map": [CLASSIC_MAP] * GAMES,
        "a new world for each game": [new_world(10**6 + number) for number in range(GAMES)],
    }
    for name, each_game in maps.items():
        wins = Counter(winning_place(map_, number) for number, map_ in enumerate(each_game))
        shares = [f"{wins[place] / GAMES:.1%}" for place in range(SEATS)]
        row(name, *shares, f"{wins[None]} stood off")
