"""The `hard` player's judgement as advice: its best few plans for the rest of a turn."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from math import log
from statistics import fmean

from engine.board import Fortify, Mission, Move, Position
from engine.players.campaigns import HOPELESS, Campaigns
from engine.players.dangers import kept, put_out
from engine.players.ending import Finish, finished, polished
from engine.players.judging import Judge, boards_after
from engine.players.levels import HARD
from engine.players.lines import Candidate, marched, standing
from engine.players.planner import moves_of, preparation_of
from engine.players.search import by_score, search, starts
from engine.players.strengths import chances_from, strengths_of
from engine.players.survey import Survey
from engine.players.value import trained

_SURE = 0.9999
_RIVALS_TO_A_PLAN = 3  # lines with the same gains that are ranked again once they have fortified


@dataclass(frozen=True)
class TurnPlan:
    """One way to play the rest of a turn. Every chance in it is an estimate."""

    preparation: tuple[Move, ...]  # trading, and placing or moving in, before the first attack
    steps: tuple[tuple[str, str], ...]  # each conquest in order: from where, and what
    fortify: Fortify | None  # if all goes as it does on average
    moves: tuple[Move, ...]  # what to do now: up to the first attack, or else to end the turn
    success: float  # the chance of making every conquest
    win_after: float  # the chance of winning the game if so
    win_overall: float  # and with the ways to fail counted in
    eliminates: tuple[int, ...]  # seats
    takes: tuple[str, ...]  # continents
    breaks: tuple[str, ...]  # rivals' continents
    keeps: Mapping[str, float]  # `keep_chances` after success
    out: float  # `out_chance` after success


def turn_plans(position: Position, most: int = 4) -> tuple[TurnPlan, ...]:
    """The best plans for the seat to move, the best first. No two have the same gains.

    One of them attacks nothing. They rest only on what that seat can see.
    """
    seen = position.seen_by(position.turn.seat)
    judge = advising_judge(seen)
    kinds: dict[object, list[Candidate]] = {}
    for line in search(seen, judge, HARD.first):
        kinds.setdefault((bool(line.steps), _gains(line, seen, judge)), []).append(line)
    quiet = [lines for lines in kinds.values() if not lines[0].steps]
    others = [lines for lines in kinds.values() if lines[0].steps][: most - 1]
    plans = (_best(lines, seen, judge) for lines in [*quiet, *others])
    return tuple(sorted(plans, key=lambda plan: -plan.win_overall))


def plan_to_take(position: Position, targets: Collection[str]) -> TurnPlan | None:
    """The best plan for the seat to move that ends with all of `targets` held.

    There is none if they are held already, or if it finds no way with a chance of 8% or more.
    """
    seen = position.seen_by(position.turn.seat)
    judge = advising_judge(seen)
    numbers = judge.setting.layout.numbers
    wanted = [numbers[name] for name in targets if name not in seen.friendly_land(seen.turn.seat)]
    lines: list[Candidate] = []
    for start in starts(seen, judge):
        campaigns = Campaigns(start, judge.setting)
        for route in campaigns.terrain.routes(wanted, 3):
            lines += campaigns.followed(route)
    judge.judge(lines)
    me = len(judge.setting.seats) - 1
    likely = (line for line in lines if line.chance >= HOPELESS)
    done = [line for line in likely if all(line.owners[each] == me for each in wanted)]
    return _best(sorted(done, key=by_score, reverse=True), seen, judge) if done else None


def advising_judge(seen: Position) -> Judge:
    """A judge whose estimate, averaged over every mission that the seat might have had, is the
    public one. The weights rank a mission's plans well, but flatter whoever knows theirs."""
    judge = Judge(seen, trained())
    setting, me = judge.setting, len(judge.setting.seats) - 1
    if setting.goal.known:
        line = standing(seen, setting)

        def chance(known: tuple[int, Mission] | None) -> float:
            guessed = replace(setting, goal=replace(setting.goal, known=known))
            strengths = strengths_of(Survey(boards_after([line], guessed)), judge.weights)
            return min(float(chances_from(strengths)[me, 0]), _SURE)

        each = [chance((me, mission)) for mission in setting.goal.pack]
        public, private = chance(None), fmean([one for one in each if one < _SURE] or each)
        judge.mission_bias = log(private / (1 - private)) - log(public / (1 - public))
    return judge


def _best(lines: list[Candidate], seen: Position, judge: Judge) -> TurnPlan:
    return _plan(polished(finished(lines[:_RIVALS_TO_A_PLAN], judge)[0], judge), seen, judge)


def _plan(finish: Finish, seen: Position, judge: Judge) -> TurnPlan:
    line, march, names = finish.line, finish.march, judge.setting.layout.names
    last = marched(line, *march) if march else line
    judge.judge([last])
    survey, me = Survey(boards_after([last], judge.setting)), len(judge.setting.seats) - 1
    return TurnPlan(
        tuple(preparation_of(line, seen, names)),
        tuple((names[source], names[target]) for source, target, _ in line.steps),
        march.move(seen.turn.seat, names) if march else None,
        tuple(moves_of(finish, seen, names)),
        line.chance,
        last.value,
        min(finish.score, 1.0),
        *_gains(line, seen, judge),
        kept(survey, me),
        put_out(survey, me),
    )


def _gains(
    line: Candidate, seen: Position, judge: Judge
) -> tuple[tuple[int, ...], tuple[str, ...], tuple[str, ...]]:
    """The seats that the line puts out, and the continents that it takes and breaks."""
    layout, seats = judge.setting.layout, judge.setting.seats
    eliminates = tuple(seat for player, seat in enumerate(seats) if player not in line.owners)
    taken = {step.target for step in line.steps}
    takes, breaks = [], []
    for name, lands in zip(layout.continent_names, layout.continents, strict=True):
        if taken.isdisjoint(lands):
            continue
        holder, *others = (seen.owners[layout.names[each]] for each in lands)
        if judge.setting.friends.issuperset(line.owners[each] for each in lands):
            takes.append(name)
        if holder is not None and all(seen.friends(holder, other) for other in others):
            breaks.append(name)
    return eliminates, tuple(takes), tuple(breaks)
