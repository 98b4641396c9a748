"""Which stack attacks in a line on the board, and which territories, in what order."""

from itertools import groupby, pairwise, takewhile

from engine.board.legal import attacks
from engine.board.position import Position
from engine.errors import Mendable, RiskError
from engine.grammar.board.scanning import (
    Scanned,
    Seating,
    seats_called,
)
from engine.grammar.mending import MOST_OFFERS
from engine.grammar.tokens import Token
from engine.grammar.words import IDLE, JOINING, ONWARD, Role
from engine.text import listed, spaced

_ITS = ("the", "my")  # before a count that stands for its stack


def in_order(found: Scanned) -> list[Token]:
    """The names as they are to be taken, after any that the line says the attack comes from."""
    labels = found.labels
    sources = [label for label in labels if found.is_source(label)]
    defending = [label for label in labels if _is_said_to_defend(found, label)]
    if defending and not sources and len(labels) == 2:  # `siam holds against india`
        sources = [label for label in labels if label not in defending]
    others = [label for label in labels if label not in sources]
    for via in found.having(Role.VIA):  # `to china via india`
        earlier = [label for label in others if label.start < via.start]
        goes_on = any(token.start > via.start for token in found.having(Role.VERSUS))
        if earlier and (earlier[1:] or sources or len(labels) == 2) and not goes_on:
            others.remove(earlier[-1])
            others.append(earlier[-1])
    return sources + others


def has_branches(found: Scanned) -> bool:
    """As in `siam (india), (china)`."""
    roles = [token.role for token in found.having(Role.LABEL, Role.OPEN, Role.CLOSE)]
    closed = [
        at for at in range(2, len(roles)) if roles[at - 1 : at + 1] == [Role.LABEL, Role.CLOSE]
    ]
    return any(roles[0] is Role.LABEL and Role.LABEL in roles[at:] for at in closed)


def is_a_list(found: Scanned, targets: list[Token]) -> bool:
    """Are these joined as `india and china` are, with no word for which comes first?"""
    source_last = any(found.is_source(label) for label in found.labels[1:])
    for first, second in pairwise(targets):
        words = {token.word for token in found.between(first, second)}
        listing = words & {"and", "+", ";"} or (
            "," in words and (source_last or found.saying("also"))
        )
        if listing and not words & {"then", "to", "into", "->", "via"}:
            return True
    return False


def _is_said_to_defend(found: Scanned, label: Token) -> bool:
    after = found.after(label, IDLE | {Role.NUMBER})
    before = found.before(label, IDLE)
    word = after if before is None or before.role is not Role.DEFENDER else before
    leading = found.tokens[0].role in (Role.ATTACKER, Role.DEFENDER)  # `att siam def india`
    return word is not None and word.role is Role.DEFENDER and leading == (word is before)


def path_of(found: Scanned, position: Position, seat: int, players: Seating) -> list[str]:
    """The attacker's territory, and then the targets."""
    labels, owners = in_order(found), position.owners
    names = [name for name, _ in groupby(label.word for label in labels)]
    for name in (t.word for clause in found.clauses for t in clause if t.role is Role.LABEL):
        if name not in names:  # `india, and leave 3 in siam`
            names.insert(0 if owners[name] == seat else len(names), name)
    if not names:
        names = _with_no_names(found, position, seat, players)
    if owners[names[0]] != seat:
        names = _with_its_source(found, names, position, seat)
    first, stacks = names[0], list(takewhile(lambda name: owners[name] == seat, names))
    targets = [label for label in labels if owners[label.word] != seat]
    ours = [name for name in names if owners[name] == seat]
    if targets and ours[1:] and _attack_together(found, ours, stacks):
        offers = (_typed(found, name, *(target.word for target in targets)) for name in ours)
        raise Mendable("An attack comes from one stack. Which goes first?", *offers)
    if len(ours) > len(stacks) and stacks == [first]:  # `siam india, then siam china`
        opening = names[: names.index(ours[1], 1)]
        cause = f"{ours[1]} is already yours. An attack is one path, and the next is a new line."
        raise Mendable(cause, _typed(found, *opening))
    if position.armies[first] == 1:
        able = _able(names[1], position, seat) if names[1:] and labels else []
        cause = f"{first} has 1 army, which can't attack: one stays behind."
        raise Mendable(cause, *(found.line.replaced(labels[0], labels[0], n.lower()) for n in able))
    if len(names) == 1:
        offers = (_typed(found, first, name) for name in position.enemies(first))
        raise RiskError(f"{first} is yours. Name a neighbour to attack from it.", *offers)
    if is_a_list(found, targets) and set(names[2:]) & set(position.enemies(first)):
        raise Mendable(
            f"Is that one path, or separate attacks from {first}? Those go one at a time.",
            _typed(found, *names),
            *(_typed(found, first, name) for name in names[1:]),
        )
    try:
        position.check_path(*names)
    except RiskError as error:
        raise RiskError(error.cause, *(_typed(found, line) for line in error.examples)) from None
    return names


