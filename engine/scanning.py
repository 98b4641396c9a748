"""Text as people type it → its counts, words and options. `notation` gives them meaning."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import pairwise
from typing import Any

from engine.errors import RiskError
from engine.rules import MAX_DICE, NAMED_RULES, TERRAIN, Rules

MAX_LINE = 500
MAX_NOTE = 100

_VERSUS = {"v", "vs", "versus", "against", "to", "x", ":", "/", "-"}
_FILLER = {"armies", "army", "troops", "troop", "units", "unit", "soldiers", "men"}
_FILLER |= {"a", "ammo", "and", "at", "on", "then", "for", ","}
_KEEP = {"keep", "stop", "until"}
_OPTIONS = {"dice", "rounds", "exponent", "firepower", *_KEEP}

_LOOKALIKES = str.maketrans({"−": "-", "–": "-", "—": "-", "‐": "-", "×": "x", "’": "'", "、": ","})
_TOKEN = re.compile(
    r"""<@!?\d{1,20}> | @[^\s,<>@]{1,32}(?=[\s,]|$)     # a player
      | (?:(?<!\w)-)? \d+(?:[.,_']\d+)* (?:\s*%)?      # counts and their marks, or a chance
      | [^\W\d_]+\.?                                   # a word
      | \S""",
    re.VERBOSE,
)
_NUMBER = re.compile(r"-?\d")
# Control characters, lone surrogates, and the marks that turn the direction of later text.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Players' text on one line, with nothing in it that a screen would obey."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def check_length(text: str) -> None:
    if len(text) > MAX_LINE:
        raise RiskError(f"A line holds at most {MAX_LINE} characters; that one has {len(text):,}.")


def split_note(text: str) -> tuple[str, str]:
    """A line's folded body, and its note as typed."""
    check_length(text)
    body, *rest = re.split("[#＃﹟]", text, maxsplit=1)
    note = printable("".join(rest))
    if len(note) > MAX_NOTE:
        raise RiskError(f"A note holds at most {MAX_NOTE} characters; that one has {len(note)}.")
    return fold(body), note


def fold(text: str) -> str:
    """One spelling for the many ways in which keyboards write the same thing."""
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    return printable(unicodedata.normalize("NFKC", visible).translate(_LOOKALIKES))


def unknown_word(word: str, known: Collection[str]) -> RiskError:
    """Name a word that was not understood, and the nearest that would be."""
    if not word.isalnum():
        strange = next(char for char in word if not char.isalnum())
        return RiskError(f"I can't read the {unicodedata.name(strange, 'symbol').lower()} there.")
    nearest = get_close_matches(word, sorted(known), n=1, cutoff=0.7)
    offer = f" Did you mean `{nearest[0]}`?" if nearest else ""
    return RiskError(f"I don't know the word `{word[:30]}`.{offer}")


@dataclass
class Scan:
    """The parts of a line, in no command's terms yet."""

    counts: list[int] = field(default_factory=list)
    terrain: list[tuple[int, str]] = field(default_factory=list)  # (counts before it, word)
    options: dict[str, Any] = field(default_factory=dict)

    def terrain_after(self, count: int | None = None) -> tuple[str, ...]:
        """The terrain after that many counts (or anywhere), in canonical order."""
        words = [word for before, word in self.terrain if count in (None, before)]
        for word in words:
            if words.count(word) > 1:
                raise RiskError(f"`{word}` is there twice for one territory.")
        return tuple(word for word in TERRAIN if word in words)

    def set(self, option: str, value: object) -> None:
        if self.options.setdefault(option, value) != value:
            raise RiskError(f"The line gives the {option} twice, in different ways.")


def scan(text: str, allowed: Collection[str], path_from: int | None = None) -> Scan:
    """Read a line that may hold the `allowed` options.

    From count number `path_from` on, a comma may part two territories.
    """
    body, note = split_note(text)
    found = Scan(options={"note": note} if note else {})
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
    for option in found.options:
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
