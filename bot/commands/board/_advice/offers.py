"""Questions about the board to offer, in autocomplete and as an error's examples."""

from bot.commands.board._mentions import mention_of
from bot.commands.board._turn import finishing
from bot.log.boards import Board
from bot.messages import alias
from engine.grammar.board.questions import Verb
from engine.text import fold


def offered(typed: str, board: Board, seat: int | None, command: str) -> list[str]:
    """The territories in reach come first, and so do the continents with fewest to beat."""
    position, typed = board.position, fold(typed).lower()
    ours = () if seat is None else position.territories(seat)
    friendly = () if seat is None else position.friendly_land(seat)
    theirs, near = [name for name in position.owners if name not in friendly], in_reach(board, seat)
    theirs.sort(key=lambda name: name.lower() not in near)
    if command == "need":
        return finishing(typed, theirs)
    stacks = [name for name in ours if position.armies[name] > 1]
    stacks.sort(key=lambda name: -position.armies[name])
    attacks = [f"{name} {enemy}".lower() for name in stacks for enemy in position.enemies(name)]
    if not position.options.advice:
        return [line for line in attacks if command == "odds" and f" {typed}" in f" {line}"]
    enemies = (each for each in position.playing if not position.friends(seat, each))
    rivals = [mention_of(board, rival) for rival in enemies]
    if "@" in typed:
        before, _, begun = typed.rpartition("@")
        return [before + rival for rival in rivals if alias(rival).startswith(alias(begun))]
    to_beat = {
        each.name.lower(): sum(position.armies[name] for name in each.territories if name in theirs)
        for each in position.map.continents
    }
    continents = sorted((name for name in to_beat if to_beat[name]), key=to_beat.__getitem__)
    verbs = _verbs(board, seat) if command == "plan" else []
    if not typed:
        return [*verbs, *continents, *rivals]
    begun_lines = [line for line in verbs or attacks if line.startswith(typed)]
    return [*begun_lines, *finishing(typed, [*continents, *theirs])]


def _verbs(board: Board, seat: int | None) -> list[str]:
    position, options = board.position, board.position.options
    side = () if seat is None else position.side(seat)
    held = [each for each in position.map.continents if position.holder(each) in side]
    to_win = [Verb.MISSION] * options.missions + [Verb.CAPITALS] * options.capitals
    return [*to_win, Verb.DEFEND, *(f"{Verb.DEFEND} {each.name.lower()}" for each in held)]


def in_reach(board: Board, seat: int | None) -> list[str]:
    """The territories that the seat borders, from those beside its largest stack."""
    position = board.position
    ours = sorted(position.territories(seat), key=lambda name: -position.armies[name])
    return list(dict.fromkeys(enemy.lower() for name in ours for enemy in position.enemies(name)))
