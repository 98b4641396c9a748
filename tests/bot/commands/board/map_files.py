"""Small map files, and a way to attach one."""

from tests.bot.club import Answer

# Nine territories, so room for three. Of its ten borders, that from Rum to Skye is one-way.
ISLES = b"""[Continents]
North Isles=2
South Isles=3

[Territories]
Lewis,10,10,North Isles,Harris,Skye
Harris,10,40,North Isles,Lewis,Barra
Skye,50,20,North Isles,Lewis,Mull
Barra,10,70,North Isles,Harris,Rum
Rum,40,60,South Isles,Barra,Skye,Mull
Mull,80,50,South Isles,Skye,Rum,Jura
Jura,90,80,South Isles,Mull,Islay
Islay,60,100,South Isles,Jura,Arran
Arran,100,120,South Isles,Islay
"""

# What is attached by mistake, and a word of the refusal.
NOT_MAPS = {
    "picture": b"\x89PNG\r\n\x1a\n" + bytes(100),
    "archive": b"PK\x03\x04" + bytes(100),
    "empty": b"",
    "not a map": b"Dear all,\nthe game is on Friday.\n",
    "256 KB": ISLES + b"\n" * 256 * 1024,
    "at most 255 territories": ISLES + b"".join(b"T%d,1,1,North Isles\n" % n for n in range(250)),
    "Line 14": ISLES.replace(b"South Isles,Islay\n", b"South Isles,Islay,Bute\n"),
}


async def attach(club, line="add", name="isles.map", data=ISLES, player=None):
    options = {"line": line} if line else {}
    sent = (player or club.ann).slash(club.channel, "map", file=(name, data), **options)
    return Answer(await sent)
