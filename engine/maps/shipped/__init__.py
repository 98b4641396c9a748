"""The maps that come with the bot. Each `.map` file in this folder is one, by the file's name."""

from functools import cache
from importlib.resources import files

from engine.board import CLASSIC_MAP, Map
from engine.errors import RiskError
from engine.maps.files import read_map_file
from engine.text import listed

_FILES = {
    file.name.removesuffix(".map"): file
    for file in files(__name__).iterdir()
    if file.name.endswith(".map")
}
SHIPPED = (CLASSIC_MAP.name, *sorted(_FILES))


@cache
def shipped_map(name: str) -> Map:
    if name == CLASSIC_MAP.name:
        return CLASSIC_MAP
    if name not in _FILES:
        raise RiskError(f"The maps that come with the bot are {listed(SHIPPED)}.")
    return read_map_file(_FILES[name].read_bytes(), name).map
