"""The first position of a game: a frozen method, described in docs/board-format.md."""

from engine.board.cards import Deck, cards_of
from engine.board.map import Map
from engine.board.missions import FALLBACK, FEWEST_FOR_MISSIONS, missions_for
from engine.board.position import NEUTRAL, Options, Position, Seat, Turn, reinforcements
from engine.board.shuffling import below, board_key, mission_key, shuffled
from engine.dice import Dice
from engine.errors import RiskError

STARTING_ARMIES = {2: 40, 3: 35, 4: 30, 5: 25, 6: 20}
FEWEST_SEATS, MOST_SEATS = min(STARTING_ARMIES), max(STARTING_ARMIES)
_STANDARD = Options()


def deal(map_: Map, seats: int, seed: bytes, nonce: int, options: Options = _STANDARD) -> Position:
    """Deal the order of play, the territories, their armies, the deck, and capitals or missions."""
    check_seats(seats, options)
    key = board_key(seed, nonce)
    dice = Dice(key, 0)
    order = shuffled(range(seats), dice)
    sides = [*reversed(order), *[NEUTRAL] * (seats == 2)]  # odd territories go to the first here
    if len(map_.territories) < len(sides):
        raise RiskError(f"This map is too small for {seats} players.")
    territories = shuffled(map_.territories, dice)
    owners: dict[str, int | None] = dict.fromkeys(map_.territories)
    armies = dict.fromkeys(map_.territories, 1)
    capitals = {}
    for place, side in enumerate(sides):
        held = territories[place :: len(sides)]
        owners.update(dict.fromkeys(held, side))
        spare = STARTING_ARMIES[seats] - len(held)
        if options.capitals and side is not NEUTRAL:
            # With no garrison, the first player could often win before anybody else had moved.
            capitals[side], garrison = held[below(len(held), dice)], spare // 2
            armies[capitals[side]] += garrison
            spare -= garrison
        for _ in range(spare):
            armies[held[below(len(held), dice)]] += 1
    due = reinforcements(map_, owners, order[0])
    turn = Turn(1, order[0], due, due.total, armies)
    deck = Deck(key, shuffled(cards_of(map_), Dice(key, 1)))
    by_seat = tuple(capitals[seat] for seat in sorted(capitals))
    seated = (Seat(),) * seats
    if options.missions:
        seated = _with_missions(map_, seats, mission_key(seed, nonce))
    return Position(map_, options, owners, armies, seated, order, turn, deck, capitals=by_seat)


def check_seats(seats: int, options: Options) -> None:
    """Refuse a number of seats that a game with these options can't be dealt to."""
    if seats not in STARTING_ARMIES:
        raise RiskError(f"A board game takes {FEWEST_SEATS} to {MOST_SEATS} players, not {seats}.")
    if options.missions and seats < FEWEST_FOR_MISSIONS:
        raise RiskError(
            f"A game with missions takes {FEWEST_FOR_MISSIONS} to {MOST_SEATS} players, "
            f"not {seats}."
        )


def _with_missions(map_: Map, seats: int, key: bytes) -> tuple[Seat, ...]:
    pack = missions_for(seats)
    named = {name for mission in pack for name in mission.continents}
    if not named <= {continent.name for continent in map_.continents}:
        raise RiskError("Missions need the classic map's continents.")
    return tuple(
        Seat(mission=FALLBACK if dealt.put_out == seat else dealt, dealt_mission=dealt)
        for seat, dealt in enumerate(shuffled(pack, Dice(key, 0))[:seats])
    )
