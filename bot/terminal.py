"""The terminal front end: the same commands and replies, printed with rich."""

import getpass
import json
import os
import re
import signal
import stat
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import chain, count, repeat
from math import inf
from pathlib import Path

from rich.console import Console
from rich.text import Text

from bot.commands.dispatch import Dispatcher
from bot.log.errors import FileError
from bot.log.store import Store
from bot.messages import (
    Attachment,
    Button,
    Channel,
    File,
    Life,
    Origin,
    Player,
    Refusal,
    Reply,
    Request,
    Rights,
    Tone,
    alias,
)
from bot.pipeline.scheduler import Limits
from bot.table.posting import Posted
from bot.table.referee import Visit
from bot.views import markup
from bot.views.lines import for_a_shell
from engine.text import printable

EXIT_STATUS = {Tone.FAILED: 1, Tone.REFUSED: 2}
_COLOURS = {Tone.ATTACKER: "bold blue", Tone.DEFENDER: "bold yellow"}


def _command_line(code: str) -> str:
    """`/attack 5 3 # Siam` as a shell needs it."""
    if not re.match("/[a-z]", code):
        return code
    name, _, line = code[1:].partition(" ")
    return f"riskbot {name} {for_a_shell(line)}".strip()


def _name(player: str) -> Text:
    key, _, name = player.partition(" ")
    return Text(name or f"@{key}")


def _text(source: str, bold: str = "bold", columns: bool = False) -> Text:
    codes: Iterator[str] = repeat('"{}"')  # within a sentence
    if columns and not source.endswith(".") and (start := re.match("`[^`]+`( ?)", source)):
        codes = chain(["{:29} " if start[1] else "{}"], codes)  # heading a line of `help`, or alone
    styles: dict[str, Callable[[str], Text]] = {
        "text": Text,
        "quote": Text,
        "table": lambda rows: Text(re.sub("(?m)^", "  ", rows)),
        "bold": lambda words: Text(words, bold),
        "code": lambda words: Text(next(codes).format(_command_line(words)), "cyan"),
        "typed": lambda line: Text(f'"{_command_line(line)}"', "cyan"),
        "mention": _name,
        "ping": _name,
        "channel": lambda _: Text("terminal"),
        "moment": lambda seconds: Text(f"{datetime.fromtimestamp(int(seconds)):%Y-%m-%d %H:%M}"),
        "face": lambda die: Text(f"[{die}]", _COLOURS[Tone.ATTACKER]),
        "defending_face": lambda die: Text(f"({die})", _COLOURS[Tone.DEFENDER]),
        "side": lambda name: Text(name, "dim"),
    }
    return Text().join(markup.render(source, styles))


def _lines(reply: Reply) -> list[Text]:
    bold = _COLOURS.get(reply.tone, "bold")
    body = [*reply.body, *(reply.picture.instead if reply.picture else ())]
    lines = [_text(reply.headline, bold), *(_text(line, bold, columns=True) for line in body)]
    if reply.footer:
        lines.append(Text(reply.footer, "dim"))
    return [*lines, Text(), *_lines(reply.then)] if reply.then else lines


def show(reply: Reply, as_json: bool = False, saved: Sequence[Path] = ()) -> int:
    """Print a reply, and give its exit status."""
    plain = bool(os.environ.get("NO_COLOR"))
    console = Console(stderr=reply.is_error, soft_wrap=True, color_system=None if plain else "auto")
    lines = _lines(reply)
    lines += [Text(f"Saved {printable(str(path))}") for path in saved]
    if as_json and reply.tone is not Tone.REFUSED:
        text = "\n".join(line.plain for line in lines)
        figures = {**reply.data, "text": text, "files": list(map(str, saved))}
        Console().out(json.dumps(figures), highlight=False)
    else:
        console.print(*lines, *([] if reply.asks else _hints(_last(reply).buttons)), sep="\n")
    return EXIT_STATUS.get(reply.tone, 0)


def _hints(buttons: Sequence[Button]) -> list[Text]:
    return [
        _text(f"{b.label}: ") + Text(_command_line(f"/{b.command} {b.line}"), "cyan")
        for b in buttons
    ]


class _Printer:
    """The terminal's poster. It keeps the table's messages, to print after the command's reply."""

    def __init__(self) -> None:
        self.replies: list[Reply] = []

    async def post(self, place: Channel, reply: Reply, key: str) -> Posted:
        self.replies.append(reply)
        return Posted(None)

    async def edit(self, place: Channel, message: int | None, reply: Reply) -> bool:
        self.replies[-1:] = [replace(reply, buttons=())]
        return True

    def retire(self, place: Channel, live: Collection[Life]) -> None:
        """What has been printed stays."""


