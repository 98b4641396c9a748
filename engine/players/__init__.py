"""Computer players, and each seat's chance of winning the game. See docs/computer.md.

play = computer("hard")
move = play(position.seen_by(position.turn.seat))
"""

from engine.players.advice import TurnPlan, plan_to_take, turn_plans
from engine.players.chances import win_chances, win_chances_of
from engine.players.dangers import keep_chances, out_chance
from engine.players.levels import LEVELS, Strategy, computer
from engine.players.stakes import stand_in

__all__ = [
    "LEVELS",
    "Strategy",
    "TurnPlan",
    "computer",
    "keep_chances",
    "out_chance",
    "plan_to_take",
    "stand_in",
    "turn_plans",
    "win_chances",
    "win_chances_of",
]
