"""`/attack` and `/roll`."""

from dataclasses import replace

from bot.log.entries import Entry, Game, Kind
from bot.log.store import Store
from bot.messages import Refusal, Reply, Request
from bot.pipeline.context import rules_of
from bot.pipeline.recording import attack_entry, only_press, record
from bot.pipeline.work import effort_of
from bot.views.rolls import report
from engine import parse_attack
from engine.questions import parse_roll


async def attack(request: Request, store: Store) -> Reply:
    typed = parse_attack(request.line)

    def entry_in(game: Game | None) -> Entry:
        meant = parse_attack(request.line, rules_of(game)) if game else typed
        return attack_entry(request, Kind.ATTACK, meant)

    if not request.pressed:
        return report(await record(request, store, effort_of(typed), entry_in))

    # An Attack button rolls once, so its message's id stands in for the interaction's.
    with only_press(request.place, request.pressed):
        if rolled := await store.answer_to(request.place, request.pressed):
            raise Refusal(f"That was rolled as #{rolled.number}. For another roll, type `/attack`.")
        once = replace(request, interaction=request.pressed)
        return report(await record(once, store, effort_of(typed), entry_in))


async def roll(request: Request, store: Store) -> Reply:
    def entry_in(game: Game | None) -> Entry:
        asked = parse_roll(request.line, rules_of(game))
        line = str(asked.round)
        return Entry(request.place, request.player, Kind.ROLL, line, asked.mention, asked.note)

    entry_in(None)  # bad dice are refused before anything is promised
    return report(await record(request, store, 0, entry_in))
