"""Reading an export, however an editor has saved it since."""

import json
import re
from pathlib import Path
from typing import TypedDict

import msgspec

from bot.log.audit import FORMAT, VERSION
from bot.log.audit.faults import Fault
from bot.log.audit.records import ExportRecord
from bot.log.errors import FileError

MAX_FILE_BYTES = 100_000_000


class _Heading(TypedDict):
    format: str
    version: int


def read_export(path: Path) -> ExportRecord:
    """Decoding stops at the first value of the wrong shape, so junk never fills the memory."""
    try:
        text = _text(path)
        _check_heading(path, text)
        return msgspec.json.decode(text, type=ExportRecord)
    except msgspec.ValidationError as error:
        raise Fault("The export", f"one of its values is malformed ({_why(error)}).") from None
    except MemoryError:
        raise FileError(path, "is too large for this computer's memory.") from None


def _why(error: msgspec.ValidationError) -> str:
    """The library's reason, without any regular expression or value that it quotes."""
    return re.sub(
        r"(?s)^(Expected `str` matching regex|Invalid enum value) .* - at",
        "Not what riskbot writes - at",
        str(error),
    )


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise FileError(path, f"can't be read: {error.strerror}.") from None
    if len(raw) > MAX_FILE_BYTES:
        raise FileError(path, f"is over {MAX_FILE_BYTES // 10**6} MB, more than any export.")
    # Only names and notes go beyond ASCII, and no check rests on them, so any code page will do.
    text = raw.decode(json.detect_encoding(raw), "replace").strip("\ufeff\ufffd\x1a\0 \t\r\n")
    if not text:
        raise FileError(path, "is empty.")
    if not text.startswith("{"):
        raise FileError(path, "is not a riskbot export. Give the .json file of `/log export`.")
    return text


def _check_heading(path: Path, text: str) -> None:
    try:
        heading = msgspec.json.decode(text, type=_Heading)
    except (msgspec.ValidationError, RecursionError):
        heading = _Heading(format="", version=0)
    except msgspec.DecodeError as error:
        byte = re.search(r"\(byte (\d+)\)", str(error))
        line = text.encode()[: int(byte[1]) if byte else None].count(b"\n") + 1
        if not byte:
            raise FileError(path, f"is cut off at line {line:,}. Get it again.") from None
        raise FileError(path, f"is not valid JSON: see line {line:,}.") from None
    if heading["format"] != FORMAT:
        raise FileError(path, "is JSON, but not a riskbot export.")
    if not 1 <= heading["version"] <= VERSION:
        raise FileError(path, f"is not in a format up to {VERSION}. A newer riskbot may read it.")
