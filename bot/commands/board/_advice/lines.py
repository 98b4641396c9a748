"""Reading a question about the board: `australia`, `@bob`, `peru, brazil` or `siam indonesia`."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from bot.commands.board._advice.offers import in_reach, mention_of
from bot.commands.board._mentions import seats_called
from bot.log.boards import Board
from bot.messages import alias
from bot.pipeline.names import one_word
from bot.views.board.advice.goals import CODED, Objective, decoded
from engine import RiskError
from engine.board import CLASSIC_MAP
from engine.board.names import listed
from engine.board.scanning import BREAK, Scanned, scan
from engine.errors import Mendable
from engine.grammar.mentions import MENTION, with_mentions
from engine.text import split_note, with_note

DEFEND = ("defend", "defence", "defense", "borders", "hold")
_CODE = re.compile(rf"{CODED} ([0-9a-f]{{1,16}})")
_ASKING = re.compile(
    r"""(?<![\w@])(?:what(?:'?s)?|how|can|could|should|do|i|is|are|of|for|please|odds|chances?
      | taking|get|conquer|capture|finish(?:\ off)?|kill|eliminate|knock|put|wipe|out)\b""",
    re.VERBOSE | re.IGNORECASE,
)
_NUMBER = re.compile(r"(?:\bend )?\d+")
# All that may bring a number to a line of names.
_TERMS = re.compile(
    r"""\b(?:keep|leave|stop|until|retreat|down\ to|dice)(?:\ at)?\ ?\d+(?:v\d)?(?:\ defenders)?
      | \b\d\ dice\b | \b(?:tournament|risiko|classic|balanced|bb)\b | [\d.]+\ ?%""",
    re.VERBOSE,
)


class Parts(NamedTuple):
    """A line with its parts taken out."""

    names: str
    mentions: list[str]
    terms: str


def has_counts(line: str) -> bool:
    """Then it is a question with numbers, as in any other game."""
    return not _CODE.fullmatch(line) and bool(re.search(r"\d", _parts(line).names))


def without_counts(line: str) -> str:
    """The line of names that is left, if any."""
    left = " ".join(_NUMBER.sub(" ", _parts(line).names).split()).strip(" ,")
    return left if is_all_names(left) else ""


def without_asking(line: str) -> str:
    """`can I take australia?` says no more than `take australia?`."""
    body, note = split_note(line)
    return with_note(" ".join(_ASKING.sub(" ", body).split()), note)


def is_about_defence(line: str) -> bool:
    return any(word in DEFEND for word in _parts(line).names.split())


def is_all_names(line: str) -> bool:
    words = _parts(without_asking(line)).names
    try:
        return words in DEFEND or (not has_counts(line) and bool(scan(words, CLASSIC_MAP).names))
    except RiskError:
        return False


def _parts(line: str) -> Parts:
    body = split_note(line)[0].lower()
    words = MENTION.sub(",", body)
    return Parts(_TERMS.sub(" ", words), MENTION.findall(body), " ".join(_TERMS.findall(words)))


def one_word_names(line: str, board: Board) -> str:
    return with_mentions(line, {player.name: one_word(player) for player in board.players})


def read_goal(line: str, board: Board, seat: int) -> Objective:
    if code := _CODE.fullmatch(line):
        return decoded(int(code[1], 16), board)
    asked, map_ = _parts(line), board.position.map
    if asked.terms:
        without = " ".join(_TERMS.sub(" ", split_note(line)[0].lower()).split())
        raise Mendable(f"`{asked.terms}` is for one attack, and not for a whole route.", without)
    names = [named.territory_or_continent() for named in _scanned(line, board).names]
    rivals = [_rival(mention, line, board, seat) for mention in asked.mentions]
    return Objective(
        tuple(dict.fromkeys(name for name in names if name in map_.territories)),
        tuple(continent for continent in map_.continents if continent.name in names),
        tuple(dict.fromkeys(rivals)),
    )


def path_owner(line: str, board: Board, seat: int | None) -> int | None:
    """Whose attack the line is, if it is one path. Commas make a list of targets instead."""
    if _CODE.fullmatch(line):
        return None
    scanned, position = _scanned(line, board), board.position
    names = [named.territory_or_continent() for named in scanned.names]
    if not names or not set(names) <= set(position.map.territories):
        return None
    owner = position.owners[names[0]]
    if len(names) == 1:
        return seat if _parts(line).terms else None
    if scanned.forks or scanned.pieces[1] == BREAK or owner == position.owners[names[1]]:
        return None
    return owner if owner == seat or names[1] in position.map.neighbours[names[0]] else None


def read_defenders(line: str, board: Board, seat: int | None) -> tuple[list[str], str]:
    """For `/need`: the territories to take in turn, and the rest of the line."""
    asked, position = _parts(line), board.position
    named = _scanned(line, board).names
    if asked.mentions or any(not each.territories for each in named):
        whole = "`/odds` and `/plan` find the way to a continent or a player"
        raise RiskError(
            f"`/need` is for a territory or a path. {whole}.", *in_reach(board, seat)[:1]
        )
    names = [each.territory() for each in named]
    if names[1:] and position.owners[names[0]] == seat:
        position.check_path(*names)
        del names[0]
    if not names:
        raise RiskError("Name a territory to take, or give its armies.", *in_reach(board, seat)[:1])
    for place, name in enumerate(names):
        if seat is not None and position.owners[name] == seat:
            cause = f"{name} is yours. `/plan defend` says how safe it is."
            raise RiskError(cause, *in_reach(board, seat)[:1])
        adjoins = not place or name in position.map.neighbours[names[place - 1]]
        if name in names[:place] or not adjoins:
            cause = f"That is no path: {name} can't follow {names[place - 1]}."
            raise Mendable(cause, f"{', '.join(names[:place]).lower()} {asked.terms}".strip())
    return names, asked.terms


def _scanned(line: str, board: Board) -> Scanned:
    asked = _parts(line)
    for word in re.findall(r"\w+", asked.names):
        seated = [player for player in board.players if alias(player.name) == alias(word)]
        if seated and not _is_on_the_map(word, asked.names, board):
            with_at = re.sub(rf"(?<!@)\b{word}\b", f"@{word}", split_note(line)[0].lower())
            raise Mendable("A player's name takes an `@`.", with_at)
    try:
        return scan(
            asked.names.strip(" ,"), board.position.map, DEFEND[:1] if _alone(asked) else ()
        )
    except RiskError as error:
        mended = _misspelt_continent(asked.names, board) or error
        if not mended.examples:
            raise RiskError(error.cause, *in_reach(board, board.position.turn.seat)[:1]) from None
        lines = (" ".join([each, *asked.mentions, asked.terms]).strip() for each in mended.examples)
        raise Mendable(mended.cause, *lines) from None


def _misspelt_continent(names: str, board: Board) -> Mendable | None:
    """The map offers only territories, since no move can name a continent."""
    map_ = board.position.map
    spellings = {name.lower(): name for name in (*map_.territories, *_continents(board))}
    for word in names.replace(",", " ").split():
        meant = map_.names.with_initials(word)[::-1]
        if set(meant) & set(_continents(board)) and not map_.names.matching(word):
            cause = f"I don't know `{word}`. Did you mean {listed(meant, 'or')}?"
            lines = (re.sub(rf"\b{re.escape(word)}\b", name.lower(), names) for name in meant)
            return Mendable(cause, *lines)
    for part in filter(None, map(str.strip, names.split(","))):
        for near in get_close_matches(part, spellings, n=1, cutoff=0.75):
            if spellings[near] in _continents(board) and not map_.names.matching(part):
                cause = f"I don't know `{part[:40]}`. Did you mean {spellings[near]}?"
                return Mendable(cause, names.replace(part, near).strip(" ,"))
    return None


def _continents(board: Board) -> list[str]:
    return [continent.name for continent in board.position.map.continents]


def _alone(asked: Parts) -> bool:
    return len(asked.names.split()) == 1 and not asked.mentions


def _is_on_the_map(word: str, line: str, board: Board) -> bool:
    return any(word in each.typed.split() for each in board.position.map.names_in(line))


def _rival(mention: str, line: str, board: Board, asker: int) -> int:
    called = seats_called(mention, board)
    seats = [seat for seat in called if seat != asker] or called
    if len(seats) == 1 and seats != [asker]:
        return seats[0]
    cause = "Nobody in this game has that name."
    if seats:
        cause = "That is you." if seats == [asker] else "Two players have that name."
    others = seats if seats[1:] else [seat for seat in board.position.playing if seat != asker]
    body = split_note(line)[0].lower()
    raise Mendable(cause, *(body.replace(mention, mention_of(board, seat)) for seat in others))
