"""The question to a player who types a line of numbers in their own turn on a board."""

from bot.log.boards import Board
from bot.messages import Button, Reply, Show, Tone
from bot.views.markup import typed
from engine import Attack
from engine.board import Position, attacks
from engine.text import spaced, split_note, with_note

ASIDE = "aside"  # the word before a line that is rolled beside the board, whoever types it
_MOST_MOVES = 3


def board_or_dice(board: Board, command: str, line: str, attack: Attack | None) -> Reply:
    """A button for each attack on the board that has these armies, and one for the dice alone."""
    moves = _moves_like(attack, board.position, split_note(line)[1]) if attack else {}
    buttons = [Button(label, command, move, Show.PUBLIC) for label, move in moves.items()]
    likeliest = typed(f"/{command} {buttons[0].line}") if buttons else "an attack"
    return Reply(
        f"It is your turn, so nothing was rolled. Is that {likeliest} on the board, or only dice?",
        tone=Tone.REFUSED,
        buttons=[
            *(buttons[:_MOST_MOVES] or [Button("On the board", "map", "", Show.PRIVATE)]),
            Button("Only dice", command, f"{ASIDE} {line}", Show.PUBLIC),
        ],
    )


def _moves_like(attack: Attack, position: Position, note: str) -> dict[str, str]:
    """By label. Each line shows its armies, so it is refused once they have changed."""
    counts = [attack.armies, *(territory.armies for territory in attack.path)]
    terms = spaced(f"keep {attack.keep}" if attack.keep != 1 else "", attack.stop)
    moves = {}
    for source, target in (move.path for move in attacks(position)):
        if [position.armies[source], position.armies[target]] == counts:
            line = spaced(source.lower(), counts[0], "to", target.lower(), counts[1], terms)
            moves[f"{source} → {target}"] = with_note(line, note)
    return moves
