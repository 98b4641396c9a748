"""Draw the README's pictures from real replies: `make pictures`. Needs Chromium on the PATH.

With a file's name and some lines, it draws those instead, to show how they look on a phone:
`python -m docs.pictures out.png "/odds 2 1" "/battle 12 10;Roll"`.
"""

import asyncio
import io
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from discord import Message
from PIL import Image
from playwright.async_api import Page, async_playwright
from pytest import MonkeyPatch
from simcord.actors import MemberActor
from simcord.builders import ChannelHandle

from tests.bot.club import Club, open_club
from tests.bot.commands.board.table import Table

PHONE = 390
README = ["/attack 100 40 # Siam;/attack 5 1;/odds 3v2", "/odds 20 15", "/rule"]
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


async def screen(club: Club, page: Page, lines: str) -> Image.Image:
    """A channel of its own, after these lines. A word with no slash presses that button."""
    channel, answer = club.guild.create_text_channel("risk"), None
    for line in lines.split(";"):
        typed = line.startswith("/")
        answer = await (club.say(line, channel=channel) if typed else club.press(answer, line))
    return await shot(club, page, channel, club.ann)


async def under_way(club: Club, options: str = "") -> Table:
    """A real solo game with a fixed seed, played by the tests' script up to its fourth round."""
    with MonkeyPatch.context() as patch:
        patch.setattr("secrets.token_bytes", lambda size: bytes(range(size)))
        table = Table(club, patch, club.guild.create_text_channel("risk"))
        table.players = [club.ann]
        await table.say(f"/game start solo {options}", club.ann)
        await table.play(until=lambda position: position.round == 4)
    return table


async def solo(club: Club, page: Page) -> list[Image.Image]:
    """A turn's start, advice, and its attacks."""
    table = await under_way(club)

    async def only(wanted: Callable[[list[Message]], list[Message]]) -> Image.Image:
        seen = table.channel.history(viewer=club.ann)
        for message in set(seen) - set(wanted(seen)):
            club.env.backend.delete_message(table.channel.id, message.id)
        return await shot(club, page, table.channel, club.ann)

    shots = [await only(lambda seen: seen[-2:])]
    await table.say("/plan")
    shots.append(await only(lambda seen: seen[-1:]))
    await table.play(until=lambda position: len(position.turn.conquests) == 2)
    return [*shots, await only(lambda seen: [each for each in seen if not each.flags.ephemeral])]


async def shot(club: Club, page: Page, channel: ChannelHandle, viewer: MemberActor) -> Image.Image:
    look = {"layout": "channel", "display": "fixed", "width": PHONE, "height": 3000}
    async with club.env.preview(channel, viewers=[viewer], **look) as preview:
        await page.goto(preview.url)
        await page.wait_for_timeout(1200)  # for the chart and the fonts
        return Image.open(io.BytesIO(await page.locator("#channel-message-list").screenshot()))


async def draw(target: Path, screens: list[str], scale: float) -> None:
    """With no screens, it draws a solo game."""
    async with async_playwright() as driver:
        browser = await driver.chromium.launch(
            executable_path=shutil.which("chromium"), args=_OFFLINE
        )
        size = {"width": 900, "height": 3200}
        page = await browser.new_page(viewport=size, device_scale_factor=scale)
        with TemporaryDirectory() as folder:
            async with open_club(Path(folder, "risk.db")) as club:
                club.env.backend.bot_user.name = "riskbot"
                shots = [await screen(club, page, lines) for lines in screens]
                shots = shots or await solo(club, page)
        await browser.close()
    width, height = shots[0].width, max(shot.height for shot in shots) + 16
    sheet = Image.new("RGB", (width * len(shots), height), shots[0].getpixel((2, 100)))
    for place, shot in enumerate(shots):
        sheet.paste(shot, (place * width, 0))
    sheet.save(target, optimize=True)


async def draw_another_map(target: Path) -> None:
    """The picture that `/map` gives, in a game of teams on the map of Europe."""
    with TemporaryDirectory() as folder:
        async with open_club(Path(folder, "risk.db")) as club:
            table = await under_way(club, "europe 2v2")
            answer = await table.say("/map")
            target.write_bytes(await answer.file("map.png"))


if __name__ == "__main__":
    if sys.argv[2:]:
        asyncio.run(draw(Path(sys.argv[1]), sys.argv[2:], scale=1))
    else:
        asyncio.run(draw(Path("docs/replies.png"), README, scale=1.5))
        asyncio.run(draw(Path("docs/game.png"), [], scale=1.5))
        asyncio.run(draw_another_map(Path("docs/europe.png")))
