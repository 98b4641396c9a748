"""Settings, read once: from the environment, then from `.env` in the working directory."""

import io
import json
import logging
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from dotenv.parser import parse_stream
from platformdirs import user_data_path

_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")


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
    try:
        text = raw.decode(json.detect_encoding(raw))  # knows UTF-8, -16 and -32, and their BOMs
    except UnicodeDecodeError:
        text = raw.decode("cp1252", "replace")  # what Notepad calls ANSI
    if "\0" in text:
        raise SettingsError(f"{path} mixes two encodings. Save it again as UTF-8.")
    saved = {}
    for binding in parse_stream(io.StringIO(text, newline=None)):
        # Another program may share the file, so only a faulty line of ours is an error.
        ours = re.match(r"\s*(?:\S+ )?(DISCORD_TOKEN|RISKBOT_\w+)", binding.original.string)
        if ours and binding.value is None and "#" not in ours[0]:
            raise SettingsError(f"Write {ours[1]}=value in {path}, with no quote left open.")
        if binding.key:
            saved[binding.key] = binding.value or ""
    return saved
