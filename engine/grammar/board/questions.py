"""Questions about the board: the lines of names that `/odds` and `/plan` take."""

from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import takewhile

from engine.board.map import Continent, Map
from engine.board.position import Position
from engine.errors import Mendable, RiskError
from engine.grammar.board.attack_lines import AttackOrder, attack_in, defence_in, is_a_list
from engine.grammar.board.names import names_of
from engine.grammar.board.places import LISTING, SOURCE, Places, holds, take_places
from engine.grammar.board.scanning import BoardCursor, Seating, read_with_offers, seats_called
from engine.grammar.cursor import Cursor
from engine.grammar.options import OPTION_RULES
from engine.grammar.tokens import Labels, read_line
from engine.grammar.words import Role
from engine.rules import Defence

_FORM = "Name territories, a continent or a player."


class Verb(StrEnum):
    TAKE = "take"  # all that is named; with nothing named, whatever is best
    BREAK = "break"  # any one territory of the continents that are named
    DEFEND = "defend"  # the territories and continents that are named, or else every border
    MISSION = "mission"
    CAPITALS = "capitals"


_VERBS = {"break": Verb.BREAK, "mission": Verb.MISSION, "capital": Verb.CAPITALS}
_VERBS |= dict.fromkeys(["defend", "hold", "defender"], Verb.DEFEND)


@dataclass(frozen=True)
class BoardGoal:
    """What a player asks advice on, by its names on the board. It is false if it names nothing."""

    verb: Verb = Verb.TAKE
    territories: tuple[str, ...] = ()
    continents: tuple[Continent, ...] = ()
    rivals: tuple[int, ...] = ()  # the seats to put out
    stacks: tuple[str, ...] = ()  # if the line names any, no other may attack

    def __bool__(self) -> bool:
        return bool(self.places or self.rivals or self.verb is not Verb.TAKE)

    @classmethod
    def to_win(cls, position: Position) -> "BoardGoal":
        """The goal of a game of capitals or of missions."""
        return cls(Verb.CAPITALS if position.capitals else Verb.MISSION)

    @property
    def victory(self) -> bool:
        return self.verb in (Verb.MISSION, Verb.CAPITALS)

    @property
    def places(self) -> list[str]:
        return [*(continent.name for continent in self.continents), *self.territories]

    def targets(self, position: Position) -> list[str]:
        return [
            *self.territories,
            *(name for continent in self.continents for name in continent.territories),
            *(name for rival in self.rivals for name in position.territories(rival)),
        ]


@dataclass(frozen=True)
class JointAttack:
    """Several stacks against one territory."""

    stacks: tuple[str, ...]
    target: str
    defence: Defence


def is_about_numbers(text: str, map_: Map, labels: Labels = ()) -> bool:
    """Is this line one for any game, which gives its own armies or dice, and not for the board?

    It may have names if each is among the `labels` and there is a count for each.
    """
    line = names_of(map_).read(text)
    names = [token for token in line.having(Role.LABEL) if not token.also]
    if names:
        labelled = read_line(text, labels).having(Role.LABEL)
        return len(labelled) == len(names) and _counts_in(Cursor(line)) >= max(2, len(names))
    counts = _counts_in(Cursor(line))
    of_dice = line.having(Role.RULES) or any(token.word == "dice" for token in line.tokens)
    return bool(counts or of_dice)


def needs_a_board(text: str, map_: Map) -> bool:
    """Is it made of names, or of a verb such as `defend`, with no armies?"""
    line = names_of(map_).read(text)
    lone_verb = [token.role for token in line.tokens] == [Role.VERB]
    return lone_verb or bool(line.having(Role.LABEL) and not _counts_in(Cursor(line)))


def _counts_in(cursor: Cursor) -> int:
    """How many numbers the line has, besides those of its options."""
    counts = 0
    while token := cursor.next:
        if not any(cursor.take(rule.pattern) for rule in OPTION_RULES):
            counts += token.role in (Role.NUMBER, Role.MANY, Role.DIE) and token.word.count(",") + 1
            cursor.at += 1
    return counts


def parse_question(
    text: str, position: Position, seat: int | None, players: Seating = ()
) -> AttackOrder | JointAttack | BoardGoal:
    """For `/odds`: one attack, which may be a rival's; stacks together; or else a goal."""

    def read(line: str) -> AttackOrder | JointAttack | BoardGoal:
        verb, found = asked_about(line, position.map, players)
        if verb is not Verb.TAKE:
            return _goal(verb, found, position, seat, players)
        if (attacker := _attacker(found, position, seat)) is not None:
            if found.terms.rounds:
                raise RiskError("For one round's chances, give the dice: `/odds 3v2`.")
            if found.terms.moving_in is not None:
                raise Mendable(
                    "How many move in changes no chance.", found.terms.without("moving_in")
                )
            return attack_in(found, position, attacker, players)
        return _joint(found, position, seat, players) or _goal(verb, found, position, seat, players)

    return read_with_offers(read, text, _FORM)


def parse_board_goal(text: str, position: Position, seat: int, players: Seating = ()) -> BoardGoal:
    """For `/plan`: `australia`, `kill bob`, `break asia`, `defend`, `mission` or `capitals`."""

    def read(line: str) -> BoardGoal:
        return _goal(*asked_about(line, position.map, players), position, seat, players)

    return read_with_offers(read, text, _FORM)


