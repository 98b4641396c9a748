"""Nothing that was read before an erasure can write the erased player back."""

import pytest

from bot.log.events import NOBODY
from bot.messages import Channel, Player
from bot.pipeline.recording import LogChanged
from bot.pipeline.scheduler import Scheduler, Work
from bot.table import play
from engine.board import Done, Invade
from tests.engine.board.positions import board

HELD = {"Siam": (0, 60), "Mongolia": (2, 3), "Alaska": (2, 3)}


def on_disk(club, word):
    files = club.store.path.parent.glob("risk.db*")
    return any(str(word).encode() in path.read_bytes() for path in files)


@pytest.mark.parametrize(
    ("erased", "move"),
    [
        ("bob", Invade(0, "Siam", ("China",))),
        ("cat", Invade(0, "Siam", ("China", "Mongolia"))),
        ("ann", Done(0)),
    ],
)
async def test_a_move_from_a_board_read_before_the_erasure_is_refused(club, table, erased, move):
    await table.begin(position=board(HELD))
    writer, erased = play.Table(club.store, Work(Scheduler(club.limits), "")), getattr(club, erased)
    game = await club.store.games.running(Channel(club.guild.id, club.channel.id))
    stale = await writer.board(game)
    await club.store.erasure.player(Player(str(erased.id)))
    with pytest.raises(LogChanged):
        await writer.play(stale, move, stale.player(0), nonce=1)
    await writer.play(await writer.board(game), move, NOBODY, nonce=1)
    assert (table.moves, on_disk(club, erased.id)) == ([str(move)], False)


async def test_a_battles_step_does_not_bring_its_erased_defender_back(club, monkeypatch):
    battle = await club.say(f"/battle 30 30 <@{club.bob.id}>")
    append = club.store.entries.append

    async def just_after_the_erasure(*entry):
        await club.store.erasure.player(Player(str(club.bob.id)))
        monkeypatch.setattr(club.store.entries, "append", append)
        return await append(*entry)

    monkeypatch.setattr(club.store.entries, "append", just_after_the_erasure)
    await club.press(battle, "Roll")
    assert (club.count(), on_disk(club, club.bob.id)) == (2, False)


async def test_a_games_name_does_not_outlive_its_starter_in_a_rematch(club, table):
    await table.begin(3, "# at my flat")
    await club.press(await table.end(), "Rematch", club.bob)
    await club.forget(club.ann)
    assert not on_disk(club, "at my flat")
