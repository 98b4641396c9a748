"""Write the tables of docs/commands.md from the registry: `make reference`."""

import re
from itertools import groupby
from pathlib import Path

from bot.commands.registry import COMMANDS

PAGE = Path(__file__).with_name("commands.md")
_GENERATED = re.compile(r"(?s)(<!-- make reference -->\n).*?(<!-- end -->)")


def tables() -> str:
    lines = []
    for group, commands in groupby(COMMANDS.values(), lambda command: command.group):
        lines += [f"### {group}", "", "| type | for |", "|---|---|"]
        for command in commands:
            seen = "Public" if command.public else "Private"
            lines.append(f"| **/{command.name}** | {command.description} {seen}. |")
            for line, effect in command.examples.items():
                lines.append(f"| `{f'/{command.name} {line}'.strip()}` | {effect} |")
        lines.append("")
    return "\n".join(lines)


def rewritten(page: str) -> str:
    return _GENERATED.sub(lambda found: f"{found[1]}{tables()}{found[2]}", page)


if __name__ == "__main__":
    PAGE.write_text(rewritten(PAGE.read_text("utf-8")), "utf-8")
