"""A short digest of a whole game, so that one comparison covers it. The format is frozen."""

import json
from collections.abc import Iterable
from hashlib import sha256

from bot.log.columns import columns_of
from bot.log.entries import Entry, Game
from bot.log.store import Store

_DIGITS = 20  # 80 bits: short enough to compare by eye, and too many to search for a match
_AT_ONCE = 200  # entries, so that other commands get their turn


class Fingerprint:
    """Give it a game's entries in order. It leaves out all that `/forget` can change."""

    def __init__(self, seed_hash: str, map_text: str = "") -> None:
        self._digest = sha256(f"riskbot/fingerprint/1:{seed_hash}\n".encode())
        if map_text:
            self._digest.update(f"{map_text}\n".encode())

    def add(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            c = columns_of(entry.event)
            dice = [c.nonce, c.attacker_losses, c.defender_losses, c.faces]
            row = [entry.number, c.kind, c.line, *dice, c.battle, c.follows, c.voids]
            row += filter(None, [c.move, entry.sealed.seal, entry.nth])
            self._digest.update(f"{json.dumps(row, separators=(',', ':'))}\n".encode())

    def __str__(self) -> str:
        digits = self._digest.hexdigest()[:_DIGITS]
        return "-".join(digits[start : start + 4] for start in range(0, _DIGITS, 4))


async def fingerprint_of(game: Game, store: Store) -> str | None:
    """None while it runs."""
    if game.last is None:
        return None
    fingerprint = Fingerprint(game.hash, game.map_text)
    for first in range(game.first, game.last + 1, _AT_ONCE):
        last = min(first + _AT_ONCE - 1, game.last)
        entries = await store.entries.between(game.place, first, last)
        fingerprint.add(entry for entry in entries if entry.game == game.id)
    return str(fingerprint)
