"""How a game's start, status and end read."""

from typing import NamedTuple

from bot.log.audit.records import game_record
from bot.log.entries import Game
from bot.log.events import Opened, Rolled
from bot.log.standings import Highlights
from bot.messages import Player, Reply
from bot.views.formatting import counted, dotted, matchup, number, percent
from bot.views.listing import won
from bot.views.markup import moment, quote, who

_NO_FINGERPRINT_YET = "I could not sum the game up just now: `/game status` has its fingerprint."


class Summary(NamedTuple):
    highlights: Highlights
    fingerprint: str | None  # once it has ended


def started(game: Game) -> Reply:
    return Reply(
        dotted(f"{who(game.starter)} **starts a game**", quote(game.name), game.rules_line),
        [
            f"From #{game.first} on, every roll here comes from one sealed seed. Its SHA-256 hash:",
            f"`{game.hash}`",
            "At `/game end` the seed is revealed, and anybody can check each roll.",
        ],
        data=game_record(game),
    )


def status(game: Game, summary: Summary) -> Reply:
    state = "**A game is running**" if game.ended is None else "**The last game is over**"
    return _report(game, state, summary)


def ended(game: Game, by: Player, summary: Summary | None) -> Reply:
    return _report(game, f"{who(by)} **ends the game**", summary)


def _report(game: Game, state: str, summary: Summary | None) -> Reply:
    highlights, fingerprint = summary or (None, None)
    rolls, voids = (highlights.rolls, highlights.voids) if highlights else (None, None)
    body = [f"Started {moment(game.started)} by {who(game.starter)}."]
    body += highlight_lines(highlights) if highlights else []
    if not game.options:
        body += ["Hash of the seed:", f"`{game.hash}`"]
    if game.revealed_seed and not game.options:
        body += ["The seed:", f"`{game.revealed_seed}`"]
        body += [f"Fingerprint: `{fingerprint}`" if fingerprint else _NO_FINGERPRINT_YET]
        body += ["Check one roll with `/verify`, or all with `/log export`."]
    counts = [
        counted(rolls, "roll") if rolls is not None else "",
        counted(voids, "void") if voids else "",
    ]
    span = f"from #{game.first}" + (f" to #{game.last}" if game.last else "")
    return Reply(
        dotted(state, quote(game.name), *counts),
        body,
        proof(game, fingerprint)
        if game.options
        else dotted(
            span if rolls != 0 else "",
            game.rules_line,
            "void rolls are not counted" if voids else "",
        ),
        data={**game_record(game), "rolls": rolls, "voids": voids, "fingerprint": fingerprint},
    )


def proof(game: Game, fingerprint: str | None = None) -> str:
    """A board game's small print: all that it takes to check an export against the channel."""
    seed = game.revealed_seed
    return dotted(
        f"hash {game.hash}",
        f"seed {seed}" if seed else "",
        f"fingerprint {fingerprint}" if fingerprint else "",
    )


def highlight_lines(highlights: Highlights) -> list[str]:
    lines = []
    if highlights.biggest:
        entry, fallen = highlights.biggest
        assert isinstance(entry.event, Rolled | Opened)
        lines.append(
            f"**Biggest battle**: #{entry.number}, {who(entry.actor)}, "
            f"{matchup(entry.event.attack)}, in which {counted(fallen, 'army')} fell."
        )
    if highlights.upset:
        entry, chance = highlights.upset
        assert isinstance(entry.event, Rolled)
        lines.append(
            f"**Biggest upset**: #{entry.number}, where {who(entry.actor)} "
            f"{'won' if won(entry.event) else 'lost'}. The chance of that was {percent(chance)}."
        )
    if best := highlights.luckiest:
        lines.append(
            f"**Luckiest**: {who(best.player)}, {number(best.luck.armies, 1, '+')} armies."
        )
    return lines
