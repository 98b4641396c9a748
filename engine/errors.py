"""The errors that the engine raises: `RiskError`, and one kind of it."""


class RiskError(ValueError):
    """Something that a player can put right: its cause, and lines that would work."""

    def __init__(self, cause: str, *examples: str) -> None:
        super().__init__(cause, *examples)
        self.cause = cause
        self.examples = examples

    def __str__(self) -> str:
        if not self.examples:
            return self.cause
        return f"{self.cause} Try {' or '.join(f'`{line}`' for line in self.examples)}."

    @property
    def mended(self) -> bool:
        """Are the examples the player's own line, put right? Stock ones are not to be rolled."""
        return False


class Mendable(RiskError):
    """Its examples are the player's own line: one for each reading, the likelier first."""

    @property
    def mended(self) -> bool:
        return bool(self.examples)
