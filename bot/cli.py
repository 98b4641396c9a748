"""The entry point `riskbot`."""

import os

# Before numpy loads: its arrays here are small, and each BLAS thread would cost memory.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import argparse
import asyncio
import io
import logging
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from bot import __version__
from bot.commands.registry import COMMANDS
from bot.config import Settings, SettingsError, read_settings
from bot.log.store import StoreError
from bot.log.store.file import back_up
from bot.messages import Refusal, Reply
from bot.views.markup import quote
from engine.scanning import printable

NEEDS_THE_HOST = 78  # EX_CONFIG: tells a supervisor not to start again

_FOR_THE_HOST = {
    "serve": "run the Discord bot",
    "doctor": "check the settings and the database",
    "backup FILE": "copy the database, even while the bot runs",
    "verify FILE": "check an exported log, offline",
}


def _parser() -> argparse.ArgumentParser:
    played = {f"{name} {next(iter(row.examples))}": row.gist for name, row in COMMANDS.items()}
    parser = argparse.ArgumentParser(
        "riskbot",
        usage="riskbot COMMAND [LINE] [--json] [--chart FILE]",
        description="Dice and exact odds for Risk. Put a line with a # note in quotes.\n\n"
        + "\n".join(f"  {line:20}{gist}" for line, gist in (played | _FOR_THE_HOST).items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
        add_help=False,
    )
    parser.add_argument("--json", action="store_true", help="print the reply as JSON")
    parser.add_argument(
        "--chart", type=Path, metavar="FILE", help="save the reply's chart as a PNG"
    )
    parser.add_argument("--version", action="version", version=f"riskbot {__version__}")
    parser.add_argument("-h", "--help", action="store_true", help="show this, or a command's help")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a roll must be shown, whatever the locale
    parser = _parser()
    flags, words = parser.parse_known_args(arguments)
    for word in words:
        if re.fullmatch(r"--?[a-z][\w=-]*", word):
            parser.error(f"there is no option {word}")
    command, rest = (words[0].lower().removeprefix("/"), words[1:]) if words else ("", [])
    if flags.help and command in COMMANDS:
        command, rest = "help", [command]
    elif flags.help or not command:
        parser.print_help()
        return 0
    try:
        if command == "serve":
            if rest:
                parser.error("serve takes its settings from the environment and .env")
            return _serve(read_settings())
        return _in_the_terminal(command, rest, flags)
    except SettingsError as error:
        print(printable(str(error)), file=sys.stderr)
        return NEEDS_THE_HOST
    except KeyboardInterrupt:
        return 130


# Each front end is imported only when it is used: the bot's memory and the terminal's start-up
# would otherwise pay for the other's libraries.


def _serve(settings: Settings) -> int:
    from bot.discord_app import serve

    _start_logging(settings, "%(asctime)s %(levelname)s %(name)s: %(message)s")
    return asyncio.run(serve(settings))


def _in_the_terminal(command: str, rest: Sequence[str], flags: argparse.Namespace) -> int:
    from bot import terminal
    from bot.doctor import diagnose
    from bot.log.audit.verify import verify_file

    line = " ".join(rest)
    try:
        if command == "doctor":
            return terminal.show(diagnose(), flags.json)
        if command == "verify" and not re.fullmatch(r"[#\d, ]*", line):
            return terminal.show(verify_file(Path(line).expanduser()), flags.json)
        settings = read_settings()
        if command == "backup":
            return terminal.show(_backup(settings, rest), flags.json)
        _start_logging(settings, "%(message)s")
        return asyncio.run(
            terminal.converse(command, line, settings.database, flags.json, flags.chart)
        )
    except Refusal as error:
        remedy = f" {quote(error.remedy)}" if isinstance(error, StoreError) else ""
        return terminal.show(Reply(error.cause + remedy, tone=error.tone))


def _backup(settings: Settings, names: Sequence[str]) -> Reply:
    if len(names) != 1:
        raise Refusal("Give one file's name, as in `riskbot backup risk.db`.")
    back_up(settings.database, Path(names[0]).expanduser())
    return Reply(f"Backed up {quote(str(settings.database))} to {quote(names[0])}")


def _start_logging(settings: Settings, layout: str) -> None:
    logging.basicConfig(level=max(settings.log_level, logging.WARNING), format=layout)
    logging.getLogger("bot").setLevel(settings.log_level)
    # At DEBUG the libraries would write out tokens and seeds.
    logging.getLogger("discord").setLevel(max(settings.log_level, logging.INFO))
