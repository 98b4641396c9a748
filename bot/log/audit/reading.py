"""Reading an export, however an editor has saved it since."""

import json
import re
from pathlib import Path
from typing import Any

from bot.log.audit import FORMAT, VERSION
from bot.log.errors import FileError

MAX_FILE_BYTES = 100_000_000

Record = dict[str, Any]


def read_export(path: Path) -> Record:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise FileError(path, f"can't be read: {error.strerror}.") from None
    if len(raw) > MAX_FILE_BYTES:
        raise FileError(path, f"is over {MAX_FILE_BYTES // 10**6} MB, more than any export.")
    # Only names and notes go beyond ASCII, and no check rests on them.
    text = raw.decode(json.detect_encoding(raw), "replace").strip("\ufeff\x1a\0 \t\r\n")
    if not text:
        raise FileError(path, "is empty.")
    if not text.startswith("{"):
        raise FileError(path, "is not a riskbot export. Give the .json file of `/log export`.")
    try:
        export: Record = json.loads(text)
    except json.JSONDecodeError as error:
        # The text ran out: in a string, or in a last word that closes nothing.
        if "Unterminated" in error.msg or re.fullmatch(r"[\w\\\ufffd]*", text[error.pos :]):
            raise FileError(path, f"is cut off at line {error.lineno:,}. Get it again.") from None
        raise FileError(path, f"is not valid JSON: see line {error.lineno:,}.") from None
    except (ValueError, RecursionError):  # a number or a nesting too large to read
        export = {}
    if export.get("format") != FORMAT:
        raise FileError(path, "is JSON, but not a riskbot export.")
    if export.get("version") != VERSION:
        raise FileError(path, f"is not in format version {VERSION}. A newer riskbot may read it.")
    return export
