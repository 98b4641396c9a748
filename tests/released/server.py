"""The server on which the released files were made, with the ids that they hold."""

import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

DATA = Path(__file__).parents[1] / "data" / "released"
SMALL_FILES = 20_000  # bytes: with this limit an export comes in parts of 8 entries


def numbered(club, number, create, name):
    with patch.object(club.env.backend, "snowflake", return_value=10**18 + number):
        return create(name)


def build_server(club):
    guild = club.env.create_guild(id=10**18, shard_id=0)
    users = {
        name.lower(): numbered(club, number, club.env.create_user, name)
        for number, name in enumerate(["Ann", "Bob", "Cat"], 1)
    }
    players = {name: guild.add_member(user) for name, user in users.items()}
    return SimpleNamespace(
        guild=guild,
        casual=numbered(club, 11, guild.create_text_channel, "casual"),
        league=numbered(club, 12, guild.create_text_channel, "league"),
        **players,
    )


def copy_database(folder, to):
    """The folder's risk.db is only read: even a WAL file beside it would change the checkout."""
    with (
        closing(sqlite3.connect(f"{(folder / 'risk.db').as_uri()}?immutable=1", uri=True)) as old,
        closing(sqlite3.connect(to)) as copy,
    ):
        old.backup(copy)
