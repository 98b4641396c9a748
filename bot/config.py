"""Settings, read once: from the environment, then from `.env` in the working directory."""

import io
import logging
import os
import re
from dataclasses import dataclass, field
from math import inf
from pathlib import Path

from charset_normalizer import from_bytes
from dotenv import dotenv_values
from platformdirs import user_data_path

_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
# What editors and shells save. A file this short is too little to tell other code pages apart.
_ENCODINGS = [
    *["utf_8", "cp1252", "latin_1"],
    *["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"],
]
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
        return next(filter(None, (value.strip().strip("\"'“”‘’").strip() for value in values)), "")

    level = setting("RISKBOT_LOG_LEVEL").upper() or "INFO"
    if level not in (*_LEVELS, "WARN"):
        raise SettingsError(f"RISKBOT_LOG_LEVEL must be one of {', '.join(_LEVELS)}.")
    database = setting("RISKBOT_DB") or str(user_data_path("riskbot", False) / "riskbot.db")
    if not database.isprintable():
        raise SettingsError("RISKBOT_DB holds a control character. Use / in place of \\ in it.")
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
    try:
        raw = path.read_bytes()
    except OSError as error:
        raise SettingsError(f"{path} can't be read ({error.strerror}). Run as its owner.") from None
    # Tokens and paths are not prose, so no reading is ruled out for looking like noise.
    readings = from_bytes(raw, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    # Nor is one to win for looking like prose: `€5` in UTF-8 also spells letters in cp1252.
    reading = max(readings, key=lambda one: one.encoding == "utf_8" and b"\0" not in raw)
    text = _with_plain_newlines(str(reading))
    if "\0" in text or len(_OUR_LINE.findall(text)) < _count_our_lines(raw):
        raise SettingsError(f"{path} mixes two encodings, or has a rare one. Save it as UTF-8.")
    for line in _OUR_LINE.finditer(text):
        # Read from this line on, or an earlier line for the same setting would hide its fault.
        if line[1] not in _values(text[line.start() :]):
            raise SettingsError(f"Write {line[1]}=value in {path}, with no quote left open.")
    return _values(text)


def _values(text: str) -> dict[str, str]:
    values = dotenv_values(stream=io.StringIO(text), interpolate=False)
    return {name: value for name, value in values.items() if value is not None}


def _count_our_lines(raw: bytes) -> int:
    """Our names are ASCII, so they show in any encoding. A right reading loses none of them."""
    letters = raw.decode("ascii", "ignore").replace("\0", "")
    return len(_OUR_LINE.findall(_with_plain_newlines(letters)))


def _with_plain_newlines(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text)
