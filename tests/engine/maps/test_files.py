"""Map files, as people write and save them."""

import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import RiskError
from engine.board import Fortify, Invade, Place, Trade, read_map, read_move
from engine.maps.files import read_map_file

CONQUEST = """\
[Map]
image=isles.bmp

[Continents]
North Isles=3
Côte=2

[Territories]
Skye,44,80,North Isles,Mull,Lewis
Lewis,30,20,North Isles,Skye
Oban,90,140,Côte,Mull
Mull,50,130,North Isles,Skye,Oban,Lewis
"""
DOMINATION = """\
; a comment
name The Isles
[files]
pic isles.png

[continents]
North_Isles 3 yellow
Côte 2 #80ff8f

[countries]
1 Skye 1 44 80
2 Lewis 1 30 20
7 Oban 2 90 140
4 Mull 1 50 130

[borders]
1 4 2 2
2 1
7 4
4 1 7 2
"""
ISLES = """\
map 1; isles
continent North Isles; bonus 3
1 Skye; at 44 80; to 2 3
2 Lewis; at 30 20; to 1
3 Mull; at 50 130; to 1 2 4
continent Côte; bonus 2
4 Oban; at 90 140; to 3"""
BOTH = pytest.mark.parametrize("text", [CONQUEST, DOMINATION], ids=["conquest", "domination"])


def read(text):
    return read_map_file(text.encode(), "isles")


@BOTH
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_both_formats_give_the_same_map_however_they_are_saved(text, encoding):
    padded = text.replace(",", " , ").replace(" ", " \t").replace("\n", ",\n\n ")
    for saved in text, text.replace("\n", "\r\n"), text.replace("\n", "\r"), padded:
        assert str(read_map_file(saved.encode(encoding), "isles").map) == ISLES


def test_headings_and_references_may_be_in_any_case():
    shouted = CONQUEST.replace("[Territories]", "[TERRITORIES]").replace("Côte,Mull", "CÔTE,mull")
    assert str(read(shouted).map) == ISLES


@BOTH
def test_a_border_that_one_side_lists_is_one_way_and_is_pointed_out(text):
    found = read(text)
    assert found.map.one_way == (("Mull", "Lewis"),)
    assert found.oddities[0].endswith("is one-way: Mull to Lewis.")


@pytest.mark.parametrize(
    ("old", "new", "border", "oddity"),
    [
        ("Skye,Oban,Lewis", "Skye,Lewis", ("Oban", "Mull"), "Nothing can attack Oban"),
        ("Côte,Mull", "Côte", ("Mull", "Oban"), "No army can leave Oban"),
    ],
)
def test_a_one_way_border_in_either_direction_joins_a_map_into_one_piece(old, new, border, oddity):
    found = read(CONQUEST.replace(old, new))
    assert set(found.map.one_way) == {("Mull", "Lewis"), border}
    assert found.oddities[1].startswith(oddity)


@pytest.mark.parametrize(
    ("text", "old", "new", "cause"),
    [
        (
            CONQUEST,
            "Côte,Mull",
            "Côte,Iona",
            "Line 11: Oban borders Iona, which is not a territory",
        ),
        (CONQUEST, "140,Côte", "140,Coast", "Line 11: the map has no continent called Coast"),
        (CONQUEST, "Côte=2", "Côte", "Line 6: a continent is written with its bonus"),
        (CONQUEST, "Côte=2", "Côte=-2", "Line 6: a continent's bonus is from 0 to 999, not -2"),
        (CONQUEST, "Oban,90", "Oban,9000000", "Line 11: a territory's x and y are at most"),
        (CONQUEST, "Oban,90", "Iona,1,1,Côte\nOban,90", "Line 11: .* 2 separate pieces.* Iona to"),
        (CONQUEST, "[Continents]", "", r"\[continents\] section is missing"),
        (CONQUEST, "Oban,90", "a,Côte\n" * 252 + "Oban,90", "at most 255 territories, not 256"),
        (CONQUEST, "Côte=2", "Côte=2" + "\na=1" * 63, "at most 64 continents, not 65"),
        (CONQUEST, "Oban,90", "Oban" * 1000 + ",90", "Line 11: .* at most 4,000 characters"),
        (DOMINATION, "7 4\n", "7 9\n", "Line 19: the map has no territory number 9"),
        (DOMINATION, "7 4\n", "7 Mull\n", "Line 19: borders are the numbers of territories"),
        (DOMINATION, "7 Oban 2", "7 Oban 3", "Line 13: the map has no continent number 3"),
        (DOMINATION, "7 Oban", "2 Oban", "Line 13: line 12 has the number 2 too"),
    ],
    ids=lambda value: value[-24:].strip(),
)
def test_a_fault_is_refused_with_its_line_and_cause(text, old, new, cause):
    with pytest.raises(RiskError, match=cause):
        read(text.replace(old, new))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(300_000), "is a picture"),
        (b"\xff\xd8\xff\xe0\x00\x10JFIF", "is a picture"),
        (b"PK\x03\x04" + CONQUEST.encode(), "is an archive"),
        (bytes(range(256)) * 4, "not a map"),
        (b"Dear all,\nthe game is on Friday.", "not a map"),
        (CONQUEST.encode().ljust(256 * 1024 + 1), "at most 256 KB, and that one is 257 KB"),
    ],
    ids=range(8),
)
def test_what_is_no_map_gets_its_cause(data, cause):
    with pytest.raises(RiskError, match=cause):
        read_map_file(data, "isles")


