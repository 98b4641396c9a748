"""The one way from a Request to a Reply, for every front end."""

import logging
from contextlib import suppress

from bot.commands._sharing import signed
from bot.commands.registry import COMMANDS
from bot.commands.suggestions import WARNING, Choice, suggest
from bot.log.pins import pin_in
from bot.log.store import Store, StoreError
from bot.messages import Refusal, Reply, Request, Show, Tone
from bot.pipeline.command import Command
from bot.pipeline.context import Context
from bot.pipeline.names import read_with_names
from bot.pipeline.recording import LogChanged
from bot.pipeline.scheduler import Limits, Scheduler
from bot.table.referee import Referee
from bot.views.errors import with_examples, with_mendings
from engine import RiskError
from engine.text import check_length, near_misses, unknown_word

log = logging.getLogger(__name__)

_TRIES = 20  # a try is lost only when somebody else writes to the same channel's log


class Dispatcher:
    """A front end makes one. It owns all that outlives a command."""

    def __init__(self, store: Store, limits: Limits = Limits()) -> None:  # noqa: B008
        self.store = store
        self.scheduler = Scheduler(limits)
        self.referee = Referee(store, self.scheduler)

    async def answer(self, request: Request) -> Reply:
        """Run a command. Whatever goes wrong, there is a Reply."""
        try:
            return await self._run(request)
        except StoreError as error:
            log.warning("%s: %s %s", self.store.path, error.cause, error.remedy)
            return Reply(f"{error.cause} Nothing was rolled or changed.", tone=error.tone)
        except Refusal as error:
            return Reply(error.cause, tone=error.tone)
        except RiskError as error:
            return _with_offers(error, request)
        except Exception:
            log.exception("/%s failed", request.command)
            apology = "Sorry, that went wrong on my side. `/log` has every roll that stands."
            return Reply(apology, tone=Tone.FAILED)

    async def suggest(self, request: Request) -> list[Choice]:
        return await suggest(COMMANDS[request.command], _line(request), self._context(request))

    async def _run(self, request: Request) -> Reply:
        self.scheduler.begin(request.player.key, request.line)
        if request.command not in COMMANDS:
            raise unknown_word(request.command or "?", COMMANDS)
        check_length(request.line)
        if request.line.lstrip().startswith(WARNING):
            raise RiskError("That was a warning from the list of suggestions, and not a line.")
        for _ in range(_TRIES - 1):
            with suppress(LogChanged):
                return await self._try(COMMANDS[request.command], request)
        return await self._try(COMMANDS[request.command], request)

    async def _try(self, command: Command, request: Request) -> Reply:
        context = self._context(request)
        if pin := pin_in(request.line):
            game = await context.running()
            if game is None or game.id != pin.game:
                raise Refusal("That was for a game that is over, so nothing was changed.")
        action, line = (await command.here(context)).action_for(_line(request))
        asked = await read_with_names(action, line, context, command.public)
        reply = await action.run(asked, context)
        shared = request.show is Show.PUBLIC and not command.public and not reply.is_error
        return signed(reply, request) if shared else reply

    def _context(self, request: Request) -> Context:
        return Context(request, self.store, self.scheduler)


def _line(request: Request) -> str:
    """Players paste whole lines, `/attack` and all, into the option."""
    first, _, rest = request.line.strip().partition(" ")
    pasted = first.lower().removeprefix("/") == request.command and (rest or first[0] == "/")
    return rest.strip().removeprefix("line:") if pasted else request.line


def _with_offers(error: RiskError, request: Request) -> Reply:
    command = COMMANDS.get(request.command)
    if command is None:
        if near := near_misses(request.command, COMMANDS):
            return with_examples(error.cause, near[0], [request.line])
        meant = [name for name, row in COMMANDS.items() if request.command in row.gist.split()]
        return with_examples(error.cause, "help", meant or [""])
    if error.mended and not request.origin.terminal:
        return with_mendings(error.cause, command.name, error.examples, command.public)
    usual = [] if _line(request).strip() else list(command.examples)[:1]  # only for an empty line
    return with_examples(error.cause, command.name, error.examples or usual)
