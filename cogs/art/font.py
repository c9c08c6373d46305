"""Text as greyscale masks, in the bundled Fira Sans Condensed (licence: fonts/OFL.txt).

FreeType takes about a millisecond over a name, so each glyph is rendered once and text is
assembled from those. There is no shaping, which also makes the result the same on every system.
"""

import io
import math
import threading
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

CAP_HEIGHT = 0.692
"""The height of a capital, as a fraction of the font size."""

# Every size is scaled down from this one, since each open size holds a copy of the font file.
_MASTER_SIZE = 160
_NEVER_A_CHARACTER = "\uffff"
# A FreeType face must not be used by two threads at once.
_face_lock = threading.Lock()


class Lettering(NamedTuple):
    mask: Image.Image
    left: int
    top: int
    """With ``left``, where the mask's corner lies from the start of the baseline."""


@lru_cache(maxsize=2048)
def can_draw(character: str) -> bool:
    """Whether the font has this character, rather than its box for missing ones."""
    return _master_glyph(character) != _missing_glyph()


def text_width(text: str, size: int) -> int:
    return math.ceil(sum(map(_master_advance, text)) * size / _MASTER_SIZE)


def lettering(text: str, size: int) -> Lettering:
    # Accents rise above the capitals and some letters overhang their neighbours.
    overhang, ascent, descent = size // 6, size * 6 // 5, size // 3
    mask = Image.new("L", (text_width(text, size) + 2 * overhang, ascent + descent))
    pen = float(overhang)
    for character in text:
        glyph = _glyph(character, size)
        mask.paste(255, (round(pen) + glyph.left, ascent + glyph.top), glyph.mask)
        pen += _master_advance(character) * size / _MASTER_SIZE
    return Lettering(mask, -overhang, -ascent)


def fit(text: str, size: int, width: int) -> tuple[str, int]:
    """The text and size that fit the width: up to a fifth smaller, and then cut short."""
    smallest = size * 4 // 5
    while size > smallest and text_width(text, size) > width:
        size -= 2
    if text_width(text, size) <= width:
        return text, size
    room = width * _MASTER_SIZE / size - _master_advance("…")
    kept = ""
    for character in text:
        room -= _master_advance(character)
        if room < 0:
            break
        kept += character
    return kept.rstrip() + "…", size


@cache
def _face() -> ImageFont.FreeTypeFont:
    font_file = files("cogs.art") / "fonts" / "FiraSansCondensed-SemiBold.ttf"
    return ImageFont.truetype(
        io.BytesIO(font_file.read_bytes()), _MASTER_SIZE, layout_engine=ImageFont.Layout.BASIC
    )


@lru_cache(maxsize=2048)
def _master_advance(character: str) -> float:
    with _face_lock:
        return _face().getlength(character)


def _master_glyph(character: str) -> Lettering:
    with _face_lock:
        left, top, right, bottom = map(int, _face().getbbox(character, anchor="ls"))
        mask = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
        ImageDraw.Draw(mask).text((-left, -top), character, 255, _face(), anchor="ls")
    return Lettering(mask, left, top)


@cache
def _missing_glyph() -> Lettering:
    return _master_glyph(_NEVER_A_CHARACTER)


@lru_cache(maxsize=2048)
def _glyph(character: str, size: int) -> Lettering:
    master = _master_glyph(character)
    scale = size / _MASTER_SIZE
    left, top = math.floor(master.left * scale), math.floor(master.top * scale)
    width = math.ceil((master.left + master.mask.width) * scale) - left
    height = math.ceil((master.top + master.mask.height) * scale) - top
    # Scaling a box that starts on a whole output pixel keeps all glyphs on one baseline.
    border = math.ceil(2 / scale)
    padded = master.mask.crop(
        (-border, -border, master.mask.width + border, master.mask.height + border)
    )
    x, y = border + left / scale - master.left, border + top / scale - master.top
    box = (x, y, x + width / scale, y + height / scale)
    return Lettering(padded.resize((width, height), Image.Resampling.HAMMING, box), left, top)
