"""Reading the line of `/log`. Whatever is not one of its own words is looked for in the notes."""

import re
from dataclasses import dataclass, replace

from bot.pipeline.numbers import entry_number
from engine import RiskError
from engine.errors import Mendable
from engine.grammar.mentions import MENTION
from engine.text import MAX_NOTE, fold, near_misses, spaced

MOST_PAGES = 10_000
_KEYWORDS = ("server", "export", "dice", "page", "me")
_TOKEN = re.compile(
    rf"""["“„«](?P<quoted>[^"“”„«»]*)["“”»]?
      | \#\ ?(?P<note>[^\d\s].*)
      | (?:page|part)\ ?(?P<page>\d+)
      | (?P<mention>{MENTION.pattern}|me(?![^\s,.]))
      | (?P<number>\#?\ ?\d[\d,]*(?![^\s,.]|\.\d)|\#?\d[\d,]*(?=dice\b))
      | (?P<flag>(?:server|export|dice)(?![^\s,.]))
      | (?P<filler>(?:csv|json|roll)(?![^\s,.\d#]))
      | (?P<word>[^\s,."“”„«»][^\s,"“”„«»]*?)\.*(?![^\s,"“”„«»])""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Query:
    mention: str = ""
    number: int | None = None
    page: int = 1
    server: bool = False
    export: bool = False
    dice: bool = False
    words: tuple[str, ...] = ()
    hint: RiskError | None = None  # for a search that finds nothing, and may have been a slip

    def __str__(self) -> str:
        return spaced(
            self.mention,
            "" if self.number is None else str(self.number),
            *(word for word in ("server", "export", "dice") if getattr(self, word)),
            f'"{" ".join(self.words)}"' if self.words else "",
            f"page {self.page}" if self.page > 1 else "",
        )

    def turned_to(self, page: int) -> str:
        return str(replace(self, page=page)) or "page 1"


def read_query(line: str) -> Query:
    line = fold(line)
    query = _as_typed(line)
    hint = _slip(line) if query.words else None
    if hint and query.export:
        raise hint
    return replace(_checked(query), hint=hint)


def _as_typed(line: str) -> Query:
    tokens = [
        (str(token.lastgroup), token[token.lastindex or 0]) for token in _TOKEN.finditer(line)
    ]
    if any(kind == "word" for kind, _ in tokens):  # as in `turn 3` and `bad dice`
        tokens = [
            ("word" if kind == "number" or text.lower() == "dice" else kind, text)
            for kind, text in tokens
        ]

    def of(*kinds: str) -> list[str]:
        return [text.strip() for kind, text in tokens if kind in kinds]

    flags = {flag.lower() for flag in of("flag")}
    query = Query(
        page=int(of("page")[-1]) if of("page") else 1,
        server="server" in flags,
        export="export" in flags,
        dice="dice" in flags,
        words=tuple(re.findall(r'[^\s"“”„«»]+', " ".join(of("word", "quoted", "note")))),
    )
    mentions = ["me" if text.lower() == "me" else text for text in of("mention")]
    numbers = [entry_number(text.rstrip(",")) for text in of("number")]
    if len(mentions) > 1:
        raise _either("Give one player.", *(replace(query, mention=m) for m in mentions))
    query = replace(query, mention="".join(mentions))
    if len(numbers) > 1:
        readings = (Query(number=number, dice=query.dice) for number in numbers)
        raise _either("Give one roll's number. A page goes as `page 2`.", *readings)
    return replace(query, number=numbers[0]) if numbers else query


def _checked(query: Query) -> Query:
    if not 1 <= query.page <= MOST_PAGES:
        raise _either(f"Pages run from 1 to {MOST_PAGES:,}.", replace(query, page=1))
    if len(" ".join(query.words)) > MAX_NOTE:
        raise RiskError(
            f"A note holds at most {MAX_NOTE} characters, so none has all that.", "Siam"
        )
    if query.export and (query.mention or query.words):
        cause = "An export holds every player's rolls, so that it can be verified."
        whole = Query(page=query.page, server=query.server, export=True)
        raise _either(cause, whole, Query(query.mention, server=query.server, words=query.words))
    if query.dice and query.number is None:
        raise RiskError("Say which roll's dice.", "12 dice")
    alone = Query(number=query.number, dice=query.dice)
    if query.number is not None and query != alone:
        readings = [alone]
        if query.page == 1 and 1 < query.number <= MOST_PAGES and not query.dice:
            readings.append(replace(query, number=None, page=query.number))
        raise _either("A roll's number stands alone: each channel has its own.", *readings)
    return query


def _either(cause: str, *readings: Query) -> RiskError:
    lines = dict.fromkeys(reading.turned_to(reading.page) for reading in readings)
    return Mendable(cause, *list(lines)[:3])


def _slip(line: str) -> RiskError | None:
    """The line with a mistyped keyword put right, if that leaves no words to look for."""
    for token in _TOKEN.finditer(line):
        word = (token["word"] or "").lower()
        if word == "page":
            return RiskError("Say which page.", "page 2")
        for keyword in near_misses(word, _KEYWORDS)[:1]:
            cause = f"I don't know the word `{word}`. Did you mean `{keyword}`?"
            mended = line[: token.start()] + keyword + line[token.end() :]
            if word == keyword or not word.isalnum():
                continue
            try:
                meant = _checked(_as_typed(mended))
            except RiskError:
                continue
            if not meant.words:
                return Mendable(cause, mended)
    return None
