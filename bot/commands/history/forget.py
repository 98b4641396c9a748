"""`/forget`: erasure, from the file as well as the tables."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import StrEnum

from bot.log.store import StoreError
from bot.messages import Button, Refusal, Reply, Show
from bot.pipeline.command import Action, Command, Group
from bot.pipeline.context import Context
from bot.table.play import Table
from engine import RiskError
from engine.text import fold, spaced

_WHAT = "Say what to forget: `me` or `server`."
_STAYS = (
    "The dice stay, under no name, so that games still verify. So do Discord's messages, files "
    "already exported, and your name where somebody else only spelled it out."
)
_RESIGNS = (
    "You resign from every board game that you are in. "
    "Where a person is your partner, a computer takes your seat instead."
)
_MAPS = "The maps that you added are removed. A game on one keeps its copy, under no player's name."
_LATER = "Nobody can look it up now, and the last traces leave the bot's disk within an hour."


class Confirmation(StrEnum):
    """To the question whether to go ahead."""

    NOT_YET = ""
    CONFIRM = "confirm"
    CANCEL = "cancel"


async def read_answer(line: str, context: Context) -> Confirmation:
    word = fold(line).lower()
    if word not in list(Confirmation):
        raise RiskError(_WHAT)
    typed_yes = word == Confirmation.CONFIRM and not context.request.origin.pressed
    return Confirmation.NOT_YET if typed_yes else Confirmation(word)


async def refuse(*_: object) -> Reply:
    raise RiskError(_WHAT)


async def me(answer: Confirmation, context: Context) -> Reply:
    request = context.request
    if answer is Confirmation.CANCEL:
        return Reply("Nothing was erased.")
    # In Discord two Enters can send this line. In a terminal it takes typing, and scripts do.
    if answer is Confirmation.NOT_YET and not request.origin.terminal:
        question = "**Erase your name, id and notes, on every server?**"
        playing = await context.store.games.sat_in(request.player)
        has_maps = await context.store.maps.any_by(request.player)
        more = spaced(_RESIGNS if playing else "", _MAPS if has_maps else "", _STAYS)
        return _ask(question, more, "me", "Erase them", "Keep them")

    async def erasure() -> bool:
        store, table = context.store, Table(context.store, context.work)
        games = await store.games.sat_in(request.player)
        rewritten = await store.erasure.player(request.player)
        for game in games:
            with suppress(
                Refusal
            ):  # the erasure has marked the game, so the referee will see to it
                if board := await table.board(game):
                    await table.resign_the_forgotten(board)
        return rewritten

    later = await _erase(erasure, context)
    return Reply("Your name, id and notes are **erased**, on every server", [_STAYS, *later])


async def server(answer: Confirmation, context: Context) -> Reply:
    request = context.request
    if not request.rights.manager:
        raise Refusal("Erasing the server's log needs the Manage Server permission.")
    if answer is Confirmation.CANCEL:
        return Reply("Nothing was erased.")
    scope = "this terminal (not Discord's)" if request.origin.terminal else "this whole server"
    if answer is Confirmation.NOT_YET:
        question = f"**Erase every roll, game and map of {scope}?**"
        advice = "To save a copy first, use `/log server export`."
        return _ask(question, advice, "server", "Erase the log", "Keep it")
    try:
        later = await _erase(lambda: context.store.erasure.server(context.place), context)
    finally:
        context.store.positions.clear()  # some of their moves are gone
    return Reply(f"The log of {scope} is **erased**", later)


def _ask(question: str, more: str, what: str, yes: str, no: str) -> Reply:
    return Reply(
        question,
        [f"This can't be undone. {more}"],
        buttons=[
            Button(yes, "forget", f"{what} {Confirmation.CONFIRM}", Show.REPLACE, "danger"),
            Button(no, "forget", f"{what} {Confirmation.CANCEL}", Show.REPLACE),
        ],
        asks=True,
    )


async def _erase(erasure: Callable[[], Awaitable[bool]], context: Context) -> list[str]:
    """Erase, and say what is still to come."""
    async with context.work.admitted():
        try:
            return [] if await erasure() else [_LATER]
        except StoreError as error:
            raise Refusal(f"{error.cause} The erasure is not complete: ask again later.") from error


COMMAND = Command(
    "forget",
    Group.HISTORY,
    "erase my data",
    "Erase your name and notes, or (with Manage Server) this server's whole log.",
    {"me": "on every server; the dice stay", "server": "every roll and game of this server"},
    Action(refuse, refuse),
    {"me": Action(read_answer, me), "server": Action(read_answer, server)},
)
