"""Draw the README's picture from real replies: `make pictures`. Needs Chromium on the PATH.

With a file's name and some lines, it draws those instead, to show how they look on a phone:
`python -m docs.pictures out.png "/odds 2 1" "/battle 12 10;Roll"`.
"""

import asyncio
import io
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.async_api import Page, async_playwright

from tests.bot.club import Club, open_club

PHONE = 390
README = ["/attack 100 40 # Siam to Indonesia;/roll 3v2", "/odds 20 15", "/rule 40"]
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


async def screen(club: Club, page: Page, lines: str) -> Image.Image:
    """A channel of its own, after these lines. A word with no slash presses that button."""
    channel, answer = club.guild.create_text_channel("risk"), None
    for line in lines.split(";"):
        typed = line.startswith("/")
        answer = await (club.say(line, channel=channel) if typed else club.press(answer, line))
    look = {"layout": "channel", "display": "fixed", "width": PHONE, "height": 3000}
    async with club.env.preview(channel, viewers=[club.ann], **look) as preview:
        await page.goto(preview.url)
        await page.wait_for_timeout(1200)  # for the chart and the fonts
        return Image.open(io.BytesIO(await page.locator("#channel-message-list").screenshot()))


async def draw(target: Path, screens: list[str], scale: float) -> None:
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
        await browser.close()
    width, height = shots[0].width, max(shot.height for shot in shots) + 16
    sheet = Image.new("RGB", (width * len(shots), height), shots[0].getpixel((2, 100)))
    for place, shot in enumerate(shots):
        sheet.paste(shot, (place * width, 0))
    sheet.save(target, optimize=True)


if __name__ == "__main__":
    name, *typed = sys.argv[1:] or ["docs/replies.png"]
    asyncio.run(draw(Path(name), typed or README, scale=1 if typed else 1.5))
