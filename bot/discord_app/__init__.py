"""The Discord front end: the only package that imports discord."""

from bot.discord_app.client import RiskBot
from bot.discord_app.serve import serve

__all__ = ["RiskBot", "serve"]
