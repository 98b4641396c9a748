"""The table of commands, which drives Discord, the terminal and `/help` alike."""

from bot.commands import readings as read
from bot.commands.ask import need, odds, rule, simulate
from bot.commands.help import explain
from bot.commands.history import forget, log, luck, void
from bot.commands.play import attack, battle, game
from bot.log.store import Store
from bot.messages import Reply, Request
from bot.pipeline.command import Command


async def help_(request: Request, store: Store) -> Reply:
    return explain(COMMANDS, request.line)


COMMANDS: dict[str, Command] = {
    "attack": Command(
        attack.attack,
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
        recent="armies",
    ),
    "battle": Command(
        battle.battle,
        "round by round",
        "Fight round by round, with Roll, Blitz and Retreat buttons for you alone.",
        {"12 10": "12 armies against 10", "12 10 wall @Ann # Siam": "as for `/attack`"},
        public=True,
        read=read.battle,
        recent="armies",
    ),
    "roll": Command(
        attack.roll,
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
        recent="dice",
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
        recent="armies",
    ),
    "need": Command(
        need.need,
        "armies to bring",
        "The fewest armies that take a territory or a path.",
        {"40": "for 50, 80, 95 and 99%", "5,3,1 90%": "a path, at the chance given"},
        read=read.need,
    ),
    "hold": Command(
        need.hold,
        "defenders to leave",
        "The fewest defenders that hold against a stack.",
        {"30": "against 30 armies", "30 capital 90%": "on a capital, at the chance given"},
        read=read.hold,
    ),
    "rule": Command(
        rule.rule,
        "rule of thumb",
        "The rules of thumb, and the chances that they really give.",
        {"": "the rules to remember", "40": "against 40 defenders", "40 risiko": "for a variant"},
        needs_line=False,
        read=read.rule,
    ),
    "simulate": Command(
        simulate.simulate,
        "try many rounds",
        "Throw 100 to 1,000,000 rounds, and compare them with the exact means.",
        {"3v2": "10,000 rounds", "3v2 100000": "as many as you say"},
        needs_line=False,
        read=read.simulate,
        recent="dice",
    ),
    "lanchester": Command(
        simulate.lanchester,
        "theory",
        "What Lanchester's laws of combat predict, beside Risk's exact answer.",
        {
            "100 40": "with Risk's firepower",
            "100 40 exponent 1.2": "a law between linear (1) and square (2)",
            "100 40 firepower 2 1": "the attacker's kills, then the defender's",
        },
        read=read.lanchester,
        recent="armies",
    ),
    "game": Command(
        game.game,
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
        void.void,
        "strike a roll out",
        "Strike out a roll of yours (or anybody's, for a moderator). It stays in the log.",
        {"12": "strike out #12", "12 # wrong stack": "with a reason"},
        public=True,
        recent="numbers",
    ),
    "verify": Command(
        void.verify,
        "replay a roll",
        "Replay a roll from its seed, once the game has ended.",
        {"12": "replay #12"},
        recent="numbers",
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
