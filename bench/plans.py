"""Plans beside the C baseline's time for 10,000 a side, with the caches emptied before each try."""

import random
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from bench import duration, row
from bench.speed import compiled, timed
from engine import RiskError, parse_defence
from engine.grammar.plans.notation import parse_goal, parse_plan, parse_reinforcement
from engine.odds.needs import stacks_needed, win_by_stack
from engine.plans import best_placing, goal_odds, plan_odds

CHANCES = (0.5, 0.8, 0.95, 0.99)
SEARCHED = 60  # random plans at the limits


def odds(line: str) -> object:
    return [(front.first_attack, front.steps) for front in plan_odds(parse_plan(line)).fronts]


def need(line: str) -> object:
    answer = goal_odds(parse_goal(line)[0])
    stacks = [answer.needed(chance) for chance in CHANCES]
    return answer.advice(stacks[1] or answer.stacks[-1]).fronts[0].steps


def place(line: str) -> object:
    advice = best_placing(parse_reinforcement(line)).advice
    return advice and [front.steps for front in advice.fronts]


def need_with_chart(line: str) -> object:
    defence = parse_defence(line)
    win = win_by_stack(defence)
    least, *_, most = stacks_needed(defence, CHANCES, win)
    return [win(least + (most - least) * point // 20) for point in range(21)]


Question = tuple[Callable[[str], object], str]

EVERYDAY: list[Question] = [
    (odds, "60 4,3,(2,5),(1,1),(6,2),(8,3)"),
    (odds, "60 (4,(3),(2),(5),(1)),(1,6),(2),(8,3)"),
    (odds, "25+20+15 v 60"),
    (odds, "12+11+10+9+8+7 v 60"),
    (odds, "30 4,3,(2,5),(1,1); 20 5,1,8; 6+4 v 7"),
    (need, "4,3,(2,5),(1,1),(6,2),(8,3)"),
    (need, "(4,(3),(2),(5),(1)),(1,6),(2),(8,3)"),
    (place, "30 on 12 4,3,(2),(5); 8 5,1,7; 10 (3),(2),(6)"),
    (place, "20 to hold 8 4; 6 2; 16 12; 10+9 v 5"),
]

# The worst that a search by hand found: 42 pairings of d8s, each with its own 25 tables to count.
_D8_FRONT = "(23 d8)(23 5d8)(23 4d8)(23 3d8,23 2d8,23 1d8,23 d8 wall)"
_D8_GEAR = ["d8", "5d8", "4d8", "3d8", "d8 leader", "5d8 leader"]
HARDEST: list[Question] = [
    (place, f"970 on {'; '.join(f'5 {gear} {_D8_FRONT}' for gear in _D8_GEAR)} dice 5v5 bb"),
    (odds, "166 d8+165 d8+164 d8+163 d8+162 d8+161 d8 v 1000 dice 5v1"),
    (place, f"970 on {'; '.join(['5 (40),(41),(42),(43)'] * 6)} dice 1v5 bb"),
    (odds, "1000 (250),(249),(251),(248) dice 5v5 bb"),
]


def forks(territories: int, territory: Callable[[], str]) -> str:
    """A tree with as many forks of four as will fit."""
    if territories <= 4:
        return "".join(f"({territory()})" for _ in range(territories))
    leaves = "".join(f"({territory()})" for _ in range(3))
    return f"{leaves}({territory()} {forks(territories - 4, territory)})"


def at_the_limits(rng: random.Random) -> Question:
    """A random question that uses up the limits, in one of the ways that cost most."""
    dice = f"dice {rng.choice([1, 3, 5, 5])}v{rng.choice([1, 2, 5, 5])}"
    terms = f"{dice} {rng.choice(['', 'bb', 'bb'])}"
    words = rng.choice([[""], ["fortified", "", "zombies"], ["", "d8", "1d8", "2d8", "3d8", "4d8"]])
    gear = rng.choice(["", "leader", "d8", "4d8"]) if "d8" in words else ""
    territories = rng.choice([4, 12, 42, 42])
    most = rng.choice([300, 600, 1000]) // territories

    def territory() -> str:
        return f"{rng.randint(most * 3 // 4, most)} {rng.choice(words)}".strip()

    def stacks(armies: int) -> str:
        return "+".join(f"{armies // 6 - n} {gear and rng.choice(words)}" for n in range(6))

    tree, held = forks(territories, territory), rng.choice(words)
    return rng.choice(
        [
            (odds, f"1000 {gear} {tree} {terms}"),
            (need, f"{gear and f'{gear} v'} {tree} {terms}"),
            (place, f"990 on 5 {gear} {forks(territories - 1, territory)}; 5 1 {terms}"),
            (odds, f"{stacks(1000)} v 1000 {held} {terms}"),
            (place, f"990 to hold {stacks(rng.choice([200, 950]))} v 1; 5+4+3+2 v 1 {terms}"),
        ]
    )


def measured(question: Question, tries: int) -> float:
    ask, line = question
    return timed(partial(ask, line), tries)


def peak(question: Question) -> int:
    tracemalloc.start()
    measured(question, 1)
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return most


def legal(question: Question) -> bool:
    ask, line = question
    try:
        {odds: parse_plan, need: parse_goal, place: parse_reinforcement}[ask](line)
    except RiskError:
        return False
    return True


async def plans(folder: Path) -> None:
    in_c = partial(compiled(folder), 10_000)

    def report(work: str, question: Question, tries: int, target: float) -> None:
        """Each try has the baseline beside it, since the machine's speed drifts."""
        pairs = [(measured(question, 1), timed(in_c, 1)) for _ in range(tries)]
        ours, baseline = (median(times) for times in zip(*pairs, strict=True))
        verdict = f"{ours / baseline:.2f}× the time; the target is at most {target}"
        row(work, duration(ours), f"C at 10,000: {duration(baseline)}", verdict)

    for word in ("", " balanced"):
        everyday = [(ask, line + word) for ask, line in EVERYDAY]
        slowest = max(everyday, key=partial(measured, tries=3))
        report(f"the slowest everyday plan, `{slowest[1]}`", slowest, 7, 0.1)
    report("`/need`, 42 of 20, `dice 5v5`", (need_with_chart, "20 " * 42 + "dice 5v5"), 5, 1)

    rng = random.Random(1)
    questions = [*HARDEST, *filter(legal, (at_the_limits(rng) for _ in range(SEARCHED)))]
    slowest = max(questions, key=partial(measured, tries=1))
    report(f"the slowest of {len(questions)} plans at the limits", slowest, 3, 1)
    row(f"`{' '.join(slowest[1].split())}`")
    row("the most memory among them", f"{max(map(peak, questions)) / 1e6:.0f} MB; the target is 50")
