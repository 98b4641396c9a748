"""The table of commands, which drives Discord, the terminal and `/help` alike."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass

from bot.commands import battles, disputes, forget, games, log, luck, models, odds, planning, rolls
from bot.commands import readings as read
from bot.messages import Reply, Request
from bot.store import Store
from engine import RiskError
from engine.scanning import fold, unknown_word


@dataclass(frozen=True)
class Command:
    run: Callable[[Request, Store], Awaitable[Reply]]
    gist: str  # a few words, for the list in `/help`
    description: str  # at most 100 characters
    examples: Mapping[str, str]  # lines and what they do; errors offer the first
    public: bool = False
    needs_line: bool = True
    read: Callable[[str], str] | None = None  # how a line is understood, for autocomplete


async def help_(request: Request, store: Store) -> Reply:
    topic = fold(request.line).lower().strip("/? ")
    if not topic:
        lines = [f"{_typed(name, next(iter(c.examples)))} {c.gist}" for name, c in COMMANDS.items()]
        return Reply("Type the armies as the board shows them: one stays behind.", lines, _FAIR)
    if topic in ("rules", "terrain"):
        return Reply("Add these words to any line of armies.", _RULES, _FAIR)
    command = find(topic.split()[0], "rules")
    name = topic.split()[0]
    lines = [f"{_typed(name, line)} {effect}" for line, effect in command.examples.items()]
    if command.read:
        lines += ["", "For variants and terrain, see `/help rules`."]
    seen = "Everybody sees the reply." if command.public else "Only you see the reply."
    return Reply(f"**{name}** · {command.description}", lines, seen)


def _typed(name: str, line: str) -> str:
    return f"`{f'/{name} {line}'.strip()}`"


def find(name: str, *other_words: str) -> Command:
    if name not in COMMANDS:
        raise RiskError(unknown_word(name or "?", [*COMMANDS, *other_words]).cause)
    return COMMANDS[name]


_FAIR = "The dice are fair: True Random in RISK: Global Domination. Balanced Blitz has other odds."

_RULES = [
    "**Rules**",
    "`classic` 3 dice v 2; defender wins ties",
    "`risiko` the defender rolls up to 3",
    "`dice 2v2` other limits, 1 to 5 a side",
    "`keep 5` never fall below 5 armies",
    "**Terrain**, after the defender's count",
    "`capital` one more defence die",
    "`wall` one more defence die",
    "`zombies` the attacker wins ties",
    "`bunker` +1 to the best defence die",
    "`shortage` −1 to the best defence die",
    "`fortified` +1 to every defence die",
]

COMMANDS = {
    "attack": Command(
        rolls.attack,
        "roll it all",
        "Roll a whole attack, in public, and log it.",
        {
            "100 40": "100 armies (99 fight) against 40",
            "20 10 keep 5": "stop with 5 armies left",
            "20 5,3 capital,2": "along a path of territories",
            "12 10 @Ann # Siam": "name the defender, add a note",
        },
        public=True,
        read=read.attack,
    ),
    "battle": Command(
        battles.battle,
        "round by round",
        "Fight round by round, with Roll, Blitz and Retreat buttons for you alone.",
        {"12 10": "12 armies against 10", "12 10 wall @Ann # Siam": "as for `/attack`"},
        public=True,
        read=read.battle,
    ),
    "roll": Command(
        rolls.roll,
        "one throw",
        "Throw the dice of one round, in public, and log it.",
        {
            "3v2": "3 dice against 2",
            "": "the most dice that the rules allow",
            "2v1 bunker": "with terrain",
        },
        public=True,
        needs_line=False,
        read=read.roll,
    ),
    "odds": Command(
        odds.odds,
        "exact chance",
        "The exact chance of a battle, a path or one round of dice.",
        {
            "20 15": "the chance to win, and what is left",
            "20 5,3,1,4": "the chance at each territory",
            "3v2": "one round of dice",
            "3v2 rounds 10": "the losses over ten rounds",
        },
        read=read.odds,
    ),
    "need": Command(
        planning.need,
        "armies to bring",
        "The fewest armies that take a territory or a path.",
        {"40": "for 50, 80, 95 and 99%", "5,3,1 90%": "a path, at the chance given"},
        read=read.need,
    ),
    "hold": Command(
        planning.hold,
        "defenders to leave",
        "The fewest defenders that hold against a stack.",
        {"30": "against 30 armies", "30 capital 90%": "on a capital, at the chance given"},
        read=read.hold,
    ),
    "rule": Command(
        planning.rule,
        "rule of thumb",
        "The rules of thumb, and the chances that they really give.",
        {"": "the rules to remember", "40": "against 40 defenders", "40 risiko": "for a variant"},
        needs_line=False,
        read=read.rule,
    ),
    "simulate": Command(
        models.simulate,
        "try many rounds",
        "Throw 100 to 1,000,000 rounds, and compare them with the exact means.",
        {"3v2": "10,000 rounds", "3v2 100000": "as many as you say"},
        needs_line=False,
        read=read.simulate,
    ),
    "lanchester": Command(
        models.lanchester,
        "theory",
        "What Lanchester's laws of combat predict, beside Risk's exact answer.",
        {
            "100 40": "with Risk's firepower",
            "100 40 exponent 1.2": "a law between linear (1) and square (2)",
            "100 40 firepower 2 1": "the attacker's kills, then the defender's",
        },
        read=read.lanchester,
    ),
    "game": Command(
        games.game,
        "verifiable dice",
        "Start, show or end this channel's game, whose dice anybody can verify.",
        {
            "start": "seal a seed and post its hash",
            "start risiko # Friday": "with default rules and a name",
            "status": "the game so far, for you alone",
            "end": "reveal the seed (its starter or a moderator)",
        },
        public=True,
    ),
    "log": Command(
        log.log,
        "past rolls",
        "This channel's rolls, newest first.",
        {
            "": "the newest rolls",
            "@Ann": "one player's",
            "12": "roll #12",
            "12 dice": "its dice",
            "server": "every channel that you can read",
            "export": "as CSV and JSON",
            "server export": "the same for the server",
        },
        needs_line=False,
    ),
    "luck": Command(
        luck.luck,
        "who has been lucky",
        "Each player's luck against the exact odds, in this game or else this channel.",
        {"": "every player", "@Ann": "one player"},
        needs_line=False,
    ),
    "void": Command(
        disputes.void,
        "strike a roll out",
        "Strike out a roll of yours (or anybody's, for a moderator). It stays in the log.",
        {"12": "strike out #12", "12 # wrong stack": "with a reason"},
        public=True,
    ),
    "verify": Command(
        disputes.verify,
        "replay a roll",
        "Replay a roll from its seed, once the game has ended.",
        {"12": "replay #12"},
    ),
    "forget": Command(
        forget.forget,
        "erase my data",
        "Erase your name and notes, or (with Manage Server) this server's whole log.",
        {"me": "on every server; the dice stay", "server": "asks first"},
    ),
    "help": Command(
        help_,
        "more on one command",
        "The commands, each with a line that works.",
        {"odds": "more on `/odds`", "rules": "variants and terrain", "": "every command"},
        needs_line=False,
    ),
}
