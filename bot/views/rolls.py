"""How a roll reads, in full."""

from dataclasses import replace
from typing import assert_never

from bot.log.audit.records import entry_record
from bot.log.entries import Entry
from bot.log.events import Fought, Opened, Retreated, Stepped, Threw, Tossed, Voided, standing_after
from bot.log.replay import Replay, throws_of
from bot.messages import Button, Reply, Show, Tone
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
    table,
)
from bot.views.listing import ending, left_after, losses, summary
from bot.views.markup import quote, who
from engine import Attack, Odds, Result

STEPS = ("roll", "blitz", "retreat")  # a battle's buttons, and the words of their lines
FEW_ROUNDS = 5  # so many show their dice without being asked


def report(replay: Replay) -> Reply:
    entry, reply = replay.entry, _what_happened(replay)
    named = [] if isinstance(entry.event, Voided | Tossed) else entry.event.named
    against = f"against {', '.join(map(who, named))}" if named else ""
    struck = [f"**Struck out by #{entry.voided_by}.**"] if entry.voided_by else []
    part_of = f"battle #{entry.root}" if entry.root != entry.number else ""
    return replace(
        reply,
        headline=dotted(f"{who(entry.player)} {reply.headline}", against, quote(entry.note)),
        body=[*struck, *reply.body],
        footer=dotted(f"#{entry.number}", part_of, reply.footer),
        data={**entry_record(entry), **reply.data},
    )


def _what_happened(replay: Replay) -> Reply:
    match event := replay.entry.event:
        case Voided(number):
            body = ["It stays in the log, and leaves the luck figures."]
            return Reply(f"strikes out #{number}", body)
        case Tossed(line, _, faces):
            return Reply(f"rolls {line} · **{sum(faces)}**")
        case Threw():
            return _one_round(event, replay.seed)
        case Retreated():
            return Reply(f"retreats at {matchup(event.attack)}", tone=Tone.DEFENDER)
        case Opened():
            return _battle_so_far(replay, event.attack, f"attacks · **{matchup(event.attack)}**")
        case Stepped() if standing_after(event):
            body = pairs_by_line(*throws_of(event, replay.seed, 1)) + _armies(event, event.attack)
            headline = f"rolls · now **{matchup(event.standing)}**"
            return _battle_so_far(replay, event.standing, headline, *body)
        case Fought() | Stepped():
            return _fight(event, replay)
        case _:
            assert_never(event)


def struck_out(void: Replay, target: Entry) -> Reply:
    reply = report(void)
    struck = [summary(replace(target, voided_by=void.entry.number))]
    if isinstance(target.event, Opened | Stepped | Retreated):
        struck.append("A battle is struck out whole, with every round.")
    return replace(reply, body=[*struck, *reply.body])


def moved_on(latest: Entry, standing: Attack) -> Reply:
    """With live buttons, in case the message that had them never arrived."""
    return Reply(
        f"That round has been rolled. The battle stands at {matchup(standing)}: "
        f"see `/log {latest.number}`.",
        tone=Tone.REFUSED,
        buttons=[button._replace(show=Show.PUBLIC) for button in step_buttons(latest)],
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


def _one_round(event: Threw, seed: bytes) -> Reply:
    lead = event.roll.defender_losses - event.roll.attacker_losses
    return Reply(
        f"rolls {event.line} · **{losses(event)}**",
        pairs_by_line(*throws_of(event, seed, 1)),
        dice_reading(event.round),
        Tone.ATTACKER if lead > 0 else Tone.DEFENDER if lead < 0 else Tone.PLAIN,
    )


def _battle_so_far(replay: Replay, standing: Attack, headline: str, *body: str) -> Reply:
    assert replay.odds
    return Reply(
        headline,
        [*body, f"From here the chance to win is {percent(replay.odds.win)}."],
        reading(standing),
        buttons=step_buttons(replay.entry),
        data={"win": replay.odds.win},
        asks=True,
    )


def _fight(event: Fought | Stepped, replay: Replay) -> Reply:
    entry, attack, result, odds = replay.entry, event.attack, replay.result, replay.odds
    assert result and odds
    body = []
    if result.rounds == 1:
        body += pairs_by_line(*throws_of(event, replay.seed, 1))
    elif result.rounds <= FEW_ROUNDS and len(attack.path) == 1:
        throws = throws_of(event, replay.seed, FEW_ROUNDS)
        body += [round_in_a_line(throw, attack) for throw in throws]
    hidden = [] if body else [Button("Show dice", "log", f"{entry.number} dice", Show.PRIVATE)]
    body += _armies(event, since=odds.attack)
    if len(attack.path) > 1:
        body.append(_territories(result))
    last = result.battles[-1]
    if last.defenders_left == 0:
        body.append(f"Move in **{between(last.last_dice, last.fighters_left)}**.")
    return Reply(
        f"**{ending(event)}** · {matchup(odds.attack)}",
        [*body, _fortune(event, result, odds)],
        reading(odds.attack),
        Tone.ATTACKER if result.won else Tone.DEFENDER,
        hidden,
        data={"won": result.won, "win": odds.win, "rounds": result.rounds},
    )


def _armies(event: Fought | Stepped, since: Attack) -> list[str]:
    sides = zip(
        ("Attacker", "Defender"), (since.armies, since.defenders), left_after(event), strict=True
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


def _fortune(event: Fought | Stepped, result: Result, odds: Odds) -> str:
    chance = f"The chance to win was {chance_of_taking(odds.attack, len(odds.taken), odds.win)}.\n"
    _, left = left_after(event)
    outcome = -left if left else result.battles[-1].fighters_left
    outcomes = odds.outcomes
    better, worse = outcomes.at_least(outcome + 1).total, outcomes.below(outcome).total
    if better > 0.6:
        return f"{chance}Unlucky: {percent(better, 0)} of such attacks end better."
    if worse > 0.6:
        verdict = "Lucky" if result.won else "Lucky, even so"
        return f"{chance}{verdict}: {percent(worse, 0)} of such attacks end worse."
    return f"{chance}A typical result."
