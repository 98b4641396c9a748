"""`riskbot doctor`: what would stop the bot, and what to do about it. It changes nothing."""

import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from bot.config import SettingsError, read_settings
from bot.log.store import StoreError
from bot.log.store.file import MIGRATIONS, check_sqlite, examine
from bot.messages import Reply, Tone
from bot.views.markup import quote

Finding = tuple[bool, str]  # whether all is well, and what to say

_TOKEN = re.compile(r"[\w-]{20,}\.[\w-]{5,}\.[\w-]{25,}", re.ASCII)
_LEAST_FREE_BYTES = 50_000_000


def diagnose() -> Reply:
    findings = list(_findings())
    faults = sum(not well for well, _ in findings)
    return Reply(
        f"**{faults} to fix**"
        if faults
        else "**All is well.** Only Discord can say whether the token is current.",
        [f"{'ok ' if well else '**FIX**'}  {quote(text)}" for well, text in findings],
        tone=Tone.FAILED if faults else Tone.PLAIN,
        data={"faults": faults},
    )


def _findings() -> Iterator[Finding]:
    try:
        settings = read_settings()
    except SettingsError as error:
        yield False, f"{error} Then run the doctor again, for the other checks."
        return
    yield True, "The settings can be read."
    yield _token(settings.token)
    yield from _private(Path(".env"))
    try:
        yield True, f"SQLite {check_sqlite()} is new enough."
    except StoreError as error:
        yield False, f"{error.cause} {error.remedy}"
        return
    yield from _database(settings.database)


def _token(token: str) -> Finding:
    where = "Copy it from the developer portal (Bot, Reset Token) into DISCORD_TOKEN in .env."
    if _TOKEN.fullmatch(token):
        return True, "The token has the right shape."
    if not token:
        return False, f"There is no token. {where}"
    others = {
        r"\d+": "the application's id",
        "[0-9a-f]{64}": "the public key",
        r"[\w-]{32}": "the client secret",
    }
    for shape, name in others.items():
        if re.fullmatch(shape, token):
            return False, f"That looks like {name}, not the bot's token. {where}"
    return False, f"The token should be three parts with dots between them. {where}"


def _private(path: Path) -> Iterator[Finding]:
    if os.name == "posix" and path.is_file() and path.stat().st_mode & 0o007:
        yield False, f"Other users can open {path}. Run: chmod 600 {path}"


def _database(path: Path) -> Iterator[Finding]:
    nearest = next(folder for folder in path.absolute().parents if os.path.exists(folder))  # noqa: PTH110
    if not nearest.is_dir() or not os.access(nearest, os.W_OK | os.X_OK):
        yield False, f"This user can't write in {nearest}. Change its owner, or set RISKBOT_DB."
        return
    if not path.exists():
        yield True, f"The log will be created at {path}."
    else:
        try:
            version = examine(path)
            upgrade = (
                "" if version == len(MIGRATIONS) else " It will be upgraded at the next start."
            )
            yield True, f"The log {path} is intact and writable, at version {version}.{upgrade}"
        except StoreError as error:
            yield False, f"{path}: {error.cause} {error.remedy}"
        yield from _private(path)
    if (free := shutil.disk_usage(nearest).free) < _LEAST_FREE_BYTES:
        yield False, f"The log's disk has only {free // 10**6} MB left. Free some space."
