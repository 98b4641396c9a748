"""A person's costliest decisions: how far each fell short of `hard`'s plan, before any dice.

There is no time to search every decision fully. The turns in which the person's chance fell most,
apart from the dice, get a quick search, and the decisions that look worst then get a full one.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from engine.board import Done, Fortify, Move, Position, Symbol, apply, cards_of
from engine.board.cards import WILD_CARD
from engine.board.turns import with_seat
from engine.errors import RiskError
from engine.players.advice import TurnPlan, advising_judge, turn_plans
from engine.players.battle_luck import typical_endings
from engine.players.counsel import counsel
from engine.players.decisions import Decision, Decisions
from engine.players.ending import finished, polished
from engine.players.judging import Judge, as_chance
from engine.players.levels import HARD
from engine.players.lines import marched, standing
from engine.players.review import Review
from engine.players.search import search
from engine.players.value import trained

NOISE = 0.03  # in the chance of winning the game. A smaller difference is no mistake
MOST_MISTAKES = 3

# The work for one game, which its people share. One person alone has half of it.
_QUICK_SEARCHES = 120  # decisions, on a map of up to `_USUAL_MAP` territories
_FULL_SEARCHES = 12
_USUAL_MAP = 42
_SUSPECT = 0.02  # a cost by the quick search that is worth a full one
_FINALISTS = 3  # lines that are ranked again once they have fortified
_UNLIKELY = 0.01  # an ending that is not worth a search

Steps = Sequence[tuple[str, str]]  # attacks: from where, and on what


@dataclass(frozen=True)
class Mistake:
    decision: Decision
    better: TurnPlan  # what `hard` would have done
    chance: float  # of winning the game after the decision, whatever the dice then did
    best: float  # with the better plan

    @property
    def cost(self) -> float:
        return self.best - self.chance


def mistakes_of(person: int, decisions: Decisions, review: Review) -> tuple[Mistake, ...]:
    """Up to three, the costliest first, and no two from one turn."""
    sharing = max(2, len({each.person for each in decisions.made}))
    own = [each for each in decisions.made if each.person == person]
    costs = [(_quick_cost(each), each) for each in _suspects(own, review, sharing)]
    costs.sort(key=lambda pair: -pair[0])
    likely = [each for cost, each in costs if cost >= _SUSPECT]
    found: dict[int, Mistake] = {}
    searches = max(MOST_MISTAKES, _FULL_SEARCHES // sharing)
    for decision in likely:
        if searches and decision.turn not in found:
            searches -= 1
            if mistake := _mistake(decision, _attacks_after(decision, own)):
                found[decision.turn] = mistake
    return tuple(sorted(found.values(), key=lambda each: -each.cost)[:MOST_MISTAKES])


def shortlisted(decisions: Decisions, review: Review) -> Decisions:
    """Without the turns that `mistakes_of` would never reach, so a long game takes no more room."""
    now, turns = decisions.position.turn.number, set()
    for person in {each.person for each in decisions.made}:
        own = (each for each in decisions.made if each.person == person and each.turn < now)
        turns |= {each.turn for each in _suspects(own, review, sharing=2)}
    kept = (each for each in decisions.made if each.turn in turns or each.turn == now)
    return replace(decisions, made=tuple(kept))


def _suspects(own: Iterable[Decision], review: Review, sharing: int) -> list[Decision]:
    """As many decisions as there is time for, from the turns that were played worst."""
    size = max(1, len(review.position.owners) / _USUAL_MAP)
    worst_first = sorted(own, key=lambda each: review.gain_by_play(each.turn))
    return worst_first[: round(_QUICK_SEARCHES / sharing / size)]


def _attacks_after(decision: Decision, own: Iterable[Decision]) -> Steps:
    """The rest of their turn. It may be a plan that the search would not think of."""
    later = (each for each in own if each.turn == decision.turn and each.entry > decision.entry)
    paths = ((each.fight.source, *each.fight.targets) for each in later if each.fight)
    return [step for path in paths for step in pairwise(path)]


def _quick_cost(decision: Decision) -> float:
    """A decision that would be good enough with no more attacks needs no search after it."""
    quick = _Appraiser(work=0)
    best = quick.chance_from(decision.seen)
    cost = best - _Appraiser(work=None).chance_after(decision)
    return best - quick.chance_after(decision) if decision.fight and cost >= _SUSPECT else cost


def _mistake(decision: Decision, then: Steps) -> Mistake | None:
    plan, advised = _advice(decision.seen)
    if decision.moves in (plan.moves, advised):
        return None
    full = _Appraiser(HARD.first, advising_judge(decision.seen).mission_bias, then)
    mistake = Mistake(decision, plan, full.chance_after(decision), as_chance(plan.win_overall))
    return mistake if mistake.cost >= NOISE and not _made_by_go(decision, advised) else None


def _advice(seen: Position) -> tuple[TurnPlan, tuple[Move, ...]]:
    """`hard`'s plan, and the moves that `/plan` gives for it."""
    try:
        advice = counsel(seen, seen.turn.seat)
    except RiskError:  # too many armies for `/plan`
        return turn_plans(seen)[0], ()
    return advice.plans[0], advice.moves


