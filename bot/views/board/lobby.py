"""A board game before its deal, and the deal."""

from collections.abc import Sequence

from bot.log.audit.records import game_record
from bot.log.computers import is_computer, level_of
from bot.log.entries import Game
from bot.log.lobbies import Entrant, sides_of
from bot.log.store.maps import AddedMap
from bot.messages import Player, Reply
from bot.views.board.library import bare_picture
from bot.views.board.lobby_controls import lobby_buttons, lobby_menus
from bot.views.board.proofs import with_proof_folded
from bot.views.board.words import duration
from bot.views.formatting import counted, dotted
from bot.views.games import proof
from bot.views.map import look
from bot.views.markup import ping, quote, who
from engine.board import TEAMS, Options, capitals_needed, fewest_seats, most_seats

_MAY_NOT_POST = (
    "I may not post here unasked, so reminders and the clock wait for somebody's next command. "
    "To allow it, add me to the server with View Channel, Send Messages, Embed Links, "
    "Attach Files and, for threads, Send Messages in Threads. "
    "In a private thread, mention me once."
)


def lobby(
    game: Game,
    entrants: Sequence[Entrant],
    can_post: bool,
    added: Sequence[AddedMap],
    page_of_maps: int = 0,
) -> Reply:
    options, seated = game.options, [player for player, _ in entrants]
    assert options
    fewest = fewest_seats(options)
    return Reply(
        dotted(f"{who(game.starter)} **sets up the board**", quote(game.name)),
        [
            *_seats(entrants, options),
            _next_step(game, seated, fewest),
            "",
            *_map(game),
            _goal(options, max(fewest, len(seated))),
            f"{_terms(options)} {_clock(options, seated)}",
            *([] if can_post else [_MAY_NOT_POST]),
        ],
        proof(game),
        menus=lobby_menus(game, any(map(is_computer, seated)), added, page_of_maps),
        buttons=lobby_buttons(game),
        picture=bare_picture(game.map) if game.map_text else None,
        data=game_record(game),
    )


def _next_step(game: Game, seated: Sequence[Player], fewest: int) -> str:
    assert game.options
    teams, most = game.options.teams, most_seats(game.map)
    present = game.starter.key in [each.key for each in seated]
    begin = f"{who(game.starter) if present else 'Any player'} presses **Begin** when all are here."
    if teams:
        return f"{begin} Computers fill the empty seats." if len(seated) < fewest else begin
    if len(seated) < fewest:
        how_many = f"{fewest} to {most}" if fewest < most else fewest
        return f"Press **Join** for a seat. It takes {how_many} players."
    return f"Room for {most - len(seated)} more. {begin}" if len(seated) < most else begin


def invitation(game: Game, guests: Sequence[Player]) -> Reply | None:
    """It pings those whose ids are known. A name that nobody here has rolled under is shown."""
    if not guests:
        return None
    pings = [guest for guest in guests if guest.key.isdecimal()]
    names = " ".join(ping(guest) if guest in pings else quote(guest.key) for guest in guests)
    return Reply(
        f"{names}, {who(game.starter)} invites you to a game. Press **Join**.",
        pings=pings,
        cause=f"{game.id}.invitation",
    )


def lobby_closed(game: Game, by: Player) -> Reply:
    headline = dotted(f"{who(by)} **closes the lobby**", quote(game.name))
    return Reply(headline, data=game_record(game))


def lobby_lapsed(game: Game) -> Reply:
    return Reply(
        dotted("**The lobby has closed**, after a week of waiting", quote(game.name)),
        ["`/game start board` opens another, and `/game start solo` needs nobody else."],
    )


def dealt(game: Game, seated: Sequence[Player], by: Player | None) -> Reply:
    """In Discord this message's id is the deal's nonce. With no `by`, there was no lobby."""
    options = game.options
    assert options
    body = []
    if by is None or options.teams:
        sides = map(options.side_of, range(len(seated)))
        body += _seats(list(map(Entrant, seated, sides)), options)
    if by is None:
        body += [*_map(game), _goal(options, len(seated)), _terms(options)]
    if len(seated) == 2 and most_seats(game.map) > 2:
        body.append("A neutral side holds a third of the map, and only defends.")
    deals = f"{who(by)} **deals**" if by else "**Dealt**"
    reply = Reply(
        dotted(f"{deals} for {counted(len(seated), 'player')}", quote(game.name)),
        body,
        "" if by else proof(game),
        data=game_record(game),
    )
    return reply if by else with_proof_folded(reply, game, seated, game.hash)


def _seats(entrants: Sequence[Entrant], options: Options) -> list[str]:
    if not options.teams:
        return [_seat(seat, player) for seat, (player, _) in enumerate(entrants)]
    lines, (_, each) = [], TEAMS[options.teams]
    for number, side in enumerate(sides_of(entrants, options.teams)):
        seats = range(number * each, (number + 1) * each)
        lines.append(f"**Team {number + 1}**")
        lines += map(_seat, seats, side)
        lines += [f"{look(seat).emoji} an empty seat" for seat in seats[len(side) :]]
        lines += [f"{who(player)}, for whom this team has no room" for player in side[each:]]
    return lines


def _seat(seat: int, player: Player) -> str:
    return dotted(f"{look(seat).emoji} {who(player)}", _level(player))


def _map(game: Game) -> list[str]:
    """Nothing for the classic map, which everybody expects."""
    if not game.map_text:
        return []
    name, size = quote(game.map.name), counted(len(game.map.territories), "territory")
    return [f"The map is {name}, {'a new world of' if game.random_map else 'with'} {size}."]


def _level(player: Player) -> str:
    return f"{level_of(player)} computer" if is_computer(player) else ""


def _goal(options: Options, seats: int) -> str:
    if options.missions:
        goal = "complete your **secret mission**"
    elif options.capitals and options.teams:
        goal = "hold **every capital** as a team"
    elif options.capitals:
        needed = capitals_needed(seats)
        goal = f"hold **your capital** and {counted(needed, 'other')}"
    else:
        goal = "**conquer the world**"
    limit = options.rounds and f"have the most armies after **{counted(options.rounds, 'round')}**"
    return f"To win, {goal}, or {limit}." if limit else f"To win, {goal}."


def _terms(options: Options) -> str:
    sets = "Sets are worth 4 to 10, by symbol" if options.fixed else "Sets are worth 4, 6, 8 and up"
    sets = sets if options.cards else "There are **no cards**"
    land = "your team's land" if options.teams else "your own land"
    fortify = "to a neighbour" if options.adjacent else f"through {land}"
    advice = "" if options.advice else " **No advice**: `/plan` is off."
    dice = f"The defender throws up to {options.rules.defence_dice}."
    return f"{sets}. Fortify {fortify}. {dice}{advice}"


def _clock(options: Options, seated: Sequence[Player]) -> str:
    computers = sum(map(is_computer, seated))
    if computers and len(seated) - computers < 2:
        return "With one person there is no clock."
    limit = duration(options.turn_minutes)
    if options.relaxed:
        return f"A turn can be skipped after {limit}."
    return f"After {limit}, a computer stands in for a turn."
