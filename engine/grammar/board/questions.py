"""Questions about the board: the lines of names that `/odds` and `/plan` take."""

from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import takewhile

from engine.board.map import Continent, Map
from engine.board.position import Position
from engine.errors import Mendable, RiskError
from engine.grammar.board.army_counts import check_counts
from engine.grammar.board.attack_lines import (
    OF_AN_ATTACK,
    AttackOrder,
    attack_in,
    is_possessive,
    rival_acting,
)
from engine.grammar.board.attack_paths import has_branches, in_order, is_a_list
from engine.grammar.board.cutting import with_clauses_cut
from engine.grammar.board.scanning import (
    Scanned,
    Seating,
    read_names,
    read_with_offers,
    scan,
    seats_called,
)
from engine.grammar.notation import defence_of
from engine.grammar.tokens import Token
from engine.grammar.words import IDLE, JOINING, Role
from engine.rules import Defence
from engine.text import spaced

_OF_THE_ASKER = ("i", "do i", "my", "my odds", "my chance", "my chances")


class Verb(StrEnum):
    TAKE = "take"  # all that is named; with nothing named, whatever is best
    BREAK = "break"  # any one territory of the continents that are named
    DEFEND = "defend"  # the territories and continents that are named, or else every border
    MISSION = "mission"
    CAPITALS = "capitals"


@dataclass(frozen=True)
class Wish:
    """What a player wants advice on."""

    verb: Verb = Verb.TAKE
    territories: tuple[str, ...] = ()
    continents: tuple[Continent, ...] = ()
    rivals: tuple[int, ...] = ()  # the seats to put out
    stacks: tuple[str, ...] = ()  # if the line names any, no other may attack


@dataclass(frozen=True)
class JointAttack:
    """Several stacks against one territory."""

    stacks: tuple[str, ...]
    target: str
    defence: Defence


def has_names(text: str, map_: Map) -> bool:
    """Does the line name a territory or a continent? It is not checked."""
    return any(token.role is Role.LABEL for token in read_names(text, map_).tokens)


def has_counts(text: str, map_: Map) -> bool:
    """Does it give armies of its own, besides the numbers of its options?"""
    line = read_names(text, map_)
    try:
        rest, _ = with_clauses_cut(line, list(line.tokens))
    except RiskError:  # then it has the numbers of dice, at the least
        return True
    return any(token.role in (Role.NUMBER, Role.MANY, Role.DIE) for token in rest)


def needs_a_board(text: str, map_: Map) -> bool:
    """Is it made of names, with no armies?"""
    try:
        found = scan(text, map_, continents=True)
    except RiskError:
        return False
    defends = len(found.tokens) == 1 and found.having(Role.DEFENDER, Role.GOAL)
    return bool(found.labels or defends) and not found.having(Role.NUMBER)


def parse_question(
    text: str, position: Position, seat: int | None, players: Seating = ()
) -> AttackOrder | JointAttack | Wish:
    """For `/odds`: one attack, which may be a rival's; stacks together; or else a wish."""

    def read(line: str) -> AttackOrder | JointAttack | Wish:
        found = scan(line, position.map, players, continents=True)
        _check_no_rival_attacks(found, position, seat, players, offers=True)
        if (attacker := _attacker(found, position, seat)) is not None:
            order = attack_in(found, position, attacker, players)
            if order.move.rounds:
                raise RiskError("For one round's chances, give the dice: `/odds 3v2`.")
            if order.moving_in is not None:
                raise RiskError("How many move in changes no chance. Ask without it.")
            return order
        return _joint(found, position, seat) or _wish(found, position, seat, players)

    return read_with_offers(read, text)


def parse_wish(text: str, position: Position, seat: int, players: Seating = ()) -> Wish:
    """For `/plan`: `australia`, `kill bob`, `break asia`, `defend`, `mission` or `capitals`."""
    return read_with_offers(
        lambda line: _wish(scan(line, position.map, players, True), position, seat, players), text
    )


