"""How dice are shown: paired faces in a message, or digits in a file."""

from collections.abc import Iterator, Sequence

from bot.log.entries import Entry
from bot.log.events import Rolled
from bot.log.replay import throws_of
from bot.messages import File, Reply
from bot.views.formatting import counted, dotted, matchup, number
from bot.views.markup import face, who
from engine import Attack
from engine.battle import Throw

ROUNDS_IN_A_MESSAGE = 25
ROUNDS_IN_A_FILE = 10_000
_BYTES_A_ROUND = 80


def _defence(throw: Throw) -> list[str]:
    return [
        face(thrown) + (number(counts - thrown, sign="+") if counts != thrown else "")
        for thrown, counts in zip(throw.defence, throw.modified, strict=True)
    ]


def _pairs(throw: Throw) -> Iterator[str]:
    for ours, counts, theirs in zip(throw.attack, throw.modified, _defence(throw), strict=False):
        yield f"{face(ours)} {'>' if ours > counts else '<' if ours < counts else '='} {theirs}"


def _unpaired(throw: Throw) -> str:
    pairs = len(throw.pairs_lost)
    return " ".join([*map(face, throw.attack[pairs:]), *_defence(throw)[pairs:]])


def pairs_by_line(throw: Throw) -> list[str]:
    lines = [
        f"{pair}  {'attacker' if lost else 'defender'} loses 1"
        for pair, lost in zip(_pairs(throw), throw.pairs_lost, strict=True)
    ]
    if spare := _unpaired(throw):
        side = "attacker" if len(throw.attack) > len(throw.defence) else "defender"
        lines.append(f"{spare}  {side}'s, unpaired")
    return lines


def _left(throw: Throw, attack: Attack) -> str:
    """The armies on the two territories. Past the first of a path, one stays behind."""
    behind = 1 if throw.territory else attack.keep
    return f"{throw.fighters_left + behind:,} v {throw.defenders_left:,}"


def round_in_a_line(throw: Throw, attack: Attack) -> str:
    spare = _unpaired(throw)
    pairs = [pair.replace(" ", "") for pair in _pairs(throw)]
    return "  ".join([*pairs, *([f"({spare})"] if spare else []), f"→ {_left(throw, attack)}"])


def all_dice(entry: Entry, event: Rolled, seed: bytes, rounds: int, file_limit: int) -> Reply:
    """Show dice: a message for a short fight, and a file for a long one."""
    attack = event.attack
    headline = dotted(
        f"The dice of #{entry.number}", who(entry.player), matchup(attack), counted(rounds, "round")
    )
    throws = throws_of(
        event, seed, min(rounds, ROUNDS_IN_A_FILE, file_limit // _BYTES_A_ROUND - 50)
    )
    data = {"rounds": rounds, "dice": [[throw.attack, throw.defence] for throw in throws]}
    if rounds <= ROUNDS_IN_A_MESSAGE:
        lines = []
        for place, throw in _with_arrivals(throws, attack):
            lines += [*([f"**{place}**"] if place else []), round_in_a_line(throw, attack)]
        footer = "The attacker's die is on the left. Dice in brackets had no partner."
        return Reply(headline, lines, footer, data=data)

    cut = (
        f"Cut short: the first {len(throws):,} of {rounds:,} rounds."
        if len(throws) < rounds
        else ""
    )
    lines = [
        f"Roll #{entry.number}: {event.line}",
        "round: attack dice | defence dice -> armies left",
    ]
    for count, (place, throw) in enumerate(_with_arrivals(throws, attack), 1):
        ours, theirs, counts = (
            " ".join(map(str, dice)) for dice in (throw.attack, throw.defence, throw.modified)
        )
        modified = f" (as {counts})" if counts != theirs else ""
        lines += [place, f"{count}: {ours} | {theirs}{modified} -> {_left(throw, attack)}"]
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