def _followed_by(reply: Reply, others: Sequence[Reply]) -> Reply:
    """One chain of replies. If the first has no figures for `--json`, it takes the last one's."""
    if not others:
        return reply
    first, *rest = [*filter(None, [reply.then]), *others]
    return replace(reply, then=_followed_by(first, rest), data=reply.data or others[-1].data)


def _last(reply: Reply) -> Reply:
    return _last(reply.then) if reply.then else reply


async def converse(
    command: str, line: str, database: Path, as_json: bool, chart: Path | None
) -> int:
    """Run one command, and any that its questions lead to."""
    if chart and chart.suffix.lower() != ".png":
        raise Refusal("A chart is a PNG, so give --chart a name that ends in .png.")
    # Whoever can open the file is in charge of the terminal's own log.
    rights = Rights(moderator=True, manager=True)
    request = Request(command, line, _player(), Channel(0, 0), Origin(terminal=True), rights)
    request = _with_its_file(request)
    async with Store(database) as store:
        dispatcher = Dispatcher(store, Limits(allowance=inf))  # there is nobody to share with
        while True:
            reply, poster = await dispatcher.answer(request), _Printer()
            await dispatcher.referee.attend(request.place, poster, Visit(request.player, True))
            reply = _followed_by(reply, poster.replies)
            status = show(reply, as_json, [_save(file) for file in reply.files])
            if chart and not status and not request.origin.pressed:
                _save_chart(reply, chart)
            if not reply.asks or as_json or not (choice := _ask(reply.buttons)):
                return status
            pressed = Origin(terminal=True, pressed=True)
            request = replace(request, command=choice.command, line=choice.line, origin=pressed)


def _with_its_file(request: Request) -> Request:
    """`map add FILE as NAME` is `/map add NAME` with that file attached."""
    adding = re.fullmatch(r"(?is)add\s+(.+)", request.line.strip())
    if request.command != "map" or not adding:
        return request
    typed, _, name = adding[1].rpartition(" as ")
    if not typed or name.lower().endswith(".map"):
        typed, name = adding[1], ""
    path = Path(typed)

    async def read() -> bytes:
        try:
            return path.read_bytes()
        except OSError as error:
            raise Refusal(f"{markup.quote(typed)} can't be read: {error.strerror}.") from None

    try:
        status = path.stat()
    except OSError as error:
        raise FileError(path, f"can't be read: {error.strerror}.") from None
    if not stat.S_ISREG(status.st_mode):
        raise FileError(path, "is not a file.")
    attachment = Attachment(path.name, status.st_size, read)
    return replace(request, line=f"add {name}", attachment=attachment)


def _player() -> Player:
    try:
        name = printable(getpass.getuser())[:32]
    except (KeyError, OSError):  # a container's user may have no name
        name = "player"
    return Player(alias(name), name)


def _ask(buttons: Sequence[Button]) -> Button | None:
    """An answer is the start of a label: the first label that it fits."""
    labels = [button.label.lower() for button in buttons]
    keys = [
        next(
            label[:n]
            for n in count(1)
            if not any(other.startswith(label[:n]) for other in labels[:place])
        )
        for place, label in enumerate(labels)
    ]
    prompt = ", ".join(f"{button.label} ({key})" for button, key in zip(buttons, keys, strict=True))
    while True:
        try:
            answer = _input(f"{prompt}? ").strip(" \t\r\ufeff").lower()
        except (EOFError, KeyboardInterrupt, UnicodeDecodeError):
            first = buttons[0]
            resume = f"To go on: riskbot {first.command} {first.line}"
            print(f"\nStopped. {'Nothing was erased.' if first.style == 'danger' else resume}")
            return None
        for button, label in zip(buttons, labels, strict=True):
            if answer and label.startswith(answer):
                print()
                return button


def _input(prompt: str) -> str:
    """asyncio's own handler of Ctrl-C would leave the prompt waiting."""
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return input(prompt)
    finally:
        signal.signal(signal.SIGINT, handler)


def _save(file: File) -> Path:
    """In the working directory, and never over another file."""
    wanted = path = Path(file.name)
    for copy in count(2):
        try:
            with path.open("xb") as saved:
                saved.write(file.content)
            break
        except FileExistsError:
            path = wanted.with_stem(f"{wanted.stem}-{copy}")
        except OSError as error:
            raise Refusal(f"{path} can't be saved here: {error.strerror}.") from None
    return path


def _save_chart(reply: Reply, path: Path) -> None:
    drawing = _last(reply).picture or reply.picture or reply.chart
    if drawing is None:
        print("That reply has no chart, so none was saved.", file=sys.stderr)
        return
    try:
        path.write_bytes(drawing.draw())
    except OSError as error:
        raise Refusal(f"{markup.quote(str(path))} can't be saved: {error.strerror}.") from None
    print(f"Saved {printable(str(path))}", file=sys.stderr)