def _check_no_rival_attacks(
    found: Scanned, position: Position, seat: int | None, players: Seating, offers: bool
) -> None:
    """`can bob take siam` is not a wish to put Bob out. With `offers`, his attacks are offered."""
    rival = rival_acting(found, seat, players)
    if rival is None or any(map(found.is_source, found.labels)):
        return
    seats = seats_called(rival.word, players)
    targets = [label.word for label in found.labels]
    lines = [
        spaced(f"{name} {targets[0]}".lower(), found.terms_as_typed)
        for name in (position.map.neighbours.get(targets[0], ()) if len(targets) == 1 else ())
        if offers and position.owners[name] in seats
    ]
    cause = "For a rival's attack, give `/odds` both territories. `/plan defend` has every threat."
    raise Mendable(cause, *lines)


def _attacker(found: Scanned, position: Position, seat: int | None) -> int | None:
    """Whose attack the line is, if it is one stack on one path."""
    labels, owners = in_order(found), position.owners
    whole_route = _verb(found) is Verb.BREAK or found.having(Role.PLACE)
    if not labels or whole_route or any(t.word not in owners for t in labels):
        return None
    first, *others = labels
    owner = owners[first.word]
    if not others:
        with_terms = found.clauses or found.having(Role.NUMBER)
        return seat if with_terms and not found.having(Role.DEFENDER) else None
    if has_branches(found) or any(owners[label.word] == owner for label in others[:1]):
        return None
    joins = found.between(*found.labels[:2])
    listing = not found.is_source(first) and any(token.role in JOINING for token in joins)
    if owner == seat:
        several = _stacks(found, position, seat)[1:]
        return None if several or is_a_list(found, others) or (listing and others[1:]) else seat
    lead = found.lead(first)
    a_target = listing or (lead is not None and lead.role in (Role.VERSUS, Role.ATTACKS))
    if found.spelt(*_OF_THE_ASKER) and all(owners[label.word] != seat for label in labels):
        a_target = not found.is_source(first)  # `my odds on china mongolia`
    if found.having(Role.DEFENDER):  # `can siam hold against india`
        a_target = False
    if a_target or (owners[others[-1].word] == seat and any(t.word == "with" for t in joins)):
        return seat if found.clauses or found.having(Role.NUMBER) else None
    return owner if others[0].word in position.map.neighbours[first.word] else None


def _stacks(found: Scanned, position: Position, seat: int | None) -> list[Token]:
    """The seat's own territories that are to attack: the first names, or those after `from`."""

    def own(label: Token) -> bool:
        return seat is not None and position.owners.get(label.word, -1) == seat

    labels = found.labels
    stacks: list[Token] = []
    if all(map(own, labels)) and not found.having(Role.MENTION):
        return []
    for at, label in enumerate(labels):
        if not at or found.is_source(label):
            stacks += takewhile(own, labels[at:])
    return list({label.word: label for label in stacks}.values())


def _joint(found: Scanned, position: Position, seat: int | None) -> JointAttack | None:
    stacks = _stacks(found, position, seat)
    targets = [label.word for label in found.labels if label not in stacks]
    if len(stacks) < 2 or len(targets) != 1 or targets[0] not in position.owners:
        return None
    found.check_only(OF_AN_ATTACK - {Role.DEFENDER})
    for stack in stacks:
        position.attack(stack.word, *targets)
    check_counts(found, [*(stack.word for stack in stacks), *targets], position)
    counts = [position.armies[name] for name in (stacks[0].word, *targets)]
    terms = found.terms(position.options.rules, counts, stacks[0].word)
    defence = defence_of(terms, position.options.rules, skip=1)
    if defence.stop or terms.rounds or terms.chance:
        raise RiskError(f"`{found.terms_as_typed}` is not for several stacks together.")
    return JointAttack(tuple(stack.word for stack in stacks), targets[0], defence)


def _verb(found: Scanned) -> Verb:
    by_word = {"break": Verb.BREAK, "mission": Verb.MISSION, "capital": Verb.CAPITALS}
    by_word |= dict.fromkeys(["defender", "borders", "fortify"], Verb.DEFEND)
    verbs = {by_word[token.word] for token in found.saying(*by_word)}
    if Verb.DEFEND in verbs and found.saying("take"):
        verbs.add(Verb.TAKE)
    if len(verbs) > 1:
        raise RiskError(f"Ask about one thing at a time: {' or '.join(sorted(verbs))}.")
    return verbs.pop() if verbs else Verb.TAKE


