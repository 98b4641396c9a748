"""Players' attack lines on a board: `siam indonesia new guinea keep 4`."""

from dataclasses import dataclass, replace

from engine.board.fighting import attack_of
from engine.board.legal import attacks
from engine.board.moves import Invade
from engine.board.position import Position
from engine.board.turns import check_placed, check_turn
from engine.errors import Mendable, RiskError
from engine.grammar.board.amounts import Amount
from engine.grammar.board.places import (
    SOURCE,
    Places,
    Spot,
    check_owner,
    holds,
    take_places,
)
from engine.grammar.board.scanning import BoardCursor, Seating, read_with_offers, seats_called
from engine.grammar.mending import MOST_OFFERS
from engine.grammar.notation import DEFENCE_OPTIONS, defence_on
from engine.rules import Defence, Territory
from engine.text import listed, spaced

_FORM = "Name your territory, then the one to attack."


@dataclass(frozen=True)
class AttackOrder:
    """An attack, and what else its line asks for."""

    move: Invade
    moving_in: Amount | None = None  # after a win, in place of all who fought
    balanced: bool = False  # only a question can ask for it


def parse_order(text: str, position: Position, seat: int, players: Seating = ()) -> AttackOrder:
    """An attack that the seat can make now. The line may end as `siam india move 3` does."""
    check_turn(position, seat)
    check_placed(position)

    def read(line: str) -> AttackOrder:
        cursor = BoardCursor(line, position.map, players)
        cursor.take("i")
        found = take_places(cursor)
        cursor.finish_order("`/odds` gives the chance.")
        for spot in found.spots:
            spot.name = cursor.territory(spot.token)
        if found.terms.balanced:
            raise RiskError("A board game has plain, fair dice. Balanced Blitz is for `/odds`.")
        return attack_in(found, position, seat, players)

    return read_with_offers(read, text, _FORM)


def parse_invade(text: str, position: Position, seat: int, players: Seating = ()) -> Invade:
    """The same, where nobody can be told to move in."""
    order = parse_order(text, position, seat, players)
    if order.moving_in is not None:
        raise RiskError("Moving in is a move of its own: make the attack, and then `/move`.")
    return order.move


def attack_in(found: Places, position: Position, seat: int, players: Seating) -> AttackOrder:
    """The seat's attack that a line describes."""
    terms, rules = found.terms, position.options.rules
    terms.check_only([*DEFENCE_OPTIONS, "rounds", "sent", "moving_in"])
    source, *targets = path = _path(found, position, seat, players)
    found.check_agrees(position, players, *path)
    for mention in found.players:
        check_owner(mention, targets, position, players, terms.line.without([mention]))
    if terms.sent not in (None, position.armies[source], position.armies[source] - 1):
        raise _part_of_a_stack(found, path, position)
    spans = terms.spans
    if "moving_in" in spans and "keep" in spans and spans["moving_in"].start < spans["keep"].start:
        raise RiskError("Say either how many move in, as in `move 3`, or how many stay out of it.")
    if terms.rounds not in (None, 1):
        raise RiskError("An attack goes to the end, or for one round. `/battle` goes on by rounds.")
    asked = defence_in(found, position, targets, position.armies[source])
    if asked.rules.defence_dice != rules.defence_dice:
        raise RiskError(f"The defender throws the most dice allowed, here {rules.defence_dice}.")
    dice = asked.rules.attack_dice if asked.rules != rules else None
    move = Invade(seat, source, tuple(targets), asked.keep, asked.stop)
    move = replace(move, dice=dice, rounds=terms.rounds)
    attack_of(position, move)
    return AttackOrder(move, terms.moving_in, asked.balanced)


def defence_in(found: Places, position: Position, targets: list[str], armies: int = 0) -> Defence:
    """Those territories, on the line's terms. Here only the attacker has a choice of dice."""
    terms, rules = found.terms, position.options.rules
    if terms.dice is not None:
        terms = replace(
            terms, dice=None, rules=replace(terms.rules or rules, attack_dice=terms.dice)
        )
    terms.check_clear(armies, rules)
    return defence_on(tuple(Territory(position.armies[name]) for name in targets), terms, rules)


