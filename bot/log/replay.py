"""The log keeps seeds, not dice. This rolls an event from its seed, for the first time or again."""

from dataclasses import dataclass, field, replace

from bot.log.entries import Entry, Game
from bot.log.events import Opened, Rolled, Stepped, Threw, standing_after
from engine import Attack, Dice, Odds, Result, attack_odds, fight
from engine.battle import Throw, throws


@dataclass(frozen=True)
class Replay:
    """An entry, with all that follows from its seed."""

    entry: Entry
    seed: bytes = field(default=b"", repr=False)
    result: Result | None = None
    odds: Odds | None = None  # of the whole fight once it is over, and until then of the rest

    @property
    def chance_of_ending(self) -> float | None:
        """How likely the fight was to end as it did, if it has."""
        if not self.odds or not self.result or standing_after(self.entry.event):
            return None
        return self.odds.win if self.result.won else 1 - self.odds.win


def seed_of(event: Rolled, game: Game | None) -> bytes:
    return game.seed if game else event.roll.seed or b""


def result_of(event: Rolled, seed: bytes) -> Result:
    one_round = isinstance(event, Threw) or (isinstance(event, Stepped) and not event.blitz)
    return fight(event.attack, Dice(seed, event.roll.nonce), 1 if one_round else None)


def throws_of(event: Rolled, seed: bytes, rounds: int) -> list[Throw]:
    return list(throws(event.attack, Dice(seed, event.roll.nonce), rounds))


def agrees(event: Rolled, result: Result) -> bool:
    logged = event.roll.attacker_losses, event.roll.defender_losses
    return logged == (result.attacker_losses, result.defender_losses)


def replay(entry: Entry, game: Game | None, opening: Attack | None = None) -> Replay:
    """The entry, with the losses that its dice give. A step needs its battle's `opening`."""
    event = entry.event
    if isinstance(event, Opened):
        return Replay(entry, odds=attack_odds(event.attack))
    if not isinstance(event, Rolled):
        return Replay(entry)

    seed = seed_of(event, game)
    result = result_of(event, seed)
    roll = replace(
        event.roll, attacker_losses=result.attacker_losses, defender_losses=result.defender_losses
    )
    entry = replace(entry, event=replace(event, roll=roll))
    if isinstance(event, Threw):
        return Replay(entry, seed, result)
    judged = standing_after(entry.event) or opening or event.attack
    return Replay(entry, seed, result, attack_odds(judged))
