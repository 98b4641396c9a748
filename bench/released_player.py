"""Version 1.1.0's `hard`: a line of JSON for each position in, and a canonical move out.

`bench.released` runs it in another process, where `engine` is that version's.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial

from msgspec import convert

from engine.board import Continent, Map, Move, Position, Seat, Turn, read_options
from engine.board.cards import Deck
from engine.players import computer


@cache
def map_of(text: str) -> Map:
    continents, borders = json.loads(text)
    return Map(convert(continents, list[Continent]), map(tuple, borders))


def main() -> None:
    players: dict[int, Callable[[Position], Move]] = defaultdict(partial(computer, "hard"))
    for asked in map(json.loads, sys.stdin):
        seen = Position(
            map_of(asked["map"]),
            read_options(asked["options"]),
            asked["owners"],
            asked["armies"],
            convert(asked["seats"], tuple[Seat, ...]),
            tuple(asked["order"]),
            convert(asked["turn"], Turn),
            Deck(bytes(32), ()),
            asked["sets_traded"],
            round=asked["round"],
            capitals=tuple(asked["capitals"]),
        )
        print(players[asked["player"]](seen), flush=True)


if __name__ == "__main__":
    main()
