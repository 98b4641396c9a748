"""How a check of the dice reads: of one roll, and of an export."""

from bot.log.audit.board_checks import BoardChecks
from bot.log.audit.faults import Fault
from bot.log.audit.verify import Findings, GameFound
from bot.log.computers import NONCE_STEP, is_computer
from bot.log.entries import Entry, Game
from bot.log.events import Seeded, Tossed, Unopposed
from bot.log.replay import agrees, faces_of, result_of
from bot.messages import Reply, Tone
from bot.views.formatting import counted, dotted
from bot.views.listing import summary
from bot.views.map import look
from bot.views.map.words import team_name
from bot.views.markup import quote


def still_sealed(entry: Entry, event: Seeded, game: Game) -> Reply:
    return Reply(
        f"#{entry.number} can't be replayed yet: **the seed is still sealed**",
        [
            "It is revealed at `/game end`. Its hash is:",
            f"`{game.hash}`",
            f"The roll's nonce is `{event.roll.nonce}`.",
        ],
        data={"verified": None, "hash": game.hash, "nonce": str(event.roll.nonce)},
    )


def roll_verdict(entry: Entry, event: Seeded, game: Game | None, seed: bytes) -> Reply:
    if isinstance(event, Unopposed):
        faces = faces_of(event, seed)
        shown = "the dice show" if isinstance(event, Tossed) else "the draw gives the list's items"
        holds, outcome = faces == event.faces, f"{shown} {', '.join(map(str, faces))}"
    else:
        result = result_of(event, seed)
        holds = agrees(event, result)
        outcome = (
            f"the attacker loses {result.attacker_losses:,} "
            f"and the defender {result.defender_losses:,}"
        )
    body = [
        summary(entry),
        f"Replayed, {outcome}.",
        f"Seed `{seed.hex()}`",
        f"Nonce `{event.roll.nonce}`",
    ]
    if game:
        body += [f"Hash `{game.hash}`", "Compare the hash with the one that the game began with."]
        if entry.place.server and is_computer(entry.player):
            body.append(
                "The nonce is the id of the computers' message, "
                f"plus {NONCE_STEP:,} for each attack that they made in it before."
            )
        elif entry.place.server and (before := (entry.nth or 1) - 1):
            body.append(
                f"The nonce is the id of the message that it shares, plus {before * NONCE_STEP:,}."
            )
        elif entry.place.server:
            body.append("The nonce is the id of the roll's message.")
    else:
        body.append(
            "Outside a game no seed is sealed beforehand, "
            "so this shows only that the log matches its dice."
        )
    if not entry.sealed.holds:
        holds, headline = (
            False,
            f"#{entry.number} **does not hold**: it has other names than were sealed",
        )
    elif holds:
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


def export_verdict(found: Findings) -> Reply:
    """With what the files cannot vouch for by themselves, to be compared with the channel."""
    held = " to ".join(dict.fromkeys(map(str, [found.parts_held[0], found.parts_held[-1]])))
    whole = len(found.parts_held) == found.parts
    body = [f"{counted(found.entries, 'entry')}, with no gap in the numbering."]
    if not whole:
        body.append(
            f"**This is only part {held} of {found.parts}.** To check the parts together, "
            "give `riskbot verify` all their files."
        )
    if found.outside_games:
        rolls = counted(found.outside_games, "roll")
        body.append(f"**Outside any game: {rolls}**, with no hash to hold them to.")
    if found.sealed:
        rolls = counted(found.sealed, "roll")
        body.append(f"**Not checked: {rolls}** of a running game, whose seed is still sealed.")
    body += [line for game in found.games for line in _game(game)]
    prints = [game.fingerprint for game in found.games if game.fingerprint]
    if prints:
        body.append("Compare each fingerprint with the one posted at the game's end.")
    if found.games:
        body.append("Compare each hash with the one that `/game start` posted.")
    verified = "Verified" if whole else "Verified in part"
    replayed = f"{verified}: {counted(found.replayed, 'roll')} replayed with the logged outcome"
    return Reply(
        replayed if found.replayed else "No roll could be replayed yet",
        body,
        f"format version {found.version}",
        data={
            "verified": True,
            "replayed": found.replayed,
            "sealed": found.sealed,
            "outside_games": found.outside_games,
            "whole": whole,
            "fingerprint": prints[-1] if prints else None,
            "games": [_figures(game) for game in found.games],
        },
    )


def _game(game: GameFound) -> list[str]:
    record = game.record
    span = f"from #{record['first']}" + (f" to #{record['last']}" if record["last"] else "")
    lines = [dotted("Game", quote(record["name"]), span, counted(game.rolls, "roll"))]
    if not game.whole:
        lines.append(
            f"**Only part of this game is here**, #{game.first} to #{game.last}, "
            "so it has no fingerprint."
        )
    if game.board and game.board.moves:
        lines.append(_board(game.board))
    lines.append(f"Hash {record['hash']}")
    return [*lines, f"Fingerprint **{game.fingerprint}**"] if game.fingerprint else lines


def _board(board: BoardChecks) -> str:
    moves = counted(board.moves, "move")
    if board.position is None:
        return f"**Not checked: whether its {moves} were legal.** That takes the seed and the deal."
    position = board.position
    seats = " and ".join(f"{seat} ({look(seat).name})" for seat in position.winners)
    if position.winner is None:
        won = ""
    elif position.teams:
        won = f" {team_name(position, position.winner)} won: seats {seats}."
    else:
        won = f" Seat {seats} won."
    return f"The deal, the cards and {moves} were played again, and all were legal.{won}"


def _figures(game: GameFound) -> dict[str, object]:
    return {
        "hash": game.record["hash"],
        "first": game.record["first"],
        "last": game.record["last"],
        "whole": game.whole,
        "fingerprint": game.fingerprint,
        "moves_replayed": game.board.moves if game.board and game.board.position else 0,
    }
