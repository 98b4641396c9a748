"""Replies with a fixed seed. Their dice can be read off in `figures`."""

import re
from types import SimpleNamespace

import pytest

from bot.pipeline import recording
from tests.bot.commands.board.table import Table
from tests.replies.figures import SEED

SIDES = {0x56B4E9: "attacker", 0xE69F00: "defender", 0x99AAB5: "neither"}


@pytest.fixture(autouse=True)
def seed(monkeypatch):
    """Call it to go on with another seed."""

    def use(seed):
        monkeypatch.setattr("secrets.token_bytes", lambda size: seed)

    use(SEED)
    return use


@pytest.fixture(autouse=True)
def drawn(monkeypatch):
    """What each chart holds when it would be saved. Nothing is rendered, which is slow."""
    charts = []

    def contents(axes):
        label = axes.xaxis.get_major_formatter()
        return SimpleNamespace(
            title=axes.figure.get_suptitle() or axes.get_title(),
            across=axes.get_xlabel(),
            limits=(axes.get_xlim(), axes.get_ylim()),
            tick=lambda value: label(value, 0),
            lines=list(axes.lines),
            patches=list(axes.patches),
            fills=list(axes.collections),
            texts=[text.get_text() for text in axes.texts],
            legend=[text.get_text() for key in axes.figure.legends for text in key.get_texts()],
        )

    def record(figure, file, **_):
        panels = list(map(contents, figure.axes))
        charts.append(SimpleNamespace(**vars(panels[0]), panels=panels))
        file.write(b"\x89PNG")

    monkeypatch.setattr("matplotlib.figure.Figure.savefig", record)
    return charts


@pytest.fixture
def read(club):
    """An answer's lines as a player sees them, then its buttons and the side whose colour it has.

    Bold, code fences and empty lines are left out. A time is `(time)`. An attacker's die is `[4]`
    and a defender's `(4)`, and the sides' badges are `A:` and `D:`.
    """

    def read(answer):
        text = re.sub("(\\d)\ufe0f\u20e3", r"[\1]", answer.text)
        text = re.sub(r"` (\d) `", r"(\1)", text).replace("⚔\ufe0f", "A:").replace("🛡\ufe0f", "D:")
        text = re.sub(r"<t:\d+:R>", "(time)", text)
        text = re.sub(r"<@(\d+)>", lambda id_: f"@{club.env.backend.users[int(id_[1])].name}", text)
        lines = list(filter(None, re.sub(r"\*\*|```", "", text).splitlines()))
        if answer.buttons:
            lines.append(f"buttons: {', '.join(answer.buttons)}")
        if answer.embed.colour and (side := SIDES.get(answer.embed.colour.value)) != "neither":
            lines.append(f"colour: {side or 'error'}")
        return lines

    return read


@pytest.fixture
def reply(club, read):
    async def reply(typed, player=None):
        return read(await club.say(typed, player))

    return reply


@pytest.fixture
def table(club, monkeypatch):
    """A board whose every attack has the seed's first dice. Its map is not drawn."""
    with_dice = recording._with_dice
    monkeypatch.setattr(recording, "_with_dice", lambda *what: with_dice(*what[:-1], 0))
    monkeypatch.setattr("bot.views.map.picture.png", lambda *_: b"\x89PNG")
    return Table(club, monkeypatch)


@pytest.fixture
def lines(read):
    return lambda answer: [line.replace("\xa0", " ") for line in read(answer)]
