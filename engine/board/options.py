"""What is chosen for a game before its deal."""

from dataclasses import dataclass

from engine.errors import RiskError
from engine.rules import CLASSIC, Rules
from engine.rules.checks import settle, whole
from engine.text import listed

DAY = 24 * 60
MOST_ROUNDS = 999
TEAMS = {"2v2": (2, 2), "3v3": (2, 3), "2v2v2": (3, 2)}  # how many sides, and the seats of each


@dataclass(frozen=True)
class Options:
    """What `/game start board` may choose."""

    fixed: bool = False  # a set's worth goes by its symbols
    adjacent: bool = False  # fortifying crosses one border
    rules: Rules = CLASSIC
    turn_minutes: int = DAY  # for whoever has a clock: the engine has none
    rounds: int | None = None  # the game ends when this round does
    missions: bool = False
    capitals: bool = False
    relaxed: bool = False  # a clock reminds, and skips nobody by itself
    advice: bool = True  # whether players may ask for plans and routes
    cards: bool = True  # whether a turn with a conquest earns one
    teams: str | None = None  # one of TEAMS

    def __post_init__(self) -> None:
        if self.turn_minutes < 1:
            raise RiskError("A turn's limit is at least a minute.")
        if self.rounds is not None:
            settle(self, rounds=whole(self.rounds, "The round limit"))
            if not 1 <= self.rounds <= MOST_ROUNDS:
                raise RiskError(f"A round limit is from 1 to {MOST_ROUNDS}, such as `15 rounds`.")
        if self.missions and self.capitals:
            raise RiskError("A game has missions or capitals, not both.")
        if self.teams is not None and self.teams not in TEAMS:
            raise RiskError(f"Teams are {listed([f'`{each}`' for each in TEAMS], 'or')}.")
        if self.teams and self.missions:
            raise RiskError(
                "Teams can't play with missions: a mission is one player's secret way to win, "
                "and a side wins together."
            )

    def __str__(self) -> str:
        """The canonical line."""
        hours, minutes = divmod(self.turn_minutes, 60)
        limit = f"{self.turn_minutes}m" if minutes else f"{hours}h"
        words = {
            "board": True,
            "fixed": self.fixed,
            "adjacent": self.adjacent,
            str(self.rules): True,
            limit: True,
            f"{self.rounds} rounds": self.rounds,
            "missions": self.missions,
            "capitals": self.capitals,
            "relaxed": self.relaxed,
            "no advice": not self.advice,
            "no cards": not self.cards,
            f"teams {self.teams}": self.teams,
        }
        return " ".join(word for word, chosen in words.items() if chosen)

    @property
    def team_seats(self) -> int | None:
        """How many seats the teams need, or None in a game without teams."""
        if not self.teams:
            return None
        sides, each = TEAMS[self.teams]
        return sides * each

    def side_of(self, seat: int) -> int:
        """The number of a seat's side, from 0. Partners sit together: 0 and 1 play 2 and 3.

        Without teams, each seat is a side.
        """
        return seat // TEAMS[self.teams][1] if self.teams else seat
