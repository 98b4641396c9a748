"""Which count each terrain word, player and territory's name belongs to.

A count is known here by its number in the line as typed, from 1. Before the first is 0.
"""

from collections.abc import Iterator, Sequence

from engine.errors import Mendable
from engine.grammar.tokens import Line, Token
from engine.grammar.words import Role
from engine.rules import GEAR

_ONWARD = {Role.VERSUS, Role.STEP}
_IDLE = {Role.FILLER, Role.CHATTER, Role.OPEN}


def terrain(
    line: Line, tokens: Sequence[Token], order: list[int], path_from: int | None
) -> list[tuple[int, str]]:
    """Each terrain word, with the number that its count has once the counts are in `order`."""
    attacker = 0 if path_from == 0 else 1  # a defence has no count for the attacker
    found = []
    for at, typed_place in _placed(tokens):
        word = tokens[at].word
        nearest = min(max(typed_place, 1), len(order))
        place = order.index(nearest) + 1 if order else attacker + 1
        if path_from is not None and min(place, typed_place) > attacker:
            _check_not_between(line, tokens, at)
        if word in GEAR:
            attacks = _gear_attacks(tokens, at, typed_place, len(order), path_from)
            if attacks or (attacks is None and place == attacker):
                found.append((attacker, word))
                continue
        elif place == attacker == path_from and len(order) > 1:
            counts = [token for token in tokens if token.role is Role.NUMBER]
            cause = f"`{word}` goes after the defender's count that it applies to."
            meant = counts[order[1] - 1], *([counts[order[0] - 1]] if word == "zombies" else [])
            raise Mendable(cause, *(line.moved(tokens[at], count) for count in meant))
        found.append((max(place, attacker + 1), word))
    return found


def _placed(tokens: Sequence[Token]) -> Iterator[tuple[int, int]]:
    """Each terrain word's index, and its count: the one before it, or past a `vs` the next."""
    counts = place = 0
    for at, token in enumerate(tokens):
        if token.role is Role.NUMBER:
            counts = place = counts + 1
        elif token.role in _ONWARD:
            place = counts + 1
        elif token.role is Role.TERRAIN:
            yield at, place


def _gear_attacks(
    tokens: Sequence[Token], at: int, place: int, counts: int, path_from: int | None
) -> bool | None:
    """Is this `d8` or `leader` the attacker's? None where it simply goes with its count."""
    if at and tokens[at - 1].word == "my":
        return True
    if at and tokens[at - 1].role in (Role.THEIRS, Role.DEFENDER):
        return False
    onward = (token.role for token in tokens[at:] if token.role in _ONWARD | {Role.NUMBER})
    opens_the_line, before_versus = place == 0, next(onward, None) in _ONWARD
    if opens_the_line and path_from == 0 and counts:  # `/need leader v 10`
        return True
    if opens_the_line and before_versus and not counts:  # `/rule leader v`
        return True
    across_versus = place > 1 or (opens_the_line and before_versus)
    if path_from is None and counts == 1 and across_versus:  # `/hold 30 v d8`, `/hold d8 v 30`
        return False
    return None


def _check_not_between(line: Line, tokens: Sequence[Token], at: int) -> None:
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
