"""Players' attack lines on a board: `siam indonesia new guinea keep 4`."""

from dataclasses import dataclass, replace

from engine.board.fighting import attack_of
from engine.board.moves import Invade
from engine.board.position import Position
from engine.board.turns import check_placed, check_turn
from engine.errors import Mendable, RiskError
from engine.grammar.board.amounts import Amount, amount_in
from engine.grammar.board.army_counts import check_counts
from engine.grammar.board.attack_paths import has_branches, path_of
from engine.grammar.board.scanning import (
    Scanned,
    Seating,
    read_with_offers,
    scan,
    seats_called,
)
from engine.grammar.notation import defence_of
from engine.grammar.tokens import Token
from engine.grammar.words import IDLE, JOINING, ONWARD, Role
from engine.text import listed

OF_AN_ATTACK = {*JOINING, *ONWARD, Role.LABEL, Role.NUMBER, Role.MENTION, Role.VIA, Role.BY}
OF_AN_ATTACK |= {Role.MINE, Role.THEIRS, Role.ATTACKS, Role.ATTACKER, Role.DEFENDER}


@dataclass(frozen=True)
class AttackOrder:
    """An attack, and what else its line asks for."""

    move: Invade
    moving_in: Amount | None = None  # after a win, in place of all who fought
    balanced: bool = False  # only a question can ask for it


def parse_invade(text: str, position: Position, seat: int, players: Seating = ()) -> Invade:
    """An attack that the seat can make now."""
    check_turn(position, seat)
    check_placed(position)
    return parse_path(text, position, seat, players)


def parse_path(text: str, position: Position, seat: int, players: Seating = ()) -> Invade:
    """An attack that the seat could make as the armies stand, whoever's turn it is."""
    order = read_with_offers(lambda line: _order(line, position, seat, players), text)
    if order.moving_in is not None:
        raise RiskError("Moving in is a move of its own: make the attack, and then `/move`.")
    return order.move


def parse_order(text: str, position: Position, seat: int, players: Seating = ()) -> AttackOrder:
    """The same as `parse_invade`, but that the line may end as `siam india move 3` does."""
    check_turn(position, seat)
    check_placed(position)
    return read_with_offers(lambda line: _order(line, position, seat, players), text)


def _order(text: str, position: Position, seat: int, players: Seating) -> AttackOrder:
    found = scan(text, position.map, players)
    found.check_is_an_order("`/odds` gives the chance.")
    if rival_acting(found, seat, players) and not found.labels[1:]:
        raise RiskError("That reads as another player's attack. Name your territory, then theirs.")
    for word in found.spelt("you"):  # `i hit india, you hit china`
        verb = found.after(word, IDLE)
        if found.labels and _follows(found, word) and verb and verb.word in ("take", "attack"):
            raise found.stray(word, verb)
    if not (found.labels[1:] or found.having(Role.NUMBER)):  # `hold india`
        found.check_none(found.having(Role.DEFENDER))
    order = attack_in(found, position, seat, players)
    if order.balanced:
        raise RiskError("A board game has plain, fair dice. Balanced Blitz is for `/odds`.")
    return order


def attack_in(found: Scanned, position: Position, seat: int, players: Seating) -> AttackOrder:
    """The seat's attack that a scanned line describes."""
    found, moving_in, moved_to = _without_moving_in(found)
    found.check_only({*OF_AN_ATTACK, Role.MOVE}, ["max", "left", "back", "half"])
    found.check_none(found.saying("fortify", "meant"))
    if has_branches(found):
        raise RiskError(
            "Brackets mark branches, and an attack takes one path. `/plan` takes a list."
        )
    path = path_of(found, position, seat, players)
    for word in found.saying("first"):  # `china, but india first`
        if (label := found.before(word, IDLE)) and label.word in path[2:]:
            raise RiskError("Name the territories in the order in which they are to be taken.")
    if set(moved_to) - {path[-1]}:
        raise RiskError(f"After that attack, the armies move into {path[-1]}.")
    check_counts(found, path, position)
    _check_defenders(found, path, position, seat, players)
    order = _with_terms(found, path, position, seat)
    attack_of(position, order.move)
    return replace(order, moving_in=moving_in)


