"""How tests/data/v2 was made: `python -m tests.bot.log.make_v2`. Once released, they stay."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from bot.log.store.file import back_up
from tests.bot.club import open_club
from tests.bot.commands.board.table import Table

V2 = Path(__file__).parents[2] / "data" / "v2"


async def play(club, monkeypatch):
    await club.say("/roll 3d6")
    await club.say(f"/attack 20 3 <@{club.bob.id}>, 2 <@{club.cat.id}>, 1")

    won = Table(club, monkeypatch)
    await won.begin(3, "fixed 12h # Friday")
    await won.say("/roll 2d6")
    await won.play(lambda position: position.sets_traded == 1)
    await won.say("/game undo")
    await won.play(lambda position: position.turn.advance and position.turn.advance.most > 3)
    await won.say("/move 3")
    won.wait(hours=13)
    await won.press(await won.say("/game skip", waiter := won.waiter), "Yes", waiter)
    while won.position.winner is None:
        await won.press(await won.say("/game resign"), "Yes")

    running = Table(club, monkeypatch)
    await running.begin(2, "risiko")
    await running.play(lambda position: position.turn.number == 3)
    await running.say(f"/place 1 {running.position.territories(running.position.turn.seat)[0]}")


async def make():
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as monkeypatch:
        async with open_club(Path(folder, "risk.db")) as club:
            await play(club, monkeypatch)
            export = await club.say("/log export")
            for kind in "json", "csv":
                (V2 / f"export.{kind}").write_bytes(await export.file(f"riskbot-log.{kind}"))
            back_up(club.store.path, V2 / "risk.db")


if __name__ == "__main__":
    asyncio.run(make())
