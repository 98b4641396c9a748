"""The one error that the engine raises."""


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
