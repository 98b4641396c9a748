"""A board game before its deal, and the deal."""

from collections.abc import Sequence

from bot.log.audit.records import game_record
from bot.log.computers import is_computer, level_of
from bot.log.entries import Game
from bot.log.pins import for_this_lobby
from bot.messages import Button, Menu, Option, Player, Reply, Show
from bot.views.board.words import duration
from bot.views.formatting import counted, dotted
from bot.views.games import proof
from bot.views.map import look
from bot.views.markup import ping, quote, who
from engine.board import FEWEST_FOR_MISSIONS, FEWEST_SEATS, MOST_SEATS, Options, capitals_needed
from engine.players import LEVELS

REMOVE = "remove"  # a computer
_GOALS = [
    Option("Conquer the world", "conquest", "the classic game, and the longest"),
    Option("Secret missions", "missions", "each has a goal of their own; 3 players or more"),
    Option("Capitals", "capitals", "hold yours, and take others"),
]
_ROUND_LIMITS = [
    Option("No round limit", "rounds 0"),
    *(
        Option(f"{n} rounds", f"rounds {n}", "then the most armies wins")
        for n in (5, 10, 15, 20, 30)
    ),
]
_BUTTONS = [
    Button("Join", "game", "join", Show.REPLACE, "primary"),
    Button("Leave", "game", "leave", Show.REPLACE),
    Button("Add computer", "game", "computer", Show.REPLACE),
    Button("Begin", "game", "begin", Show.PUBLIC),
]
_MAY_NOT_POST = (
    "I may not post here unasked, so reminders and the clock wait for somebody's next command. "
    "To allow it, add me to the server with View Channel, Send Messages, Embed Links, "
    "Attach Files and, for threads, Send Messages in Threads. "
    "In a private thread, mention me once."
)


def lobby(game: Game, seated: Sequence[Player], can_post: bool) -> Reply:
    options = game.options
    assert options
    fewest = FEWEST_FOR_MISSIONS if options.missions else FEWEST_SEATS
    if len(seated) < fewest:
        next_step = f"Press **Join** for a seat. It takes {fewest} to {MOST_SEATS} players."
    else:
        room = f"Room for {MOST_SEATS - len(seated)} more. " if len(seated) < MOST_SEATS else ""
        starter = (
            who(game.starter) if game.starter.key in [each.key for each in seated] else "Any player"
        )
        next_step = f"{room}{starter} presses **Begin** when all are here."
    menus = [
        Menu("Way to win…", "game", "win", Show.REPLACE, _GOALS),
        Menu("Round limit…", "game", "win", Show.REPLACE, _ROUND_LIMITS),
    ]
    if any(map(is_computer, seated)):
        choices = [Option(f"Add a computer: {level}", level) for level in LEVELS]
        choices.append(Option("Remove the last computer", REMOVE))
        menus.append(Menu("Computers…", "game", "computer", Show.REPLACE, choices))
    return Reply(
        dotted(f"{who(game.starter)} **sets up the board**", quote(game.name)),
        [
            *_seats(seated),
            next_step,
            "",
            _goal(options, max(fewest, len(seated))),
            f"{_terms(options)} {_clock(options, seated)}",
            *([] if can_post else [_MAY_NOT_POST]),
        ],
        proof(game),
        menus=[for_this_lobby(game, menu) for menu in menus],
        buttons=[for_this_lobby(game, button) for button in _BUTTONS],
        data=game_record(game),
    )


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
    if by is None:
        body += [*_seats(seated), _goal(options, len(seated)), _terms(options)]
    if len(seated) == 2:
        body.append("A neutral side holds a third of the map, and only defends.")
    deals = f"{who(by)} **deals**" if by else "**Dealt**"
    return Reply(
        dotted(f"{deals} for {counted(len(seated), 'player')}", quote(game.name)),
        body,
        "" if by else proof(game),
        data=game_record(game),
    )


def _seats(seated: Sequence[Player]) -> list[str]:
    return [
        dotted(f"{look(seat).emoji} {who(player)}", _level(player))
        for seat, player in enumerate(seated)
    ]


def _level(player: Player) -> str:
    return f"{level_of(player)} computer" if is_computer(player) else ""


def _goal(options: Options, seats: int) -> str:
    if options.missions:
        goal = "complete your **secret mission**"
    elif options.capitals:
        needed = capitals_needed(seats)
        goal = f"hold **your capital** and {counted(needed, 'other')}"
    else:
        goal = "**conquer the world**"
    limit = options.rounds and f"have the most armies after **{counted(options.rounds, 'round')}**"
    return f"To win, {goal}, or {limit}." if limit else f"To win, {goal}."


def _terms(options: Options) -> str:
    sets = "Sets are worth 4 to 10, by symbol" if options.fixed else "Sets are worth 4, 6, 8 and up"
    fortify = "to a neighbour" if options.adjacent else "through your own land"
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
