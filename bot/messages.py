"""What passes between a front end and a command: plain data, with nothing of Discord in it."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import Any, Literal, NamedTuple

from engine import RiskError
from engine.scanning import fold


class Place(NamedTuple):
    """A channel or thread. A direct message is its own server, and the terminal is (0, 0)."""

    server: int
    channel: int


class Player(NamedTuple):
    key: str  # a Discord id, or "@name" where there is none; "" once forgotten
    name: str = ""


def alias(name: str) -> str:
    """The key of a player who is known only by name."""
    return "@" + fold(name).removeprefix("@").replace(" ", "").casefold()


class Show(StrEnum):
    """Where a reply goes. The values are in the ids of buttons already posted."""

    PUBLIC = "public"
    PRIVATE = "private"
    REPLACE = "replace"  # over the message whose button was pressed


class Tone(Enum):
    ATTACKER = auto()  # it went, or should go, the attacker's way
    DEFENDER = auto()
    PLAIN = auto()
    REFUSED = auto()  # the player can put it right
    FAILED = auto()  # the player cannot


class Refusal(RiskError):
    """A refusal that no other line would mend, so it comes with no example."""

    tone = Tone.REFUSED


async def _no_message() -> int | None:
    return None


@dataclass(frozen=True)
class Request:
    """One command from one player. The defaults describe the terminal."""

    command: str
    line: str
    player: Player
    place: Place = field(default=Place(0, 0))
    show: Show = Show.PRIVATE
    interaction: int | None = None
    pressed: int | None = None  # the message whose button it came from; 0 for a prompt
    moderator: bool = True
    manager: bool = True
    file_limit: int = 100_000_000
    # Promise an answer, which fixes `show`. Gives the id of the new public message, if any.
    acknowledge: Callable[[], Awaitable[int | None]] = _no_message
    # Draw on the player's allowance of work, or raise a Refusal.
    spend: Callable[[int], None] = lambda effort: None
    can_read: Callable[[int], bool] = lambda channel: True

    @property
    def in_terminal(self) -> bool:
        return self.interaction is None


class Button(NamedTuple):
    label: str
    command: str
    line: str
    show: Show
    style: Literal["secondary", "primary", "danger"] = "secondary"


class File(NamedTuple):
    name: str
    content: bytes


class Chart(NamedTuple):
    alt: str
    draw: Callable[[], bytes]  # slow: a PNG, drawn after the text has gone


@dataclass(frozen=True)
class Reply:
    """An answer. Its headline and body are in `views.markup`; the footer is bare text."""

    headline: str
    body: Sequence[str] = ()
    footer: str = ""
    tone: Tone = Tone.PLAIN
    buttons: Sequence[Button] = ()
    files: Sequence[File] = ()
    chart: Chart | None = None
    data: Mapping[str, Any] = field(default_factory=dict)  # the figures, for scripts
    asks: bool = False  # the buttons are a question, which the terminal puts as a prompt
    private: bool = False  # even though the command is a public one

    @property
    def is_error(self) -> bool:
        return self.tone in (Tone.REFUSED, Tone.FAILED)
