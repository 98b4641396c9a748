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
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from bot import __version__, health
from bot.commands.registry import COMMANDS
from bot.config import Settings, SettingsError, read_settings
from bot.doctor import diagnose
from bot.log.audit.faults import Fault
from bot.log.audit.verify import verify_files
from bot.log.errors import FileError, StoreError
from bot.log.store.file import back_up
from bot.messages import Refusal, Reply
from bot.views.lines import for_a_shell
from bot.views.markup import quote
from bot.views.verdicts import export_fault, export_verdict
from engine.text import printable

NEEDS_THE_HOST = 78  # EX_CONFIG: tells a supervisor not to start again


class _HostCommand(NamedTuple):
    """One that Discord does not have."""

    usage: str
    gist: str
    run: Callable[[Sequence[str], argparse.Namespace], int]
    takes: str = r"(?s).*"  # the lines that are its own, where a player's command has its name


def _parser() -> argparse.ArgumentParser:
    played = {
        f"{name} {for_a_shell(next(iter(row.examples)))}": row.gist
        for name, row in COMMANDS.items()
    }
    hosted = {row.usage: row.gist for row in _FOR_THE_HOST.values()}
    parser = argparse.ArgumentParser(
        "riskbot",
        usage="riskbot COMMAND [LINE] [--json] [--chart FILE]",
        description="Dice and exact odds for Risk. Put a line with # ; > or brackets in quotes.\n\n"
        + "\n".join(f"  {line:28} {gist}" for line, gist in (played | hosted).items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
        add_help=False,
    )
    parser.add_argument("--json", action="store_true", help="print the reply as JSON")
    parser.add_argument(
        "--chart", type=Path, metavar="FILE", help="save the reply's chart or map as a PNG"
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
        hosted = _FOR_THE_HOST.get(command)
        if hosted and re.fullmatch(hosted.takes, " ".join(rest)):
            return hosted.run(rest, flags)
        return _play(command, rest, flags)
    except Refusal as error:
        return _show(_explained(error))
    except SettingsError as error:
        print(printable(str(error)), file=sys.stderr)
        return NEEDS_THE_HOST
    except KeyboardInterrupt:
        return 130


# Each front end is imported only when it is used: the bot's memory and the terminal's start-up
# would otherwise pay for the other's libraries.


def _show(reply: Reply, as_json: bool = False) -> int:
    from bot import terminal

    return terminal.show(reply, as_json)


def _play(command: str, words: Sequence[str], flags: argparse.Namespace) -> int:
    from bot import terminal

    settings = read_settings()
    _start_logging(settings, "%(message)s")
    line = " ".join(words)
    return asyncio.run(terminal.converse(command, line, settings.database, flags.json, flags.chart))


def _serve(words: Sequence[str], flags: argparse.Namespace) -> int:
    from bot.discord_app import serve

    if words:
        _parser().error("serve takes its settings from the environment and .env")
    settings = read_settings()
    _start_logging(settings, "%(asctime)s %(levelname)s %(name)s: %(message)s")
    asyncio.run(serve(settings))
    return 0


def _doctor(words: Sequence[str], flags: argparse.Namespace) -> int:
    return _show(diagnose(), flags.json)


def _health(words: Sequence[str], flags: argparse.Namespace) -> int:
    return _show(health.check(read_settings().database), flags.json)


def _backup(words: Sequence[str], flags: argparse.Namespace) -> int:
    database = read_settings().database
    if len(words) != 1:
        raise Refusal("Give one file's name, as in `riskbot backup risk.db`.")
    back_up(database, Path(words[0]).expanduser())
    return _show(Reply(f"Backed up {quote(str(database))} to {quote(words[0])}"), flags.json)


def _verify(words: Sequence[str], flags: argparse.Namespace) -> int:
    # Several words are an export's parts, or else one name with spaces and no quotes.
    parts = len(words) > 1 and all(word.lower().endswith(".json") for word in words)
    paths = [Path(name).expanduser() for name in (words if parts else [" ".join(words)])]
    try:
        verdict = export_verdict(verify_files(*paths))
    except Fault as fault:
        verdict = export_fault(fault)
    return _show(verdict, flags.json)


_FOR_THE_HOST = {
    "serve": _HostCommand("serve", "run the Discord bot", _serve),
    "doctor": _HostCommand("doctor", "check the settings and the database", _doctor),
    "health": _HostCommand("health", "is the running bot connected, and can it write?", _health),
    "backup": _HostCommand("backup FILE", "copy the database, even while the bot runs", _backup),
    "verify": _HostCommand(
        "verify FILE", "check an exported log, offline", _verify, takes=r"(?s).*[^#\d, ].*"
    ),
}


def _explained(error: Refusal) -> Reply:
    """For the host, who sees more than a player would."""
    match error:
        case StoreError():
            return Reply(f"{error.cause} {quote(error.remedy)}", tone=error.tone)
        case FileError():
            return Reply(f"{quote(str(error.path))} {error.cause}", tone=error.tone)
    return Reply(error.cause, tone=error.tone)


def _start_logging(settings: Settings, layout: str) -> None:
    logging.basicConfig(level=max(settings.log_level, logging.WARNING), format=layout)
    logging.getLogger("bot").setLevel(settings.log_level)
    # At DEBUG the libraries would write out tokens and seeds.
    logging.getLogger("discord").setLevel(max(settings.log_level, logging.INFO))
