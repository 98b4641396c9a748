"""How many armies a line moves: a number, or `all`, `half` or `min`."""

from engine.board.position import Advance
from engine.errors import RiskError
from engine.grammar.board.scanning import Scanned
from engine.grammar.tokens import Token
from engine.grammar.words import Role

Amount = int | str

_IN_WORDS = {
    "half": "half",
    "split": "half",
    "min": "min",
    "max": "all",
    "all": "all",
    "rest": "all",
}


def amount_in(found: Scanned) -> Amount | None:
    """The one amount that the line gives. In `all 5`, that is the 5."""
    numbers = [int(token.word) for token in found.having(Role.NUMBER)]
    words = {_IN_WORDS[token.word] for token in found.saying(*_IN_WORDS)}
    amounts: list[Amount] = [*numbers, *(words - {"all"})]
    if len(amounts) > 1:
        raise RiskError("Give one count: the armies that move, or `keep` and those that stay.")
    return amounts[0] if amounts else next(iter(words), None)


def total_word(found: Scanned, count: Token) -> Token | None:
    """The word, if any, that makes a count what is to stand there: `up to 10`, `make it 10`."""
    word = found.before(count)
    is_total = word and word.word in ("to", "has", "total") and found.line.said(word) != "="
    return word if is_total else None


def armies_of(amount: Amount, least: int, most: int) -> int:
    """How many that is, where from `least` to `most` can move, and one more stays behind."""
    if isinstance(amount, int):
        return amount
    return {"all": most, "half": max(least, (most + 1) // 2), "min": least}[amount]


def moving_in(amount: Amount, advance: Advance) -> int:
    """For an amount that was given before the battle: the nearest that the rules now allow."""
    return min(max(armies_of(amount, advance.least, advance.most), advance.least), advance.most)
