"""Who an interaction is from, where it was made, and what that player may do."""

import asyncio
from functools import partial

import discord

from bot.discord_app.sending import NETWORK_ERRORS
from bot.messages import Attachment, Channel, Origin, Player, Refusal, Rights
from engine.text import printable

_DOWNLOAD_WITHIN = 30  # seconds


def player(interaction: discord.Interaction) -> Player:
    return Player(str(interaction.user.id), printable(interaction.user.display_name))


def place(interaction: discord.Interaction) -> Channel:
    channel = interaction.channel_id or interaction.user.id
    return Channel(interaction.guild_id or channel, channel)


def origin(interaction: discord.Interaction) -> Origin:
    pressed = interaction.message
    message = pressed.id if pressed else None
    return Origin(
        pressed=bool(pressed),
        message=message,
        picked=is_a_pick(interaction),
        can_post=_can_post(interaction),
        private=bool(pressed and pressed.flags.ephemeral),
    )


def attachment(file: discord.Attachment) -> Attachment:
    async def read() -> bytes:
        try:
            async with asyncio.timeout(_DOWNLOAD_WITHIN):
                return await file.read()
        except NETWORK_ERRORS:
            raise Refusal("I could not download that file from Discord. Attach it again.") from None

    return Attachment(file.filename, file.size, read)


def is_a_pick(interaction: discord.Interaction) -> bool:
    return "values" in (interaction.data or {})


def _can_post(interaction: discord.Interaction) -> bool:
    """Whether the bot may send a message of its own here. A user's install lets it only answer."""
    if interaction.guild_id is None:
        return interaction.context.dm_channel
    if interaction.is_user_integration() and not interaction.is_guild_integration():
        return False
    granted, here = interaction.app_permissions, interaction.channel
    if isinstance(here, discord.Thread):
        joined = here.me is not None and here.me.id == here.guild.me.id
        let_in = joined or granted.manage_threads or not here.is_private()
        sends = granted.send_messages_in_threads and let_in
    else:
        sends = granted.send_messages
    return sends and granted.view_channel and granted.embed_links and granted.attach_files


def rights(interaction: discord.Interaction) -> Rights:
    granted = interaction.permissions
    # Alone with the bot, a player is in charge. Other private chats have nobody who is.
    manager = granted.manage_guild or granted.administrator or interaction.context.dm_channel
    return Rights(manager or granted.manage_messages, manager, partial(_can_read, interaction))


def _can_read(interaction: discord.Interaction, channel_id: int) -> bool:
    """In doubt, no: an archived thread, or any channel of a server that the bot is not in."""
    channel = interaction.guild and interaction.guild.get_channel_or_thread(channel_id)
    if not channel or not isinstance(interaction.user, discord.Member):
        return False
    if isinstance(channel, discord.Thread) and channel.parent is None:
        return False
    rights = channel.permissions_for(interaction.user)
    if isinstance(channel, discord.Thread) and channel.is_private() and not rights.manage_threads:
        return False
    return rights.view_channel and rights.read_message_history