def is_a_list(targets: list[Spot], spots: list[Spot]) -> bool:
    """Are these joined as `india and china` are, with no word for which comes first?"""
    source_last = any(spot.link in SOURCE for spot in spots[1:])
    return any(
        spot.link in ("and", "+") or (source_last and spot.link == ",") for spot in targets[1:]
    )


def _path(found: Places, position: Position, seat: int, players: Seating) -> list[str]:
    """The attacker's territory, and then the targets."""
    spots = found.in_order(position, seat)
    if not spots:
        raise _no_names(found, position, seat, players)
    names = [spot.name for spot in spots]
    if not holds(position, seat, names[0]):
        return [_source_for(found, spots, position, seat), *names]
    source, *targets = names
    stacks = [name for name in names if holds(position, seat, name)]
    if stacks[1:] and stacks == names[: len(stacks)] and names[len(stacks) :]:
        offers = (found.line_for(stack, *names[len(stacks) :]) for stack in stacks)
        raise Mendable("An attack comes from one stack. Which goes first?", *offers)
    if position.armies[source] == 1:
        able = _able(targets[0], position, seat) if targets else []
        cause = f"{source} has 1 army, which can't attack: one stays behind."
        raise Mendable(cause, *(found.line_for(name, *targets) for name in able))
    if not targets:
        offers = (found.line_for(source, name) for name in position.enemies(source))
        raise RiskError(f"{source} is yours. Name a neighbour to attack from it.", *offers)
    if is_a_list(spots[1:], found.spots) and set(targets[1:]) & set(position.enemies(source)):
        raise Mendable(
            f"Is that one path, or separate attacks from {source}? Those go one at a time.",
            found.line_for(*names),
            *(found.line_for(source, name) for name in targets),
        )
    try:
        position.check_path(*names)
    except RiskError as error:
        raise RiskError(error.cause, *map(found.line_for, error.examples)) from None
    return names


def _source_for(found: Places, spots: list[Spot], position: Position, seat: int) -> str:
    """The stack for a line that names only its target, if just one can attack that."""
    first, *others = names = [spot.name for spot in spots]
    if spots[0].link in SOURCE:
        raise RiskError(f"{first} isn't yours, so you can't attack from it.")
    if others and holds(position, seat, others[-1]):
        offer = found.line_for(others[-1], first, *others[:-1])
        raise Mendable(f"{first} isn't yours. The attacker comes first.", offer)
    if position.friends(seat, position.owners[first]):
        raise RiskError(f"{first} is your partner's. You can't attack it, or attack from it.")
    able = _able(first, position, seat)
    if not able:
        raise RiskError(f"No territory of yours that borders {first} has an army to spare.")
    offers = [found.line_for(name, *names) for name in able]
    if others:
        raise Mendable(f"{first} isn't yours. A path starts from your own territory.", *offers)
    if able[1:]:
        stacks = listed([f"{name} ({position.armies[name]:,})" for name in able], "or")
        raise Mendable(f"Attack {first} from {stacks}?", *offers)
    return able[0]


def _able(target: str, position: Position, seat: int) -> list[str]:
    """The seat's territories that can attack it, the strongest first."""
    armies = position.armies
    beside = (name for name in position.attackers(target) if holds(position, seat, name))
    return sorted((name for name in beside if armies[name] > 1), key=lambda name: -armies[name])


def _no_names(found: Places, position: Position, seat: int, players: Seating) -> RiskError:
    """`hit bob` is offered the ways to."""
    rivals = [rival for each in found.players for rival in seats_called(each.word, players)]
    paths = [
        move.path
        for move in attacks(position)
        if move.seat == seat and (not rivals or position.owners[move.targets[0]] in rivals)
    ]
    kind = Mendable if rivals else RiskError
    return kind(_FORM, *(found.line_for(*path) for path in paths[:MOST_OFFERS]))


def _part_of_a_stack(found: Places, path: list[str], position: Position) -> RiskError:
    armies, sent, terms = position.armies[path[0]], found.terms.sent or 0, found.terms
    if not 0 < sent < armies:
        return RiskError(f"{path[0]} has {armies:,}, so it can't attack with {sent:,}.")
    others = [option for option in terms.spans if option != "sent"]
    offer = spaced(" ".join(path).lower(), f"keep {armies - sent}", *map(terms.typed, others))
    return Mendable(f"To attack with {sent:,} of {armies:,}, keep {armies - sent:,}.", offer)
