"""Computers as the log knows them: players with keys of their own, and nonces for their dice."""

from collections.abc import Iterable
from itertools import count

from bot.messages import Player

PREFIX = "bot:"
STAND_IN = Player(f"{PREFIX}stand-in", "The stand-in")  # acts for a player whose time is up
# Between the nonces of a run of computers' attacks, which starts at the id of their message.
# Discord gives messages of one millisecond ids that are 1 apart, so the step is larger.
NONCE_STEP = 10**12


def new_computer(level: str, beside: Iterable[Player]) -> Player:
    """A computer with the lowest number that none of these players has.

    Its name is one word, so that a phone never breaks a line within it.
    """
    taken = {player.name for player in beside}
    number = next(number for number in count(1) if f"Bot{number}" not in taken)
    return Player(f"{PREFIX}{level}:{number}", f"Bot{number}")


def is_computer(player: Player) -> bool:
    return player.key.startswith(PREFIX)


def level_of(computer: Player) -> str:
    return computer.key.split(":")[1]
