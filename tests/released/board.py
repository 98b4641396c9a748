"""The board games in tests/data/released_board, and a way to use a control that was posted then."""

from types import SimpleNamespace

from tests.released.server import DATA, build_server, numbered

BOARD_DATA = DATA.with_name("released_board")
CHANNELS = ["placing", "attacking", "lobby", "finished"]
_CHANGING = {"text", "time", "started", "ended"}


def build_tables(club):
    server = build_server(club)
    channels = {
        name: numbered(club, number, server.guild.create_text_channel, name)
        for number, name in enumerate(CHANNELS, 21)
    }
    return SimpleNamespace(**vars(server), **channels)


def as_a_menu(payload, value):
    """Turn a forged press of a button into a pick from a menu with that id."""
    payload["data"] |= {"component_type": 3, "values": [value]}
    options = [{"label": "?", "value": value}]
    menu = {"type": 3, "custom_id": payload["data"]["custom_id"], "options": options}
    payload["message"]["components"] = [{"type": 1, "components": [menu]}]


async def use(club, server, control):
    """Press a button or pick from a menu, on a stand-in for its message. Gives what that did."""
    player, channel = getattr(server, control["player"]), getattr(server, control["channel"])
    host = await club.say("/help", player, channel)
    if not control["private"]:
        (host,) = await club.deliver(club.forge(host, "public:help", player))
    record, payload = club.forge(host, control["id"], player)
    payload["message"]["id"] = str(control["message"])
    payload["message"]["embeds"] = [{"type": "rich", "footer": {"text": control["footer"]}}]
    if control["value"]:
        as_a_menu(payload, control["value"])

    ((last,),) = club.sql("SELECT max(number) FROM entries WHERE channel = ?", channel.id)
    (answer,) = await club.deliver((record, payload))
    moves = "SELECT move FROM entries WHERE channel = ? AND number > ? ORDER BY number"
    seats = "SELECT seats.name FROM seats JOIN games ON id = game WHERE channel = ? ORDER BY joined"
    return {
        "moves": [move for (move,) in club.sql(moves, channel.id, last or 0)],
        "seated": [name for (name,) in club.sql(seats, channel.id)],
        "private": answer.message.ephemeral,
        "map": "map.png" in answer.attachments,
        "options": [
            option["value"] for menu in answer.menus.values() for option in menu["options"]
        ],
        "buttons": list(answer.buttons.values()),
        "only_a_line": not (answer.embed.description or answer.buttons or answer.menus),
    }


def lasting(value):
    """`--json` without its wording and its times, and with six digits of each chance."""
    if isinstance(value, dict):
        return {key: key in _CHANGING or lasting(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(lasting, value))
    return float(f"{value:.6g}") if isinstance(value, float) else value
