"""Text as people type it → its counts, words and options. `notation` gives them meaning."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import pairwise

from engine.errors import RiskError
from engine.rules import MAX_DICE, NAMED_RULES, TERRAIN, Rules
from engine.text import MAX_LINE as MAX_LINE
from engine.text import MAX_NOTE as MAX_NOTE
from engine.text import check_length as check_length
from engine.text import fold as fold
from engine.text import printable as printable
from engine.text import split_note as split_note
from engine.text import unknown_word as unknown_word

_VERSUS = {"v", "vs", "versus", "against", "to", "x", ":", "/", "-"}
_FILLER = {"armies", "army", "troops", "troop", "units", "unit", "soldiers", "men"}
_FILLER |= {"a", "ammo", "and", "at", "on", "then", "for", ","}
_KEEP = {"keep", "stop", "until"}
_OPTIONS = {"dice", "rounds", "exponent", "firepower", *_KEEP}

_TOKEN = re.compile(
    r"""<@!?\d{1,20}> | @[^\s,<>@]{1,32}(?=[\s,]|$)     # a player
      | (?:(?<!\w)-)? \d+(?:[.,_']\d+)* (?:\s*%)?      # counts and their marks, or a chance
      | [^\W\d_]+\.?                                   # a word
      | \S""",
    re.VERBOSE,
)
_NUMBER = re.compile(r"-?\d")


@dataclass
class Scan:
    """The parts of a line, in no command's terms yet."""

    counts: list[int] = field(default_factory=list)
    terrain: list[tuple[int, str]] = field(default_factory=list)  # (counts before it, word)
    note: str = ""
    rules: Rules | None = None
    keep: int | None = None
    defender: str | None = None
    chance: float | None = None
    rounds: int | None = None
    exponent: float | None = None
    firepower: tuple[float, float] | None = None
    given: list[str] = field(default_factory=list)  # the options above that the line has

    def terrain_after(self, count: int | None = None) -> tuple[str, ...]:
        """The terrain after that many counts (or anywhere), in canonical order."""
        words = [word for before, word in self.terrain if count in (None, before)]
        for word in words:
            if words.count(word) > 1:
                raise RiskError(f"`{word}` is there twice for one territory.")
        return tuple(word for word in TERRAIN if word in words)

    def set(self, option: str, value: object) -> None:
        if getattr(self, option) not in (None, value):
            raise RiskError(f"The line gives the {option} twice, in different ways.")
        setattr(self, option, value)
        self.given.append(option)


def scan(text: str, allowed: Collection[str], path_from: int | None = None) -> Scan:
    """Read a line that may hold the `allowed` options.

    From count number `path_from` on, a comma may part two territories.
    """
    body, note = split_note(text)
    found = Scan(note=note, given=["note"] if note else [])
    tokens = _tokens(body)
    marked = False  # the attacker's count had a comma in it
    while tokens:
        token = tokens.pop(0)
        place = len(found.counts)
        if token.endswith("%") and _NUMBER.match(token):
            found.set("chance", _decimal(token[:-1], "A chance") / 100)
        elif _NUMBER.match(token):
            in_path = path_from is not None and place >= path_from
            counts = _counts(token, ask=in_path and not marked)
            marked |= place == 0 and not in_path and len(counts) <= token.count(",")
            found.counts += counts
        elif token in TERRAIN:
            found.terrain.append((place, token))
        elif token in NAMED_RULES:
            found.set("rules", NAMED_RULES[token])
        elif token == "rounds" and place % 2 and not (tokens and _NUMBER.match(tokens[0])):
            found.set("rounds", found.counts.pop())  # `3v2 10 rounds`
        elif token in _OPTIONS:
            found.set(*_option(token, tokens))
            if tokens and _NUMBER.match(tokens[0]) and "%" not in tokens[0] and place:
                raise RiskError(f"A stray number follows `{token}`. Counts come first.")
        elif len(token) > 1 and token[0] in "<@":
            found.set("defender", token.replace("<@!", "<@"))
        elif token in _VERSUS:
            if place > 1 or path_from == 1 - place:  # an attack's start, or inside a path
                raise RiskError(f"`{token}` goes between the two sides, once.")
        elif token not in ("attackers", "defenders"):
            raise _stray(token, body, "note" in allowed)
        elif token != ("attackers" if place == 1 and path_from != 0 else "defenders"):
            raise RiskError(f"`{token}` is out of place: the attacker's count comes first.")
    for option in found.given:
        if option not in allowed:
            raise RiskError(f"This command takes no {option}.")
    return found


def _stray(token: str, body: str, notes: bool) -> RiskError:
    if token == "<" and re.search("<(@&|:|a:|$)", body):  # `#` has cut a channel's mention short
        return RiskError("A role, channel or emoji can't go there. Only the defender can.")
    cause = unknown_word(token, {*TERRAIN, *NAMED_RULES, *_OPTIONS, "versus", "armies"}).cause
    return RiskError(f"{cause} A note goes after `#`." if notes and cause[-1] != "?" else cause)


def _tokens(body: str) -> list[str]:
    tokens = (
        token.lower().removesuffix(".") if token[0].isalpha() else token
        for token in _TOKEN.findall(re.sub("(?i)(?<=[\\d ])per ?cent", "%", body.rstrip(" .?!")))
    )
    return [token for token in tokens if token not in _FILLER]


def _option(word: str, tokens: list[str]) -> tuple[str, object]:
    """Take an option's numbers off the front of the tokens."""

    def number(example: str) -> str:
        while tokens and tokens[0] in _VERSUS - {"-"} | {"="}:
            tokens.pop(0)
        if not tokens or not _NUMBER.match(tokens[0]) or "%" in tokens[0]:
            needs = "a number for each side" if word in ("dice", "firepower") else "its number"
            raise RiskError(f"`{word}` needs {needs}, as in `{word} {example}`.")
        return tokens.pop(0)

    def count(example: str) -> int:
        first, *others = _counts(number(example), ask=False)
        if others:
            raise RiskError(f"A stray number follows `{word}`. Write it as `{word} {example}`.")
        return first

    if word == "dice":
        return "rules", Rules(*checked_dice(count("3v2"), count("3v2")))
    if word == "exponent":
        return word, _decimal(number("1.5"), "An exponent")
    if word == "firepower":
        return word, (_decimal(number("2 1"), "Firepower"), _decimal(number("2 1"), "Firepower"))
    return "keep" if word in _KEEP else word, count("10")


def checked_dice(attack: int, defence: int) -> tuple[int, int]:
    if not (1 <= attack <= MAX_DICE and 1 <= defence <= MAX_DICE):
        raise RiskError(f"Each side throws 1 to {MAX_DICE} dice.")
    return attack, defence


def _decimal(token: str, what: str) -> float:
    try:
        return float(token.replace(",", "."))
    except ValueError:
        raise RiskError(f"{what} is one number; put a space before it.") from None


def _counts(token: str, ask: bool) -> list[int]:
    """Split digits and marks into counts. With `ask`, a comma that could be either is refused."""
    if token.startswith("-"):
        raise RiskError("A count can't be negative.")
    pieces = token.split(",")
    counts = [_whole(pieces[0])]
    for before, piece in pairwise(pieces):
        three = len(piece) == 3 and piece.isdecimal()
        if three and int(piece) < 100:  # a leading zero
            counts[-1] = counts[-1] * 1000 + int(piece)
        elif not three or len(before) > 3:
            counts.append(_whole(piece))
        elif ask:
            raise RiskError(
                f"`{before},{piece}` is ambiguous. Write `{before}{piece}` for one territory, "
                f"or `{before}, {piece}` for two."
            )
        else:
            counts[-1] = counts[-1] * 1000 + int(piece)
    return counts


def _whole(piece: str) -> int:
    first, *groups = re.split("[._']", piece)
    if groups and (int(first) == 0 or any(len(group) != 3 for group in groups)):
        raise RiskError(f"`{piece[:20]}` is not a whole number, and armies are whole.")
    if len(first) == 3 and int(first) < 100:
        raise RiskError(f"`{first}` looks like the end of a number. Write thousands with no space.")
    return int("".join([first, *groups]))
