"""Rule-based players of several temperaments, to train against and to be judged against."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.board import (
    Done,
    Fortify,
    Invade,
    Move,
    MoveIn,
    Phase,
    Place,
    Position,
    rising_worth,
    trades,
)
from engine.players import stand_in
from engine.players.beginner import bring_up, prey_of, rivals_of, steps_to
from engine.players.boards import setting_of
from engine.players.campaigns import Campaigns
from engine.players.layout import layout_of
from engine.players.lines import Candidate, standing, with_reserve

_DEAREST_CARD = 4  # defenders that a turtle will fight for one


@dataclass(frozen=True)
class Temperament:
    odds: float  # the least ratio of fighters to defenders for an attack that it wants
    grabs: bool = False  # it works on the nearest continent, and guards those that it has
    breaks: bool = False  # it breaks rivals' continents
    rampages: bool = False  # it makes every attack that has the odds
    hoards: bool = False  # it trades only when it must, or for a kill
    hunts: float = 2.0  # the least chance at which it tries to put a rival out

    def __call__(self, seen: Position) -> Move:
        if seen.must_trade or (trades(seen) and not self.hoards):
            return trades(seen)[0]
        return self._kill(seen) or (
            self._place(seen) if seen.turn.phase is Phase.PLACE else self._attack(seen)
        )

    def _place(self, seen: Position) -> Move:
        seat = seen.turn.seat
        if self.grabs and seen.reinforcements(seat).continents and seen.turn.number % 3 == 0:
            return stand_in(seen)
        steps = steps_to(seen, self._wanted(seen) or prey_of(seen))
        pull = 6 if self.grabs or self.rampages else 1  # of the goal, against the largest stack's
        front = [name for name in seen.territories(seat) if seen.enemies(name)]
        spearhead = max(
            front or seen.territories(seat), key=lambda name: seen.armies[name] - pull * steps[name]
        )
        return Place(seat, ((spearhead, seen.turn.to_place),))

    def _attack(self, seen: Position) -> Move:
        seat, armies, advance = seen.turn.seat, seen.armies, seen.turn.advance
        wanted = self._wanted(seen)
        if advance and armies[advance.target] > advance.least:
            ahead, behind = seen.enemies(advance.target), seen.enemies(advance.source)
            if behind and not ahead:
                return MoveIn(seat, advance.least)
        rival_armies = max(seen.total_armies(each) for each in rivals_of(seen))
        loose = self.rampages or _two_sides(seen)
        loose = loose or seen.total_armies(seat) > 1.6 * rival_armies
        options = [
            (target not in wanted, armies[target], -armies[source], source, target)
            for source in seen.territories(seat)
            for target in seen.enemies(source)
            if armies[source] - 1 > max(1, (1.0 if loose else self.odds) * armies[target])
            and (target in wanted or not seen.turn.conquests or loose)
            and (seen.owners[target] is not None or target in wanted or not seen.turn.conquests)
        ]
        if not options:
            return bring_up(seen)
        *_, source, target = min(options)
        return Invade(seat, source, (target,))

    def _wanted(self, seen: Position) -> list[str]:
        seat, wanted = seen.turn.seat, []
        if self.breaks:
            for rival in rivals_of(seen):
                for continent in seen.reinforcements(rival).continents:
                    wanted += continent.territories
        if self.grabs:
            lacking = [
                [
                    name
                    for name in continent.territories
                    if not seen.friends(seat, seen.owners[name])
                ]
                for continent in seen.map.continents
            ]
            wanted += min(
                filter(None, lacking),
                key=lambda names: sum(seen.armies[name] + 1 for name in names),
            )
        return wanted

    def _kill(self, seen: Position) -> Move | None:
        """The next move of an elimination that is likely enough, and pays."""
        if self.hunts > 1:
            return None
        line = max(_eliminations(seen), key=lambda line: line.chance, default=None)
        if line is None or line.chance < self.hunts - 0.3 * seen.turn.attacked:
            return None
        seat, names, advance = seen.turn.seat, seen.map.territories, seen.turn.advance
        shares = {names[each]: n for each, n in (line.settled or line.reserve).shares.items()}
        if seen.turn.phase is Phase.PLACE:
            return (trades(seen) or [Place(seat, tuple(shares.items()))])[0]
        source, target, _ = line.steps[0]
        if advance and seen.armies[advance.target] == advance.most:
            moving = advance.least + shares.get(advance.target, 0)
            if moving < advance.most:
                return MoveIn(seat, moving)
        ready = seen.armies[names[source]] > 1
        return Invade(seat, names[source], (names[target],)) if ready else None


@dataclass(frozen=True)
class Turtle(Temperament):
    """It takes one card a turn, hoards one stack, and puts a player out when that pays."""

    settles: bool = True  # in the continent that has the fewest ways in, which it takes

    def _place(self, seen: Position) -> Move:
        seat, steps = seen.turn.seat, steps_to(seen, self._home(seen))
        front = [name for name in seen.territories(seat) if seen.enemies(name)]
        stack = max(
            front or seen.territories(seat), key=lambda name: seen.armies[name] - 3 * steps[name]
        )
        return Place(seat, ((stack, seen.turn.to_place),))

    def _attack(self, seen: Position) -> Move:
        seat, armies, advance = seen.turn.seat, seen.armies, seen.turn.advance
        rival_armies = sum(seen.total_armies(each) for each in rivals_of(seen))
        if _two_sides(seen) or seen.total_armies(seat) > rival_armies:
            return super()._attack(seen)
        wanted = self._wanted(seen)
        steps = steps_to(seen, wanted)
        if advance and armies[advance.target] > advance.least:
            astray = not wanted or steps[advance.target] > steps[advance.source] + 1
            if astray and seen.enemies(advance.source):
                return MoveIn(seat, advance.least)
        options = [
            (armies[target] + 3 * steps[target], -armies[source], source, target)
            for source in seen.territories(seat)
            for target in seen.enemies(source)
            if armies[source] - 2 > self.odds * armies[target]
            and (target in wanted or (not seen.turn.conquests and armies[target] <= _DEAREST_CARD))
        ]
        if not options:
            return _gathering(seen)
        *_, source, target = min(options)
        return Invade(seat, source, (target,))

    def _wanted(self, seen: Position) -> list[str]:
        return [name for name in self._home(seen) if name not in seen.friendly_land(seen.turn.seat)]

    def _home(self, seen: Position) -> tuple[str, ...]:
        layout = layout_of(seen.map)
        ways_in = layout.gates.sum(1) + layout.members.sum(1) / 10
        return seen.map.continents[ways_in.argmin()].territories if self.settles else ()


def _two_sides(seen: Position) -> bool:
    return len({seen.side(seat) for seat in seen.playing}) == 2


def _gathering(seen: Position) -> Fortify | Done:
    """Bring the next largest pile to the stack, unless the stack is shut in."""
    seat, armies = seen.turn.seat, seen.armies
    stack, *others = sorted(seen.territories(seat), key=lambda name: -armies[name])
    if not seen.enemies(stack):
        return bring_up(seen)
    piles = (name for name in others if armies[name] > 1 and stack in seen.reachable(name))
    return next((Fortify(seat, name, stack, armies[name] - 1) for name in piles), Done(seat))


def _eliminations(seen: Position) -> Iterator[Candidate]:
    setting, turn = setting_of(seen, ending=True), seen.turn
    line, numbers = standing(seen, setting), setting.layout.numbers
    worth = 8 if seen.options.fixed else rising_worth(seen.sets_traded)
    if turn.phase is Phase.PLACE:
        held = [numbers[name] for name in seen.territories(turn.seat)]
        armies = turn.to_place + worth * bool(trades(seen))
        line = with_reserve(line, armies, max(held, key=line.armies.__getitem__), frozenset(held))
    elif turn.advance and seen.armies[turn.advance.target] == turn.advance.most:
        source, target = numbers[turn.advance.source], numbers[turn.advance.target]
        line.armies[target] = turn.advance.least
        spare = turn.advance.most - turn.advance.least
        line = with_reserve(line, spare, target, frozenset((source, target)))
    campaigns = Campaigns(line, setting)
    terrain = campaigns.terrain
    for player in setting.rivals:
        seat = setting.seats[player]
        land = [numbers[name] for name in seen.territories(seat)]
        cost, prize = terrain.cost(land), worth * len(seen.hand(seat)) / 3
        pays = _two_sides(seen) or cost < 1.5 * prize + 0.3 * seen.total_armies(turn.seat)
        if pays and terrain.conceivable(land):
            for route in terrain.routes(land, 2):
                yield from (each for each in campaigns.followed(route) if player not in each.owners)


FIELD = {
    "aggressor": Temperament(1.0, breaks=True, rampages=True, hunts=0.5),
    "builder": Temperament(2.5, grabs=True, hoards=True, hunts=0.9),
    "grabber": Temperament(1.2, grabs=True, breaks=True, hunts=0.7),
    "farmer": Temperament(1.5, hoards=True, hunts=0.8),
    "hunter": Temperament(1.5, breaks=True, hoards=True, hunts=0.5),
}
TURTLES = {
    "turtle": Turtle(1.3, hoards=True, hunts=0.85),
    "homeless turtle": Turtle(1.3, hoards=True, hunts=0.85, settles=False),
}
