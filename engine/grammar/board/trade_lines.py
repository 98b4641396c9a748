"""Players' lines for `/cards trade`: `peru, siam, wild`, or `no wild`."""

from collections import Counter

from engine.board.cards import Card
from engine.board.legal import trades
from engine.board.map import Map
from engine.board.moves import Trade
from engine.board.play import check
from engine.board.position import Position
from engine.board.trading import check_may_trade
from engine.board.turns import check_turn
from engine.errors import Mendable, RiskError
from engine.grammar.board.names import names_of
from engine.grammar.board.scanning import BoardCursor, read_with_offers
from engine.grammar.tokens import Token
from engine.grammar.words import Role
from engine.rules.cards import CARDS_IN_A_SET, Symbol
from engine.text import near_misses, spaced, split_note

_FORM = "Name cards by territory or symbol, or none for your best set."
_SYMBOLS = {symbol.value for symbol in Symbol if symbol != Symbol.HIDDEN}


def parse_trade(text: str, position: Position, seat: int) -> Trade:
    """What follows `trade`: three cards by territory or symbol, or what to pick the best set by.

    That may be nothing, some of its cards, `one of each`, or cards to keep, as in `no wild`.
    """
    check_turn(position, seat)
    check_may_trade(position)
    return read_with_offers(lambda line: _trade(line, position, seat), text, _FORM)


def asks_to_trade(text: str, map_: Map) -> bool:
    """Is this line of `/cards` a trade, as `cash in` is? A question only shows the hand."""
    line = names_of(map_).read(text)
    if any(token.word != "i" for token in line.having(Role.ASK)) or "?" in split_note(text)[0]:
        return False
    if any(token.word == "trade" for token in line.tokens):
        return True
    slips = [token for token in line.tokens if near_misses(token.word, ["trade"])]
    if slips or line.having(Role.SYMBOL) or line.having(Role.LABEL)[1:]:
        readable = set(line.having(Role.UNKNOWN)) <= set(slips[:1])
        offers = [spaced("trade", line.without(slips[:1]))] if readable else []
        raise Mendable("To trade cards, start with `trade`.", *offers)
    return False


def _trade(text: str, position: Position, seat: int) -> Trade:
    cursor, hand = BoardCursor(text, position.map), position.hand(seat)
    cursor.take("i? trade? in? my? sets|cards?")
    one_of_each = cursor.take("NUMBER of each")
    named = _take_cards(cursor)
    spare = []
    if cursor.sees("THEN|but? no|not|keep with? my? LABEL|SYMBOL"):
        cursor.take("THEN|but? no|not|keep")
        spare = _take_cards(cursor)
    cursor.finish_order("`/cards` shows your hand and its sets.")
    if one_of_each and one_of_each.numbers != [1]:
        raise RiskError(_FORM)
    wanted, spared = _card_words(cursor, named), set(_card_words(cursor, spare))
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
        fits = (len(symbols) == 1 or not alike) and (mixed or not one_of_each)
        if fits and Counter(wanted) <= words and not spared & set(words):
            return move
    raise RiskError("You hold no such set. `/cards` shows those that you do.")


def _take_cards(cursor: BoardCursor) -> list[Token]:
    """A token for each card: `2 infantry` gives two."""
    cards: list[Token] = []
    while taken := (
        cursor.take("THEN|+|with? my? LABEL|SYMBOL cards?")
        or cursor.take("THEN|+|with? my? NUMBER SYMBOL cards?")
    ):
        times = taken.numbers[0] if taken.numbers else 1
        if not 1 <= times <= CARDS_IN_A_SET:
            raise RiskError(f"A set has {CARDS_IN_A_SET} cards.")
        cards += taken.having(Role.LABEL, Role.SYMBOL) * times
    return cards


def _card_words(cursor: BoardCursor, cards: list[Token]) -> list[str]:
    return [cursor.territory(card) if card.role is Role.LABEL else card.word for card in cards]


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
