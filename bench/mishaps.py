"""Board games under every fault at once: of the network, the disk, the clock and a player.

The clock runs 300 times as fast, so a turn's ten minutes pass in two seconds.
"""

import asyncio
import random
from bisect import bisect
from collections import Counter
from contextlib import suppress
from pathlib import Path

from bench import row
from bench.regulars import ACCOMPLICE, KINDS, LIMIT, Regulars
from bench.troubles import Troubles
from bot.log.entries import HOUR, MINUTE
from tests.fake_channels import POSTING
from tests.fake_discord import FakeDiscord
from tests.fake_rest import AUTOMOD, DROP
from tests.followed import STILL_YOUR_TURN, Followed, until

LOGS, KILLS = 2, 25  # of each log
FAULTY = 0.1  # of all requests
_LONGEST_LIFE = 12  # seconds, of a process
_ANYWHERE = [(DROP, 0, False), (DROP, 0, True), (429, 0, False), (*AUTOMOD, False)]
_OWN = [*_ANYWHERE, (400, 40004, False), (408, 0, False)]
_BY_TOKEN = [*_ANYWHERE, (404, 10015, False), (403, 160005, False)]
_CALLS = "will you end", "will you allow", "will you open"
_NEVER = "unannounced", "too soon", "unwarned", "fourth pings", "stalled", "stolen"


async def _one_log(folder: Path, seed: int) -> Counter[str]:
    folder.mkdir()
    rng, tally = random.Random(seed), Counter[str]()

    def mishap(route: str) -> tuple | None:
        if rng.random() > FAULTY:
            return None
        tally["faults"] += 1
        return rng.choice(_OWN if route.startswith("own") else _BY_TOKEN)

    async with FakeDiscord() as fake:
        clubs = [Regulars(fake, folder, server, rng) for server in range(1, len(KINDS) + 1)]
        fake.mishap, troubles = mishap, Troubles(fake, folder, rng)
        for _ in range(KILLS):
            async with fake.process(folder, "tests.fast_clock") as process:
                playing = asyncio.gather(troubles.beset(process.pid), *(c.play() for c in clubs))
                with suppress(TimeoutError):
                    await asyncio.wait_for(playing, rng.uniform(0.1, _LONGEST_LIFE))
            troubles.downtime()
        fake.mishap = lambda route: None
        troubles.put_the_clock_right()
        async with fake.process(folder, "tests.fast_clock"):
            games = [(club, game) for club in clubs for game in club.games if game.look().position]
            tally["finished"] = sum(game.over for _, game in games)
            tally["stalled"] = await _stalled(fake, folder, games)
            for club, game in games:
                await _judge(game, club.needs_a_word, troubles, tally)
        tally.update(troubles.caused)
        tally["jumps"] = len(troubles.jumps)
        tally["tricks"] = sum(club.tricks for club in clubs)
        tally["refusals"] = sum(room.refused for room in fake.rooms.values())
        tally["repeats"] = fake.repeats
    output = (folder / "output").read_text()
    assert "Traceback" not in output, output[output.index("Traceback") :][:3000]
    return tally


async def _stalled(fake: FakeDiscord, folder: Path, games: list[tuple[Regulars, Followed]]) -> int:
    """With the faults over and nobody moving, count the games whose turn still does not end.

    The hostile player pauses whenever they can, so 15 days pass too.
    """
    for _, game in games:
        game.room.permissions, game.room.closed, game.room.private_follow_ups = POSTING, None, False
    turns = {game: len(game.turns) for _, game in games}
    waiting = [(club, game) for club, game in games if club.kind.people[1:] and not game.over]
    for step in [5 * MINUTE, LIMIT, LIMIT, 15 * 24 * HOUR, LIMIT, LIMIT]:
        for club, game in waiting:
            if club.hostile:
                await game.say("/game pause", club.hostile)
            elif club.needs_a_word:
                await game.say("/log", player=1)
        await asyncio.sleep(1)
        fake.skip(folder, step)
        await asyncio.sleep(1)
        waiting = [
            (club, game)
            for club, game in waiting
            if len(game.look().turns) == turns[game] and not game.over
        ]
    return len(waiting)


async def _judge(
    game: Followed, needs_a_word: bool, troubles: Troubles, tally: Counter[str]
) -> None:
    """Let the bot say what it owes. Then hold the log to what was seen."""
    if needs_a_word:
        await game.say("/log", player=1)
    await until(lambda: game.endings() if game.look().over else game.mover and game.pings())
    tally["games"] += 1
    tally["stolen"] += ACCOMPLICE in [*game.players, *(turn.player for turn in game.turns)]
    tally["fourth pings"] += _most_calls(game, troubles) > 3
    for turn in game.turns:
        if turn.player is None:
            tally["computers' turns"] += 1
            continue
        pings, called = game.pings(turn), game.pings(turn, STILL_YOUR_TURN)
        reminders = [message for message in called if "pause has run out" not in message.text]
        tally["turns"] += 1
        tally["unannounced"] += not pings
        tally["twice"] += len(pings) > 1
        tally["fourth pings"] += len(pings) > 3 or len(reminders) > 3
        if ended := turn.timed_out:
            warned = reminders[0].time if reminders else ended
            tally["timed out"] += 1
            tally["unwarned"] += ended - warned - troubles.out_of_reach(warned, ended) < LIMIT // 4
            if bisect(troubles.jumps, turn.began) == bisect(troubles.jumps, ended):
                tally["too soon"] += not pings or ended < pings[0].time + LIMIT
    findings = await game.verified()
    assert not findings.sealed
    tally["rolls"] += findings.replayed


def _most_calls(game: Followed, troubles: Troubles) -> int:
    """How often one player was called to one vote. A jump of the clock makes a vote lapse."""
    calls = Counter(
        (words, player, bisect(troubles.jumps, message.time))
        for message in game.room.messages
        for words in _CALLS
        for player in message.notified
        if words in message.content
    )
    return max(calls.values(), default=0)


async def mishaps(folder: Path) -> None:
    tallies = await asyncio.gather(*(_one_log(folder / str(n), n) for n in range(LOGS)))
    all_ = sum(tallies, Counter[str]())
    row("what went wrong", "count")
    row("`kill -9`", LOGS * KILLS)
    for name, key in [
        ("full disks", "full disks"),
        ("outages of the API, with the gateway up", "outages"),
        ("jumps of the clock, by 100 or 400 days either way", "jumps"),
        ("a hostile player's tricks", "tricks"),
        ("requests dropped or refused at random", "faults"),
        ("posts refused by a closed channel", "refusals"),
        ("games, each of which exports and verifies", "games"),
        ("… that came to an end by themselves", "finished"),
        ("… that stalled", "stalled"),
        ("… in which a seat was stolen", "stolen"),
        ("rolls replayed from the exports", "rolls"),
        ("computers' turns", "computers' turns"),
        ("people's turns", "turns"),
        ("… never announced", "unannounced"),
        ("… announced more than once", "twice"),
        ("… that ran out of time", "timed out"),
        ("… with no reminder, or no quarter within reach after it", "unwarned"),
        ("… on a steady clock, before a whole limit had passed since the ping", "too soon"),
        ("turns, reminders and votes that pinged somebody a fourth time", "fourth pings"),
        ("repeated posts that their nonce made harmless", "repeats"),
    ]:
        row(name, f"{all_[key]:,}")
    assert not [key for key in _NEVER if all_[key]]
