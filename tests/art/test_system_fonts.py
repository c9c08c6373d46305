"""Names in other scripts, on a host that has DejaVu Sans. Chromium brings it along."""

import os
from pathlib import Path

import pytest

from cogs.art import font, system_fonts
from cogs.art.names import drawable_name

DEJAVU = next(Path("/usr/share/fonts").rglob("DejaVuSans.ttf"), None)

pytestmark = pytest.mark.skipif(not DEJAVU and not os.environ.get("CI"), reason="needs DejaVu Sans")


def forget_fonts():
    for module in (font, system_fonts):
        for function in vars(module).values():
            getattr(function, "cache_clear", lambda: None)()


@pytest.fixture(autouse=True)
def host_with_dejavu(tmp_path, monkeypatch):
    (tmp_path / DEJAVU.name).symlink_to(DEJAVU)
    (tmp_path / "NotoSansArmenian-Bold.ttf").write_text("A damaged font is passed over.")
    monkeypatch.setattr(system_fonts, "FOLDERS", (str(tmp_path),))
    forget_fonts()
    yield
    forget_fonts()


@pytest.mark.parametrize("name", ["Անի", "ნინო", "Ann Անի 7"])
def test_a_name_is_drawn_in_a_font_that_has_its_letters(name):
    assert drawable_name(name, "Seat 3") == name
    missing = font.lettering("\uffff" * len(name), 36)
    assert font.lettering(name, 36).mask.getbbox()
    assert font.lettering(name, 36).mask != missing.mask


def test_a_script_that_no_font_has_keeps_its_stand_in():
    assert drawable_name("田中", "Seat 3") == "Seat 3"


@pytest.mark.skipif(not system_fonts.can_shape(), reason="needs Pillow's libraqm")
def test_joining_letters_are_drawn_as_a_word():
    assert drawable_name("محمد علي", "Seat 3") == "محمد علي"
    assert font.text_width("محمد", 36) < sum(font.text_width(letter, 36) for letter in "محمد")


def test_joining_letters_are_not_drawn_where_they_would_be_garbled(monkeypatch):
    monkeypatch.setattr(system_fonts, "can_shape", lambda: False)
    assert [drawable_name(name, "Seat 3") for name in ("محمد", "Անի")] == ["Seat 3", "Անի"]
