"""How `/plan` reads: where the armies go, and what that gains."""

from bot.messages import Reply, Tone
from bot.views import charts
from bot.views.ask import advice, plans
from bot.views.ask.chances import chance, lead, online, tone
from bot.views.formatting import dotted, number, territory
from engine.plans import Placing, Split

TO_ATTACK, TO_HOLD = "12 on 8 4,3,2; 3 5,1", "10 to hold 8 4; 6 2; 16 12"
_ORDINALS = "first", "second", "third", "fourth", "fifth", "sixth"


def how_to_ask() -> Reply:
    return Reply(
        "Where should your new armies go?",
        [
            "**To attack**",
            f"`/plan {TO_ATTACK}`",
            "You have 12 to place. Your 8 must take 4, 3 and 2, and your 3 must take 5 and 1.",
            "**To hold**",
            f"`/plan {TO_HOLD}`",
            "You have 10 to place. An enemy 8 faces your 4, a 6 your 2, and a 16 your 12.",
        ],
        "Each front starts with its attacker, and ; parts the fronts.",
    )


def of_placing(placing: Placing, balanced: Placing | None) -> Reply:
    """`balanced` is the answer with Balanced Blitz, if the game could have the question."""
    asked, fronts = placing.reinforcement, placing.plan.fronts
    goal = "to hold" if asked.hold else "to win"
    if len(fronts) > 1:
        goal += f"{'' if asked.hold else ' on'} {plans.every(len(fronts), 'front')}"
    headline = lead(_chance(placing, placing.best), goal, asked.plan.balanced)
    if placing.win == 0 and _is_exact(placing):
        body = ["No placing gives every front a chance. Drop a front, or bring more armies."]
    else:
        body = [*_where(placing), *_gains(placing)]
    if balanced:
        body.append(_online(placing, balanced))
    splits = {"best": placing.best, "even": placing.even, "all on one": placing.all_on_one}
    fronts_odds = placing.advice.fronts if placing.advice else ()
    return Reply(
        dotted(headline, f"placing {asked.armies:,}"),
        body,
        plans.footer(asked.plan),
        _tone(placing),
        chart=charts.compared(
            f"Chance {goal}", {name: split.win for name, split in splits.items()}, asked.hold
        ),
        data={
            "line": asked.line(),
            "win": placing.win,
            "place": placing.place,
            "chances": placing.best.chances,
            "even": _split_data(placing.even),
            "all_on_one": _split_data(placing.all_on_one),
            "balanced": asked.plan.balanced,
            "certain": placing.certain,
            "fronts": list(map(plans.front_data, fronts_odds)),
        },
    )


def _tone(placing: Placing) -> Tone:
    return tone(1 - placing.win if placing.reinforcement.hold else placing.win)


def _is_exact(placing: Placing) -> bool:
    asked = placing.reinforcement
    lacking = [plans.least_armies(asked.plan, front) - front.armies for front in asked.plan.fronts]
    too_few = not asked.hold and sum(max(0, count) for count in lacking) > asked.armies
    return asked.plan.balanced or too_few


def _chance(placing: Placing, split: Split) -> str:
    asked = placing.reinforcement
    placed = asked.placed(split.place)
    return chance(split.win, placed.balanced if asked.hold else plans.is_exact(placed))


def _name(placing: Placing, at: int) -> str:
    """The player's own territory at that front, as it stands before the placing."""
    asked = placing.reinforcement
    names = [
        territory(front.targets[0].territory) if asked.hold else advice.attackers(front)
        for front in asked.plan.fronts
    ]
    if names.count(names[at]) == 1:
        return f"your {names[at]}"
    return f"your {_ORDINALS[names[:at].count(names[at])]} {names[at]}"


def _where(placing: Placing) -> list[str]:
    asked, lines = placing.reinforcement, []
    for at, (front, armies) in enumerate(zip(placing.plan.fronts, placing.place, strict=True)):
        said = chance(placing.best.chances[at], asked.plan.balanced)
        order = f"Place {armies:,}" if armies else "None"
        if asked.hold:
            fight = f"to hold with {front.defenders:,} against {advice.attackers(front)}"
        else:
            fight = f"to win {advice.matchup(front)}"
        lines.append(f"**{order}** on {_name(placing, at)}: {said} {fight}.")
        if placing.advice and advice.has_choices(front):
            most_lines = max(2, advice.MOST_LINES // len(placing.place))
            lines += advice.what_to_do(placing.advice.fronts[at], most_lines)
    return lines


def _online(placing: Placing, balanced: Placing) -> str:
    said = _chance(balanced, balanced.best)
    if balanced.place == placing.place or not balanced.win:
        return online(said)
    return online(said, f", placing {', '.join(map(number, balanced.place))}")


def _gains(placing: Placing) -> list[str]:
    asked, lines = placing.reinforcement, []
    if placing.certain and (enough := int((placing.by_armies == 1).argmax())) < asked.armies:
        spare = f"{enough:,} of the {asked.armies:,} would do" if enough else "None are needed"
        lines.append(f"{spare} to be certain.")
    if len(placing.place) == 1:
        return [*lines, f"Without them it is {_chance(placing, placing.unplaced)}."]
    chosen = placing.all_on_one.place.index(asked.armies)
    return [
        *lines,
        _against(placing, "An even split", placing.even),
        _against(placing, f"All on {_name(placing, chosen)}", placing.all_on_one),
    ]


def _against(placing: Placing, name: str, other: Split) -> str:
    if other.place == placing.place:
        return f"{name} is the best placing here."
    points = 100 * (placing.win - other.win)
    if points < 0.05:
        return f"{name} does about as well: {_chance(placing, other)}."
    return f"{name} gives {_chance(placing, other)}: {number(points, 1)} points less."


def _split_data(split: Split) -> dict[str, object]:
    return {"place": split.place, "win": split.win}
