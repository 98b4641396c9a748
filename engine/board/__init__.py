"""A whole game of Risk on any map. A game is its deal and its moves:

position = deal(CLASSIC_MAP, 3, seed, nonce=0)
position, outcome = apply(position, legal_moves(position)[0], Dice(seed, nonce=1))
"""

from engine.board.cards import TERRITORY_BONUS, Card, cards_of
from engine.board.classic import CLASSIC_MAP
from engine.board.dealing import (
    FEWEST_SEATS,
    MOST_SEATS,
    check_seats,
    deal,
    fewest_seats,
    most_seats,
)
from engine.board.fighting import attack_of
from engine.board.legal import attacks, fortifications, legal_moves, move_ins, placements, trades
from engine.board.map import Continent, Map
from engine.board.missions import FEWEST_FOR_MISSIONS, Mission, fallback_mission, missions_for
from engine.board.moves import Done, Fortify, Invade, Move, MoveIn, Place, Resign, Skip, Trade, Undo
from engine.board.options import TEAMS, Options
from engine.board.outcome import Exchange, Fight, Outcome
from engine.board.play import apply, check
from engine.board.position import (
    NEUTRAL,
    Advance,
    Conquest,
    Exit,
    Phase,
    Position,
    Recap,
    Seat,
    Turn,
    Victory,
    WonBy,
)
from engine.board.stored import read_map, read_move, read_options
from engine.board.trading import chance_of_set, sets
from engine.board.turns import MOST_SKIPS, concession
from engine.board.victory import (
    Headway,
    Targets,
    capital_headway,
    capital_targets,
    capitals_needed,
    mission_headway,
    mission_targets,
    ranking,
)
from engine.rules.cards import CARDS_IN_A_SET, Symbol, rising_worth

__all__ = [
    "CARDS_IN_A_SET",
    "CLASSIC_MAP",
    "FEWEST_FOR_MISSIONS",
    "FEWEST_SEATS",
    "MOST_SEATS",
    "MOST_SKIPS",
    "NEUTRAL",
    "TEAMS",
    "TERRITORY_BONUS",
    "Advance",
    "Card",
    "Conquest",
    "Continent",
    "Done",
    "Exchange",
    "Exit",
    "Fight",
    "Fortify",
    "Headway",
    "Invade",
    "Map",
    "Mission",
    "Move",
    "MoveIn",
    "Options",
    "Outcome",
    "Phase",
    "Place",
    "Position",
    "Recap",
    "Resign",
    "Seat",
    "Skip",
    "Symbol",
    "Targets",
    "Trade",
    "Turn",
    "Undo",
    "Victory",
    "WonBy",
    "apply",
    "attack_of",
    "attacks",
    "capital_headway",
    "capital_targets",
    "capitals_needed",
    "cards_of",
    "chance_of_set",
    "check",
    "check_seats",
    "concession",
    "deal",
    "fallback_mission",
    "fewest_seats",
    "fortifications",
    "legal_moves",
    "mission_headway",
    "mission_targets",
    "missions_for",
    "most_seats",
    "move_ins",
    "placements",
    "ranking",
    "read_map",
    "read_move",
    "read_options",
    "rising_worth",
    "sets",
    "trades",
]
