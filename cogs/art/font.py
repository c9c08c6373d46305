"""Text as greyscale masks, in the bundled Fira Sans Condensed (licence: fonts/OFL.txt).

A run of letters that it lacks is drawn in a system font. FreeType takes about a millisecond over a
name, so the latest are remembered.
"""

import math
import threading
import unicodedata
from contextlib import suppress
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from cogs.art import system_fonts

CAP_HEIGHT = 0.692
"""The height of a capital, as a fraction of the font size."""

_BUNDLED = str(files("cogs.art") / "fonts" / "FiraSansCondensed-SemiBold.ttf")
_NEVER_A_CHARACTER = "\uffff"
# A FreeType face must not be used by two threads at once.
_face_lock = threading.RLock()


class Lettering(NamedTuple):
    mask: Image.Image
    left: int
    top: int
    """With ``left``, where the mask's corner lies from the start of the baseline."""


def can_draw(character: str) -> bool:
    """Whether the font has this character, rather than its box for missing ones."""
    return _has(_BUNDLED, character)


def can_borrow(character: str) -> bool:
    """Whether a system font supplies this letter."""
    return _font_for(character) != _BUNDLED


@lru_cache(maxsize=2048)
def text_width(text: str, size: int) -> int:
    with _face_lock:
        return math.ceil(sum(_face(font, size).getlength(run) for font, run in _runs(text)))


@lru_cache(maxsize=256)
def lettering(text: str, size: int) -> Lettering:
    # Accents rise above the capitals and some letters overhang their neighbours.
    overhang, ascent, descent = size // 6, size * 6 // 5, size // 3
    mask = Image.new("L", (text_width(text, size) + 2 * overhang, ascent + descent))
    left = overhang
    for font, run in _runs(text):
        with _face_lock:
            ImageDraw.Draw(mask).text((left, ascent), run, 255, _face(font, size), anchor="ls")
        left += text_width(run, size)
    return Lettering(mask, -overhang, -ascent)


def fit(text: str, size: int, width: int) -> tuple[str, int]:
    """The text and size that fit the width: up to a fifth smaller, and then cut short."""
    smallest = size * 4 // 5
    while size > smallest and text_width(text, size) > width:
        size -= 2
    if text_width(text, size) <= width:
        return text, size
    while text and text_width(f"{text}…", size) > width:
        text = text[:-1].rstrip()
    return f"{text}…", size


def _runs(text: str) -> list[tuple[str, str]]:
    """Each is a font and its letters. A system font's words stay whole, since they may join."""
    runs: list[tuple[str, str]] = []
    for at, character in enumerate(text):
        font, last = _font_for(character), runs[-1][0] if runs else None
        is_mark = unicodedata.category(character)[0] == "M"
        if last and (is_mark or last in (font, _font_for(text[at:].lstrip()[:1]))):
            font, character = last, runs.pop()[1] + character
        runs.append((font, character))
    return runs


@lru_cache(maxsize=2048)
def _font_for(character: str) -> str:
    is_lacking = character.isalnum() and not can_draw(character)
    others = system_fonts.fonts_for(character) if is_lacking else ()
    return next((font for font in others if _has(font, character)), _BUNDLED)


@lru_cache(maxsize=2048)
def _has(font: str, character: str) -> bool:
    with _face_lock, suppress(OSError):  # A damaged font has nothing.
        own, missing = (bytes(_face(font, 36).getmask(c)) for c in (character, _NEVER_A_CHARACTER))
        return own != missing and (font == _BUNDLED or any(own))
    return False


@lru_cache(maxsize=8)
def _face(font: str, size: int) -> ImageFont.FreeTypeFont:
    layout = ImageFont.Layout.BASIC if font == _BUNDLED else None
    return ImageFont.truetype(font, size, layout_engine=layout)
