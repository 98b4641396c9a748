"""The one way from a Request to a Reply, for every front end."""

import logging
from dataclasses import replace

from bot.commands.registry import COMMANDS
from bot.log.store import Store, StoreError
from bot.messages import Refusal, Reply, Request, Tone
from engine import RiskError
from engine.scanning import check_length, unknown_word

__all__ = ["COMMANDS", "dispatch", "without_command"]

log = logging.getLogger(__name__)


async def dispatch(request: Request, store: Store) -> Reply:
    """Run a command. Whatever goes wrong, there is a Reply."""
    command = COMMANDS.get(request.command)
    try:
        request.spend(1)
        if command is None:
            raise unknown_word(request.command or "?", COMMANDS)
        check_length(request.line)
        return await command.run(replace(request, line=without_command(request)), store)
    except StoreError as error:
        log.warning("%s: %s %s", store.path, error.cause, error.remedy)
        return Reply(f"{error.cause} Nothing was rolled or changed.", tone=error.tone)
    except Refusal as error:
        return Reply(error.cause, tone=error.tone)
    except RiskError as error:
        lines = error.examples or list(command.examples if command else ())[:1]
        offers = [f"/{request.command} {line}".strip() for line in lines] or ["/help"]
        return Reply(str(RiskError(error.cause, *offers)), tone=Tone.REFUSED)
    except Exception:
        log.exception("/%s failed", request.command)
        apology = "Sorry, that went wrong on my side. `/log` has every roll that stands."
        return Reply(apology, tone=Tone.FAILED)


def without_command(request: Request) -> str:
    """Players paste whole lines, `/attack` and all, into the option."""
    first, _, rest = request.line.strip().partition(" ")
    pasted = first.lower().removeprefix("/") == request.command and (rest or first[0] == "/")
    return rest.strip().removeprefix("line:") if pasted else request.line
