"""Risk's dice and odds, with no I/O, clock or global randomness. These names are stable."""

from engine.battle import Result, fight
from engine.dice import Dice
from engine.errors import RiskError
from engine.grammar.notation import parse_attack, parse_defence
from engine.grammar.plans.notation import parse_goal, parse_plan, parse_reinforcement
from engine.odds import Odds, attack_odds
from engine.odds.needs import armies_needed
from engine.odds.rounds import round_odds
from engine.plans import Plan, best_placing, goal_odds, plan_odds
from engine.rules import Attack, Defence, Rules, Stop, Territory

__all__ = [
    "Attack",
    "Defence",
    "Dice",
    "Odds",
    "Plan",
    "Result",
    "RiskError",
    "Rules",
    "Stop",
    "Territory",
    "armies_needed",
    "attack_odds",
    "best_placing",
    "fight",
    "goal_odds",
    "parse_attack",
    "parse_defence",
    "parse_goal",
    "parse_plan",
    "parse_reinforcement",
    "plan_odds",
    "round_odds",
]
