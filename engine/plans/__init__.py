"""Plans: several stacks, branches, separate fronts and where to place. See docs/plans.md."""

from engine.plans.advice import FrontOdds, Onward, PlanOdds, Step, plan_odds
from engine.plans.branches import Policy
from engine.plans.needs import GoalOdds, goal_odds
from engine.plans.placing import Placing, Split, best_placing
from engine.plans.values import Front, Goal, Plan, Reinforcement, Stack, Target, chain, walk

__all__ = [
    "Front",
    "FrontOdds",
    "Goal",
    "GoalOdds",
    "Onward",
    "Placing",
    "Plan",
    "PlanOdds",
    "Policy",
    "Reinforcement",
    "Split",
    "Stack",
    "Step",
    "Target",
    "best_placing",
    "chain",
    "goal_odds",
    "plan_odds",
    "walk",
]
