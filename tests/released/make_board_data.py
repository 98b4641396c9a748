"""How the files in tests/data/released_board were made.

This folder was copied into a checkout of commit aec10cc, and pytest was run on this file. Files
made by any later code would prove nothing, so they are never made again.
"""

import asyncio
import json
import shlex

from bot.commands.registry import COMMANDS
from engine.board import Invade, Phase, attacks, fortifications, placements, trades
from tests.bot.commands.board.table import Table, typed
from tests.released.board import BOARD_DATA, build_tables, lasting, use
from tests.released.server import copy_database
from tests.scripted import next_move


def save(name, value):
    (BOARD_DATA / name).write_text(json.dumps(value, indent=1) + "\n")


def save_rows(name, rows):
    (BOARD_DATA / name).write_text("".join(json.dumps(row) + "\n" for row in rows))


async def test_make(club, monkeypatch, undrawn, riskbot):
    club.env.backend.advance_clock(86_400)  # so that no test draws one of these ids again
    server, controls = build_tables(club), {}
    ann, bob, cat = players = [server.ann, server.bob, server.cat]
    names = {ann.id: "ann", bob.id: "bob", cat.id: "cat"}

    def keep(table, answer, player):
        """Every button, and each menu's last option."""
        offers = [(label, id_, None) for label, id_ in answer.buttons.items()]
        for prompt, menu in answer.menus.items():
            offers.append((prompt, menu["custom_id"], menu["options"][-1]["value"]))
        assert offers, answer.text
        for label, id_, value in offers:
            controls[table.channel.name, id_] = {
                "channel": table.channel.name,
                "label": label,
                "id": id_,
                "value": value,
                "player": names[player.id],
                "message": answer.message.id,
                "private": answer.message.ephemeral,
                "footer": answer.footer,
            }
        return answer

    async def ask(table, line, player=None):
        return keep(table, await table.say(line, player), player or table.mover)

    async def pick(table, answer, prompt):
        return keep(table, await table.pick(answer, prompt, ""), table.mover)

    async def begin(channel, options, players):
        """With a turn that was skipped."""
        table = Table(club, monkeypatch, channel)
        await table.begin(len(players), options, players=players)
        await table.play(lambda position: position.turn.number == 3)
        table.wait(25)
        await table.press(await table.say("/game skip", table.waiter), "Yes", table.waiter)
        assert table.moves[-1].endswith("skipped")
        return table

    placing = await begin(server.placing, "# Friday", players)
    await placing.play(lambda position: trades(position) and not position.must_trade)
    await placing.say(f"/place 1 {placements(placing.position)[0].armies[0][0]}")
    await pick(placing, await ask(placing, "/map"), "Place some")
    await ask(placing, "/cards")
    await ask(placing, "/plan")
    await ask(placing, "/game resign", placing.waiter)

    attacking = await begin(server.attacking, "fixed adjacent risiko 12h", players)

    def has_choices(position):
        advance = position.turn.advance
        has_cards = len(position.hand(position.turn.seat)) > 1
        return has_cards and advance and advance.most > 5 and attacks(position)

    keep(attacking, await attacking.play(has_choices), attacking.mover)
    assert fortifications(attacking.position)
    where = await pick(attacking, await ask(attacking, "/map"), "Fortify from")
    await pick(attacking, where, "To")
    await ask(attacking, "/battle {} to {}".format(*attacks(attacking.position)[0].path))
    await ask(attacking, "/plan")

    waiting = Table(club, monkeypatch, server.lobby)
    lobby = await waiting.open(2, "adjacent # Sunday", [ann, bob])
    for label, player in ("Join", cat), ("Leave", bob), ("Begin", ann):
        lobby_control = dict(lobby.buttons)
        lobby.buttons = {label: lobby_control[label]}
        keep(waiting, lobby, player)
        lobby.buttons = lobby_control

    finished = await begin(server.finished, "", [ann, bob])
    await finished.play(lambda position: position.winner is not None)
    await ask(finished, "/map turn 2", cat)

    def terminal(line):
        run = riskbot(*shlex.split(line), "--json")
        assert run.status == 0, (line, run)
        return json.loads(run.out)

    screen = Table(club, monkeypatch, type("Screen", (), {"id": 0}))
    screen.players = players
    await asyncio.to_thread(terminal, "game start board @ann @bob @cat")
    while not trades(screen.position):
        await asyncio.to_thread(terminal, typed(next_move(screen.position)))

    placing.wait(25)  # every turn is overdue, so no test depends on the day that it is run
    await ask(attacking, "/game skip", attacking.waiter)
    export = await club.say("/log server export", ann, server.casual)
    (BOARD_DATA / "export.json").write_bytes(await export.file("riskbot-log.json"))
    (BOARD_DATA / "risk.db").unlink(missing_ok=True)
    club.sql("VACUUM INTO ?", str(BOARD_DATA / "risk.db"))
    positions = {
        table.channel.name: {
            "seat": table.position.turn.seat,
            "winner": table.position.winner,
            "owners": dict(table.position.owners),
            "armies": dict(table.position.armies),
            "hands": [
                [card.territory or "wild" for card in table.position.hand(seat)]
                for seat in range(len(table.players))
            ],
        }
        for table in (placing, attacking, finished)
    }
    save("positions.json", positions)

    async def afresh():
        copy_database(BOARD_DATA, club.store.path)
        await club.restart()

    for control in controls.values():
        await afresh()
        control["effect"] = await use(club, server, control)
    save_rows("controls.jsonl", controls.values())

    await afresh()
    said = []

    async def note(*lines):
        for line in lines:
            said.append([line, lasting(await asyncio.to_thread(terminal, line))])

    await note("map", "map turn 1", "cards", "game status", "plan", "plan australia")
    await note("plan defend", "odds australia", "cards trade", "game undo", "cards trade")
    screen = Table(club, monkeypatch, screen.channel)
    screen.players = players
    while screen.position.turn.phase is Phase.PLACE:
        await note(typed(next_move(screen.position)))
    move = next_move(screen.position)
    assert isinstance(move, Invade)
    await note("odds {} {}".format(*move.path), "battle {} to {}".format(*move.path), typed(move))
    number = said[-1][1]["number"]
    await note(f"move {screen.position.turn.advance.least}", "done", "log", "log 1")
    await note(f"log {number}", f"verify {number}", "game resign confirm", "game resign confirm")
    await note("map", f"verify {number}", "log export", "verify riskbot-log.json")
    for name in "odds", "need", "hold", "plan", "rule", "lanchester":
        lines = [line for line in COMMANDS[name].examples if any(map(str.isdigit, line))]
        await note(*(f"{name} {shlex.quote(line)}" for line in lines))
    save_rows("terminal.jsonl", said)
