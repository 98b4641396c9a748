import pytest

from bot.views.map.lettering import clipped, drawable, font, short_count


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Zoë Nguyễn", "Zoë Nguyễn"),
        ("Zoe\u0308", "Zoë"),
        ("Дмитрий", "Дмитрий"),
        ("Αλέξης", "Αλέξης"),
        ("𝓐𝓷𝓷", "Ann"),
        ("🎲 Ann 🎲", "Ann"),
        ("꧁Ann꧂", "Ann"),
        ("Ann\nSmith\u202e\x00", "Ann Smith"),
        ("さくら", "sakura"),
        ("李明", "LiMing"),
        ("🎲🎲", "Red"),
        ("\u200b\u3164", "Red"),
        ("\ud83c", "Red"),
        ("", "Red"),
    ],
)
def test_a_name_is_drawn_in_letters_that_the_font_has(name, drawn):
    assert drawable(name, "Red") == drawn


def test_a_long_name_is_cut_to_fit_and_a_short_one_is_left():
    face = font(40)
    cut = clipped("Bartholomew the Unready", face, 250)
    assert cut.startswith("Barthol") and cut.endswith("…") and face.getlength(cut) <= 250
    assert clipped("Ann", face, 250) == "Ann"


def test_counts_are_exact_to_four_digits_and_never_overstated_beyond():
    counts = (1, 9999, 10_000, 12_999, 999_999, 3_900_000, 2 * 10**9)
    assert [*map(short_count, counts)] == ["1", "9999", "10k", "12k", "999k", "3M", "2B"]
