"""`python -m tests.launch ADDRESS MODULE`: run `MODULE serve`, with Discord at that address."""

import runpy
import sys

import discord
import yarl

if __name__ == "__main__":
    _, address, module = sys.argv
    discord.http.Route.BASE = f"http://{address}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
    sys.argv[1:] = ["serve"]
    runpy.run_module(module, run_name="__main__")
