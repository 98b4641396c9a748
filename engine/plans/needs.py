"""The fewest armies for a goal: a look-up in its curve."""

from dataclasses import dataclass

from engine.odds.needs import first_to_reach
from engine.plans.advice import PlanOdds, check_fighters, front_odds
from engine.plans.branches import Policy
from engine.plans.values import MAX_PLAN_ARMIES, Goal, walk
from engine.rules.checks import of_type

_TRIED_FIRST = (250, 500)  # fighters: a fork's work grows with their square
_HIGHEST_AIM = 1 - 1e-6  # that fair dice may be asked for


@dataclass(frozen=True, eq=False)
class GoalOdds:
    """A goal's chance for every stack up to the limit."""

    goal: Goal
    policy: Policy

    @property
    def stacks(self) -> range:
        """The stacks that are worked out. They end at the limit, or past every aim."""
        return range(self.goal.keep + 1, self.goal.keep + self.policy.most + 1)

    def win(self, armies: int) -> float:
        """The chance with so many armies, counting those kept behind."""
        if armies >= self.stacks.stop:
            return self.advice(armies).win
        return float(self.policy.curve(self.goal.targets)[max(armies - self.goal.keep, 0)])

    def needed(self, chance: float) -> int | None:
        """The fewest armies with at least that chance, or None if no stack within the limit has."""
        fighters = first_to_reach(self.policy.curve(self.goal.targets), chance, self.goal.balanced)
        return None if fighters is None else self.goal.keep + fighters

    def advice(self, armies: int) -> PlanOdds:
        """What to do with so many armies: `plan_odds(goal.against(armies))`, from the work done."""
        plan = self.goal.against(armies)
        check_fighters(plan)
        policy = self.policy if armies in self.stacks else None
        return PlanOdds(plan, (front_odds(plan, plan.fronts[0], policy),))


def goal_odds(goal: Goal) -> GoalOdds:
    """The chance of a goal by the size of the stack, and so the fewest armies for any chance."""
    most = max(0, MAX_PLAN_ARMIES - of_type(goal, Goal, "A goal").keep)
    to_match = sum(target.territory.armies + target.end for target in walk(goal.targets))
    for fighters in [*(size for size in _TRIED_FIRST if 2 * to_match < size < most), most]:
        policy = Policy(fighters, goal.rules, goal.gear, goal.balanced)
        if policy.curve(goal.targets)[-1] >= (1 if goal.balanced else _HIGHEST_AIM):
            break
    return GoalOdds(goal, policy)
