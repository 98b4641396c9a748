"""Players' lines for `/cards trade`: `peru, siam, wild`, or `no wild`."""

from collections import Counter

from engine.board.cards import CARDS_IN_A_SET, Card, Symbol
from engine.board.legal import trades
from engine.board.moves import Trade
from engine.board.play import check
from engine.board.position import Position
from engine.board.trading import check_may_trade
from engine.board.turns import check_turn
from engine.errors import RiskError
from engine.grammar.board.scanning import Scanned, read_with_offers, scan
from engine.grammar.words import JOINING, Role

_SYMBOLS = {symbol.value for symbol in Symbol if symbol != Symbol.HIDDEN}


def parse_trade(text: str, position: Position, seat: int) -> Trade:
    """What follows `trade`: three cards by territory or symbol, or what to pick the best set by.

    That may be nothing, some of its cards, `one of each`, or cards to keep, as in `no wild`.
    """
    check_turn(position, seat)
    check_may_trade(position)
    return read_with_offers(lambda line: _trade(scan(line, position.map), position, seat), text)


def _trade(found: Scanned, position: Position, seat: int) -> Trade:
    found.check_is_an_order("`/cards` shows your hand and its sets.")
    roles = {*JOINING, Role.LABEL, Role.NUMBER, Role.CARD, Role.TRADE, Role.NOT}
    found.check_only(roles, ["my", "with", "keep", "each", "max"])
    hand = position.hand(seat)
    wanted, spared = _cards_named(found)
    if len(wanted) >= CARDS_IN_A_SET:
        usable = [card for card in hand if not {card.name, card.symbol} & spared]
        move = Trade(seat, _picked(wanted, usable))
        check(position, move)
        return move
    if not trades(position):
        raise RiskError("You hold no set: it takes three alike or one of each; a wild is any.")
    by_name = {card.name: card for card in hand}
    for move in trades(position):
        cards = [by_name[name] for name in move.cards]
        words = Counter(word for card in cards for word in {card.name, card.symbol.value})
        symbols = {card.symbol.value for card in cards} - {Symbol.WILD}
        alike = len(wanted) == 1 and wanted[0] in _SYMBOLS - {Symbol.WILD}  # `trade cavalry`
        mixed = len(symbols) + words[Symbol.WILD] == CARDS_IN_A_SET
        fits = (len(symbols) == 1 or not alike) and (mixed or not found.saying("each"))
        if fits and Counter(wanted) <= words and not spared & set(words):
            return move
    raise RiskError("You hold no such set. `/cards` shows those that you do.")


def _cards_named(found: Scanned) -> tuple[list[str], set[str]]:
    """The territories and symbols to trade, one for each card; and those that are to be kept."""
    wanted: list[str] = []
    spared: set[str] = set()
    sparing = False
    found.check_no_clauses()
    if not found.having(Role.NOT, Role.STOP):  # `wild out`
        found.check_none(found.saying("out"))
    for token in found.tokens:
        if token.role is Role.NUMBER:
            unit = found.after(token, {Role.CHATTER})
            expected = {"each": ["1"], "cards": ["1", "3"]}.get(unit.word if unit else "", [])
            counted = unit and unit.word in _SYMBOLS and token.word in ("1", "2", "3")
            if not (counted or token.word in expected):
                raise RiskError("Name cards by territory or symbol, or none for your best set.")
        elif token.role in (Role.NOT, Role.STOP):
            sparing = True
        elif token.role is Role.TRADE or token.word == "with":
            before = found.before(token)
            sparing = before is not None and before.role is Role.NOT  # `don't use the wild`
        elif token.role is Role.LABEL or token.word in _SYMBOLS:
            count = found.before(token)
            if sparing:
                spared.add(token.word)
            else:
                wanted += [token.word] * (
                    int(count.word) if count and count.word.isdecimal() else 1
                )
    if found.having(Role.NOT, Role.STOP) and not spared:
        raise found.stray(found.having(Role.NOT, Role.STOP)[0], found.tokens[-1])
    return wanted, spared


def _picked(wanted: list[str], hand: list[Card]) -> tuple[str, ...]:
    """The territories as they were named, and then a card of the hand for each symbol."""
    names = [word for word in wanted if word not in _SYMBOLS]
    spare = [card for card in hand if card.name not in names]
    for symbol in (word for word in wanted if word in _SYMBOLS):
        card = next((card for card in spare if card.symbol == symbol), None)
        if card is None:
            raise RiskError(f"You don't hold that many {symbol} cards.")
        spare.remove(card)
        names.append(card.name)
    return tuple(names)
