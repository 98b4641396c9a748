"""The database as a file: its faults, its version, and copies of it."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.log.errors import FileError, StoreError
from bot.messages import Refusal

APPLICATION_ID = int.from_bytes(b"RISK")
_OLDEST_SQLITE = (3, 35)  # the first with RETURNING
_HEALTH_PATIENCE = 5.0  # seconds to wait for the lock
_SCRIPTS = sorted((files(__package__) / "migrations").iterdir(), key=lambda file: file.name)
MIGRATIONS = [script.read_text("utf-8") for script in _SCRIPTS if script.name.endswith(".sql")]


def statements(script: str) -> Iterator[str]:
    """A migration's statements. Only SQLite knows which semicolons end one: a trigger has more."""
    statement = ""
    for piece in script.split(";"):
        statement += f"{piece};"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""


def fault(error: sqlite3.Error | OSError) -> StoreError:
    match code_of(error):
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return StoreError("is locked by another program", "Close that program.")
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            return StoreError("is on a disk that is full or failing", "Free some space.")
        case sqlite3.SQLITE_READONLY:
            return StoreError("is read-only", "Let this user write to the file and its folder.")
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return _damaged()
    return StoreError(
        "can't be opened",
        f"Set RISKBOT_DB to a file in a folder that this user can write to ({error}).",
    )


def code_of(error: BaseException) -> int:
    """SQLite's primary result code, or 0."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _damaged() -> StoreError:
    return StoreError("is damaged", "Move it aside and restore a backup.", lasting=True)


def _connect(path: Path, mode: str, patience: float = 1) -> closing[sqlite3.Connection]:
    uri = f"{path.resolve().as_uri()}?mode={mode}"
    return closing(sqlite3.connect(uri, uri=True, timeout=patience))


def _reader(path: Path) -> closing[sqlite3.Connection]:
    # On closing, a writer folds a leftover WAL into the file, and a reader leaves a new WAL behind.
    return _connect(path, "ro" if Path(f"{path}-wal").exists() else "rw")


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    """Keep other riskbot processes from writing meanwhile, or raise SQLite's own "busy" error.

    Before SQLite 3.51.3, a write during another process's checkpoint can damage the file:
    https://sqlite.org/wal.html#walresetbug. A checkpoint follows a commit, outside the file's
    own write lock. So both happen under the lock of a second database, which stays empty.
    """
    with _connect(Path(f"{path.resolve()}-lock"), "rwc", patience=0) as lock:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        yield


def check_sqlite() -> str:
    """The version of Python's SQLite, if it is new enough."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        oldest = ".".join(map(str, _OLDEST_SQLITE))
        raise StoreError(
            f"needs SQLite {oldest} or later, and this Python has {sqlite3.sqlite_version}",
            "Upgrade the system, or use a Python that comes with a newer SQLite.",
            lasting=True,
        )
    return sqlite3.sqlite_version


def prepare(path: Path) -> None:
    check_sqlite()
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
    # Companions made while the file was read-only would keep it so after it has been mended.
    for companion in "-wal", "-shm", "-lock":
        with suppress(OSError):
            shutil.copymode(path, f"{path}{companion}")


def inspect(path: Path, thorough: bool) -> int:
    """The version of a file that this release can use. Any other is refused, untouched."""
    with _reader(path) as file:
        version, application, tables = file.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_schema)"
            " FROM pragma_user_version, pragma_application_id"
        ).fetchone()
        if application != APPLICATION_ID and (tables or version or application):
            raise StoreError("belongs to another program", "Set RISKBOT_DB to another file.", True)
        if version > len(MIGRATIONS):
            raise StoreError("comes from a newer release of riskbot", "Upgrade riskbot.", True)
        if thorough and file.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise _damaged()
    return int(version)


def examine(path: Path) -> int:
    """The version of a file that is intact and writable. It is not changed."""
    try:
        version = inspect(path, thorough=True)
        with _connect(path, "rw") as file:
            file.execute("BEGIN IMMEDIATE")
            file.execute(f"PRAGMA user_version = {version}")
            file.rollback()
    except (sqlite3.Error, OSError) as error:
        raise fault(error) from None
    return version


def check_writable(path: Path) -> None:
    """Begin a write and take it back, or raise StoreError. It is quick enough for every minute."""
    try:
        with _connect(path, "rw", _HEALTH_PATIENCE) as file:
            file.execute("BEGIN IMMEDIATE")
            file.execute("DELETE FROM unswept WHERE 0")
            file.rollback()
    except sqlite3.Error as error:
        raise fault(error) from None


def back_up(path: Path, copy: Path) -> None:
    """Copy one moment of the log, while others write to it. The copy is whole or absent."""
    if not path.exists():
        raise Refusal("There is no log to back up yet. Is RISKBOT_DB the bot's own?")
    if os.path.lexists(copy):
        raise FileError(copy, "is already there. Give the backup a new file's name.")
    try:
        inspect(path, thorough=True)
    except sqlite3.Error as error:
        raise fault(error) from None
    try:
        with TemporaryDirectory(dir=copy.absolute().parent, prefix=".riskbot-") as folder:
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)
            with _reader(path) as file:
                file.execute("VACUUM INTO ?", [str(draft)])
            with draft.open("r+b") as written:
                os.fsync(written.fileno())
            copy.touch(exist_ok=False)  # fails if the name has been taken meanwhile
            draft.replace(copy)
    except (OSError, sqlite3.Error) as error:
        raise FileError(copy, f"can't be written: {getattr(error, 'strerror', error)}.") from None
