"""The positions that are kept between commands."""

from types import SimpleNamespace

from bot.log.positions import Positions


def test_each_game_keeps_its_furthest_progress_and_the_idlest_game_goes_first(monkeypatch):
    monkeypatch.setattr(Positions, "MOST_GAMES", 2)
    positions, games = Positions(), [SimpleNamespace(id=id_, seed=b"") for id_ in range(3)]
    for id_, number in (0, 5), (1, 6), (0, 4), (2, 7):
        positions.keep(games[id_], SimpleNamespace(number=number))
    assert [getattr(positions.of(game), "number", None) for game in games] == [5, None, 7]
