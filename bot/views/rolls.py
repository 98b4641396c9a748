"""How a roll reads: in full, and as one line of the log."""

from dataclasses import replace
from itertools import accumulate

from bot.log.audit.export import entry_record
from bot.log.entries import Entry, Kind
from bot.messages import Button, Player, Reply, Show, Tone
from bot.pipeline.recording import Roll
from bot.views.dice import pairs_by_line, round_in_a_line
from bot.views.formatting import (
    between,
    chance_of_taking,
    dice_reading,
    dotted,
    matchup,
    number,
    percent,
    reading,
    round_outcome,
    table,
)
from bot.views.markup import quote, who
from engine import Attack, Odds, Result
from engine.notation import parse_round

STEPS = {"roll": Kind.ROUND, "blitz": Kind.BLITZ, "retreat": Kind.RETREAT}
FEW_ROUNDS = 5  # so many show their dice without being asked


def report(roll: Roll) -> Reply:
    entry = roll.entry
    if entry.kind is Kind.VOID:
        reply = Reply(
            f"strikes out #{entry.voids}", ["It stays in the log, and leaves the luck figures."]
        )
    elif entry.kind is Kind.ROLL:
        reply = _one_round(roll)
    elif entry.kind is Kind.RETREAT:
        reply = Reply(f"retreats at {matchup(entry.attack)}", tone=Tone.DEFENDER)
    elif entry.battle_goes_on:
        reply = _battle_so_far(roll)
    else:
        reply = _fight(roll)
    against = entry.defender and f"against {who(Player(entry.defender))}"
    struck = [f"**Struck out by #{entry.voided_by}.**"] if entry.voided_by else []
    part_of = f"battle #{entry.battle}" if entry.battle else ""
    return replace(
        reply,
        headline=dotted(f"{who(entry.player)} {reply.headline}", against, quote(entry.note)),
        body=[*struck, *reply.body],
        footer=dotted(f"#{entry.number}", part_of, reply.footer),
        data={**entry_record(entry), **reply.data},
    )


def step_buttons(entry: Entry) -> list[Button]:
    """In a game each roll is a message of its own, whose id is its nonce."""
    show = Show.PUBLIC if entry.game else Show.REPLACE
    # Numbers start again after `/forget server`. The time tells an old button from a new one.
    step = f"{entry.number} at {entry.time}" if entry.place.server else entry.number
    return [
        Button(
            word.title(),
            "battle",
            f"{word} {step}",
            show,
            "primary" if word == "roll" else "secondary",
        )
        for word in STEPS
    ]


def _one_round(roll: Roll) -> Reply:
    entry = roll.entry
    lead = entry.defender_losses - entry.attacker_losses
    return Reply(
        f"rolls {entry.line} · **{_losses(entry)}**",
        pairs_by_line(*entry.throws(roll.seed, 1)),
        dice_reading(parse_round(entry.line)),
        Tone.ATTACKER if lead > 0 else Tone.DEFENDER if lead < 0 else Tone.PLAIN,
    )


def _losses(entry: Entry) -> str:
    return round_outcome(entry.attacker_losses, entry.defender_losses).lower()


def _battle_so_far(roll: Roll) -> Reply:
    entry, win = roll.entry, roll.odds.win if roll.odds else 0
    if entry.kind is Kind.BATTLE:
        headline, body = f"attacks · **{matchup(entry.attack)}**", []
    else:
        headline = f"rolls · now **{matchup(entry.standing)}**"
        body = [*pairs_by_line(*entry.throws(roll.seed, 1)), *_armies(entry, since=entry.attack)]
    return Reply(
        headline,
        [*body, f"From here the chance to win is {percent(win)}."],
        reading(entry.standing),
        buttons=step_buttons(entry),
        data={"win": win},
        asks=True,
    )


