"""Version 1.1.0's `hard` as an opponent. It is taken from git, and plays in its own process."""

import os
import subprocess
import sys
import tarfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from itertools import count
from pathlib import Path

from msgspec import json

from engine.board import Move, Position, read_move
from engine.players import Strategy

COMMIT = "ea0af3d"
_FIELDS = "owners", "armies", "seats", "order", "turn", "sets_traded", "round", "capitals"


@contextmanager
def released_hard(folder: Path) -> Iterator[Callable[[], Strategy]]:
    """A maker of players, for games without teams or one-way borders."""
    here = Path(__file__).parent
    archive = subprocess.check_output(["git", "archive", COMMIT, "engine"], cwd=here.parent)
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    command = [sys.executable, "-P", str(here / "released_player.py")]
    settings = {**os.environ, "PYTHONPATH": str(folder)}
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=settings
    ) as process:

        def next_move(player: int, seen: Position) -> Move:
            assert process.stdin and process.stdout
            asked = {name: getattr(seen, name) for name in _FIELDS}
            map_ = json.encode([seen.map.continents, seen.map.borders]).decode()
            asked |= {"player": player, "map": map_, "options": str(seen.options)}
            process.stdin.write(json.encode(asked) + b"\n")
            process.stdin.flush()
            return read_move(process.stdout.readline().decode().strip())

        numbers = count()
        yield lambda: partial(next_move, next(numbers))
