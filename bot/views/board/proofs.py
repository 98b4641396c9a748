"""A solo game's hash, seed and fingerprint, which wait behind a button."""

from collections.abc import Iterable
from dataclasses import replace

from bot.log.computers import is_computer
from bot.log.entries import Game
from bot.messages import Button, Player, Reply, Show, Tone


def with_proof_folded(reply: Reply, game: Game, players: Iterable[Player], posted: str) -> Reply:
    """In a solo game, put a button in place of a reply's small print.

    The button's line holds the hash or fingerprint that is `posted`, so the message still fixes it.
    """
    people = [player for player in players if not is_computer(player)]
    if people[1:] or game.place.venue.typed_controls:
        return reply
    button = Button("Hashes", "verify", f"game {game.id} {posted}", Show.PRIVATE)
    return replace(reply, footer="", buttons=[*reply.buttons, button])


def proof_unfolded(game: Game, fingerprint: str | None, posted: str) -> Reply:
    body = [f"Hash of the seed: `{game.hash}`"]
    if game.revealed_seed:
        body += [f"Seed: `{game.revealed_seed}`", f"Fingerprint: `{fingerprint}`"]
        body.append("`/log export` has every move and roll, for `riskbot verify`.")
    else:
        body.append("The seed is revealed when the game ends.")
    if posted in (game.hash, fingerprint):
        return Reply("The deal, the cards and the dice all come from **one sealed seed**", body)
    return Reply(
        f"The log **does not match** the `{posted}` that was posted", body, tone=Tone.FAILED
    )