def _made_by_go(decision: Decision, advised: tuple[Move, ...]) -> bool:
    """Whether each move is the first that `/plan` gave, when asked again before each."""
    seen = decision.seen
    for move in decision.moves[:-1]:
        if advised[:1] != (move,):
            return False
        seen = apply(seen, move)[0]
        advised = _advice(seen)[1]
    return advised[:1] == decision.moves[-1:]


@dataclass(frozen=True)
class _Appraiser:
    """It gives the chance of winning the game if `hard` plays the rest of the turn."""

    work: int | None  # for each search. With None, the turn ends there
    mission_bias: float = 0.0  # as `advising_judge` found it before the decision
    then: Steps = ()  # a route that each search tries, beside its own

    def chance_after(self, decision: Decision) -> float:
        *preparation, last = decision.moves
        ready = decision.seen
        for move in preparation:
            ready = apply(ready, move)[0]
        if decision.fight is None:
            return self._at_turn_end(ready, last)
        ends = [each for each in typical_endings(ready, decision.fight) if each[0] >= _UNLIKELY]
        total = sum(share * self.chance_from(_with_cards_guessed(end)) for share, end in ends)
        return total / sum(share for share, _ in ends)

    def chance_from(self, seen: Position) -> float:
        if seen.winner is not None:
            return float(seen.turn.seat in seen.winners)
        if self.work is None:
            return self._at_turn_end(seen, Done(seen.turn.seat))
        judge = self._judge(seen)
        numbers = judge.setting.layout.numbers
        route = [(numbers[source], numbers[target]) for source, target in self.then]
        lines = search(seen, judge, self.work, route)
        quiet = next(line for line in lines if not line.steps)
        finalists = dict.fromkeys([quiet, *lines[: _FINALISTS if self.work else 1]])
        finish = finished(list(finalists), judge)[0]
        return as_chance((polished(finish, judge) if self.work else finish).score)

    def _at_turn_end(self, ready: Position, last: Move) -> float:
        judge = self._judge(ready)
        line, numbers = standing(ready, judge.setting), judge.setting.layout.numbers
        if isinstance(last, Fortify):
            line = marched(line, numbers[last.source], numbers[last.target], last.armies)
        judge.judge([line])
        return as_chance(line.value)

    def _judge(self, seen: Position) -> Judge:
        judge = Judge(seen, trained())
        judge.mission_bias = self.mission_bias
        return judge


def _with_cards_guessed(seen: Position) -> Position:
    """The cards that an elimination would bring were unknown, so any others stand in for them."""
    seat = seen.turn.seat
    hand = seen.hand(seat)
    others = (card for card in cards_of(seen.map) if card not in hand)
    guessed = tuple(
        next(others, WILD_CARD) if card.symbol is Symbol.HIDDEN else card for card in hand
    )
    own = replace(seen.seats[seat], hand=guessed)
    return replace(seen, seats=with_seat(seen.seats, seat, own))
