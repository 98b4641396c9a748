"""The first position of a game: a frozen method, described in docs/board-format.md."""

from hashlib import sha256

from engine.board.cards import Deck, cards_of
from engine.board.map import Map
from engine.board.missions import FEWEST_FOR_MISSIONS, fallback_mission, missions_for
from engine.board.options import Options
from engine.board.position import NEUTRAL, Position, Seat, Turn, reinforcements
from engine.dice import SEED_BYTES, Dice, below, shuffled
from engine.errors import RiskError

STARTING_ARMIES = {2: 40, 3: 35, 4: 30, 5: 25, 6: 20}
FEWEST_SEATS, MOST_SEATS = min(STARTING_ARMIES), max(STARTING_ARMIES)
_TERRITORIES_EACH = 3  # the fewest that a seat is dealt
_FOR_MOVING_SECOND = 1  # army for each seat of that side, at 2v2: the first side has an edge
_STANDARD = Options()


def deal(map_: Map, seats: int, seed: bytes, nonce: int, options: Options = _STANDARD) -> Position:
    """Deal the order of play, the territories, their armies, the deck, and capitals or missions."""
    check_seats(seats, options, map_)
    key = _key(seed, "board", nonce)
    dice = Dice(key, 0)
    order = _alternating(shuffled(range(seats), dice), options)
    sides: list[int | None] = [*reversed(order)]  # odd territories go to the first here
    if seats == 2 and most_seats(map_) > 2:
        sides.append(NEUTRAL)
    territories = shuffled(map_.territories, dice)
    owners: dict[str, int | None] = dict.fromkeys(map_.territories)
    armies = dict.fromkeys(map_.territories, 1)
    capitals = {}
    for place, side in enumerate(sides):
        held = territories[place :: len(sides)]
        owners.update(dict.fromkeys(held, side))
        spare = map_.scaled(STARTING_ARMIES[seats]) - len(held)
        if options.capitals and side is not NEUTRAL:
            # With no garrison, the first player could often win before anybody else had moved.
            capitals[side], garrison = held[below(len(held), dice)], spare // 2
            armies[capitals[side]] += garrison
            spare -= garrison
        for _ in range(spare):
            armies[held[below(len(held), dice)]] += 1
        if options.teams == "2v2" and side in order[1::2]:
            armies[held[0]] += map_.scaled(_FOR_MOVING_SECOND)
    first_side = [seat for seat in order if options.side_of(seat) == options.side_of(order[0])]
    due = reinforcements(map_, owners, order[0], first_side)
    turn = Turn(1, order[0], due, due.total, armies)
    deck = Deck(key, shuffled(cards_of(map_), Dice(key, 1)))
    by_seat = tuple(capitals[seat] for seat in sorted(capitals))
    seated = (Seat(),) * seats
    if options.missions:
        seated = _with_missions(map_, seats, _key(seed, "missions", nonce))
    return Position(map_, options, owners, armies, seated, order, turn, deck, capitals=by_seat)


def fewest_seats(options: Options) -> int:
    """How many seats a game with these options needs."""
    return options.team_seats or (FEWEST_FOR_MISSIONS if options.missions else FEWEST_SEATS)


def most_seats(map_: Map) -> int:
    """How many seats the map has room for."""
    return min(MOST_SEATS, len(map_.territories) // _TERRITORIES_EACH)


def check_seats(seats: int, options: Options, map_: Map | None = None) -> None:
    """Refuse a number of seats that a game with these options, on this map, can't be dealt to."""
    if options.teams and seats != options.team_seats:
        raise RiskError(f"A {options.teams} game takes {options.team_seats} players, not {seats}.")
    if seats not in STARTING_ARMIES:
        raise RiskError(f"A board game takes {FEWEST_SEATS} to {MOST_SEATS} players, not {seats}.")
    if options.missions and seats < FEWEST_FOR_MISSIONS:
        raise RiskError(
            f"A game with missions takes {FEWEST_FOR_MISSIONS} to {MOST_SEATS} players, "
            f"not {seats}."
        )
    if map_ and seats > most_seats(map_):
        raise RiskError(
            f"This map is too small for {seats} players: each needs {_TERRITORIES_EACH} "
            f"territories, and it has {len(map_.territories)}."
        )


def _key(seed: bytes, purpose: str, nonce: int) -> bytes:
    """The seed of the deal and decks, or of the missions. It tells nothing of any other dice."""
    if len(seed) != SEED_BYTES:
        raise RiskError(f"A seed is {SEED_BYTES} bytes, not {len(seed)}.")
    return sha256(seed + f"riskbot/{purpose}/1:{nonce:d}".encode()).digest()


def _alternating(order: tuple[int, ...], options: Options) -> tuple[int, ...]:
    """The order with the sides taking turns. Sides, and the seats of each, come as they did."""
    sides: dict[int, list[int]] = {}
    for seat in order:
        sides.setdefault(options.side_of(seat), []).append(seat)
    return tuple(seat for lap in zip(*sides.values(), strict=True) for seat in lap)


def _with_missions(map_: Map, seats: int, key: bytes) -> tuple[Seat, ...]:
    pack, fallback = missions_for(seats, map_), fallback_mission(map_)
    return tuple(
        Seat(mission=fallback if dealt.put_out == seat else dealt, dealt_mission=dealt)
        for seat, dealt in enumerate(shuffled(pack, Dice(key, 0))[:seats])
    )
