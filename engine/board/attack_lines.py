"""Players' attack lines on a board: `siam indonesia new guinea keep 4`."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine.board.fighting import attack_of
from engine.board.legal import attacks
from engine.board.moves import Invade
from engine.board.names import Named, listed
from engine.board.position import Position
from engine.board.scanning import BREAK, Piece, Scanned, scan
from engine.board.turns import check_placed, check_turn
from engine.errors import Mendable, RiskError
from engine.grammar.notation import parse_attack
from engine.rules import GEAR, NAMED_RULES, TERRAIN
from engine.text import split_note

_BEFORE_A_NUMBER = {"keep", "leave", "stop", "until", "retreat", "down", "dice"}
_TERMS = {*_BEFORE_A_NUMBER, "defenders", "tournament", *NAMED_RULES}
_NOT_ON_A_BOARD = {*TERRAIN, *GEAR, "d", "balanced", "bb"}  # `d8` scans as `d` and 8
_MOST_OFFERS = 3


def parse_invade(text: str, position: Position, seat: int) -> Invade:
    """An attack that the seat can make now."""
    check_turn(position, seat)
    check_placed(position)
    return parse_path(text, position, seat)


def parse_path(text: str, position: Position, seat: int) -> Invade:
    """An attack that the seat could make as the armies stand, whoever's turn it is."""
    body, note = split_note(text)
    with _examples_ending(note and f"# {note}"):
        return _read(body, position, seat)


@contextmanager
def _examples_ending(rest: str) -> Iterator[None]:
    """A line that is offered keeps the rest of what the player typed."""
    try:
        yield
    except RiskError as error:
        examples = (f"{example} {rest}".strip() for example in error.examples)
        raise type(error)(error.cause, *examples) from None


def _read(body: str, position: Position, seat: int) -> Invade:
    whole = scan(body, position.map, _TERMS | _NOT_ON_A_BOARD)
    if _NOT_ON_A_BOARD.intersection(whole.pieces):
        raise RiskError("A board game has plain, fair dice, with no terrain or leaders.")
    if whole.forks:
        raise RiskError(
            "Brackets mark branches, and an attack takes one path. `/plan` takes a list."
        )
    line, terms = _without_terms(whole, position)
    names = [named.territory() for named in line.names]
    with _examples_ending(terms):
        path = _path(names, line.counts, position, seat)
        _check_counts(line, path, position)
    move = _with_terms(Invade(seat, path[0], tuple(path[1:])), terms, position)
    attack_of(position, move)
    return move


def _without_terms(line: Scanned, position: Position) -> tuple[Scanned, str]:
    """Take out `keep 4` and its like, as text for the engine's own grammar."""
    others: list[Piece] = []
    terms: list[list[str]] = []
    within = False
    for piece in line.pieces:
        if isinstance(piece, Named) or piece == BREAK or (isinstance(piece, int) and not within):
            within = False
            others.append(piece)
        elif isinstance(piece, int):
            terms[-1].append(str(piece))
            within = terms[-1][0] == "dice"  # which alone takes two numbers
        else:
            within = piece in _BEFORE_A_NUMBER
            terms.append([piece])
    for term in terms:
        if term == ["dice"] and others and isinstance(others[-1], int):  # `2 dice`
            term.append(str(others.pop()))
        if term[0] == "dice" and len(term) > 1:
            term[1:] = ["v".join([*term[1:], str(position.options.rules.defence_dice)][:2])]
        if term[0] == "down":
            term.insert(1, "to")
    return Scanned(tuple(others), line.origin), " ".join(word for term in terms for word in term)


def _path(names: list[str], counts: list[int], position: Position, seat: int) -> list[str]:
    armies = position.armies
    if not names:
        paths = [move.path for move in attacks(position) if move.seat == seat]
        fitting = [path for path in paths if [armies[name] for name in path] == counts]
        cause = "The board knows the armies, so name the territories."
        raise RiskError(cause, *(_typed(*path) for path in (fitting or paths)[:_MOST_OFFERS]))
    first = names[0]
    if position.owners[first] == seat:
        if armies[first] == 1:
            able = _able(names[1], position, seat) if names[1:] else []
            cause = f"{first} has 1 army, which can't attack: one stays behind."
            raise Mendable(cause, *(_typed(name, *names[1:]) for name in able))
        if len(names) == 1:
            offers = (_typed(first, name) for name in position.enemies(first))
            raise RiskError(f"{first} is yours. Name a neighbour to attack from it.", *offers)
        position.check_path(*names)
        return names
    able = _able(first, position, seat)
    if not able:
        beside = any(position.owners[name] == seat for name in position.enemies(first))
        why = "has an army to spare" if beside else "borders it"
        raise RiskError(f"{first} isn't yours, and none of your territories {why}.")
    if len(names) > 1:  # they may think that the first is theirs, and dice can't be taken back
        if len(names) == 2 and names[1] in able:
            raise Mendable(f"{first} isn't yours. The attacker comes first.", _typed(*names[::-1]))
        cause = f"{first} isn't yours. A path starts from your own territory."
        raise Mendable(cause, *(_typed(name, *names) for name in able))
    if len(counts) == 2:
        able = [name for name in able if armies[name] == counts[0]] or able
    if len(able) > 1:
        stacks = listed([f"{name} ({armies[name]:,})" for name in able], "or")
        raise Mendable(f"Attack {first} from {stacks}?", *(_typed(name, first) for name in able))
    return [able[0], first]


def _able(target: str, position: Position, seat: int) -> list[str]:
    """The seat's territories that can attack it, the strongest first."""
    armies = position.armies
    beside = (name for name in position.enemies(target) if position.owners[name] == seat)
    return sorted((name for name in beside if armies[name] > 1), key=lambda name: -armies[name])


def _check_counts(line: Scanned, path: list[str], position: Position) -> None:
    """Counts are given for the whole path, or each stands beside its own territory."""
    shown = [position.armies[name] for name in path]
    pieces = [piece for piece in line.pieces if piece != BREAK]
    beside_its_own = all(
        any(
            isinstance(other, Named) and position.armies[other.territory()] == count
            for other in pieces[max(0, place - 1) : place + 2]
        )
        for place, count in enumerate(pieces)
        if isinstance(count, int)
    )
    in_doubt = len(line.counts) >= len(path) and line.origin is None
    if line.counts != shown and (in_doubt or not beside_its_own):
        board = listed([f"{count:,} on {name}" for count, name in zip(shown, path, strict=True)])
        cause = f"The board has {board}. To hold some back, add `keep` and how many."
        raise Mendable(cause, _typed(*path))


def _with_terms(move: Invade, terms: str, position: Position) -> Invade:
    if not terms:
        return move
    battle = position.attack(move.source, move.targets[0])
    rules = position.options.rules
    try:
        asked = parse_attack(f"{battle.armies} v {battle.defenders} {terms}", rules)
    except RiskError as error:
        raise RiskError(error.cause, _typed(*move.path)) from None
    if asked.rules.defence_dice != rules.defence_dice:
        cause = f"The defender throws the most dice allowed, here {rules.defence_dice}."
        raise RiskError(cause, _typed(*move.path))
    dice = asked.rules.attack_dice if asked.rules != rules else None
    return Invade(move.seat, move.source, move.targets, asked.keep, asked.stop, dice)


def _typed(*names: str) -> str:
    return " ".join(names).lower()
