"""`/void` and `/verify`: settling an argument from the log."""

import re
from dataclasses import replace

from bot.log.entries import Entry, Kind
from bot.log.store import Store
from bot.messages import Refusal, Reply, Request, Tone
from bot.pipeline.context import entry_numbered, roll_number, share
from bot.pipeline.recording import record
from bot.pipeline.work import analyse, effort_of
from bot.views.markup import who
from bot.views.rolls import report, summary
from engine import RiskError
from engine.scanning import split_note


def _parse_void(line: str) -> tuple[int, str]:
    """The number may have a `#` of its own, and the reason may come without one."""
    typed = re.fullmatch(r"(?s)\s*([#＃]?\s*\d+(?:,\d{3})*)(.*)", line)
    second_number = typed and re.match(r"(?i)[\s,.&-]*(and\s*)?(\d|#\d+\s*$)", typed[2])
    if not typed or second_number:
        raise RiskError("Give one roll's number, and then the reason.", "12 # wrong stack")
    _, reason = split_note("#" + re.sub(r"^[\s,:]*[#＃]?", "", typed[2]))
    return roll_number(typed[1]), reason


async def void(request: Request, store: Store) -> Reply:
    number, reason = _parse_void(request.line)
    target = await entry_numbered(request, store, number)
    if target.kind is Kind.VOID:
        raise Refusal(f"#{target.number} is a void, which can't be taken back.")
    if target.player.key != request.player.key and not request.moderator:
        raise Refusal(f"Only its author ({who(target.player)}) or a moderator can strike that out.")
    if target.voided_by and not await store.answer_to(request.place, request.interaction):
        raise Refusal(f"#{target.number} was struck out already, by #{target.voided_by}.")
    entry = Entry(request.place, request.player, Kind.VOID, note=reason, voids=target.root)
    roll = await record(request, store, 0, lambda game: entry)
    reply = report(roll)
    struck = [summary(replace(target, voided_by=roll.entry.number))]
    if target.battle or target.kind is Kind.BATTLE:
        struck.append("A battle is struck out whole, with every round.")
    return replace(reply, body=[*struck, *reply.body])


async def verify(request: Request, store: Store) -> Reply:
    entry = await entry_numbered(request, store, roll_number(request.line))
    if not entry.kind.has_dice:
        raise Refusal(f"#{entry.number} threw no dice, so there is nothing to replay.")
    game = await store.game_of(entry)
    buttons = share(request, str(entry.number))
    if game and not game.revealed_seed:
        return Reply(
            f"#{entry.number} can't be replayed yet: **the seed is still sealed**",
            [
                "It is revealed at `/game end`. Its hash is:",
                f"`{game.hash}`",
                f"The roll's nonce is `{entry.nonce}`.",
            ],
            buttons=buttons,
            data={"verified": None, "hash": game.hash, "nonce": str(entry.nonce)},
        )
    seed = entry.seed_in(game) or b""
    result = await analyse(request, effort_of(entry.attack), lambda: entry.fight(seed))
    holds = entry.agrees_with(result)
    body = [
        summary(entry),
        f"Replayed, the attacker loses {result.attacker_losses:,} and the defender "
        f"{result.defender_losses:,}.",
        f"Seed `{seed.hex()}`",
        f"Nonce `{entry.nonce}`",
    ]
    if game:
        body += [f"Hash `{game.hash}`", "Compare the hash with the one that the game began with."]
        if not request.in_terminal:
            body.append("The nonce is the id of the roll's message.")
    else:
        body.append(
            "Outside a game no seed is sealed beforehand, "
            "so this shows only that the log matches its dice."
        )
    verdict = (
        "**holds**: its seed gives the logged"
        if holds
        else "**does not hold**: its seed gives another"
    )
    return Reply(
        f"#{entry.number} {verdict} outcome",
        body,
        tone=Tone.PLAIN if holds else Tone.FAILED,
        buttons=buttons,
        data={"verified": holds, "seed": seed.hex(), "nonce": str(entry.nonce)},
    )
