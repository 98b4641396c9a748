"""Which count each terrain word, player and territory's name belongs to.

A count is known here by its number in the line as typed, from 1. Before the first is 0.
"""

from collections.abc import Iterator, Sequence

from engine.errors import Mendable
from engine.grammar.tokens import Line, Token
from engine.grammar.words import Role

_ONWARD = {Role.VERSUS, Role.STEP}
_IDLE = {Role.FILLER, Role.CHATTER, Role.OPEN}


def placed(tokens: Sequence[Token], role: Role) -> Iterator[tuple[int, int]]:
    """Each such token's index, and its count: the one before it, or past a `vs` the next."""
    counts = place = 0
    for at, token in enumerate(tokens):
        if token.role is Role.NUMBER:
            counts = place = counts + 1
        elif token.role in _ONWARD:
            place = counts + 1
        elif token.role is role:
            yield at, place


def versus_follows(tokens: Sequence[Token], at: int) -> bool:
    roles = (token.role for token in tokens[at:] if token.role in _ONWARD | {Role.NUMBER})
    return next(roles, None) in _ONWARD


def check_not_between(line: Line, tokens: Sequence[Token], at: int) -> None:
    """In `5, capital 3` the word follows one territory and leads another."""
    before = [token for token in tokens[:at] if token.role not in _IDLE]
    past = _IDLE | {Role.TERRAIN, Role.MINE}
    after = [token for token in tokens[at:] if token.role not in past]
    if before[-1].role is Role.THEN and after and after[0].role is Role.NUMBER:
        word, comma = tokens[at], before[-1]
        raise Mendable(
            f"Which territory is `{word.word}` for? It goes after that one's count.",
            line.moved(word, after[0]),
            line.replaced(comma, word, f"{word.word},"),
        )


def defenders(line: Line, tokens: Sequence[Token], places: Sequence[int]) -> dict[int, str]:
    """The player of each territory, where a line names several. `places` are the territories'."""
    mentions = [at for at, token in enumerate(tokens) if token.role is Role.MENTION]
    counts = [at for at, token in enumerate(tokens) if token.role is Role.NUMBER]
    leading = bool(places) and mentions[0] < counts[places[0] - 1]  # `@Bob's 3, @Cat's 2`
    found: dict[int, str] = {}
    for at in mentions:
        place = sum(count < at for count in counts) + leading
        if place not in places or found.setdefault(place, tokens[at].word) != tokens[at].word:
            named = [tokens[at] for at in mentions]
            raise Mendable(
                "The line gives the defender twice. Name one player for each territory.",
                *(line.without(t for t in named if t != kept) for kept in reversed(named)),
            )
    return found


def route(tokens: Sequence[Token], attacker_last: bool) -> str:
    """The territories' names as a note, the attacker's first."""
    labels = [at for at, token in enumerate(tokens) if token.role is Role.LABEL]
    sources = [at for at in labels if at and tokens[at - 1].word in ("from", "attacked by")]
    first = sources[:1] or (labels[-1:] if attacker_last else [])
    return " → ".join(tokens[at].word for at in first + [at for at in labels if at not in first])
