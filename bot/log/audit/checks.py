"""One channel's entries, in order, each against its dice and against what came before it."""

from typing import assert_never

from bot.log.audit.faults import require
from bot.log.audit.parts import ChannelPart
from bot.log.audit.records import GameRecord
from bot.log.computers import NONCE_STEP
from bot.log.entries import Entry, options_in
from bot.log.events import (
    BoardEvent,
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
    Seeded,
    Stepped,
    Threw,
    Tossed,
    Unopposed,
    Voided,
    standing_after,
)
from bot.log.replay import agrees, faces_of, result_of
from engine.rules.ready import ready_attack
from engine.stored import split_rounds

# More than any release has let a player roll. A made-up line could otherwise be replayed for ever.
_MOST_ARMIES, _MOST_TERRITORIES, _MOST_FACES, _MOST_SIDES = 1_000_000, 42, 100, 1_000
_LARGEST_MAP = 255  # territories, all of which a computer may attack in one path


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
        self._previous: Entry | None = None
        self._previous_invasion: Entry | None = None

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
                require(not split_rounds(event.line)[1], "has rounds in its line, not in its move")
            case Fought() | Threw() | Opened():
                _check_line(event)
                self._voidable.add(entry.number)
            case Stepped() | Retreated():
                _check_line(event)
                self._check_step(entry, event)
            case Tossed() | Drew():
                _check_faces(event)
                self._voidable.add(entry.number)
            case Voided():
                self._check_void(event)
            case _:
                assert_never(event)
        if isinstance(event, Seeded):
            self._check_dice(entry, event, game)
        _check_seal(entry)
        if isinstance(event, Invaded):
            self._check_run(entry, event)
        elif entry.nth:
            self._check_order(entry, entry.nth)
        self._previous = entry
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

    def _check_order(self, entry: Entry, nth: int) -> None:
        """A turn's orders stand in a row, and in a game their nonces follow from the first."""
        event, before = entry.event, self._previous
        require(type(event) is Fought, "is one of a turn's orders, but is no attack")
        if nth == 1 or (before is None and entry.number >= nth):
            return
        in_a_row = before and (before.nth, before.game) == (nth - 1, entry.game)
        require(in_a_row, "is out of its place in a turn's orders")
        assert before and isinstance(before.event, Fought) and isinstance(event, Fought)
        if entry.game and not self._in_terminal:
            step = event.roll.nonce - before.event.roll.nonce
            require(step == NONCE_STEP, "has not the next nonce of its message")

    def _check_run(self, entry: Entry, event: Invaded) -> None:
        """The attacks of a run of Go are numbered, and their nonces follow from the first."""
        before, self._previous_invasion = self._previous_invasion, entry
        if not entry.nth or entry.nth == 1 or (before is None and self._first > 1):
            return
        in_a_row = before and (before.nth, before.game) == (entry.nth - 1, entry.game)
        require(in_a_row, "is out of its place in a run of attacks")
        assert before and isinstance(before.event, Invaded)
        step = event.roll.nonce - before.event.roll.nonce
        require(step == NONCE_STEP, "has not the next nonce of its message")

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

        if isinstance(event, Unopposed):
            what = "other faces than it threw" if isinstance(event, Tossed) else "another draw"
            require(not seed or event.faces == faces_of(event, seed), f"logs {what}")
        elif seed:
            result = result_of(event, seed)
            logged = f"{roll.attacker_losses:,} and {roll.defender_losses:,}"
            rolled = f"{result.attacker_losses:,} and {result.defender_losses:,}"
            require(agrees(event, result), f"logs losses of {logged}, but its dice give {rolled}")
        else:
            require(_could_be_lost(event), "logs losses that no dice could give")


def _check_faces(event: Unopposed) -> None:
    """All that can be said without the seed."""
    if isinstance(event, Tossed):
        count, most = event.dice.count, event.dice.sides
    else:
        count, most = event.draw.drawn, event.draw.items
        require(len(set(event.faces)) == len(event.faces), "draws an item twice")
    require(len(event.faces) == count <= _MOST_FACES, "lacks its dice")
    require(max(event.faces) <= most <= _MOST_SIDES, "logs other faces than its dice have")


def _check_seal(entry: Entry) -> None:
    event, sealed = entry.event, entry.sealed
    if isinstance(event, Drew):
        listed = len(sealed.items) == (event.draw.items if sealed.salt else 0)
        require(sealed.seal and listed and not sealed.beneficiary, "lacks its items, or their seal")
        require(sealed.holds, "has other items than were sealed")
    else:
        for_another = isinstance(event, Defended | Tossed) and not isinstance(event, Invaded)
        require(not sealed.items and (for_another or not sealed.seal), "has nothing to seal")
        require(sealed.holds, "is for another player than the one that was sealed")


def _check_line(event: Rolled | Opened | Retreated) -> None:
    attack = ready_attack(event.attack)
    small = max(attack.armies, attack.defenders) <= _MOST_ARMIES
    longest = _LARGEST_MAP if isinstance(event, Invaded) else _MOST_TERRITORIES
    require(small and len(attack.path) <= longest, "is larger than the bot allows")
    require(not attack.balanced, "has dice that the bot never throws")
    to_the_end = isinstance(event, Fought) and event.most_rounds is None
    require(to_the_end or len(attack.path) == 1, "is a battle along a path")
    require(len(event.defenders) in (0, 1, len(attack.path)), "has a defender with no territory")


def _could_be_lost(event: Rolled) -> bool:
    """All that can be said of a roll whose seed is still sealed."""
    attack, ours, theirs = event.attack, event.roll.attacker_losses, event.roll.defender_losses
    if ours > attack.fighters or theirs > attack.defenders:
        return False
    if rounds := event.most_rounds:
        pairs = attack.full_round().limited_to(attack.fighters, attack.defenders).pairs
        if rounds == 1 or isinstance(event, Threw):
            return ours + theirs == rounds * pairs
        thrown = rounds <= ours + theirs or attack.after(ours, theirs).finished
        return thrown and ours + theirs <= rounds * pairs
    return len(attack.path) > 1 or attack.after(ours, theirs).finished
