"""The peer under load: a bare discord.py bot that answers "pong"."""

import os

import discord

client = discord.AutoShardedClient(intents=discord.Intents.none(), max_messages=None)
tree = discord.app_commands.CommandTree(client)


@tree.command()
async def attack(interaction: discord.Interaction, line: str) -> None:
    await interaction.response.send_message("pong")


@tree.command()
async def defer(interaction: discord.Interaction) -> None:
    """The least that any bot must do if it acknowledges before it rolls."""
    await interaction.response.defer()
    await interaction.edit_original_response(content="pong")


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"])
