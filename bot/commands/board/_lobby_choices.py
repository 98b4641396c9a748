"""What a lobby's menus choose for its game: the options, and the map."""

import re

from bot.commands.board._lobby import (
    Lobby,
    changing,
    check_in_charge,
    read_lobby,
    show_lobby,
    shown_again,
)
from bot.commands.board._map_choice import (
    NO_SUCH_MAP,
    WantedMap,
    choose_map,
    maps_on_offer,
    name_among,
)
from bot.commands.board._starting import check_lobby_fits
from bot.messages import Refusal, Reply
from bot.pipeline.command import Action
from bot.pipeline.context import Context
from bot.views.board.lobby_controls import CHOICES, round_limit
from engine import RiskError
from engine.board import Options
from engine.grammar.board.start_lines import RANDOM


async def _read_set(line: str, context: Context) -> tuple[Lobby, Options]:
    found, choice = await read_lobby(line, context)
    check_in_charge(found, context, "choose this game's options")
    limit = re.fullmatch(r"rounds (\d{1,9})", choice)
    chosen = round_limit(int(limit[1])) if limit else CHOICES.get(choice)
    if chosen is None:
        raise RiskError("Choose from the lobby's menus, or type one.", "set 2v2", "set rounds 15")
    try:
        options = chosen.applied(found.options)
    except RiskError as error:
        raise Refusal(error.cause) from None
    check_lobby_fits(len(found.entrants), options, found.game.map)
    return found, options


async def _set(asked: tuple[Lobby, Options], context: Context) -> Reply:
    (found, options), boards = asked, context.store.boards
    async with changing(found, context):
        if options.teams != found.options.teams:
            await boards.choose_sides(found.game, {})
        changed = await boards.choose(found.game, options)
    return await shown_again(changed, context)


async def _read_map(line: str, context: Context) -> tuple[Lobby, WantedMap]:
    found, choice = await read_lobby(line, context)
    check_in_charge(found, context, "choose the map")
    if random := re.fullmatch(rf"{RANDOM}(?: (\d{{1,9}}))?", choice):
        return found, WantedMap(RANDOM, int(random[1] or 0))
    if name := name_among(choice, await maps_on_offer(context)):
        return found, WantedMap(name)
    raise Refusal(NO_SUCH_MAP)


async def _map(asked: tuple[Lobby, WantedMap], context: Context) -> Reply:
    found, wanted = asked
    chosen = await choose_map(wanted, context)
    check_lobby_fits(len(found.entrants), found.options, chosen.map)
    async with changing(found, context):
        changed = await context.store.boards.choose_map(found.game, chosen)
    return await shown_again(changed, context)


async def _read_page(line: str, context: Context) -> int:
    _, page = await read_lobby(line, context)
    return int(page) if re.fullmatch(r"\d{1,9}", page) else 0


async def _page(page: int, context: Context) -> Reply:
    return await show_lobby(context, page)


SET = Action(_read_set, _set)
MAP = Action(_read_map, _map)
MORE_MAPS = Action(_read_page, _page)
