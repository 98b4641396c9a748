"""Settings, read once: from the environment, then from `.env` in the working directory."""

import io
import json
import logging
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_data_path

_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
_QUOTES = "\"'“”‘’\udc91\udc92\udc93\udc94"  # the last four are Windows-1252's curly ones
_OUR_LINE = re.compile(r"^[^\S\n]*(?:[^\s#]+ )?(DISCORD_TOKEN|RISKBOT_\w+)", re.MULTILINE)

# Another program may share the file, so only a faulty line of ours is worth a message.
logging.getLogger("dotenv").setLevel(logging.ERROR)


class SettingsError(Exception):
    """Something that the host must put right. Starting again would not help."""


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    database: Path
    log_level: int


def read_settings() -> Settings:
    saved = _read_env_file(Path.cwd() / ".env")

    def setting(name: str) -> str:
        values = (os.environ.get(name, ""), saved.get(name, ""))
        return next(filter(None, (value.strip().strip(_QUOTES).strip() for value in values)), "")

    level = setting("RISKBOT_LOG_LEVEL").upper() or "INFO"
    if level not in (*_LEVELS, "WARN"):
        raise SettingsError(f"RISKBOT_LOG_LEVEL must be one of {', '.join(_LEVELS)}.")
    database = setting("RISKBOT_DB") or str(user_data_path("riskbot", False) / "riskbot.db")
    if not database.isprintable():
        raise SettingsError(
            "RISKBOT_DB holds a character that can't be read. "
            "Use / in place of \\ in it, and save .env as UTF-8."
        )
    try:
        os.fsencode(database)
    except UnicodeEncodeError:
        raise SettingsError(
            "RISKBOT_DB holds a letter that this locale can't write. Set LC_ALL=C.UTF-8."
        ) from None
    return Settings(
        token=re.sub(r"(?i)^bot\s+", "", setting("DISCORD_TOKEN")),
        database=Path(os.path.expanduser(os.path.expandvars(database))).absolute(),  # noqa: PTH111
        log_level=logging.getLevelNamesMapping()[level],
    )


def _read_env_file(path: Path) -> dict[str, str]:
    if not path.is_file():
        return {}
    garbled = SettingsError(f"{path} mixes two encodings, or has a rare one. Save it as UTF-8.")
    try:
        raw = path.read_bytes()
        # UTF-8, -16 or -32. A letter of any other code page is kept as an unprintable one.
        text = raw.decode(json.detect_encoding(raw), "surrogateescape").replace("\r", "\n")
    except OSError as error:
        raise SettingsError(f"{path} can't be read ({error.strerror}). Run as its owner.") from None
    except UnicodeDecodeError:
        raise garbled from None
    if b"\0" in raw and not all(name.isascii() and name.isprintable() for name in _values(text)):
        raise garbled  # as when PowerShell's >> has added UTF-16 to UTF-8
    for line in _OUR_LINE.finditer(text):
        # Read from this line on, or an earlier line for the same setting would hide its fault.
        if _values(text[line.start() :]).get(line[1]) is None:
            raise SettingsError(f"Write {line[1]}=value in {path}, with no quote left open.")
    return {name: value or "" for name, value in _values(text).items()}


def _values(text: str) -> dict[str, str | None]:
    return dotenv_values(stream=io.StringIO(text), interpolate=False)
