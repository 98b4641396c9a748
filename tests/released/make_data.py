"""How risk.db, export.json and buttons.json in tests/data/released were made.

This file and server.py were copied into a checkout of commit aac9a44, and pytest was run on this
one. Files made by any later code would prove nothing, so they are never made again.
"""

import json

import discord

from tests.released.server import DATA, SMALL_FILES, build_server

LONG_PATH = ",".join(["2 bunker", "1 wall"] * 6)
QUESTIONS = [
    "/odds 12 8",
    "/odds 20 5,3 capital,2 risiko keep 4",
    f"/odds 60 {LONG_PATH}",
    "/odds 1v2 bunker",
    "/odds 3v2 rounds 10",
    "/need 10",
    "/need 5,3 wall keep 2 97.5%",
    "/hold 12",
    "/hold 12 capital keep 0 90%",
    "/rule",
    "/rule 40 bunker dice 2v2",
    "/simulate 2v2 zombies 500",
    "/lanchester 100 40",
    "/lanchester 100 40 exponent 1.2 firepower 2 1",
    "/luck",
    "/luck @Ann",
    "/verify 1",
]


async def test_make(club):
    club.env.backend.advance_clock(86_400)  # so that no test draws one of these ids again
    server, buttons = build_server(club), {}
    ann, bob, cat, channel = server.ann, server.bob, server.cat, server.casual

    async def say(typed, player=ann):
        return await club.say(typed, player, channel)

    def keep(name, answer):
        assert answer.buttons, answer.text
        buttons[name] = {
            "channel": channel.name,
            "message": answer.message.id,
            "private": answer.message.ephemeral,
            "footer": answer.footer,
            "ids": answer.buttons,
        }
        return answer

    keep("attack", await say(f"/attack 30 20 <@{bob.id}> # Siam"))  # 1
    await say("/roll 2v1 bunker @Zoë", bob)  # 2
    await say("/attack 9 4 @Ann # Cat's plan", cat)  # 3
    await say(f"/attack 20 3,2 capital,4 risiko keep 2 <@{cat.id}>", bob)  # 4
    await say("/attack 8 8")  # 5
    await say("/void 5 # wrong stack")  # 6
    await club.press(await say("/battle 12 10"), "Retreat", ann)  # 7, 8
    opening = keep("opening", await say("/battle 30 30 wall @Dan # Peru"))  # 9
    keep("battle", await club.press(opening, "Roll", ann))  # 10
    keep("moved on", await say("/battle roll 9"))
    await club.press(keep("rolled odds", await say("/odds 7 6")), "Attack", ann)  # 11
    for line in "dice 2v2 keep 0", "zombies shortage fortified":
        await say(f"/attack 6 5 {line}")  # 12, 13
    for typed in QUESTIONS:
        keep(typed, await say(typed))
    keep("/log page 2", await club.press(keep("/log", await say("/log")), "Older", ann))
    keep("/log me", await say(f"/log <@{ann.id}>"))

    channel = server.league
    await say("/game start # Thursday")
    await say(f"/attack 15 10 <@{bob.id}>")  # 1
    await club.press(await say("/battle 9 9", bob), "Blitz", bob)  # 2, 3
    keep("battle of an ended game", await say("/battle 12 10"))  # 4
    await say("/game end")
    await say("/game start risiko # Friday", bob)
    await say("/attack 40 25 @Dan", bob)  # 5
    await say("/roll", cat)  # 6
    await say("/void 6", cat)  # 7
    opening = await say(f"/battle 25 25 <@{bob.id}>")  # 8
    keep("battle in a game", await club.press(opening, "Roll", ann))  # 9
    keep("/game status", await say("/game status"))
    keep("/log server", await say("/log server"))
    for line in "export", "server export":
        data = {"id": "1", "type": 1, "name": "log"}
        data["options"] = [{"type": 3, "name": "line", "value": line}]
        record, payload = club._interaction(2, channel.id, ann, data)
        payload["attachment_size_limit"] = SMALL_FILES
        keep(f"/log {line}", *await club.deliver((record, payload)))
    role = server.guild.create_role("Owner", permissions=discord.Permissions(manage_guild=True))
    owner = server.guild.add_member(club.env.create_user("Dot"), roles=[role])
    keep("/forget server", await say("/forget server", owner))
    await say("/forget me", cat)

    DATA.mkdir(exist_ok=True)
    export = await say("/log server export")
    (DATA / "export.json").write_bytes(await export.file("riskbot-log.json"))
    (DATA / "buttons.json").write_text(json.dumps(buttons, indent=1) + "\n")
    club.sql("VACUUM INTO ?", str(DATA / "risk.db"))
