"""The positions that are kept between commands."""

from types import SimpleNamespace

from bot.log.positions import Positions


def test_each_game_keeps_its_furthest_progress_and_the_idlest_game_goes_first(monkeypatch):
    monkeypatch.setattr(Positions, "MOST_GAMES", 2)
    positions, games = Positions(), [SimpleNamespace(id=id_, seed=b"") for id_ in range(3)]
    for id_, number in (0, 5), (1, 6), (0, 4), (2, 7):
        positions.keep(games[id_], SimpleNamespace(number=number))
    assert [getattr(positions.of(game), "number", None) for game in games] == [5, None, 7]


def test_bookmarks_are_one_games_own_and_the_oldest_goes_first(monkeypatch):
    monkeypatch.setattr(Positions, "MOST_BOOKMARKS", 3)
    positions = Positions()
    games = [SimpleNamespace(id=id_, seed=seed) for id_, seed in [(1, b"a"), (2, b"a"), (1, b"b")]]
    for number, at in enumerate([0, 0, 1, 2]):
        positions.bookmark(games[at], SimpleNamespace(number=number))
    kept = [[each.number for each in positions.bookmarks(game)] for game in games]
    assert kept == [[1], [2], [3]]
