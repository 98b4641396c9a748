"""The JSON of `fake_discord`: as much of each of Discord's objects as discord.py needs."""

BOT = {"id": "10", "username": "riskbot", "discriminator": "0", "avatar": None, "bot": True}
FIRST_ID = 1_500_000_000_000_000_000  # a player's id is this, less their number


def command(typed, **option):
    name, _, line = typed.removeprefix("/").partition(" ")
    options = [{"type": 3, "name": "line", "value": line, **option}] if line or option else []
    return {"id": "1", "type": 1, "name": name, "options": options}


def interaction(id_, kind, data, player, server, room=0):
    user = {
        "id": str(FIRST_ID - player),
        "username": f"player{player}",
        "discriminator": "0",
        "avatar": None,
    }
    place = channel(server, room)
    return {
        "id": str(id_),
        "token": str(id_),
        "application_id": "10",
        "type": kind,
        "version": 1,
        "context": 0,
        "guild_id": place["guild_id"],
        "channel": place,
        "member": {"user": user, "roles": [], "flags": 0, "permissions": "0"},
        "attachment_size_limit": 10 * 2**20,
        "data": data,
    }


def message(call):
    return {
        "id": str(call.message),
        "channel_id": call.payload["channel"]["id"],
        "type": 20,
        "content": "",
        "author": BOT,
        "flags": 64 * call.private,
    }


def text_of(sent):
    """A message's content, then its embed's description and footer."""
    parts = [sent["content"]]
    for embed in sent.get("embeds", []):
        parts += [embed.get("description", ""), embed.get("footer", {}).get("text", "")]
    return "\n".join(parts)


def channel(server, number):
    guild_id = FIRST_ID // 2 + 1000 * server
    return {
        "id": str(guild_id + 100 + number),
        "guild_id": str(guild_id),
        "type": 0,
        "name": f"risk-{number}",
        "position": number,
        "permission_overwrites": [],
    }


def guild(server):
    channels = [channel(server, number) for number in range(20)]
    id_ = channels[0]["guild_id"]
    roles = [{"id": str(int(id_) + n), "name": f"role {n}", "permissions": "0"} for n in range(10)]
    return {"id": id_, "name": f"server {server}", "channels": channels, "roles": roles}
