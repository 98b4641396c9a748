"""How a roll reads: a few lines, with the rest behind Show dice."""

from dataclasses import replace
from typing import assert_never

from bot.log.audit.records import entry_record
from bot.log.entries import Entry
from bot.log.events import (
    Dealt,
    Defended,
    Drew,
    Fought,
    Invaded,
    Moved,
    Opened,
    Retreated,
    Rolled,
    SeatChanged,
    Stepped,
    Threw,
    Tossed,
    Voided,
    standing_after,
)
from bot.log.replay import Replay, throws_of
from bot.messages import Button, Player, Reply, Show, Tone
from bot.views.board.entries import recalled
from bot.views.dice import show_dice, throw_shown
from bot.views.draws import dice_thrown, items_drawn
from bot.views.fights import FEW_ROUNDS, afterwards, ending, from_here, rare_remark
from bot.views.formatting import (
    chance_of_taking,
    counted,
    dice_reading,
    dotted,
    kept,
    matchup,
    round_outcome,
    terms,
)
from bot.views.listing import rolled_by, rounds_thrown
from bot.views.markup import quote, who
from engine import Attack

STEPS = ("roll", "blitz", "retreat")  # a battle's buttons, and the words of their lines
_MOST_NAMES = 5  # all the opponents at a full table


def report(replay: Replay) -> Reply:
    entry, reply = replay.entry, _what_happened(replay)
    named = entry.event.named if isinstance(entry.event, Defended) else []
    struck = [f"**Struck out by #{entry.voided_by}.**"] if entry.voided_by else []
    part_of = f"battle #{entry.root}" if entry.root != entry.number else ""
    deed = f"{who(entry.actor)} {reply.headline}"
    return replace(
        reply,
        headline=dotted(deed, _against(named), rolled_by(entry), quote(entry.note)),
        body=[*struck, *reply.body],
        footer=dotted(f"#{entry.number}", part_of, reply.footer),
        data={**entry_record(entry), **reply.data},
    )


def _against(defenders: list[Player]) -> str:
    others = f" and {len(defenders) - _MOST_NAMES} more" if len(defenders) > _MOST_NAMES else ""
    return f"against {', '.join(map(who, defenders[:_MOST_NAMES]))}{others}" if defenders else ""


def _what_happened(replay: Replay) -> Reply:
    match event := replay.entry.event:
        case Dealt() | Moved() | Invaded() | SeatChanged():
            return recalled(replay, event)
        case Voided(number):
            return Reply(f"strikes out #{number}")
        case Tossed():
            return dice_thrown(event)
        case Drew():
            return items_drawn(replay.entry, event)
        case Threw():
            return _rounds(event, replay)
        case Retreated():
            return Reply(f"retreats at {matchup(event.attack)}", tone=Tone.DEFENDER)
        case Opened():
            return _battle_so_far(replay, event.attack, f"attacks · **{matchup(event.attack)}**")
        case Stepped() if standing_after(event):
            return _battle_round(event, replay)
        case Fought() if event.goes_on:
            return _cut_short(event, replay)
        case Fought() | Stepped():
            return _fight(event, replay)
        case _:
            assert_never(event)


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


def _dice(event: Rolled, replay: Replay, rounds: int = 1) -> list[str]:
    return [throw_shown(throw) for throw in throws_of(event, replay.seed, rounds)]


def _terms(attack: Attack) -> str:
    return dotted(kept(attack.keep) if attack.keep != 1 else "", terms(attack.defence))


def _rounds(event: Threw, replay: Replay) -> Reply:
    lost, killed = event.roll.attacker_losses, event.roll.defender_losses
    throws = throws_of(event, replay.seed, event.most_rounds)
    return Reply(
        f"rolls {rounds_thrown(event)} · **{round_outcome(lost, killed).lower()}**",
        list(map(throw_shown, throws)),
        dice_reading(event.round),
        Tone.ATTACKER if killed > lost else Tone.DEFENDER if killed < lost else Tone.PLAIN,
        data={"dice": [[throw.attack, throw.defence] for throw in throws]},
    )


def _cut_short(event: Fought, replay: Replay) -> Reply:
    """An attack whose rounds ran out. The chance is that of fighting on."""
    attack, result, odds = event.attack, replay.result, replay.odds
    assert result and odds
    few = result.rounds <= FEW_ROUNDS
    dice = _dice(event, replay, result.rounds) if few else []
    return Reply(
        f"**stops after {counted(result.rounds, 'round')}** · {matchup(attack)}",
        [*dice, *afterwards(attack, result), from_here(odds)],
        _terms(attack),
        buttons=[] if few else [show_dice(replay.entry)],
        data={"won": False, "win": odds.win, "rounds": result.rounds},
    )


def _battle_round(event: Stepped, replay: Replay) -> Reply:
    losses = round_outcome(event.roll.attacker_losses, event.roll.defender_losses)
    headline = f"rolls · now **{matchup(event.standing)}**"
    return _battle_so_far(replay, event.standing, headline, *_dice(event, replay), f"{losses}.")


def _battle_so_far(replay: Replay, standing: Attack, headline: str, *body: str) -> Reply:
    assert replay.odds
    return Reply(
        headline,
        [*body, from_here(replay.odds)],
        _terms(standing),
        buttons=step_buttons(replay.entry),
        data={"win": replay.odds.win},
        asks=True,
    )


def _fight(event: Fought | Stepped, replay: Replay) -> Reply:
    """A battle's last step has its own dice and losses. The chance and the luck are the whole's."""
    attack, result, odds = event.attack, replay.result, replay.odds
    assert result and odds
    few = result.rounds <= FEW_ROUNDS and len(attack.path) == 1
    body = [*(_dice(event, replay, result.rounds) if few else []), *afterwards(attack, result)]
    if odds.attack != attack:
        body.append(f"The battle began at {matchup(odds.attack)}.")
    if remark := rare_remark(result, odds):
        body.append(remark)
    did = ending(attack, result.attacker_losses, result.defender_losses)
    chance = chance_of_taking(odds.attack, len(odds.taken), odds.win)
    return Reply(
        f"**{did}** · {matchup(attack)}",
        body,
        dotted(f"the chance was {chance}", _terms(attack)),
        Tone.ATTACKER if result.won else Tone.DEFENDER,
        [] if few else [show_dice(replay.entry)],
        data={"won": result.won, "win": odds.win, "rounds": result.rounds},
    )
