"""What passes between a front end and a command: plain data, with nothing of Discord in it."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import Literal, NamedTuple

from engine import RiskError
from engine.text import fold


class Venue(NamedTuple):
    """How seats, time and controls work at a kind of front end."""

    # One screen is passed round. A command is for the seat to move, and nothing is private.
    shared_screen: bool
    clock: bool  # turns can have a time limit
    typed_controls: bool  # controls are shown as lines to type, so there are few, and no menus

    def audience(self, show: "Show") -> "Show":
        """Who sees a reply that is shown in this way."""
        return Show.PUBLIC if self.shared_screen else show

    def shortcuts(self, *buttons: "Button") -> list["Button"]:
        """These buttons, where they can be tapped. They are not worth showing as lines to type."""
        return [] if self.typed_controls else list(buttons)


ONLINE = Venue(shared_screen=False, clock=True, typed_controls=False)
TERMINAL = Venue(shared_screen=True, clock=False, typed_controls=True)


class Channel(NamedTuple):
    """A channel or thread. A direct message is its own server, and the terminal is (0, 0)."""

    server: int
    channel: int

    @property
    def venue(self) -> Venue:
        return ONLINE if self.server else TERMINAL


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


class Rights(NamedTuple):
    """What a player may do beyond playing. A front end grants each; none comes by default."""

    moderator: bool = False  # may void anybody's roll and end anybody's game
    manager: bool = False  # may erase the server's log
    can_read: Callable[[int], bool] = lambda channel: False  # another channel than this one


class Origin(NamedTuple):
    """How a request came in."""

    terminal: bool = False
    pressed: bool = False  # as a button, or as the answer to the terminal's prompt
    message: int | None = None  # the one that held the button
    picked: bool = False  # from a menu, where a slip of the thumb is easy
    can_post: bool = False  # the bot may speak in this channel without being spoken to
    private: bool = False  # nobody else can see the message that held the button


class Attachment(NamedTuple):
    """A file that came with a command. Its size is known before it is read."""

    name: str
    size: int
    read: Callable[[], Awaitable[bytes]]  # raises a Refusal that says why it can't be had


async def _no_message(*_: object) -> int | None:
    return None


@dataclass(frozen=True)
class Request:
    """One command from one player."""

    command: str
    line: str
    player: Player
    place: Channel
    origin: Origin
    rights: Rights = field(default=Rights())
    once: int | None = None  # the log takes one entry under this key, however often it is sent
    show: Show = Show.PRIVATE
    file_limit: int = 100_000_000
    attachment: Attachment | None = None
    # Promise an answer, which fixes `show`. Gives the id of the new public message, if any.
    acknowledge: Callable[[], Awaitable[int | None]] = _no_message
    # For an answer that replaces a message: post a public one too, and give its id. The answer's
    # `then` later takes its place.
    announce: Callable[["Reply"], Awaitable[int | None]] = _no_message


class Life(NamedTuple):
    """For how long a control works: while a lobby, a game, a turn or the latest move lasts."""

    span: Literal["lobby", "game", "turn", "move"]
    game: int
    entry: int = 0  # that began the turn, or made the move


class Button(NamedTuple):
    label: str
    command: str
    line: str
    show: Show
    style: Literal["secondary", "primary", "danger"] = "secondary"
    life: Life | None = None  # None: it always works


class Option(NamedTuple):
    label: str
    line: str  # goes after its menu's line
    description: str = ""


class Menu(NamedTuple):
    """A list to pick one from. Like a button, a pick is a command line."""

    prompt: str
    command: str
    line: str
    show: Show
    options: Sequence[Option]  # 1 to 25
    life: Life | None = None


class File(NamedTuple):
    name: str
    content: bytes


class Chart(NamedTuple):
    alt: str
    draw: Callable[[], bytes]  # slow: a PNG, drawn after the text has gone
    repeats: bool = False  # it adds nothing to the text, so only `--chart` draws it


class Picture(NamedTuple):
    """Unlike a chart, it is part of its reply, which waits for it."""

    alt: str
    draw: Callable[[], bytes]
    instead: Sequence[str] = ()  # lines of the body, wherever the picture can't be shown
    preparation: Callable[[], object] | None = None  # heavy work, which is to be done before `draw`
    fleeting: bool = False  # it comes off its message with the controls, and a busy bot omits it


@dataclass(frozen=True)
class Reply:
    """An answer. Its headline and body are in `views.markup`; the footer is bare text."""

    headline: str
    body: Sequence[str] = ()
    footer: str = ""
    tone: Tone = Tone.PLAIN
    buttons: Sequence[Button] = ()
    menus: Sequence[Menu] = ()
    files: Sequence[File] = ()
    chart: Chart | None = None
    picture: Picture | None = None
    data: Mapping[str, object] = field(default_factory=dict)  # the figures, for `--json`
    asks: bool = False  # the buttons are a question, which the terminal puts as a prompt
    private: bool = False  # even though the command is a public one
    pings: Sequence[Player] = ()  # named in the headline. Only a new message is sure to notify
    cause: str = ""  # of the pings of a `then`. One cause notifies once in a channel
    then: "Reply | None" = None  # a message sent after this one: public, unless it is `private`

    @property
    def life(self) -> Life | None:
        """For how long its controls work. None: they always do."""
        controls: list[Menu | Button] = [*self.menus, *self.buttons]
        return next((each.life for each in controls if each.life), None)

    @property
    def is_error(self) -> bool:
        return self.tone in (Tone.REFUSED, Tone.FAILED)
