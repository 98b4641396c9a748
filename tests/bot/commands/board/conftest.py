import discord
import pytest

from tests.bot.commands.board.table import Table


@pytest.fixture(autouse=True)
def maps(monkeypatch):
    """The position of each map that is asked for. Nothing is drawn, which is slow."""
    asked = []

    def png(position, names, route, *_):
        asked.append(position)
        return b"\x89PNG"

    monkeypatch.setattr("bot.views.map.picture.png", png)
    monkeypatch.setattr("bot.views.map.picture.bare_png", lambda map_: png(map_, [], None))
    monkeypatch.setattr("bot.views.map.backdrop.backdrop", lambda map_: None)
    monkeypatch.setattr(
        "matplotlib.figure.Figure.savefig", lambda _, file, **__: file.write(b"PNG")
    )
    return asked


@pytest.fixture
def table(club, monkeypatch):
    return Table(club, monkeypatch)


@pytest.fixture
def muted(club, monkeypatch):
    """A table in a channel where the bot may answer, but not post by itself."""
    refused = {club.env.bot.user: discord.PermissionOverwrite(send_messages=False)}
    return Table(club, monkeypatch, club.guild.create_text_channel("muted", overwrites=refused))
