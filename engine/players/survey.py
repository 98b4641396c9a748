"""What can be read off a batch of boards: armies to come, and who can take what from whom.

These are quick estimates. Their use is to be smooth, and to move the right way.
"""

from functools import cached_property

import numpy as np

from engine.players.boards import NEW_TURN, BoardBatch
from engine.players.layout import Floats

FIXED_SET = 8  # what a set usually brings with `fixed`
_SET_CHANCE = np.array([0, 0, 0, 0.42, 0.82, 1, 1, 1, 1.8, 2], np.float32)  # by cards held
_MARCH = 5  # conquests in a row that a threat may need
NEVER = np.float32(1e7)


class Survey:
    """The axes are named in each docstring: t territory, c continent, p and q player, s side,
    b board."""

    def __init__(self, boards: BoardBatch) -> None:
        self.boards, self.setting, self.layout = boards, boards.setting, boards.setting.layout
        self.players = np.arange(len(self.setting.seats), dtype=np.uint8)
        self.own: Floats = (boards.owners[:, None] == self.players[:, None]).astype(np.float32)
        self.partners: Floats = self.setting.membership.T @ self.setting.membership  # [p, q]
        self.friendly = self.with_partners(self.own)
        self.own_armies: Floats = self.own * boards.armies[:, None]
        self.land: Floats = self.own.sum(0)
        self.armies: Floats = self.own_armies.sum(0)
        self.alive: Floats = np.minimum(self.land, 1)
        self.wait: Floats = self.alive.cumsum(0) - 1  # turns until each player's own
        self.tolls = self.setting.battles.tolls(boards.armies)

    def total(self, by_territory: Floats) -> Floats:
        """[t, b] → [p, b]: the sum over each player's land."""
        sums: Floats = np.einsum("tpb,tb->pb", self.own, by_territory)
        return sums

    def with_partners(self, by_player: Floats) -> Floats:
        """[..., p, b] → [..., p, b]: the sum over each player and its partners."""
        return self.partners @ by_player if self.setting.has_partners else by_player

    def by_side(self, by_player: Floats) -> Floats:
        """[..., p, b] → [..., s, b]: the sum over each side."""
        return self.setting.membership @ by_player if self.setting.has_partners else by_player

    def best_of_side(self, by_player: Floats) -> Floats:
        """[p, b] → [s, b]: the most that one of its players has. Nothing may be negative."""
        best: Floats = (self.setting.membership[:, :, None] * by_player * self.alive).max(1)
        return best

    @cached_property
    def in_play(self) -> Floats:
        """[s, b]: 1 if the side has a player left."""
        in_play: Floats = np.minimum(self.by_side(self.alive), 1)
        return in_play

    @cached_property
    def held(self) -> Floats:
        """[c, p, b]: how many of the continent's territories."""
        return summed(self.layout.members, self.own)

    @cached_property
    def whole(self) -> Floats:
        """[c, p, b]: 1 for a continent held whole. Partners who hold as much of it have a share."""
        sizes = self.layout.members.sum(1)[:, None, None]
        whole: Floats = (self.with_partners(self.held) == sizes).astype(np.float32)
        if self.setting.has_partners:
            whole *= self.held == self.held.max(1, keepdims=True)
            whole /= np.maximum(whole.sum(1, keepdims=True), 1)
        return whole

    @cached_property
    def bonus(self) -> Floats:
        """[p, b]"""
        bonus: Floats = summed(self.layout.bonuses[None], self.whole)[0]
        return bonus

    @cached_property
    def income(self) -> Floats:
        """[p, b]: a turn's reinforcements, as things stand."""
        income: Floats = np.maximum(3, np.floor(self.land / 3)) * self.alive + self.bonus
        return income

    @cached_property
    def set_worth(self) -> Floats:
        """[b]: what the next set brings."""
        return self.worth_after(0)

    def worth_after(self, sets: Floats | int) -> Floats:
        """What a set brings once so many more have been traded."""
        traded = self.boards.sets_traded + sets
        if self.setting.steady:
            return np.full_like(traded, FIXED_SET * self.setting.options.cards)
        worth: Floats = np.maximum(4 + 2 * traded, 5 * traded - 10)
        return worth

    @cached_property
    def has_a_turn(self) -> Floats:
        """[p, 1]: 0 if a round limit ends the game before the player moves again."""
        turns = self.setting.goal.turns_left or (1,) * len(self.players)
        has: Floats = np.minimum(turns, 1, dtype=np.float32)[:, None]
        return has

    @cached_property
    def sets_in_hand(self) -> Floats:
        """[p, b]: how many sets the player is expected to have at its next placing."""
        sets = set_chance(self.boards.cards)
        sets[0] *= self.boards.to_place != 0
        return sets

    @cached_property
    def likely_set(self) -> Floats:
        """[p, b]: the armies that they bring."""
        return self.sets_in_hand * self.set_worth

    @cached_property
    def due(self) -> Floats:
        """[p, b]: the reinforcements of the player's next placing, which may be under way."""
        due, to_place = self.income.copy(), self.boards.to_place
        due[0] = np.where(to_place == NEW_TURN, due[0], to_place)
        return due

    @cached_property
    def coming(self) -> Floats:
        """[p, b]: all that the player can expect to place before it next attacks."""
        return self.due + self.likely_set

    @cached_property
    def beside(self) -> Floats:
        """[t, p, b]: how many of the player's territories lead to it."""
        return summed(self.layout.adjacent.T, self.own)

    @cached_property
    def facing(self) -> Floats:
        """[t, p, b]: how many of the player's territories it leads to."""
        two_way = self.layout.neighbours == self.layout.approaches
        return self.beside if two_way else summed(self.layout.adjacent, self.own)

    @cached_property
    def reach(self) -> Floats:
        """[t, p, b]: the most fighters that the player can bring against it, in one stack."""
        at_home = self.own_armies + (self.coming - 1) - NEVER * (1 - self.own)
        closed = NEVER * self.friendly
        passage = self.tolls[:, None] + closed
        leaving, arriving = at_home, np.full_like(at_home, -NEVER)
        for step in range(_MARCH):
            if step:
                leaving = np.maximum(at_home, arriving - passage)
            for territories, sources in self.layout.ways_in:
                arriving[territories] = leaving[sources].max(0)
        arriving -= closed
        return arriving

    @cached_property
    def falls(self) -> Floats:
        """[t, p, b]: the chance that the player would take it, if that were all that it wanted."""
        return self.chance(self.reach, self.tolls[:, None])

    @cached_property
    def at_risk(self) -> Floats:
        """[t, b]: the best such chance among its owner's rivals."""
        best: Floats = self.falls.max(1)
        return best

    @cached_property
    def at_risk_first(self) -> Floats:
        """[t, b]: the same, among those who move before its owner does."""
        earlier = self.players[:, None] < self.boards.owners[:, None]
        best: Floats = (self.falls * earlier).max(1)
        return best

    @cached_property
    def front(self) -> Floats:
        """[t, b]: 1 if it leads to an enemy's."""
        friends = np.einsum("tpb,tpb->tb", self.facing, self.friendly)
        front: Floats = (friends < self.layout.adjacent.sum(1)[:, None]).astype(np.float32)
        return front

    def kept_bonus(self, at_risk: Floats) -> Floats:
        """[t, b] → [p, b]: each continent's bonus, times the chance that it is safe."""
        bonuses = self.safe(at_risk) * self.layout.bonuses[:, None]
        kept: Floats = (self.whole * bonuses[:, None]).sum(0)
        return kept

    def safe(self, at_risk: Floats) -> Floats:
        """[t, b] → [c, b]: the chance that none of the continent's gates would fall."""
        return np.exp(self.layout.gates @ np.log(1 - 0.9 * at_risk))

    @cached_property
    def earlier(self) -> Floats:
        """[p, q, 1]: 1 if p moves before q."""
        return (self.players[:, None] < self.players)[:, :, None].astype(np.float32)

    @cached_property
    def largest_stack(self) -> Floats:
        """[p, b]: the most fighters on one territory at the front."""
        largest: Floats = (self.own * ((self.boards.armies - 1) * self.front)[:, None]).max(0)
        return largest

    def chance(self, fighters: Floats, toll: Floats) -> Floats:
        """Roughly the chance that so many fighters can pay that toll."""
        battles = self.setting.battles
        spread = np.sqrt(np.maximum(toll - 1, 0.1) * (battles.variance / battles.price))
        return logistic((fighters + 0.3 - toll) * (1.75 / spread))


def set_chance(cards: Floats) -> Floats:
    """How many sets a hand of that size can be expected to trade."""
    sets: Floats = _SET_CHANCE[np.minimum(cards, len(_SET_CHANCE) - 1).astype(np.intp)]
    return sets


def logistic(log_odds: Floats) -> Floats:
    chance: Floats = 1 / (1 + np.exp(np.clip(-log_odds, -15, 15)))
    return chance


def log_odds(chance: Floats) -> Floats:
    """The inverse of `logistic`, kept within about 5 of 0."""
    odds: Floats = np.log((chance + 0.005) / (1.005 - chance))
    return odds


def summed(matrix: Floats, values: Floats) -> Floats:
    """The matrix times the values, along their first axis."""
    return (matrix @ values.reshape(len(values), -1)).reshape(-1, *values.shape[1:])
