"""The log, in SQLite. All SQL lives in this package."""

from bot.log.store.file import StoreError
from bot.log.store.queries import Store

__all__ = ["Store", "StoreError"]
