"""How dice are shown: each side's faces in a message, or digits in a file."""

from collections.abc import Callable, Iterator, Sequence

from bot.log.entries import Entry
from bot.log.events import Rolled
from bot.log.replay import throws_of
from bot.messages import Button, File, Reply, Show
from bot.views.formatting import counted, dotted, matchup, number
from bot.views.markup import defending_face, face, side, who
from engine import Attack
from engine.battle import Throw

ROUNDS_IN_A_MESSAGE = 25
ROUNDS_IN_A_FILE = 10_000
_BYTES_A_ROUND = 100


def throw_shown(throw: Throw) -> str:
    """One round. Each side's dice are highest first, which is how they pair off."""
    ours = _hand(face, throw.attack, throw.attack_modified, throw.attack_eights)
    theirs = _hand(defending_face, throw.defence, throw.modified, throw.defence_eights)
    return f"{side('attacker')} {ours}  {side('defender')} {theirs}"


def _hand(
    draw: Callable[[int], str], thrown: Sequence[int], counts: Sequence[int], eights: Sequence[bool]
) -> str:
    shown = []
    for die, worth, eight in zip(thrown, counts, eights, strict=True):
        bonus = number(worth - die, sign="+") if worth != die else ""
        shown.append(draw(die) + ("ᵈ⁸" if eight else "") + bonus)
    return " ".join(shown)


def _hand_in_digits(thrown: Sequence[int], counts: Sequence[int], eights: Sequence[bool]) -> str:
    dice = " ".join(f"{die}{'*' * eight}" for die, eight in zip(thrown, eights, strict=True))
    return dice if counts == thrown else f"{dice} (as {' '.join(map(str, counts))})"


def _left(throw: Throw, attack: Attack) -> str:
    """The armies on the two territories. Past the first of a path, one stays behind."""
    behind = 1 if throw.territory else attack.keep
    return f"{throw.fighters_left + behind:,} v {throw.defenders_left:,}"


def show_dice(entry: Entry) -> Button:
    return Button("Show dice", "log", f"{entry.number} dice", Show.PRIVATE)


def all_dice(entry: Entry, event: Rolled, seed: bytes, rounds: int, file_limit: int) -> Reply:
    """Show dice: a message for a short fight, and a file for a long one."""
    attack = event.attack
    headline = dotted(
        f"The dice of #{entry.number}", who(entry.actor), matchup(attack), counted(rounds, "round")
    )
    throws = throws_of(
        event, seed, min(rounds, ROUNDS_IN_A_FILE, file_limit // _BYTES_A_ROUND - 50)
    )
    data = {"rounds": rounds, "dice": [[throw.attack, throw.defence] for throw in throws]}
    if rounds <= ROUNDS_IN_A_MESSAGE:
        lines = []
        for place, throw in _with_arrivals(throws, attack):
            lines += [f"**{place}**"] if place else []
            lines.append(f"{throw_shown(throw)} → {_left(throw, attack)}")
        footer = "Highest die meets highest. After the arrow are the armies left."
        return Reply(headline, lines, footer, data=data)

    cut = (
        f"Cut short: the first {len(throws):,} of {rounds:,} rounds."
        if len(throws) < rounds
        else ""
    )
    lines = [
        f"Roll #{entry.number}: {event.line}",
        "round: attack dice | defence dice -> armies left",
        "* marks a d8" if "d8" in event.line else "",
    ]
    for count, (place, throw) in enumerate(_with_arrivals(throws, attack), 1):
        ours = _hand_in_digits(throw.attack, throw.attack_modified, throw.attack_eights)
        theirs = _hand_in_digits(throw.defence, throw.modified, throw.defence_eights)
        lines += [place, f"{count}: {ours} | {theirs} -> {_left(throw, attack)}"]
    file = File(
        f"dice-{entry.number}.txt", "".join(f"{line}\n" for line in [*lines, cut] if line).encode()
    )
    return Reply(headline, [cut or "Every round is in the file."], files=[file], data=data)


def _with_arrivals(throws: Sequence[Throw], attack: Attack) -> Iterator[tuple[str, Throw]]:
    """Each throw, with its territory's name if it is a campaign's first there."""
    at = None
    for throw in throws:
        arrived = len(attack.path) > 1 and throw.territory != at
        at = throw.territory
        yield f"Territory {at + 1}" if arrived else "", throw