def _attack_together(found: Scanned, ours: list[str], leading: list[str]) -> bool:
    """`siam and ural v china`, or `china from siam and ural`."""
    labels = [label for label in found.labels if label.word in ours]
    joined = all(
        any(token.role in JOINING for token in between)
        and not any(token.role is Role.LABEL for token in between)
        for between in (found.between(*pair) for pair in pairwise(labels))
    )
    return joined and (ours == leading or any(map(found.is_source, labels)))


def _with_no_names(found: Scanned, position: Position, seat: int, players: Seating) -> list[str]:
    """`hit cat` will do, if there is only one way to."""
    counts = [int(token.word) for token in found.having(Role.NUMBER)]
    paths = [move.path for move in attacks(position) if move.seat == seat]
    if mentions := found.having(Role.MENTION):
        seats = seats_called(mentions[0].word, players)
        paths = [path for path in paths if position.owners[path[1]] in seats]
        if len(counts) == 1:  # `bob's 3`
            paths = [path for path in paths if position.armies[path[1]] in counts] or paths
        if len(paths) == 1:
            return list(paths[0])
    fitting = [path for path in paths if [position.armies[name] for name in path] == counts]
    offers = (_typed(found, *path, counted=False) for path in (fitting or paths)[:MOST_OFFERS])
    raise RiskError("The board knows the armies, so name the territories.", *offers)


def _with_its_source(found: Scanned, names: list[str], position: Position, seat: int) -> list[str]:
    """For a line that starts with another's territory. Dice can't be taken back, so doubt asks."""
    first, line, labels = names[0], found.line, found.labels
    sources = [label for label in labels if label.word == first and found.is_source(label)]
    if any(not _is_aimed_at(found, label) for label in sources):
        raise RiskError(f"{first} isn't yours, so you can't attack from it.")
    able = _able(first, position, seat)
    if not able:
        beside = any(position.owners[name] == seat for name in position.enemies(first))
        why = "has an army to spare" if beside else "borders it"
        raise RiskError(f"{first} isn't yours, and none of your territories {why}.")
    between = found.between(*labels[:2]) if labels[1:] else []
    if names[1:] and position.owners[names[-1]] == seat and labels[1:]:
        if any(token.word == "with" for token in found.between(*labels[-2:])):
            return [names[-1], *names[:-1]]  # `india with 12 on siam`
        if any(token.role is Role.ATTACKS or token.word == "take" for token in between):
            raise RiskError(f"{first} isn't yours, so you can't attack from it.")
        own = line.typed(labels[-1])
        offer = f"{own} {line.without([labels[-1], *(t for t in between if t.role in ONWARD)])}"
        raise Mendable(f"{first} isn't yours. The attacker comes first.", offer)
    offers = [f"{name.lower()} {line.body}" for name in able]
    lead = found.lead(labels[0]) if labels else None
    a_target = (lead and lead.word == "take") or any(t.word in ("then", "via") for t in between)
    if names[1:] and not a_target:  # they may think that the first is theirs
        raise Mendable(f"{first} isn't yours. A path starts from your own territory.", *offers)
    counts = [int(token.word) for token in found.having(Role.NUMBER)]
    if len(counts) == len(names) + 1:  # `12 v 3 india`
        able = [name for name in able if position.armies[name] == counts[0]] or able
    if counts[:1] and (the := found.before(found.having(Role.NUMBER)[0])) and the.word in _ITS:
        able = [name for name in able if position.armies[name] == counts[0]] or able  # `use the 8`
    if found.saying("biggest"):
        able = [name for name in able if position.armies[name] == position.armies[able[0]]]
    if len(able) > 1:
        stacks = listed([f"{name} ({position.armies[name]:,})" for name in able], "or")
        raise Mendable(f"Attack {first} from {stacks}?", *offers)
    return [able[0], *names]


def _is_aimed_at(found: Scanned, label: Token) -> bool:
    """`use my big stack on india`."""
    lead, before = found.lead(label), found.before(label)
    return bool(lead and before and found.line.said(lead) == "use" and before.word == "at")


def _able(target: str, position: Position, seat: int) -> list[str]:
    """The seat's territories that can attack it, the strongest first."""
    armies = position.armies
    beside = (name for name in position.enemies(target) if position.owners[name] == seat)
    return sorted((name for name in beside if armies[name] > 1), key=lambda name: -armies[name])


def _typed(found: Scanned, *names: str, counted: bool = True) -> str:
    """Those names, with the line's options and any number of armies that it attacks with."""
    counts = [count for count in found.having(Role.NUMBER) if counted]
    leads = (found.before(count, IDLE) for count in counts)
    sent = (
        f"with {n.word}"
        for n, lead in zip(counts, leads, strict=True)
        if lead and lead.word == "with"
    )
    return spaced(" ".join(names).lower(), *sent, found.terms_as_typed)
