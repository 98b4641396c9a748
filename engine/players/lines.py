"""A line of play: how this turn might go, battle by battle, and the board that it leads to.

Each battle is taken to end as it does on average, once for a win and once for a defeat.
"""

from array import array
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.board import CARDS_IN_A_SET, MoveIn, Position, Trade, rising_worth
from engine.players.boards import NOBODY, Setting, earned_card, owners_of
from engine.players.survey import FIXED_SET
from engine.rules.cards import FULL_HAND

Shares = tuple[tuple[int, int], ...]  # (territory, armies)


class Reserve(NamedTuple):
    """Armies that may still go to any of `receivers`. Until then they stand on `home`."""

    armies: int
    home: int
    receivers: frozenset[int]
    given: Shares = ()

    @property
    def shares(self) -> dict[int, int]:
        shares: dict[int, int] = {}
        for territory, armies in (*self.given, (self.home, self.armies)):
            if armies:
                shares[territory] = shares.get(territory, 0) + armies
        return shares


class Hands(NamedTuple):
    cards: tuple[int, ...]  # by player, with the one that this turn has earned
    sets_traded: int
    earned: bool  # or else there is none to earn


class PlannedAttack(NamedTuple):
    source: int
    target: int
    all_in: bool  # every survivor moves on


@dataclass(slots=True, eq=False)
class Candidate:
    """The player to move is the last of the setting, since boards are judged as its turn ends."""

    owners: bytearray
    armies: "array[float]"
    hands: Hands
    reserve: Reserve
    opening: tuple[MoveIn | Trade, ...] = ()  # the moves that come before the reserve is shared
    settled: Reserve | None = None  # the first reserve, once an elimination has brought another
    steps: tuple[PlannedAttack, ...] = ()
    variances: Mapping[int, float] = field(default_factory=dict)  # of the stacks that have fought
    chance: float = 1.0  # of getting this far
    before: "Candidate | None" = None  # as it stood one battle ago
    otherwise: "Candidate | None" = None  # had that battle gone the other way
    value: float = 0.0  # of ending the turn here
    banked: float = 0.0  # the value of each way of not getting this far, times its chance

    @property
    def score(self) -> float:
        """What following it is expected to be worth."""
        return self.banked + self.chance * self.value

    def copy(self) -> "Candidate":
        return Candidate(
            self.owners[:],
            self.armies[:],
            self.hands,
            self.reserve,
            self.opening,
            self.settled,
            self.steps,
            self.variances,
            self.chance,
            self.before,
            self.otherwise,
        )

    def fighters(self, territory: int) -> float:
        """Those who could attack from there with no help from the reserve."""
        lodged = self.reserve.armies if territory == self.reserve.home else 0
        return self.armies[territory] - 1 - lodged

    def help_for(self, territory: int) -> int:
        return self.reserve.armies if territory in self.reserve.receivers else 0

    def history(self) -> Iterator["Candidate"]:
        """This line and those that it grew from, back to the start."""
        line: Candidate | None = self
        while line:
            yield line
            line = line.before


def standing(position: Position, setting: Setting) -> Candidate:
    """The board as it is, with nothing in reserve."""
    earned = earned_card(position)
    *others, own = (len(position.hand(seat)) for seat in setting.seats)
    hands = Hands(
        (*others, own + earned), position.sets_traded, earned or not position.options.cards
    )
    armies = array("f", position.armies.values())
    return Candidate(owners_of(position, setting), armies, hands, Reserve(0, 0, frozenset()))


def with_reserve(line: Candidate, armies: int, home: int, receivers: frozenset[int]) -> Candidate:
    after = line.copy()
    after.armies[home] += armies
    after.reserve = Reserve(armies, home, receivers)
    return after


def given(line: Candidate, shares: Shares) -> Candidate:
    """With these shares of the reserve sent to their territories."""
    after = line.copy()
    armies, home, receivers, earlier = line.reserve
    for territory, share in shares:
        after.armies[home] -= share
        after.armies[territory] += share
        armies -= share
    after.reserve = Reserve(armies, home, receivers, earlier + shares)
    return after


