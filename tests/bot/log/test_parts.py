"""An export's parts, joined again."""

import json
from pathlib import Path

import pytest

from bot.log.audit.export import MOST_BYTES_AN_ENTRY
from bot.log.audit.faults import Fault
from bot.log.audit.verify import verify_files


async def saved(club):
    paths = [Path(f"riskbot-log-part-{part}.json") for part in (1, 2, 3)]
    for part, path in enumerate(paths, 1):
        answer = await club.say(f"/log server export part {part}")
        path.write_bytes(await answer.file(path.name))
    return paths


@pytest.fixture
async def parts(club, monkeypatch):
    """Three parts of two entries: all of one channel, then each half of another."""
    monkeypatch.setattr("bot.discord_app.client._MOST_FILE_BYTES", 2 * MOST_BYTES_AN_ENTRY)
    for channel, rolls in (club.channel, 2), (club.guild.create_text_channel("second"), 4):
        for typed in "/game start", *["/roll"] * rolls, "/game end":
            await club.say(typed, channel=channel)
    return await saved(club)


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


async def test_parts_made_before_and_after_a_roll_say_why_they_do_not_fit(club, parts):
    second = parts[1].rename("older.json")
    await club.say("/roll")
    _, _, third = await saved(club)
    with pytest.raises(Fault, match="export the parts again, or verify each alone"):
        verify_files(second, third)
    assert [verify_files(part).replayed for part in (second, third)] == [2, 2]


async def test_a_channels_end_cannot_be_dropped_at_a_cut(parts):
    export = json.loads(parts[0].read_bytes())
    (channel,) = export["channels"]
    channel |= {"last": 1, "entries": channel["entries"][:1]}
    parts[0].write_text(json.dumps(export))
    with pytest.raises(Fault, match=r"#2.* is missing"):
        verify_files(*parts)


async def test_a_void_may_lie_in_a_part_that_is_not_given_but_not_in_thin_air(parts):
    export = json.loads(parts[1].read_bytes())
    entry = export["channels"][0]["entries"][0]
    entry["voided_by"] = 3
    parts[1].write_text(json.dumps(export))
    assert verify_files(parts[1]).replayed == 2
    entry["voided_by"] = 2
    parts[1].write_text(json.dumps(export))
    with pytest.raises(Fault, match="disagrees with the log's voids"):
        verify_files(parts[1])


async def test_a_game_may_lie_wholly_on_one_side_of_a_cut(club, monkeypatch):
    monkeypatch.setattr("bot.discord_app.client._MOST_FILE_BYTES", MOST_BYTES_AN_ENTRY)
    for typed in "/roll", "/game start", "/roll", "/game end", "/roll":
        await club.say(typed)
    assert verify_files(*await saved(club)).replayed == 3
