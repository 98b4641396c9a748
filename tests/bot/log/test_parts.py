"""An export's parts, joined again where they were cut between two channels."""

import json
from pathlib import Path

import pytest

from bot.log.audit.export import MOST_BYTES_AN_ENTRY
from bot.log.audit.faults import Fault
from bot.log.audit.verify import verify_files


@pytest.fixture
async def parts(club, monkeypatch):
    """Three parts of two entries: all of one channel, then each half of another."""
    monkeypatch.setattr("bot.discord_app.client._MOST_FILE_BYTES", 2 * MOST_BYTES_AN_ENTRY)
    for channel, rolls in (club.channel, 2), (club.guild.create_text_channel("second"), 4):
        for typed in "/game start", *["/roll"] * rolls, "/game end":
            await club.say(typed, channel=channel)
    paths = [Path(f"riskbot-log-part-{part}.json") for part in (1, 2, 3)]
    for path in paths:
        if path == paths[0]:
            answer = await club.say("/log server export")
        else:
            answer = await club.press(answer, "Next part")
        path.write_bytes(await answer.file(path.name))
    return paths


async def test_the_parts_verify_together_in_any_order_but_not_with_one_missing(parts):
    first, second, third = parts
    assert verify_files(third, first, second).replayed == 6
    with pytest.raises(Fault, match="lacks a part"):
        verify_files(first, third)


async def test_a_channels_start_cannot_be_dropped_at_a_cut(parts):
    first, _, third = parts
    third.write_text(json.dumps(json.loads(third.read_bytes()) | {"part": 2}))
    with pytest.raises(Fault, match="gap between two parts"):
        verify_files(first, third)


async def test_a_channels_end_cannot_be_dropped_at_a_cut(parts):
    export = json.loads(parts[0].read_bytes())
    (channel,) = export["channels"]
    channel |= {"last": 1, "entries": channel["entries"][:1]}
    parts[0].write_text(json.dumps(export))
    with pytest.raises(Fault, match=r"#2.* is missing"):
        verify_files(*parts)
