"""The one message that tells all the computers' turns between two people's."""

from bot.log.boards import Board
from bot.log.computers import is_computer
from bot.log.stories import Story
from bot.messages import Button, Reply, Show
from bot.views.board.news import gains
from bot.views.board.words import listed, seat_name

DETAILS = "moves"  # the sub-command of `/map`
_MOST_NAMED = 3  # territories taken from one side; past that they are counted


def computers_thinking(board: Board) -> Reply:
    """The message as it is first posted, before any dice: their nonces come from its id."""
    return Reply(f"{seat_name(board, board.position.turn.seat)} is thinking…")


def computers_played(board: Board) -> Reply:
    stories, start = board.progress.stories, board.game.run_after or 0
    ends = [*(story.after_entry for story in stories[1:]), board.progress.number]
    ever_computers = {seat for seat, player in board.sittings if is_computer(player)}
    turns = [
        story
        for story, end in zip(stories, ends, strict=True)
        if end > max(start, story.after_entry) and story.seat in ever_computers
    ]
    if not turns:
        return Reply("The computer had made no move yet.")
    return Reply(
        "**The computers have played**" if turns[1:] else "**The computer has played**",
        [line for story in turns for line in _turn(board, story)],
        buttons=[details_button("Details", start + 1, board.progress.number, Show.PRIVATE)],
    )


def _turn(board: Board, story: Story) -> list[str]:
    labels = board.position.map.labels
    taken: dict[int | None, list[str]] = {}
    for conquest in story.conquests:
        taken.setdefault(conquest.loser, []).append(labels[conquest.territory])
    if taken:
        did = "took " + "; ".join(
            f"{listed(names) if len(names) <= _MOST_NAMED else f'{len(names)} territories'} "
            f"from {seat_name(board, loser)}"
            for loser, names in taken.items()
        )
    elif story.repulsed:
        did = f"failed to take {listed([labels[name] for name in story.repulsed])}"
    else:
        did = "made no attack"
    beaten = [g.seat for g in board.position.exits if (g.turn, g.by) == (story.turn, story.seat)]
    besides = [
        *([f"traded for {listed(list(map(str, story.sets)))}"] if story.sets else []),
        *gains(board, story),
        *(f"put {seat_name(board, seat)} **out**" for seat in beaten),
    ]
    first = f"{seat_name(board, story.seat)} {did}."
    return [first, f"It {listed(besides)}."] if besides else [first]


def details_button(label: str, first: int, last: int, show: Show) -> Button:
    return Button(label, "map", f"{DETAILS} {first}-{last}", show)
