import pytest

from cogs.art.font import can_draw, fit, text_width
from cogs.art.names import drawable_name


@pytest.mark.parametrize("name", ["Ann", "Łukasz", "Nguyễn", "Ελένη", "Дмитрий", "1234", ":-)"])
def test_a_drawable_name_is_left_alone(name):
    assert drawable_name(name, "Seat 3") == name


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("🍺 Bob 👨‍👩‍👧", "Bob"),
        ("Ann❤️Bob", "Ann Bob"),
        ("Annツ", "Ann"),
        ("𝓕𝓪𝓷𝓬𝔂", "Fancy"),
        ("𝓩𝓸𝓮", "Zoe"),
        ("Ｗｉｄｅ", "Wide"),
        ("ᴋɪᴍ", "KIM"),
        ("Zoe\u0308", "Zoë"),
        ("Z\u0337\u0322a\u0334l", "Zal"),
        ("\u202eAnn\nLee\0", "Ann Lee"),
    ],
)
def test_decoration_is_dropped_and_fancy_letters_made_plain(name, drawn):
    assert drawable_name(name, "Seat 3") == drawn


@pytest.mark.parametrize(
    "name",
    [
        "",
        " ",
        "\u3164",
        "\ud83c",
        "🍺🍺",
        "(🍺)",
        "田中 a",
        "محمد99",
        "דנה",
        "प्रिया",
        "สมชาย",
        "Bo田by",
    ],
)
def test_the_stand_in_replaces_what_would_no_longer_be_the_name(name):
    assert drawable_name(name, "Seat 3") == "Seat 3"


def test_the_font_has_no_right_to_left_letters_to_draw_backwards():
    assert not any(can_draw(chr(code)) for code in range(0x5D0, 0x650))


def test_text_shrinks_a_little_before_it_is_cut():
    width = text_width("Annabelle", 36)
    assert fit("Annabelle", 36, width) == ("Annabelle", 36)
    assert fit("Annabelle", 36, width - 1) == ("Annabelle", 34)
    text, size = fit("W" * 32, 36, width)
    assert text.startswith("WWW")
    assert text.endswith("…")
    assert size >= 28
    assert text_width(text, size) <= width
