"""Whatever is on offer works: players who tap at random are never refused, and never stuck."""

import random

import pytest

from tests.bot.commands.test_registry import check

TAPS = 80
_ASIDES = ("Share", "◀", "Show dice")


@pytest.mark.parametrize(("players", "options"), [(2, "risiko adjacent"), (5, "fixed")])
async def test_random_taps(table, players, options):
    rng = random.Random(players)
    answer = await table.begin(players, options)
    for _ in range(TAPS):
        buttons = [label for label in answer.buttons if label not in _ASIDES]
        offers = [(None, label) for label in buttons]
        for prompt, menu in answer.menus.items():
            offers += [(prompt, rng.choice(menu["options"])["label"]) for _ in range(2)]
        prompt, label = rng.choice(offers)
        club, player = table.club, table.mover
        if prompt:
            tapped = await club.pick(answer, prompt, label, player)
        else:
            tapped = await club.press(answer, label, player)
        check(tapped)
        if tapped.then and "your turn" in tapped.then.headline:
            answer = tapped.then
        elif tapped.buttons or tapped.menus:
            assert "moved on" not in tapped.headline
            answer = tapped
        else:
            assert tapped.headline.startswith("You hold"), tapped.text
        if table.position.winner is not None:
            break
    assert table.position.turn.number > 2
