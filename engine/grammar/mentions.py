"""Who defends. A name with spaces can be read only by somebody who knows the players."""

import re
from collections.abc import Mapping

from engine.text import check_length, fold, split_note, with_note

MENTION = re.compile(r"<@!?\d{1,20}>|@[^\s,<>@]{1,32}")  # Discord's own form, or a typed name
_NAME_ENDS = re.compile(r"""(?:'s)?[.?!:;)\]}`"]*(?:[\s,]|$)""", re.IGNORECASE)


def with_mentions(text: str, players: Mapping[str, str]) -> str:
    """Rewrite each `@Ann Smith` before the note as that player's mention, such as `<@12>`.

    `players` maps names to mentions. Case is ignored, and the longest name that fits is taken.
    """
    check_length(text)
    if "@" not in fold(text):
        return text
    body, note = split_note(text)
    mentions = {fold(name).lower(): mention for name, mention in players.items()}
    names = sorted(filter(None, mentions), key=len, reverse=True)

    def rewritten(after: str) -> str:
        for name in names:
            rest = after[len(name) :]
            if after[: len(name)].lower() == name and _NAME_ENDS.match(rest):
                return mentions[name] + rest
        return f"@{after}"

    first, *others = re.split("(?<!<)@", body)
    body = first + "".join(map(rewritten, others))
    return with_note(body, note)