def asked_about(text: str, map_: Map, players: Seating) -> tuple[Verb, Places]:
    """The rule for a question: its opening words, a verb, and a row of names."""
    cursor = BoardCursor(text, map_, players)
    cursor.take_all("ASK|for")
    verb = cursor.take(f"to|my? {'|'.join(_VERBS)}")
    found = take_places(cursor)
    cursor.take("odds")
    cursor.finish()
    for spot in found.spots:
        spot.name = cursor.name(spot.token)
    return _VERBS[verb.words[-1]] if verb else Verb.TAKE, found


def _attacker(found: Places, position: Position, seat: int | None) -> int | None:
    """Whose attack the line is, if it is one stack on one path."""
    spots, owners = found.in_order(position, seat), position.owners
    if not spots or any(spot.name not in owners for spot in spots):
        return None
    first, *others = spots
    with_terms = seat if found.terms.spans or first.count is not None else None
    if not others:
        return with_terms
    if position.friends(owners[first.name], owners[others[0].name]):
        return None
    listing = first.link not in SOURCE and others[0].link in LISTING
    if holds(position, seat, first.name):
        several = _stacks(found, position, seat)[1:] or is_a_list(others, found.spots)
        return None if several or (listing and others[1:]) else seat
    if listing or others[0].link == "then" or first.link not in ("", *SOURCE):
        return with_terms
    return owners[first.name] if others[0].name in position.enemies(first.name) else None


def _stacks(found: Places, position: Position, seat: int | None) -> list[str]:
    """The seat's own territories that are to attack: the first names, or those after `from`."""
    names = [spot.name for spot in found.spots]
    if not found.players and all(holds(position, seat, name) for name in names):
        return []
    stacks: list[str] = []
    for at, spot in enumerate(found.spots):
        if not at or spot.link in SOURCE:
            stacks += takewhile(lambda name: holds(position, seat, name), names[at:])
    return list(dict.fromkeys(stacks))


def _joint(
    found: Places, position: Position, seat: int | None, players: Seating
) -> JointAttack | None:
    stacks = _stacks(found, position, seat)
    targets = [spot.name for spot in found.spots if spot.name not in stacks]
    if len(stacks) < 2 or len(targets) != 1 or targets[0] not in position.owners:
        return None
    for stack in stacks:
        position.attack(stack, *targets)
    found.terms.check_only(["rules", "keep", "balanced", "dice"])
    found.check_agrees(position, players, *stacks, *targets)
    return JointAttack(tuple(stacks), targets[0], defence_in(found, position, targets))


def _goal(
    verb: Verb, found: Places, position: Position, seat: int | None, players: Seating
) -> BoardGoal:
    if found.terms.spans:
        cause = f"`{found.terms.typed()}` is for one attack, and not for a whole route."
        raise Mendable(cause, found.terms.without(*found.terms.spans))
    if any(spot.count not in (None, position.armies.get(spot.name)) for spot in found.spots):
        raise RiskError("The board knows the armies, so give names alone, or else numbers alone.")
    found.check_agrees(position, players)
    stacks = _stacks(found, position, seat) if verb is not Verb.DEFEND else []
    for spot in found.spots:
        if spot.link in SOURCE and spot.name not in stacks:
            raise RiskError(f"{spot.name} isn't a territory of yours, so it can't attack for you.")
    names = dict.fromkeys(spot.name for spot in found.spots if spot.name not in stacks)
    goal = BoardGoal(
        verb,
        tuple(name for name in names if name in position.owners),
        tuple(each for each in position.map.continents if each.name in names),
        tuple(dict.fromkeys(rivals_in(found, position, seat, players))),
        tuple(stacks),
    )
    if verb is Verb.BREAK:
        return _with_continents_to_break(goal, position)
    if verb is not Verb.TAKE and (goal.rivals or (names and verb is not Verb.DEFEND)):
        raise RiskError(
            f"`{verb}` takes no player" + ("." if verb is Verb.DEFEND else " or place.")
        )
    return goal


def _with_continents_to_break(goal: BoardGoal, position: Position) -> BoardGoal:
    """To break a player is to break any continent that their side holds."""
    theirs = {each for rival in goal.rivals for each in position.side(rival)}
    held = (each for each in position.map.continents if position.holder(each) in theirs)
    continents = goal.continents or tuple(held)
    if goal.territories or not continents:
        holds_none = goal.rivals and not goal.territories
        raise RiskError("They hold no continent." if holds_none else "Name a continent to break.")
    return replace(goal, continents=continents, rivals=())


def rivals_in(found: Places, position: Position, asker: int | None, players: Seating) -> list[int]:
    """The players to put out. In `india from bob`, Bob only holds it."""
    rivals, line = [], found.terms.line
    enemies = [seat for seat in position.playing if not position.friends(seat, asker)]
    for mention in found.players:
        if found.spots and line.tokens[line.tokens.index(mention) - 1].word == "from":
            continue
        called = seats_called(mention.word, players)
        seats = [seat for seat in called if not position.friends(seat, asker)]
        if len(seats) == 1:
            rivals += seats
            continue
        cause = "Two players have that name." if seats else "Nobody in this game has that name."
        if called and not seats:
            cause = "That is you." if asker in called else "That is your partner."
        others = (seats or enemies) if players else []
        raise Mendable(
            cause, *(line.replaced(mention, mention, players[n].mention) for n in others)
        )
    return rivals