def test_a_map_on_which_everything_borders_everything_is_refused():
    names = [f"t{number}" for number in range(64)]
    lines = "\n".join(f"{name},All,{','.join(names)}" for name in names)
    with pytest.raises(RiskError, match="at most 2,000 borders, not 2,016"):
        read(f"[Continents]\nAll=1\n[Territories]\n{lines}")


@pytest.mark.parametrize("point", ["", ",,", "0,0,"])
def test_a_map_without_usable_points_loads_with_none(point):
    found = read(f"[Continents]\nAll=1\n[Territories]\nA,{point}All,B\nB,{point}All,A")
    assert (found.map.points, found.map.borders) == ({}, (("A", "B"),))
    assert "laid out from its borders" in found.oddities[0]


def chain(names, homes):
    """A Domination file in which each territory borders the next."""
    return "\n".join(
        [
            "[continents]\nEast 1 red\nWest 2 blue\n[countries]",
            *(
                f"{n} {name} {home} {n} 0"
                for n, (name, home) in enumerate(zip(names, homes, strict=True))
            ),
            "[borders]",
            *(f"{n} {n + 1}\n{n + 1} {n}" for n in range(len(names) - 1)),
        ]
    )


@pytest.mark.parametrize(
    ("written", "read_as"),
    [
        (("Area_51", "7"), ("Area 51", "7")),
        (("R&D_(north/south)", "São_Tomé"), ("R&D (north/south)", "São Tomé")),
        (("`@everyone`", "a,b;c>d#e\x1b\u202e"), ("everyone", "a b c d e")),
        (("discord.gg/abc", "-=???=-"), ("discord. gg/abc", "Unnamed")),
        (("WILD", "x" * 90), ("WILD region", "x" * 40)),
        (("Pérou", "pe-rou"), ("Pérou", "pe-rou 2")),
        (("Cape", "Cape"), ("East Cape", "West Cape")),
    ],
)
def test_names_are_made_plain_and_distinct(written, read_as):
    assert read(chain(written, (1, 2))).map.territories == read_as


def test_a_continent_gives_way_to_a_territory_of_its_name():
    found = read(chain(("West", "Moor"), (1, 2)))
    assert [each.name for each in found.map.continents] == ["East", "West region"]
    assert found.oddities[0].endswith("West region (line 3).")


def test_of_two_territories_with_one_name_a_neighbour_means_the_one_that_lists_it():
    lines = "Cape,East,Bay\nBay,East,Cape,Moor\nMoor,West,Bay,Cape\nCape,West,Moor"
    made = read(f"[Continents]\nEast=1\nWest=1\n[Territories]\n{lines}").map
    assert made.borders == (("East Cape", "Bay"), ("Bay", "Moor"), ("Moor", "West Cape"))


AWKWARD = st.sampled_from(["wild", "Wild_2", "East", "a", "A", "á", "a_2", "1", "East_a", "x" * 41])
ANY_WORD = st.text(st.characters(categories="LMNPS"), min_size=1, max_size=50)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(st.tuples(AWKWARD | ANY_WORD, st.integers(1, 2)), min_size=3, max_size=9))
def test_any_names_give_the_same_chain_and_the_map_and_its_moves_read_back(lines):
    names, homes = zip(*lines, strict=True)
    made = read_map_file(chain(names, homes).encode("utf-8-sig"), names[0]).map
    row = sorted(made.territories, key=made.points.get)
    assert [made.continent_of[name].bonus for name in row] == list(homes)
    assert {frozenset(each) for each in made.borders} == {
        frozenset(row[n : n + 2]) for n in range(len(lines) - 1)
    }
    assert read_map(str(made)) == made
    for move in (
        Place(0, tuple((name, 2) for name in row)),
        Invade(0, row[0], tuple(row[1:]), keep=2),
        Fortify(0, row[0], row[1], 3),
        Trade(0, tuple(row[:3])),
    ):
        assert read_move(str(move)) == move


@BOTH
@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.integers(0, 200), st.integers(0, 20), st.text("019-.,=[] \nx_", max_size=6))
def test_a_damaged_file_is_refused_or_gives_a_map_that_reads_back(text, at, cut, inserted):
    made = None
    with suppress(RiskError):
        made = read(text[:at] + inserted + text[at + cut :]).map
    assert made is None or read_map(str(made)) == made


def test_the_map_in_the_docs_loads_with_every_border_at_both_ends():
    page = (Path(__file__).parents[3] / "docs/maps.md").read_text("utf-8")
    made = read(re.search(r"    \[Continents\].*?\n\n(?! )", page, re.DOTALL)[0]).map
    assert (len(made.territories), len(made.borders), made.one_way) == (9, 10, ())