def marched(line: Candidate, source: int, target: int, armies: float) -> Candidate:
    after = line.copy()
    after.armies[source] -= armies
    after.armies[target] += armies
    return after


def fought(
    line: Candidate, source: int, target: int, setting: Setting, help_: int = 0
) -> Candidate:
    """After winning that battle and moving everybody in. Its `otherwise` is after losing it."""
    if source == line.reserve.home:
        help_ = line.reserve.armies
    lost = given(line, ((source, help_),)) if help_ else line.copy()
    if source in lost.reserve.receivers and lost.reserve.armies:
        lost.reserve = lost.reserve._replace(receivers=lost.reserve.receivers - {source})
    variances = dict(line.variances)
    variance = variances.pop(source, 0.0)
    battle = setting.battles.fight(lost.armies[source] - 1, line.armies[target], variance)
    lost.armies[source] = 1
    lost.steps += (PlannedAttack(source, target, True),)
    lost.before, lost.otherwise, lost.variances = line, None, variances

    won = lost.copy()
    lost.armies[target] = battle.holdouts
    lost.chance *= 1 - battle.win
    won.armies[target] = battle.survivors
    won.chance *= battle.win
    won.otherwise, won.variances = lost, {**variances, target: battle.variance}
    _take(won, target, setting)
    return won


def held_back(line: Candidate, armies: float) -> Candidate:
    """With so many of the last battle's survivors staying behind."""
    source, target, _ = line.steps[-1]
    after = marched(line, target, source, armies)
    after.steps = (*line.steps[:-1], PlannedAttack(source, target, False))
    variance, staying = line.variances[target], armies / line.armies[target]
    shared = {source: variance * staying**2, target: variance * (1 - staying) ** 2}
    after.variances = {**line.variances, **shared}
    return after


def may_stay(line: Candidate, setting: Setting) -> float:
    """How many of the last battle's survivors need not move in."""
    target = line.steps[-1].target
    return line.fighters(target) + 1 - setting.battles.dice


def can_attack(line: Candidate, territory: int, setting: Setting) -> bool:
    """Whether the territory leads to an enemy's."""
    ahead = setting.layout.neighbours[territory]
    return any(line.owners[each] not in setting.friends for each in ahead)


def at_front(line: Candidate, territory: int, setting: Setting) -> bool:
    """Whether it leads to an enemy's, or one of theirs leads to it."""
    near = setting.layout.neighbours[territory] + setting.layout.approaches[territory]
    return any(line.owners[each] not in setting.friends for each in near)


def _take(line: Candidate, target: int, setting: Setting) -> None:
    """Change the owner, earn the card, and trade if an elimination forces it."""
    me, loser = len(setting.seats) - 1, line.owners[target]
    line.owners[target] = me
    eliminated = loser != NOBODY and loser not in line.owners
    if line.hands.earned and not eliminated:
        return
    cards, traded, armies = list(line.hands.cards), line.hands.sets_traded, 0
    cards[me] += not line.hands.earned
    if eliminated:
        cards[me], cards[loser] = cards[me] + cards[loser], 0
        forced = cards[me] - 1 > FULL_HAND  # the card that is earned is not in the hand yet
        while forced and cards[me] - 1 >= FULL_HAND:
            armies += FIXED_SET if setting.options.fixed else rising_worth(traded)
            cards[me] -= CARDS_IN_A_SET
            traded += 1
    line.hands = Hands(tuple(cards), traded, True)
    if armies:
        held = frozenset(each for each, owner in enumerate(line.owners) if owner == me)
        front = [each for each in held if can_attack(line, each, setting)]
        home = max(front or held, key=line.armies.__getitem__)
        line.settled = line.settled or line.reserve
        line.reserve = Reserve(armies, home, held)
        line.armies[home] += armies
