"""How a game's start, status and end read."""

from bot.log.audit.records import game_record
from bot.log.entries import Game
from bot.log.events import Opened, Rolled
from bot.log.standings import Highlights
from bot.messages import Player, Reply
from bot.views.formatting import counted, dotted, matchup, number, percent
from bot.views.listing import won
from bot.views.markup import moment, quote, who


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


def status(game: Game, highlights: Highlights) -> Reply:
    state = "**A game is running**" if game.ended is None else "**The last game is over**"
    return _summary(game, state, highlights)


def ended(game: Game, by: Player, highlights: Highlights | None) -> Reply:
    return _summary(game, f"{who(by)} **ends the game**", highlights)


def _summary(game: Game, state: str, highlights: Highlights | None) -> Reply:
    rolls = highlights.rolls if highlights else None
    body = [f"Started {moment(game.started)} by {who(game.starter)}."]
    body += _highlights(highlights) if highlights else []
    body += ["Hash of the seed:", f"`{game.hash}`"]
    if game.revealed_seed:
        body += ["The seed:", f"`{game.revealed_seed}`"]
        body += ["Check one roll with `/verify`, or all with `/log export`."]
    span = f"from #{game.first}" + (f" to #{game.last}" if game.last else "")
    return Reply(
        dotted(state, quote(game.name), "" if rolls is None else counted(rolls, "roll")),
        body,
        dotted(span if rolls != 0 else "", game.rules_line, "void rolls are not counted"),
        data={**game_record(game), "rolls": rolls},
    )


def _highlights(highlights: Highlights) -> list[str]:
    lines = []
    if highlights.biggest:
        entry, fallen = highlights.biggest
        assert isinstance(entry.event, Rolled | Opened)
        lines.append(
            f"**Biggest battle**: #{entry.number}, {who(entry.player)}, "
            f"{matchup(entry.event.attack)}, in which {counted(fallen, 'army')} fell."
        )
    if highlights.upset:
        entry, chance = highlights.upset
        assert isinstance(entry.event, Rolled)
        lines.append(
            f"**Biggest upset**: #{entry.number}, where {who(entry.player)} "
            f"{'won' if won(entry.event) else 'lost'}. The chance of that was {percent(chance)}."
        )
    if best := highlights.luckiest:
        lines.append(
            f"**Luckiest**: {who(best.player)}, {number(best.luck.armies, 1, '+')} armies."
        )
    return lines