def rival_acting(found: Scanned, seat: int | None, players: Seating) -> Token | None:
    """The `bob` of `bob hits siam`, or the `he` of `can he take it`."""
    first = next((t for t in found.tokens if t.role not in IDLE or t.word == "him"), None)
    verb = first and found.after(first, IDLE)
    if not (first and verb and verb.role in (Role.VERSUS, Role.ATTACKS, Role.GOAL)):
        return None
    seats = seats_called(first.word, players) if first.role is Role.MENTION else []
    a_rival = first.role is Role.THEIRS or first.word == "him" or (seats and seat not in seats)
    return first if a_rival else None


def _without_moving_in(found: Scanned) -> tuple[Scanned, Amount | None, list[str]]:
    """Cut off `and move 3 into india`: the amount, and any territory that is named with it."""
    words = [word for word in found.saying("move") if found.labels[:1] and _follows(found, word)]
    if not words:
        return found, None, []
    at = found.tokens.index(words[0])
    tail = replace(found, tokens=found.tokens[at + 1 :])
    if tail.labels and not tail.having(Role.NUMBER) and not tail.saying("half", "min", "all"):
        return found, None, []  # `siam move into india`, and `india then move on to china`
    tail.check_only({*JOINING, *ONWARD, Role.NUMBER, Role.LABEL}, ["half", "min", "max"])
    if any(
        clause[0].start > words[0].start for clause in found.clauses if clause[0].role is Role.STOP
    ):
        raise RiskError("Say either how many move in, as in `move 3`, or how many stay out of it.")
    head = replace(found, tokens=found.tokens[:at])
    if tail.labels and tail.labels[0].word not in (label.word for label in head.labels):
        return found, None, []  # `siam send 3 to india`
    return head, amount_in(tail), [label.word for label in tail.labels]


def _follows(found: Scanned, word: Token) -> bool:
    return found.labels[0].start < word.start


def _check_defenders(
    found: Scanned, path: list[str], position: Position, seat: int, players: Seating
) -> None:
    """Whoever names the wrong player has mistaken the board, and dice can't be taken back."""
    owners = {name: position.owners[name] for name in path[1:]}
    for mention in found.having(Role.MENTION):
        seats, owned = seats_called(mention.word, players), found.after(mention, IDLE)
        if seat in seats and owned and owned.role in (Role.VERSUS, Role.ATTACKS):
            continue  # `cat hits siam from china`
        meant = owners
        if owned and owned.word in path and is_possessive(found, mention):
            meant = {owned.word: position.owners[owned.word]}
        if seats and not set(seats) & set(meant.values()):
            shown = {None: "neutral"} | {n: f"{each.shown}'s" for n, each in enumerate(players)}
            held = listed([f"{name} is {shown[owner]}" for name, owner in meant.items()])
            raise Mendable(f"{held}, not {shown[seats[0]]}.", found.line.without([mention]))


def is_possessive(found: Scanned, mention: Token) -> bool:
    """`bobs` and `@bob's` say whose something is."""
    return not mention.word.casefold().endswith(found.line.said(mention).rstrip("."))


def _with_terms(found: Scanned, path: list[str], position: Position, seat: int) -> AttackOrder:
    move, rules = Invade(seat, path[0], tuple(path[1:])), position.options.rules
    if not found.clauses:
        return AttackOrder(move)
    named = (t.word for clause in found.clauses for t in clause if t.role is Role.LABEL)
    if path[2:] and set(named) - {path[0]}:
        raise RiskError("On a path, `keep` is for the armies that stay where it starts.")
    terms = found.terms(rules, [position.armies[name] for name in path], path[0])
    if terms.chance is not None:
        raise RiskError("A chance to aim for is for `/need`.")
    if terms.rounds not in (None, 1):
        raise RiskError("An attack goes to the end, or for one round. `/battle` goes on by rounds.")
    asked = defence_of(terms, rules, skip=1)
    if asked.rules.defence_dice != rules.defence_dice:
        raise RiskError(f"The defender throws the most dice allowed, here {rules.defence_dice}.")
    dice = asked.rules.attack_dice if asked.rules != rules else None
    move = replace(move, keep=asked.keep, stop=asked.stop, dice=dice, rounds=terms.rounds)
    return AttackOrder(move, balanced=asked.balanced)
