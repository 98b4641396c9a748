"""`/verify`: one roll, replayed from its seed. It also answers a solo game's Hashes button."""

import re
from dataclasses import replace
from typing import NamedTuple

from bot.log.audit.fingerprint import fingerprint_of
from bot.log.events import Dealt, Moved, SeatChanged, Seeded, Unopposed
from bot.log.replay import seed_of
from bot.messages import Refusal, Reply
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from bot.pipeline.numbers import entry_number
from bot.pipeline.pace import is_everyday
from bot.views.board.proofs import proof_unfolded
from bot.views.verdicts import roll_verdict, still_sealed


class PostedProof(NamedTuple):
    game: int
    digest: str  # its hash or its fingerprint


async def read(line: str, context: Context) -> int | PostedProof:
    if context.request.origin.pressed and (
        found := re.fullmatch(r"game (\d{1,18}) ([\w-]+)", line)
    ):
        return PostedProof(int(found[1]), found[2])
    return entry_number(line)


async def run(asked: int | PostedProof, context: Context) -> Reply:
    if isinstance(asked, int):
        return await _replayed(asked, context)
    game = await context.store.games.numbered(context.place, asked.game)
    if game is None:
        raise Refusal("That game has been erased.")
    async with context.work.admitted(game.last is None):
        return proof_unfolded(game, await fingerprint_of(game, context.store), asked.digest)


async def _replayed(number: int, context: Context) -> Reply:
    entry = await context.entry(number)
    event = entry.event
    if isinstance(event, Dealt | Moved | SeatChanged):
        whole = "`/log export` has the deal, the cards and every move, for `riskbot verify`"
        raise Refusal(f"#{number} threw no dice. {whole}.")
    if not isinstance(event, Seeded):
        raise Refusal(f"#{number} threw no dice, so there is nothing to replay.")
    game = await context.store.games.of(entry)
    if game and not game.revealed_seed:
        reply = still_sealed(entry, event, game)
    else:
        seed = seed_of(event, game)
        everyday = isinstance(event, Unopposed) or is_everyday(event.attack)
        reply = await context.work.compute(lambda: roll_verdict(entry, event, game, seed), everyday)
    return replace(reply, buttons=context.share(str(number)))


COMMAND = Command(
    "verify",
    Group.HISTORY,
    "replay a roll",
    "Replay a roll from its seed, once the game has ended.",
    {"12": "replay #12"},
    Action(read, run),
    recent="numbers",
)
