"""Who could put whom out, and how likely that is. The axes: p hunter, q prey, b board."""

from functools import cached_property

import numpy as np

from engine.players.layout import Floats
from engine.players.survey import NEVER, Survey, log_odds, logistic, set_chance, summed
from engine.players.value import Features, Network
from engine.rules.cards import CARDS_IN_A_SET, FULL_HAND

_DETOUR = 2.0  # armies spent in getting to one more cluster of the prey's land


class Hunts:
    """Each player's prospects of putting out each other on its next turn."""

    def __init__(self, survey: Survey, network: Network) -> None:
        self.survey, self._network = survey, network

    @cached_property
    def possible(self) -> Floats:
        """[p, q, b]: 1 if they are rivals, both are in, and p has another turn."""
        survey = self.survey
        hunters = survey.alive * survey.has_a_turn
        possible: Floats = hunters[:, None] * survey.alive * (1 - survey.partners[:, :, None])
        return possible

    @cached_property
    def marching(self) -> Floats:
        """[p, q, b]: the most fighters that p can bring against q in one stack."""
        elsewhere = NEVER * (1 - self.survey.own[:, None])
        fighters: Floats = np.maximum((self.survey.reach[:, :, None] - elsewhere).max(0), 0.1)
        return fighters

    @cached_property
    def force(self) -> Floats:
        """[p, q, b]: the fighters that p can set on q, from next door or by one march."""
        survey = self.survey
        touching = np.minimum(survey.facing, 1)
        near = np.einsum("tpb,tqb->pqb", survey.own_armies - survey.own, touching)
        force: Floats = np.maximum(near + (near > 0) * survey.coming[:, None], self.marching)
        return force

    @cached_property
    def cost(self) -> Floats:
        """[p, q, b]: the armies that p would use up."""
        survey = self.survey
        standing = np.maximum(survey.total(survey.tolls), 1) + _DETOUR * (self._clusters - 1)
        cost: Floats = (
            standing + (1 - survey.earlier) * survey.coming * survey.setting.battles.price
        )
        return cost

    @cached_property
    def loot(self) -> Floats:
        """[p, q, b]: what q's cards would be worth to p by then."""
        survey = self.survey
        card = survey.set_worth / CARDS_IN_A_SET
        loot: Floats = survey.boards.cards * card + (1 - survey.earlier) * (
            card - survey.likely_set
        )
        return loot

    @cached_property
    def lead_after(self) -> Floats:
        """[p, q, b]: the logarithm of p's wealth afterwards, over the average of those left."""
        survey = self.survey
        wealth = (
            survey.armies + survey.due + survey.boards.cards * survey.set_worth / CARDS_IN_A_SET
        )
        others = (wealth.sum(0) - wealth - wealth[:, None]) / np.maximum(survey.alive.sum(0) - 2, 1)
        left = wealth[:, None] - self.cost + self.loot + survey.land
        lead: Floats = np.clip(np.log(np.maximum(left, 1) / np.maximum(others, 1)), -1.5, 1.5)
        return lead

    @cached_property
    def able(self) -> Floats:
        """[p, q, b]: the chance that p's force is enough.

        A set is all or nothing, so this is worked out with one and without.
        """
        survey = self.survey
        has_set = np.minimum(survey.sets_in_hand, 1)[:, None]
        without = (self.force + self.marching) / 2 - has_set * survey.set_worth
        enough = survey.chance(np.stack([without, without + survey.set_worth]), self.cost)
        chance: Floats = enough[0] + has_set * (enough[1] - enough[0])
        return chance

    @cached_property
    def means(self) -> Floats:
        """[p, q, b]: the chance that p would put q out, if it wanted nothing more."""
        return self.able * np.exp(self._hardest / 2)

    @cached_property
    def chances(self) -> Floats:
        """[p, q, b]: the chance that p puts q out, and that nobody has done so before it."""
        each = logistic(self._network(self.features(), self.possible.shape)) * self.possible
        spared = np.exp(summed(self.survey.earlier[:, :, 0].T, np.log(1 - 0.9999 * each)))
        first: Floats = each * spared
        return first

    @cached_property
    def put_out(self) -> Floats:
        """[q, b]: the chance of being put out before its next turn."""
        chance: Floats = (self.chances * self.survey.earlier).sum(0)
        return chance

    def features(self) -> Features:
        """What p could do, what it would gain, and the state of the game."""
        survey, cost, cards = self.survey, self.cost, self.survey.boards.cards
        sides = survey.in_play.sum(0)
        one_stack = (survey.largest_stack + survey.coming + 1)[:, None]
        arriving = np.einsum("tpb,tqb->pqb", np.maximum(survey.reach, 0), survey.own)

        def against_cost(fighters: Floats) -> Floats:
            ratio: Floats = np.clip(np.log(fighters / cost + 0.01), -1.5, 1.2)
            return ratio

        return {
            "able": self.able,
            "able_odds": log_odds(self.able) / 4,
            "after_another": self._after_another(),
            "too_few": np.clip(np.log(self.force / cost) + 1, -3, 0),
            "too_far": np.clip(self._hardest / np.maximum(survey.land, 1) + 6, -9, 0) / 4,
            "marching": against_cost(self.marching),
            "force": against_cost(self.force),
            "arriving": against_cost(arriving / np.maximum(survey.land, 1)),
            "one_stack": against_cost(one_stack),
            "all_armies": against_cost((survey.armies + survey.coming)[:, None]),
            "hardest": -np.log(1 - self._hardest) / 2,
            "pays": against_cost(np.maximum(self.loot, 0) + 3),
            "forces_a_trade": (cards + cards[:, None] > FULL_HAND).astype(np.float32),
            "lead_after": self.lead_after * (sides > 2),
            "clusters": np.log(self._clusters),
            "cost": np.log(cost / 30),
            "prey_moves": 1 - survey.earlier,
            "wait": np.minimum(survey.wait, 3)[:, None] / 2,
            **kind_of_game(survey),
        }

    @cached_property
    def _clusters(self) -> Floats:
        """[q, b]: roughly how many separate pieces its land is in."""
        joined = np.einsum("tpb,tpb->tb", self.survey.facing, self.survey.own)
        clusters: Floats = np.maximum(self.survey.total(np.reciprocal(joined + 1)), 1)
        return clusters

    @cached_property
    def _hardest(self) -> Floats:
        """[p, q, b]: the logarithm of the chance that p could reach and take each one by itself."""
        logs: Floats = np.einsum("tpb,tqb->pqb", np.log(self.survey.falls), self.survey.own)
        return logs

    def _after_another(self) -> Floats:
        """The chance that p could afford it with the sets that it gets from some other prey."""
        survey, cards = self.survey, self.survey.boards.cards
        sets = np.floor(set_chance(cards + cards[:, None])) * (cards + cards[:, None] > FULL_HAND)
        traded = sets * survey.worth_after(sets / 2) - survey.likely_set[:, None]
        left = (survey.largest_stack + survey.coming)[:, None] - self.cost + traded
        # [p, q, the other prey, b]
        another = 1 - np.eye(len(cards), dtype=np.float32)[:, :, None]
        second = survey.chance(left[:, None], self.cost[:, :, None]) * another
        chance: Floats = ((self.able * self.possible)[:, None] * second).max(2)
        return chance


def kind_of_game(survey: Survey) -> Features:
    """[board]: what changes how keen players are to attack each other."""
    sides, setting = survey.in_play.sum(0), survey.setting
    return {
        "constant": np.ones_like(sides),
        "two_sides": (sides == 2).astype(np.float32),
        "three_sides": (sides == 3).astype(np.float32),
        "teams": np.full_like(sides, setting.has_partners),
        "fixed": np.full_like(sides, setting.steady),
        "goal": np.full_like(sides, setting.options.missions or setting.options.capitals),
        "limit": np.full_like(sides, 2 / (1 + max(setting.goal.turns_left, default=np.inf))),
    }
