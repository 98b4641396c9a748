"""The first position of a game: a frozen method, described in docs/board-format.md."""

from engine.board.cards import Deck, cards_of
from engine.board.map import Map
from engine.board.position import NEUTRAL, Options, Position, Seat, Turn, reinforcements
from engine.board.shuffling import below, board_key, shuffled
from engine.dice import Dice
from engine.errors import RiskError

STARTING_ARMIES = {2: 40, 3: 35, 4: 30, 5: 25, 6: 20}
FEWEST_SEATS, MOST_SEATS = min(STARTING_ARMIES), max(STARTING_ARMIES)
_STANDARD = Options()


def deal(map_: Map, seats: int, seed: bytes, nonce: int, options: Options = _STANDARD) -> Position:
    """Deal the order of play, the territories, their armies and the deck."""
    if seats not in STARTING_ARMIES:
        raise RiskError(f"A board game takes {FEWEST_SEATS} to {MOST_SEATS} players, not {seats}.")
    key = board_key(seed, nonce)
    dice = Dice(key, 0)
    order = shuffled(range(seats), dice)
    sides = [*reversed(order), *[NEUTRAL] * (seats == 2)]  # odd territories go to the first here
    if len(map_.territories) < len(sides):
        raise RiskError(f"This map is too small for {seats} players.")
    territories = shuffled(map_.territories, dice)
    owners: dict[str, int | None] = dict.fromkeys(map_.territories)
    armies = dict.fromkeys(map_.territories, 1)
    for place, side in enumerate(sides):
        held = territories[place :: len(sides)]
        owners.update(dict.fromkeys(held, side))
        for _ in range(STARTING_ARMIES[seats] - len(held)):
            armies[held[below(len(held), dice)]] += 1
    due = reinforcements(map_, owners, order[0])
    turn = Turn(1, order[0], due, due.total, armies)
    deck = Deck(key, shuffled(cards_of(map_), Dice(key, 1)))
    return Position(map_, options, owners, armies, (Seat(),) * seats, order, turn, deck)
