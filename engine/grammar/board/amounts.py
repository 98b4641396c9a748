"""How many armies a line moves: a number, or `all`, `half` or `min`."""

from engine.board.position import Advance
from engine.grammar.cursor import Taken
from engine.grammar.words import Role

Amount = int | str

AMOUNT = "NUMBER|all|max|rest|half|min"  # as an element of a pattern


def amount_in(taken: Taken) -> Amount:
    """The amount that a pattern with `AMOUNT` took."""
    if taken.numbers:
        return taken.numbers[0]
    word = taken.word(Role.AMOUNT)
    return word if word in ("half", "min") else "all"


def armies_of(amount: Amount, least: int, most: int) -> int:
    """How many that is, where from `least` to `most` can move, and one more stays behind."""
    if isinstance(amount, int):
        return amount
    return {"all": most, "half": max(least, (most + 1) // 2), "min": least}[amount]


def moving_in(amount: Amount, advance: Advance) -> int:
    """For an amount that was given before the battle: the nearest that the rules now allow."""
    return min(max(armies_of(amount, advance.least, advance.most), advance.least), advance.most)
