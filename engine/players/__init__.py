"""Computer players, and each seat's chance of winning the game. See docs/computer.md.

play = computer("hard")
move = play(position.seen_by(position.turn.seat))
"""

from engine.players.chances import win_chances, win_chances_of
from engine.players.defending import stand_in
from engine.players.levels import LEVELS, Player, computer

__all__ = ["LEVELS", "Player", "computer", "stand_in", "win_chances", "win_chances_of"]
