"""A plan's chance, and what to do: the order of the stacks, of the branches, and the moves."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import prod

from engine.plans.branches import Policy, Subtrees
from engine.plans.stacks import best_order
from engine.plans.values import Front, Plan, Stack, Target
from engine.rules import Attack
from engine.rules.checks import of_type
from engine.rules.ready import ready_attack

USUAL = 0.8  # the share of successes that a step's `moves` cover


@dataclass(frozen=True)
class Onward:
    """What to do when a target falls. Counts are those on the board."""

    left: int  # on the attacking territory, before anybody moves
    move_in: int


@dataclass(frozen=True)
class Step:
    """One battle on the likely way to success."""

    source: Stack | Target  # where the attack comes from
    target: Target
    others: Subtrees  # the branches that still wait at the source; with none, everybody moves in
    attack: Attack  # with the armies that are likely to stand there by then
    likely: Onward  # for the median number left, among the turns in which the front succeeds
    moves: tuple[Onward, ...]  # for each usual number left, fewest first


@dataclass(frozen=True, eq=False)
class FrontOdds:
    """One front's chance with the best choices, and those choices."""

    plan: Plan
    front: Front
    win: float  # exactly 1 only if it is certain
    order: tuple[Stack, ...]  # in which to blitz the stacks
    policy: Policy | None  # the choice for every turn of the dice; None for several stacks

    @property
    def first_target(self) -> Target:
        if self.policy is None:
            return self.front.targets[0]
        return self.policy.first(self.front.targets, self.order[0].armies - self.plan.keep)[0]

    @property
    def first_attack(self) -> Attack:
        return self.plan.attack(self.order[0], self.first_target.territory)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """Every battle of one stack, each branch to its end before the next. Empty if hopeless."""
        if self.policy is None or not self.win:
            return ()
        stack = self.order[0]
        return tuple(self._course(self.policy, stack, self.front.targets, stack.armies))

    def _course(
        self, policy: Policy, source: Stack | Target, targets: Subtrees, armies: int
    ) -> Iterator[Step]:
        keep = self.plan.keep if isinstance(source, Stack) else 1
        while targets:
            target, others = policy.first(targets, armies - keep)
            attack = self.plan.attack(self.order[0], target.territory)
            attack = replace(attack, armies=armies, keep=keep)
            left = policy.left(target, others, attack.fighters)
            fewest, most = left.middle(USUAL)
            moves = {
                fighters: Onward(fighters + keep, policy.move_in(target, others, fighters))
                for fighters in range(fewest, most + 1)
            }
            likely = moves[left.quantile(0.5)]
            yield Step(source, target, others, attack, likely, tuple(moves.values()))
            yield from self._course(policy, target, target.beyond, likely.move_in)
            targets, armies = others, likely.left - likely.move_in


@dataclass(frozen=True, eq=False)
class PlanOdds:
    plan: Plan
    fronts: tuple[FrontOdds, ...]

    @property
    def win(self) -> float:
        """The chance that every front succeeds."""
        return prod(front.win for front in self.fronts)

    @property
    def certain(self) -> bool:
        return self.plan.balanced and self.win == 1

    @property
    def first_attack(self) -> Attack:
        """The first battle of the first front. Fronts are independent, so any may go first."""
        return self.fronts[0].first_attack


def plan_odds(plan: Plan) -> PlanOdds:
    """The exact chance of a plan when every choice is the best one, and what those choices are."""
    check_fighters(of_type(plan, Plan, "A plan"))
    return PlanOdds(plan, tuple(front_odds(plan, front) for front in plan.fronts))


def front_odds(plan: Plan, front: Front, policy: Policy | None = None) -> FrontOdds:
    """One front's chance with the best choices.

    Pass a policy with the front's dice, and room for its stack, to reuse its curves.
    """
    if len(front.stacks) > 1:
        order, win = best_order(plan, front)
        return FrontOdds(plan, front, win, order, None)
    (stack,) = front.stacks
    fighters = stack.armies - plan.keep
    policy = policy or Policy(fighters, plan.rules, stack.gear, plan.balanced)
    win = float(policy.curve(front.targets)[fighters])
    return FrontOdds(plan, front, win, front.stacks, policy)


def check_fighters(plan: Plan) -> None:
    """Refuse a plan in which some stack has nobody to fight."""
    for front in plan.fronts:
        for stack in front.stacks:
            ready_attack(plan.attack(stack, front.targets[0].territory))
