"""The server on which the released files were made, with the ids that they hold."""

from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

DATA = Path(__file__).parents[1] / "data" / "released"
SMALL_FILES = 20_000  # bytes: with this limit an export comes in parts of 8 entries


def build_server(club):
    def numbered(number, create, *arguments):
        with patch.object(club.env.backend, "snowflake", return_value=10**18 + number):
            return create(*arguments)

    guild = club.env.create_guild(id=10**18, shard_id=0)
    users = {
        name.lower(): numbered(number, club.env.create_user, name)
        for number, name in enumerate(["Ann", "Bob", "Cat"], 1)
    }
    players = {name: guild.add_member(user) for name, user in users.items()}
    return SimpleNamespace(
        guild=guild,
        casual=numbered(11, guild.create_text_channel, "casual"),
        league=numbered(12, guild.create_text_channel, "league"),
        **players,
    )
