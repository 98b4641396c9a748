"""One channel's entries, in order, each against its dice and against what came before it."""

from typing import assert_never

from bot.log.audit.faults import require
from bot.log.audit.parts import ChannelPart
from bot.log.audit.records import GameRecord
from bot.log.entries import Entry, options_in
from bot.log.events import (
    BoardEvent,
    Dealt,
    Fought,
    Invaded,
    Moved,
    Opened,
    Retreated,
    Rolled,
    SeatChanged,
    Seeded,
    Stepped,
    Threw,
    Tossed,
    Voided,
    standing_after,
)
from bot.log.replay import agrees, faces_of, most_rounds, result_of
from engine.rules.ready import ready_attack

# More than any release has let a player roll. A made-up line could otherwise be replayed for ever.
_MOST_ARMIES, _MOST_TERRITORIES, _MOST_PLAIN_DICE = 1_000_000, 42, 20


class EntryChecks:
    def __init__(self, piece: ChannelPart) -> None:
        channel = piece.channel
        self._first, self._last, self._ends = channel["first"], channel["last"], piece.ends
        self._in_terminal = channel["id"] == "0"
        self._voids = {entry["voids"]: entry["number"] for entry in channel["entries"]}
        self._voidable: set[int] = set()
        self._gone: set[tuple[str, int]] = set()  # what entries have claimed of earlier parts
        self._open_battles: dict[int, Entry] = {}  # by the number of their latest step
        self._nonces: set[tuple[int | None, int]] = set()

    def check(self, entry: Entry, game: GameRecord | None) -> None:
        require(entry.game == (game["id"] if game else None), "is not in the game that was running")
        if isinstance(entry.event, BoardEvent):
            require(game and options_in(game["rules"]), "is a move, but its game has no board")
        match event := entry.event:
            case Dealt():
                self._check_nonce(entry, event.roll.nonce)
            case Moved() | SeatChanged():
                pass  # `BoardChecks` has the position
            case Invaded():
                _check_line(event)
                require(event.move.rounds in (None, 1), "has more rounds than the bot throws")
            case Fought() | Threw() | Opened():
                _check_line(event)
                self._voidable.add(entry.number)
            case Stepped() | Retreated():
                _check_line(event)
                self._check_step(entry, event)
            case Tossed():
                require(len(event.faces) == event.dice.count <= _MOST_PLAIN_DICE, "lacks its dice")
                self._voidable.add(entry.number)
            case Voided():
                self._check_void(event)
            case _:
                assert_never(event)
        if isinstance(event, Seeded):
            self._check_dice(entry, event, game)
        if standing_after(event):
            self._open_battles[entry.number] = entry

        void = entry.voided_by
        in_a_later_part = not self._ends and (void or 0) > self._last
        struck = self._voids.get(entry.root)
        require(
            void == struck or (in_a_later_part and not struck), "disagrees with the log's voids"
        )

    def _check_step(self, entry: Entry, step: Stepped | Retreated) -> None:
        if self._in_an_earlier_part("step", step.follows):
            require(0 < step.battle <= step.follows, "belongs to no battle")
            return
        before = self._open_battles.pop(step.follows, None)
        stood = before and (before.root, before.game, standing_after(before.event))
        goes_on = stood == (step.battle, entry.game, step.attack)
        require(goes_on, "does not go on from where its battle stood")

    def _check_void(self, void: Voided) -> None:
        if not self._in_an_earlier_part("void", void.number):
            require(void.number in self._voidable, "voids no earlier roll that still stood")
            self._voidable.remove(void.number)

    def _in_an_earlier_part(self, claim: str, number: int) -> bool:
        """Then all that can be checked is that no other entry makes the same claim."""
        if not 0 < number < self._first:
            return False
        require((claim, number) not in self._gone, f"is a second {claim} for #{number}")
        self._gone.add((claim, number))
        return True

    def _check_nonce(self, entry: Entry, nonce: int) -> None:
        require(nonce, "has no nonce")
        require((entry.game, nonce) not in self._nonces, "uses a nonce a second time")
        require(not self._in_terminal or nonce == entry.number, "has a chosen nonce")
        self._nonces.add((entry.game, nonce))

    def _check_dice(self, entry: Entry, event: Seeded, game: GameRecord | None) -> None:
        roll = event.roll
        if game:
            require(roll.seed is None, "has a seed of its own, but is in a game")
            self._check_nonce(entry, roll.nonce)
            seed = bytes.fromhex(game["seed"] or "")
        else:
            require(roll.nonce == 0, "has a game's nonce, but is in no game")
            require(roll.seed, "has no seed")
            seed = roll.seed or b""

        if isinstance(event, Tossed):
            require(
                not seed or event.faces == faces_of(event, seed), "logs other faces than it threw"
            )
        elif seed:
            result = result_of(event, seed)
            logged = f"{roll.attacker_losses:,} and {roll.defender_losses:,}"
            rolled = f"{result.attacker_losses:,} and {result.defender_losses:,}"
            require(agrees(event, result), f"logs losses of {logged}, but its dice give {rolled}")
        else:
            require(_could_be_lost(event), "logs losses that no dice could give")


def _check_line(event: Rolled | Opened | Retreated) -> None:
    attack = ready_attack(event.attack)
    small = max(attack.armies, attack.defenders) <= _MOST_ARMIES
    require(small and len(attack.path) <= _MOST_TERRITORIES, "is larger than the bot allows")
    require(not attack.balanced, "has dice that the bot never throws")
    require(isinstance(event, Fought) or len(attack.path) == 1, "is a battle along a path")
    require(len(event.defenders) in (0, 1, len(attack.path)), "has a defender with no territory")


def _could_be_lost(event: Rolled) -> bool:
    """All that can be said of a roll whose seed is still sealed."""
    attack, ours, theirs = event.attack, event.roll.attacker_losses, event.roll.defender_losses
    if ours > attack.fighters or theirs > attack.defenders:
        return False
    if most_rounds(event):
        return (
            ours + theirs == attack.full_round().limited_to(attack.fighters, attack.defenders).pairs
        )
    return len(attack.path) > 1 or attack.after(ours, theirs).finished
