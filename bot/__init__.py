"""riskbot's commands, their log, and the two front ends: Discord and the terminal."""

__version__ = "1.2.0"
