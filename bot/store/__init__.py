"""The log, in SQLite. All SQL lives in this package."""

from bot.store.file import StoreError
from bot.store.queries import Store

__all__ = ["Store", "StoreError"]
