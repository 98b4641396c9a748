"""The JSON of `fake_discord`: as much of each of Discord's objects as discord.py needs."""

BOT = {"id": "10", "username": "riskbot", "discriminator": "0", "avatar": None, "bot": True}
FIRST_ID = 1_500_000_000_000_000_000  # a player's id is this, less their number
MODERATOR = -1  # the player who may manage messages
DIRECT = 0  # as a server: a direct message with the bot
PRIVATE = 64  # a message's flag


def command(typed, **option):
    name, _, line = typed.removeprefix("/").partition(" ")
    options = [{"type": 3, "name": "line", "value": line, **option}] if line or option else []
    return {"id": "1", "type": 1, "name": name, "options": options}


def interaction(id_, kind, data, player, room):
    user = {
        "id": str(FIRST_ID - player),
        "username": f"player{player}",
        "discriminator": "0",
        "avatar": None,
    }
    place = channel(room.server, room.number) | ({"recipients": [user]} if room.direct else {})
    if room.private_thread:
        place = _private_thread(place, user)
    rights = str(1 << 13) if player == MODERATOR else "0"
    member = {"user": user, "roles": [], "flags": 0, "permissions": rights}
    where = {"user": user} if room.direct else {"guild_id": place["guild_id"], "member": member}
    owners = {"1": user["id"]} if room.user_install else {"0": place.get("guild_id", "0")}
    return where | {
        "id": str(id_),
        "token": str(id_),
        "application_id": "10",
        "type": kind,
        "version": 1,
        "context": int(room.direct),
        "channel": place,
        "app_permissions": str(room.permissions),
        "authorizing_integration_owners": owners,
        "attachment_size_limit": 10 * 2**20,
        "data": data,
    }


def _private_thread(parent, owner):
    since = {"archive_timestamp": "2026-01-01T00:00:00+00:00", "auto_archive_duration": 60}
    counts = {"message_count": 0, "member_count": 1}
    thread = {"type": 12, "parent_id": parent["id"], "owner_id": owner["id"]}
    return parent | thread | counts | {"thread_metadata": {"archived": False, **since}}


def message(shown, whole=False):
    """Only a press brings the `whole` of it, since the bot reads no more of the others."""
    parts = {"content": shown.content, "embeds": shown.embeds, "components": shown.components}
    return {
        "id": str(shown.id),
        "channel_id": str(shown.room.id),
        "type": 0 if shown.own else 20,
        "content": "",
        "author": BOT,
        "flags": PRIVATE * shown.private,
    } | (parts if whole else {})


def channel(server, number):
    guild_id = FIRST_ID // 2 + 1000 * server
    if server == DIRECT:
        return {"id": str(guild_id + 100 + number), "type": 1}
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