def _fight(roll: Roll) -> Reply:
    entry, attack, result, odds = roll.entry, roll.entry.attack, roll.result, roll.odds
    assert result and odds
    body = []
    if result.rounds == 1:
        body += pairs_by_line(*entry.throws(roll.seed, 1))
    elif result.rounds <= FEW_ROUNDS and len(attack.path) == 1:
        body += [round_in_a_line(throw, attack) for throw in entry.throws(roll.seed, FEW_ROUNDS)]
    hidden = [] if body else [Button("Show dice", "log", f"{entry.number} dice", Show.PRIVATE)]
    body += _armies(entry, since=odds.attack)
    if len(attack.path) > 1:
        body.append(_territories(result))
    last = result.battles[-1]
    if last.defenders_left == 0:
        body.append(f"Move in **{between(last.last_dice, last.fighters_left)}**.")
    return Reply(
        f"**{_ending(entry)}** · {matchup(odds.attack)}",
        [*body, _fortune(entry, result, odds)],
        reading(odds.attack),
        Tone.ATTACKER if result.won else Tone.DEFENDER,
        hidden,
        data={"won": result.won, "win": odds.win, "rounds": result.rounds},
    )


def _ending(entry: Entry) -> str:
    path = entry.attack.path
    taken = sum(dead <= entry.defender_losses for dead in accumulate(held.armies for held in path))
    if entry.won:
        return "takes the territory" if len(path) == 1 else "takes the whole path"
    if taken:
        return f"takes {taken} of {len(path)} territories"
    return "stops the attack" if entry.attack.keep > 1 else "is beaten back"


def _left(entry: Entry) -> tuple[int, int]:
    attack = entry.attack
    return attack.armies - entry.attacker_losses, attack.defenders - entry.defender_losses


def _armies(entry: Entry, since: Attack) -> list[str]:
    sides = zip(
        ("Attacker", "Defender"), (since.armies, since.defenders), _left(entry), strict=True
    )
    return [
        f"{side} {had:,} → **{left:,}**" + (f" ({number(left - had)})" if left < had else "")
        for side, had, left in sides
    ]


def _territories(result: Result) -> str:
    rows = [
        (str(place), f"{b.fighters:,}→{b.fighters_left:,}", f"{b.defenders:,}→{b.defenders_left:,}")
        for place, b in enumerate(result.battles, 1)
    ]
    return table(("#", "fighters", "defenders"), *rows)


def _fortune(entry: Entry, result: Result, odds: Odds) -> str:
    chance = f"The chance to win was {chance_of_taking(odds.attack, len(odds.taken), odds.win)}.\n"
    _, left = _left(entry)
    outcome = -left if left else result.battles[-1].fighters_left
    outcomes = odds.outcomes
    better, worse = outcomes.at_least(outcome + 1).total, outcomes.below(outcome).total
    if better > 0.6:
        return f"{chance}Unlucky: {percent(better, 0)} of such attacks end better."
    if worse > 0.6:
        verdict = "Lucky" if result.won else "Lucky, even so"
        return f"{chance}{verdict}: {percent(worse, 0)} of such attacks end worse."
    return f"{chance}A typical result."


def summary(entry: Entry) -> str:
    """An entry in one line, with no replay."""
    if entry.kind is Kind.VOID:
        what = f"strikes out #{entry.voids}"
    elif entry.kind is Kind.BATTLE:
        what = f"opens a battle, {matchup(entry.attack)}"
    elif entry.kind is Kind.RETREAT:
        what = f"retreats at {matchup(entry.attack)}"
    elif entry.kind is Kind.ROLL:
        what = f"rolls {entry.line}: {_losses(entry)}"
    else:
        ours, theirs = _left(entry)
        did = "rolls" if entry.battle_goes_on else _ending(entry)
        what = f"{did}: {matchup(entry.attack)} → {ours:,} v {theirs:,}"
    struck = " **(void)**" if entry.voided_by else ""
    return f"**#{entry.number}**{struck} {who(entry.player)} {what}"
