"""Players' lines → legal moves. A note is passed over: `engine.text.split_note` gives it.

The examples of an error are lines for the command that was typed.
"""

import re

from engine.board.cards import Card, Symbol
from engine.board.legal import fortifications, placements, trades
from engine.board.marching import check_can_place, open_advance
from engine.board.moves import Fortify, MoveIn, Place, Trade
from engine.board.names import Named
from engine.board.play import check
from engine.board.position import Position
from engine.board.scanning import BREAK, Scanned, scan
from engine.board.trading import check_may_trade
from engine.board.turns import check_turn
from engine.errors import RiskError
from engine.text import split_note

_SYMBOLS = {symbol.value: symbol for symbol in Symbol if symbol != Symbol.HIDDEN}
_SYMBOLS |= {"joker": Symbol.WILD, "inf": Symbol.INFANTRY}
_SYMBOLS |= {"cav": Symbol.CAVALRY, "art": Symbol.ARTILLERY}
_STAYING = {"keep", "leave"}


def parse_place(text: str, position: Position, seat: int) -> Place:
    """`siam`, `siam 3`, `3 siam, 2 india`. One territory with no count gets the rest."""
    check_turn(position, seat)
    check_can_place(position)
    line, due = scan(text, position.map), position.turn.to_place
    names = [piece.territory() for piece in line.pieces if isinstance(piece, Named)]
    if not names:
        count = f"{min(line.counts[0], due) or due} " if line.counts else ""
        offers = (f"{count}{move.armies[0][0].lower()}" for move in placements(position)[:3])
        raise RiskError("Name the territory to place on.", *offers)
    shape = "".join(
        "T" if isinstance(piece, Named) else BREAK if piece == BREAK else "n"
        for piece in line.pieces
    )
    parts = [part for group in shape.split(BREAK) for part in _placings(group)]
    if "".join(parts) != shape.replace(BREAK, "") or parts.count("T") > 1:
        shares = (
            (due // len(names) + (place < due % len(names)), name.lower())
            for place, name in enumerate(names)
        )
        even = ", ".join(f"{share} {name}" for share, name in shares if share)
        raise RiskError(f"Give each territory its own count; you have {due:,} to place.", even)
    counts, rest = iter(line.counts), due - sum(line.counts)
    if "T" in parts and rest < 1:
        raise RiskError(f"That leaves none of your {due:,} for {names[parts.index('T')]}.")
    armies = dict.fromkeys(names, 0)
    for name, part in zip(names, parts, strict=True):
        armies[name] += rest if part == "T" else next(counts)
    move = Place(seat, tuple(armies.items()))
    check(position, move)
    return move


def _placings(shape: str) -> list[str]:
    """Pair each territory, T, with its count, n. There are no pairs if it reads two ways."""
    if re.fullmatch("(nT)*T?", shape):
        return re.findall("n?T", shape)
    return re.findall("Tn", shape)


def parse_move(text: str, position: Position, seat: int) -> MoveIn | Fortify:
    """`3`, `keep 3` or `all` after a conquest; `5 siam india` or `siam india` to fortify."""
    check_turn(position, seat)
    line, advance = scan(text, position.map, _STAYING), position.turn.advance
    names = [named.territory() for named in line.names]
    counted = bool(line.counts) or "all" in split_note(text)[0].casefold().split()
    move: MoveIn | Fortify
    if len(line.counts) > 1:
        raise RiskError("Give one count: the armies that move, or `keep` and those that stay.")
    if len(names) == 2:
        move = Fortify(seat, names[0], names[1], _moving(line, position.armies[names[0]]))
    elif counted and (not names or (advance and names == [advance.target])):
        move = MoveIn(seat, _moving(line, open_advance(position).most + 1))
    else:
        possible = [
            each for each in fortifications(position) if set(names) <= {each.source, each.target}
        ]
        raise RiskError(
            "Name the two territories to fortify from and to, or the number that moves in.",
            *(f"{each.source} {each.target}".lower() for each in possible[:3]),
        )
    check(position, move)
    return move


def _moving(line: Scanned, armies: int) -> int:
    """How many of these armies move: the line's count, all but those it keeps, or all but one."""
    words = [at for at, piece in enumerate(line.pieces) if piece in _STAYING]
    if not words:
        return line.counts[0] if line.counts else max(1, armies - 1)
    # Otherwise it is `leave siam with 5`, or `5 leave siam`, where the 5 may be those that go.
    if not line.counts or line.pieces[words[0] + 1 :][:1] != (line.counts[0],):
        raise RiskError("Put the armies that stay straight after the word, as in `keep 3`.")
    if line.counts[0] >= armies:
        raise RiskError(f"Keeping {line.counts[0]:,} of {armies:,} leaves nobody to move.")
    return armies - line.counts[0]


def parse_trade(text: str, position: Position, seat: int) -> Trade:
    """What follows `trade`: nothing for the best set, or three cards by territory or symbol."""
    check_turn(position, seat)
    check_may_trade(position)
    line = scan(text, position.map, _SYMBOLS)
    if line.counts:
        raise RiskError("Name cards by territory or symbol, or name none to trade your best set.")
    names = [named.territory() for named in line.names]
    spare: list[Card] = [card for card in position.hand(seat) if card.name not in names]
    for word in line.pieces:
        if isinstance(word, str) and word != BREAK:
            card = next((card for card in spare if card.symbol == _SYMBOLS[word]), None)
            if card is None:
                raise RiskError(f"You don't hold that many {_SYMBOLS[word]} cards.")
            spare.remove(card)
            names.append(card.name)
    move = Trade(seat, tuple(names)) if names else next(iter(trades(position)), None)
    if move is None:
        raise RiskError("You hold no set: it takes three alike or one of each; a wild is any.")
    check(position, move)
    return move
