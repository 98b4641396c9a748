"""Commands for a game on the bot's own board."""