def _wish(found: Scanned, position: Position, seat: int | None, players: Seating) -> Wish:
    _check_no_rival_attacks(found, position, seat, players, offers=False)
    if found.saying("if") and found.having(Role.PLACE):
        raise RiskError("Ask `/plan` with the goal alone: it says where to place, and the chance.")
    words = ["capital", "cards", "rest", "each", "trade"]
    words += ["keep"] if found.saying("borders") else []  # `keep india safe`
    found.check_only({*OF_AN_ATTACK, Role.GOAL, Role.PLACE, Role.MOVE} - {Role.VIA}, words)
    if found.clauses:
        terms = found.terms_as_typed
        raise RiskError(f"`{terms}` is for one attack, and not for a whole route. Ask without it.")
    verb, map_ = _verb(found), position.map
    check_counts_agree(found, position)
    stacks = _stacks(found, position, seat) if verb is not Verb.DEFEND else []
    for label in found.labels:
        if found.is_source(label) and label not in stacks and verb is not Verb.DEFEND:
            raise RiskError(f"{label.word} isn't a territory of yours, so it can't attack for you.")
    names = dict.fromkeys(label.word for label in found.labels if label not in stacks)
    wish = Wish(
        verb,
        tuple(name for name in names if name in map_.continent_of),
        tuple(continent for continent in map_.continents if continent.name in names),
        tuple(dict.fromkeys(rivals_in(found, position, seat, players))),
        tuple(label.word for label in stacks),
    )
    if verb is Verb.BREAK:
        return _with_continents_to_break(wish, position)
    if verb is not Verb.TAKE and (wish.rivals or (names and verb is not Verb.DEFEND)):
        raise Mendable(f"`{verb}` takes no player" + ("." if verb is Verb.DEFEND else " or place."))
    if found.saying("him") and not (names or wish.rivals):
        rivals = (players[n].mention for n in position.playing if n != seat and players)
        raise Mendable("Name the player.", *rivals)
    return wish


def check_counts_agree(found: Scanned, position: Position) -> None:
    """Advice is for the board as it stands, so a count can only repeat what is on it."""
    for count in found.having(Role.NUMBER):
        label = found.before(count, {Role.OPEN})
        placed = found.having(Role.PLACE) or (label and found.line.said(label) in ("these", "my"))
        if placed and int(count.word) == position.turn.to_place:  # `where do these 5 go`
            continue
        if label is None or position.armies.get(label.word) != int(count.word):
            raise RiskError(
                "The board knows the armies, so give names alone, or else numbers alone."
            )


def _with_continents_to_break(wish: Wish, position: Position) -> Wish:
    """To break a player is to break any continent that they hold."""
    held = (each for seat in wish.rivals for each in position.reinforcements(seat).continents)
    continents = wish.continents or tuple(held)
    if wish.territories or not continents:
        holds_none = wish.rivals and not wish.territories
        raise RiskError("They hold no continent." if holds_none else "Name a continent to break.")
    return replace(wish, continents=continents, rivals=())


def rivals_in(found: Scanned, position: Position, asker: int | None, players: Seating) -> list[int]:
    """The players to put out. In `bob's india` and `india from bob`, Bob only holds it."""
    rivals = []
    for mention in found.having(Role.MENTION):
        before, after = found.before(mention, IDLE), found.after(mention, IDLE)
        owns = is_possessive(found, mention) and after is not None and after.role is Role.LABEL
        if owns or (found.labels and before is not None and before.word == "from"):
            continue
        called = seats_called(mention.word, players)
        seats = [seat for seat in called if seat != asker] or called
        if len(seats) == 1 and seats != [asker]:
            rivals.append(seats[0])
            continue
        cause = "Nobody in this game has that name."
        if seats:
            cause = "That is you." if seats == [asker] else "Two players have that name."
        others = seats if seats[1:] else [n for n in position.playing if n != asker and players]
        offers = (found.line.replaced(mention, mention, players[n].mention) for n in others)
        raise Mendable(cause, *offers)
    return rivals
