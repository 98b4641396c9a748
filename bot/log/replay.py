"""The log keeps seeds, not dice. This rolls an event from its seed, for the first time or again."""

from dataclasses import dataclass, field, replace

from bot.log.entries import Entry, Game
from bot.log.events import Fought, Opened, Rolled, Seeded, Threw, Tossed, Unopposed, standing_after
from engine import Attack, Dice, Odds, Result, attack_odds, fight
from engine.battle import Throw, throws
from engine.board import Map
from engine.luck import Luck, luck_of


@dataclass(frozen=True)
class Replay:
    """An entry, with all that follows from its seed."""

    entry: Entry
    seed: bytes = field(default=b"", repr=False)
    result: Result | None = None
    odds: Odds | None = None  # of the whole fight once it is over, and until then of the rest
    shares: tuple[Luck, ...] = ()  # each territory's defender's, where they are several
    map: Map | None = None  # of an attack on the bot's own board

    @property
    def chance_of_ending(self) -> float | None:
        """How likely the fight was to end as it did, if it has."""
        event = self.entry.event
        goes_on = standing_after(event) or (isinstance(event, Fought) and event.goes_on)
        if not self.odds or not self.result or goes_on:
            return None
        return self.odds.win if self.result.won else 1 - self.odds.win


def seed_of(event: Seeded, game: Game | None) -> bytes:
    return game.seed if game else event.roll.seed or b""


def result_of(event: Rolled, seed: bytes) -> Result:
    return fight(event.attack, Dice(seed, event.roll.nonce), event.most_rounds)


def throws_of(event: Rolled, seed: bytes, rounds: int) -> list[Throw]:
    return list(throws(event.attack, Dice(seed, event.roll.nonce), rounds))


def faces_of(event: Unopposed, seed: bytes) -> tuple[int, ...]:
    dice = Dice(seed, event.roll.nonce)
    return dice.roll(event.dice) if isinstance(event, Tossed) else dice.draw(event.draw)


def shares_of(attack: Attack, dice: Dice, result: Result) -> tuple[Luck, ...]:
    """The defender's luck at each territory: the same dice, thrown a battle at a time."""
    shares = [Luck()] * len(attack.path)
    for place, battle in enumerate(result.battles):
        here = replace(attack, armies=battle.fighters + attack.keep, path=(attack.path[place],))
        _, shares[place] = luck_of(fight(here, dice))
    return tuple(shares)


def agrees(event: Rolled, result: Result) -> bool:
    logged = event.roll.attacker_losses, event.roll.defender_losses
    return logged == (result.attacker_losses, result.defender_losses)


def replay(entry: Entry, game: Game | None, opening: Attack | None = None) -> Replay:
    """The entry, with the losses that its dice give. A step needs its battle's `opening`."""
    event = entry.event
    if isinstance(event, Opened):
        return Replay(entry, odds=attack_odds(event.attack))
    if isinstance(event, Unopposed):
        seed = seed_of(event, game)
        return Replay(replace(entry, event=replace(event, faces=faces_of(event, seed))), seed)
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
    if type(entry.event) is Fought and entry.event.goes_on:
        judged = event.attack.after(roll.attacker_losses, roll.defender_losses)
    several = len(event.defenders) > 1
    shares = shares_of(event.attack, Dice(seed, roll.nonce), result) if several else ()
    map_ = game.map if game and game.options else None
    return Replay(entry, seed, result, attack_odds(judged), shares, map_)
