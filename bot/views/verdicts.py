"""How a check of the dice reads: of one roll, and of an export."""

from bot.log.audit import VERSION
from bot.log.audit.verify import Fault, Tally
from bot.log.entries import Entry, Game
from bot.log.events import Rolled
from bot.log.replay import agrees
from bot.messages import Reply, Tone
from bot.views.formatting import counted, dotted
from bot.views.listing import summary
from bot.views.markup import quote
from engine import Result


def still_sealed(entry: Entry, event: Rolled, game: Game) -> Reply:
    return Reply(
        f"#{entry.number} can't be replayed yet: **the seed is still sealed**",
        [
            "It is revealed at `/game end`. Its hash is:",
            f"`{game.hash}`",
            f"The roll's nonce is `{event.roll.nonce}`.",
        ],
        data={"verified": None, "hash": game.hash, "nonce": str(event.roll.nonce)},
    )


def roll_verdict(
    entry: Entry, event: Rolled, game: Game | None, seed: bytes, result: Result
) -> Reply:
    body = [
        summary(entry),
        f"Replayed, the attacker loses {result.attacker_losses:,} and the defender "
        f"{result.defender_losses:,}.",
        f"Seed `{seed.hex()}`",
        f"Nonce `{event.roll.nonce}`",
    ]
    if game:
        body += [f"Hash `{game.hash}`", "Compare the hash with the one that the game began with."]
        if entry.place.server:
            body.append("The nonce is the id of the roll's message.")
    else:
        body.append(
            "Outside a game no seed is sealed beforehand, "
            "so this shows only that the log matches its dice."
        )
    if holds := agrees(event, result):
        headline = f"#{entry.number} **holds**: its seed gives the logged outcome"
    else:
        headline = f"#{entry.number} **does not hold**: its seed gives another outcome"
    return Reply(
        headline,
        body,
        tone=Tone.PLAIN if holds else Tone.FAILED,
        data={"verified": holds, "seed": seed.hex(), "nonce": str(event.roll.nonce)},
    )


def export_fault(fault: Fault) -> Reply:
    return Reply(quote(str(fault)), tone=Tone.FAILED, data={"verified": False})


def export_verdict(tally: Tally) -> Reply:
    """With what the file cannot vouch for by itself, for a player to compare with the channel."""
    sealed = sum(tally.rolls[game["hash"]] for game in tally.games if game["seed"] is None)
    replayed = tally.rolls.total() - sealed
    body = [f"{counted(tally.entries, 'entry')}, with no gap in the numbering."]
    if outside := tally.rolls[None]:
        body.append(
            f"**Outside any game: {counted(outside, 'roll')}**, with no hash to hold them to."
        )
    if sealed:
        body.append(
            f"**Not checked: {counted(sealed, 'roll')}** of a running game, "
            "whose seed is still sealed."
        )
    for game in tally.games:
        span = f"from #{game['first']:d}" + (f" to #{game['last']:d}" if game["last"] else "")
        rolls = counted(tally.rolls[game["hash"]], "roll")
        body += [
            dotted("Game", quote(str(game["name"])), span, rolls),
            f"Hash {quote(game['hash'])}",
        ]
    if tally.games:
        body.append(
            "Compare each game's hash and numbers with the messages that began and ended it."
        )
    verified = f"Verified: {counted(replayed, 'roll')} replayed with the logged outcome"
    part = f"part {tally.part} of {tally.parts}" if tally.parts > 1 else ""
    return Reply(
        verified if replayed else "No roll could be replayed yet",
        body,
        dotted(f"format version {VERSION}", part),
        data={"verified": True, "replayed": replayed, "sealed": sealed, "outside_games": outside},
    )
