"""The rule for a row of names, which attacks and questions share: `bob's india from siam 12`."""

from dataclasses import dataclass, field

from engine.board.position import Position
from engine.errors import Mendable
from engine.grammar.board.amounts import AMOUNT, Amount, amount_in
from engine.grammar.board.scanning import BoardCursor, Seating, seats_called
from engine.grammar.options import OPTION_RULES, OptionRule, Terms, option_comes, take_options
from engine.grammar.tokens import Token
from engine.grammar.words import Role
from engine.text import listed, spaced

SOURCE = ("from", "with", "by")
LISTING = (",", "and", "+")

_RULES = (
    *OPTION_RULES,
    OptionRule("with NUMBER !LABEL", "sent"),
    OptionRule(f"move {AMOUNT} in? !to|into|on|from|LABEL", "moving_in", amount_in),
)


@dataclass
class BoardTerms(Terms):
    sent: int | None = None  # `with 3`: how many of the stack attack
    moving_in: Amount | None = None


@dataclass
class Spot:
    """One name in a line."""

    token: Token
    link: str  # the last of the words that lead to it, if any
    count: int | None = None
    owner: Token | None = None  # whose it is said to be
    name: str = ""  # in full


@dataclass
class Places:
    """The names and the players of a line, as they were typed, and its options."""

    terms: BoardTerms
    spots: list[Spot] = field(default_factory=list)
    players: list[Token] = field(default_factory=list)  # those that stand by no name

    def in_order(self, position: Position, seat: int | None) -> list[Spot]:
        """As they are to be taken, after any that the line says the attack comes from."""
        sources = [spot for spot in self.spots if spot.link in SOURCE]
        others = [spot for spot in self.spots if spot.link not in SOURCE]
        links = [spot.link for spot in others]
        if "via" in links[1:]:  # `to china via india`, but not `siam via india to china`
            at = links.index("via", 1)
            goes_on = {"to", "into", "take", "attack"} & set(links[at:])
            if not goes_on and not holds(position, seat, others[at - 1].name):
                others.append(others.pop(at - 1))
        return sources + others

    def line_for(self, *names: str) -> str:
        """A line of just these names, with this one's options."""
        return spaced(" ".join(names).lower(), self.terms.typed())

    def check_agrees(self, position: Position, players: Seating, *names: str) -> None:
        """Refuse counts and owners that are not the board's. It is offered as these `names`."""
        armies, line = position.armies, self.terms.line
        counted = [spot for spot in self.spots if spot.count is not None]
        if any(spot.count != armies.get(spot.name) for spot in counted):
            shown = [f"{armies[s.name]:,} on {s.name}" for s in self.spots if s.name in armies]
            cause = f"The board has {listed(shown)}." if shown else "The board knows the armies."
            raise Mendable(
                f"{cause} To hold some back, add `keep` and how many.", self.line_for(*names)
            )
        for spot in self.spots:
            if spot.owner and spot.name in armies:
                check_owner(spot.owner, [spot.name], position, players, line.without([spot.owner]))


def holds(position: Position, seat: int | None, name: str) -> bool:
    """Is that a territory of the seat's own? A partner's stack does not attack for it."""
    return seat is not None and name in position.territories(seat)


def check_owner(
    mention: Token, names: list[str], position: Position, players: Seating, offer: str
) -> None:
    """Whoever names the wrong player has mistaken the board, and dice can't be taken back."""
    seats = seats_called(mention.word, players)
    if seats and not any(holds(position, seat, name) for seat in seats for name in names):
        shown = {None: "neutral"} | {n: f"{each.shown}'s" for n, each in enumerate(players)}
        held = listed([f"{name} is {shown[position.owners[name]]}" for name in names])
        raise Mendable(f"{held}, not {shown[seats[0]]}.", offer)


def take_places(cursor: BoardCursor) -> Places:
    """Take all the names that come, with the words between them and the options among them."""
    found = Places(BoardTerms(cursor.line))
    while True:
        start = cursor.at
        take_options(cursor, found.terms, _RULES)
        _take_place(cursor, found)
        if cursor.at == start:
            return found


def _take_place(cursor: BoardCursor, found: Places) -> None:
    start, first = cursor.at, not (found.spots or found.players)
    links = cursor.take_all("THEN|+").words
    # After a player alone, a verb would make the line that player's move.
    after_a_player = not first and cursor.line.tokens[start - 1].role is Role.MENTION
    onward = cursor.take("STEP" if after_a_player and not links else "VERSUS|STEP|on|via to|into?")
    links += onward.words if onward else []
    if taken := cursor.take("|".join(SOURCE)):
        links += taken.words
    cursor.take("my|their")
    owner = cursor.take("MENTION")
    count = _take_count(cursor) if first or links or _counts_lead(cursor) else None
    label = cursor.take("LABEL")
    if label is None:
        if owner and count is None:
            found.players += owner.tokens
        else:
            cursor.at = start
        return
    if count is None and not _counts_lead(cursor):
        count = _take_count(cursor)
    link = links[-1] if links else ""
    found.spots.append(Spot(label.tokens[0], link, count, owner.tokens[0] if owner else None))


def _take_count(cursor: BoardCursor) -> int | None:
    """A number that is no option's, and no territory's name."""
    if cursor.sees("LABEL") or option_comes(cursor, _RULES):
        return None
    taken = cursor.take("NUMBER")
    return taken.numbers[0] if taken else None


def _counts_lead(cursor: BoardCursor) -> bool:
    """Does the line put each count before its name, as `12 siam 3 india` does?"""
    return cursor.line.tokens[0].role is Role.NUMBER
