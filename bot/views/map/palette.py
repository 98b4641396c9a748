"""The map's colours, and how each seat looks in a picture and in text.

The seats' colours stay apart under protanopia, deuteranopia and tritanopia, and all take dark ink.
Each has a symbol as well, for those who see no colour at all.
"""

from dataclasses import dataclass, replace

SEA, PANEL, INK, PAPER, FAINT = "#12263A", "#0B1622", "#0E1620", "#FFFFFF", "#A9BDD1"
GRATICULE, LANE, CARD = "#1A3149", "#D5E6F5", "#1C2C3E"

# Of continents. A map with more uses them again, far apart.
TINTS = ("#E8C170", "#F28B82", "#7DB8FF", "#F2A65E", "#7ED6A0", "#D19BF0", "#6FDDE0", "#C2DE62")
SHALLOWS = ((32, 0.12), (19, 0.33), (8.5, 0.85))  # pixels from the shore, and the tint's strength


@dataclass(frozen=True)
class Look:
    name: str
    colour: str
    symbol: str
    emoji: str  # of the same colour and shape
    ink: str = INK

    @property
    def shade(self) -> str:
        """For the edge of a territory."""
        return mix(self.colour, INK, 0.2)

    @property
    def stripe(self) -> str:
        """For a conquest: lighter, unless the colour is too light for that to show."""
        is_light = min(bytes.fromhex(self.colour[1:])) > 200
        return mix(self.colour, INK, 0.3) if is_light else mix(self.colour, PAPER, 0.62)

    def faded(self) -> "Look":
        """For a territory that a route passes by."""
        return replace(self, colour=mix(self.colour, SEA, 0.68), ink=mix(self.colour, PAPER, 0.45))


LOOKS = (
    Look("Red", "#F0705A", "▲", "🔺"),
    Look("Blue", "#5A9CFF", "◆", "🔷"),
    Look("Yellow", "#FFD44F", "★", "⭐"),
    Look("Green", "#3DD096", "●", "🟢"),
    Look("Purple", "#CBA9E6", "■", "🟪"),
    Look("White", "#F1F0E8", "♥", "🤍"),
)
NEUTRAL = Look("Neutral", "#5B6675", "", "⚫", ink=PAPER)  # the one dark colour needs no symbol


def look(seat: int | None) -> Look:
    """How a seat looks, counting from 0. None is the neutral side."""
    return NEUTRAL if seat is None else LOOKS[seat]


def continent_look(tint: str) -> Look:
    """How a continent's land looks when no game is on it."""
    return Look("", tint, "", "")


def mix(colour: str, other: str, share: float) -> str:
    """`colour`, moved that share of the way to `other`."""
    channels = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in channels).hex()
