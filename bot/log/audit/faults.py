"""How a check of an export fails."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine import RiskError

_LONGEST_CAUSE = 400  # characters: a cause may quote the file


class Fault(Exception):
    """The first thing in an export that does not hold."""

    def __init__(self, what: str, cause: str) -> None:
        if len(cause) > _LONGEST_CAUSE:
            cause = f"{cause[: _LONGEST_CAUSE // 2]}…{cause[-_LONGEST_CAUSE // 2 :]}"
        super().__init__(f"{what} does not hold: {cause}")


@contextmanager
def checking(what: str) -> Iterator[None]:
    try:
        yield
    except RiskError as error:
        raise Fault(what, error.cause) from None


def require(holds: object, otherwise: str) -> None:
    """For use inside `checking`. `otherwise` goes on from "it"."""
    if not holds:
        raise RiskError(f"it {otherwise}.")
