"""A stored game's review, which is made a part at a time and then remembered."""

from collections import OrderedDict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.log.boards import Board, Sitting
from bot.log.computers import is_computer
from bot.log.entries import Game
from bot.log.events import Change, read_change
from bot.log.progress import Logged, Progress, replay_moves
from engine.board import read_move
from engine.players.decisions import Decisions, MoveMade
from engine.players.mistakes import Mistake, mistakes_of, shortlisted
from engine.players.review import Review, review_from


class Reviewed(NamedTuple):
    """A game and its review, as far as one entry.

    It names nobody: a person goes by the place of their first sitting among the game's sittings.
    """

    progress: Progress
    review: Review
    sitting: tuple[int, ...]  # each seat's latest
    decisions: Decisions
    mistakes: Mapping[int, tuple[Mistake, ...]]  # of the people who have been judged so far

    @property
    def unjudged(self) -> list[int]:
        return sorted({each.person for each in self.decisions.made} - self.mistakes.keys())

    def mistakes_of(self, person: int) -> tuple[Mistake, ...]:
        return self.mistakes.get(person, ())


def people_in(board: Board) -> list[int]:
    return sorted({person for person in _people_of(board.sittings) if person is not None})


def _people_of(sittings: Sequence[Sitting]) -> list[int | None]:
    """The person in each sitting, who may have had that seat before. A computer's has None."""
    keys = [(seat, player.key) for seat, player in sittings]
    return [
        None if is_computer(player) else keys.index((seat, player.key)) for seat, player in sittings
    ]


def reviewed_through(
    game: Game, sittings: Sequence[Sitting], so_far: Reviewed | None, entries: Sequence[Logged]
) -> Reviewed:
    """Play these entries again, and add them to the review. The first of all deals."""
    if so_far is None:
        so_far, entries = _dealt(next(replay_moves(game, None, entries))), entries[1:]
    progress, sitting, moves = so_far.progress, list(so_far.sitting), []
    people = dict(enumerate(_people_of(sittings)))  # it lacks some while the game is being erased
    for logged in entries:
        stood_in = progress.standing_in
        progress, outcome = progress.after(logged, game)
        if (changed := read_change(logged.move)) is None:
            move = read_move(logged.move)
            person = None if stood_in else people.get(sitting[move.seat])
            moves.append(MoveMade(logged.number, person, move, progress.position, outcome))
        elif changed[1] is Change.TAKEN:
            sitting[changed[0]] = max(sitting) + 1
    review = so_far.review.continued((each.after, each.outcome) for each in moves)
    decisions = shortlisted(so_far.decisions.continued(moves), review)
    return Reviewed(progress, review, tuple(sitting), decisions, {})


def _dealt(progress: Progress) -> Reviewed:
    position = progress.position
    sitting, decisions = tuple(range(len(position.seats))), Decisions(position, progress.number)
    return Reviewed(progress, review_from(position), sitting, decisions, {})


def with_one_more_judged(whole: Reviewed) -> Reviewed:
    """Find one more person's mistakes. After the last, the other decisions need not be kept."""
    person, *others = whole.unjudged
    mistakes = {**whole.mistakes, person: mistakes_of(person, whole.decisions, whole.review)}
    decisions = whole.decisions if others else replace(whole.decisions, made=())
    return whole._replace(decisions=decisions, mistakes=mistakes)


class Reviews:
    """The reviews that were asked for most lately, whole or not. Losing one costs only time."""

    MOST_GAMES = 16

    def __init__(self) -> None:
        self._kept: OrderedDict[tuple[int, bytes], Reviewed] = OrderedDict()

    def of(self, game: Game) -> Reviewed | None:
        return self._kept.get((game.id, game.seed))

    def keep(self, game: Game, reviewed: Reviewed) -> None:
        key = game.id, game.seed
        known = self._kept.pop(key, reviewed)
        self._kept[key] = max(
            known, reviewed, key=lambda each: (each.progress.number, len(each.mistakes))
        )
        if len(self._kept) > self.MOST_GAMES:
            self._kept.popitem(last=False)
