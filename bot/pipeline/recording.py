"""The one way into the log: acknowledge, roll, commit, and only then show."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from bot.log.entries import Entry, Game, Kind
from bot.log.store import Store
from bot.log.store.queries import now
from bot.messages import Place, Refusal, Request
from bot.pipeline.context import player_key
from bot.pipeline.work import ROLLS, begin, effort_of, run
from engine import Attack, Odds, Result, attack_odds
from engine.dice import SEED_BYTES
from engine.luck import Luck, luck_of

_TRIES = 20  # a try is lost only when a game starts or ends, or a terminal takes the number
_pressing: set[tuple[Place, int]] = set()


@dataclass(frozen=True)
class Roll:
    """An entry, with all that follows from its seed."""

    entry: Entry
    seed: bytes = field(default=b"", repr=False)
    result: Result | None = None
    odds: Odds | None = None  # of the whole fight once it is over, and until then of the rest

    @property
    def chance_of_ending(self) -> float | None:
        if self.odds is None or self.entry.battle_goes_on:
            return None
        return self.odds.win if self.entry.won else 1 - self.odds.win


@contextmanager
def only_press(place: Place, button: int) -> Iterator[None]:
    """The database lets one press through. This tells the others, while that is still private."""
    if (place, button) in _pressing:
        raise Refusal("That is being rolled already.")
    _pressing.add((place, button))
    try:
        yield
    finally:
        _pressing.remove((place, button))


def attack_entry(request: Request, kind: Kind, attack: Attack) -> Entry:
    line = str(attack.defence.against(attack.armies))
    return Entry(request.place, request.player, kind, line, attack.mention, attack.note)


async def record(
    request: Request, store: Store, effort: int, entry_in: Callable[[Game | None], Entry]
) -> Roll:
    """Log what `entry_in` makes of the running game. Call it once the line is known to be good."""
    message = await begin(request, effort)
    for _ in range(_TRIES):
        game = await store.running_game(request.place)
        entry = replace(entry_in(game), time=now(), game=game.id if game else None)
        if entry.battle is None:
            entry = replace(entry, defender=await player_key(request, store, entry.defender))
        if entry.kind.has_dice:
            entry = await _with_dice(request, store, entry, message)
        roll = await _roll(store, entry, entry.seed_in(game))
        luck = luck_of(roll.result) if roll.result else (Luck(), Luck())
        if number := await store.append(
            roll.entry, request.interaction, luck, roll.chance_of_ending
        ):
            return replace(roll, entry=replace(roll.entry, number=number))
        if stored := await store.answer_to(request.place, request.interaction):
            return await replay(store, stored)
        if entry.follows or entry.voids:
            break
    raise Refusal("The log changed just then, so nothing was rolled. Look at `/log` and try again.")


async def replay(store: Store, entry: Entry) -> Roll:
    return await _roll(store, entry, entry.seed_in(await store.game_of(entry)))


async def _with_dice(request: Request, store: Store, entry: Entry, message: int | None) -> Entry:
    """In a game the nonce is one that the host cannot choose. See docs/verification.md."""
    if entry.game is None:
        return replace(entry, seed=secrets.token_bytes(SEED_BYTES), nonce=0)
    if request.in_terminal:  # which has no messages
        number = await store.last_number(request.place) + 1
        return replace(entry, number=number, nonce=number)
    if message is None:
        raise Refusal("In a game each roll needs a message of its own, so nothing was rolled.")
    return replace(entry, nonce=message)


async def _roll(store: Store, entry: Entry, seed: bytes | None) -> Roll:
    if entry.kind in (Kind.VOID, Kind.RETREAT):
        return Roll(entry)
    opening = (entry.battle and await store.entry(entry.place, entry.battle)) or entry

    def job() -> Roll:
        if entry.kind is Kind.BATTLE or seed is None:
            return Roll(entry, odds=attack_odds(entry.attack))
        result = entry.fight(seed)
        rolled = replace(
            entry, attacker_losses=result.attacker_losses, defender_losses=result.defender_losses
        )
        if entry.kind is Kind.ROLL:
            return Roll(rolled, seed, result)
        odds = attack_odds(rolled.standing if rolled.battle_goes_on else opening.attack)
        return Roll(rolled, seed, result, odds)

    return await run(ROLLS, effort_of(opening.attack), job)
