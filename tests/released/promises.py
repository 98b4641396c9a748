"""Comparing today's JSON with what was released, when keys may have been added."""


def as_released(today, released):
    """`today` without the keys that `released` lacks, at any depth."""
    if isinstance(today, dict) and isinstance(released, dict):
        return {key: as_released(today[key], released[key]) for key in released if key in today}
    if isinstance(today, list) and isinstance(released, list) and len(today) == len(released):
        return list(map(as_released, today, released))
    return today
