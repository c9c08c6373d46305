"""Text as greyscale masks, in the bundled Fira Sans Condensed (licence: fonts/OFL.txt).

FreeType takes about a millisecond over a name, so each glyph is rendered once and text is
assembled from those. A run of letters that it lacks is drawn as one piece, in a system font.
"""

import io
import math
import threading
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from cogs.art import system_fonts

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
    return _has(_face(), character)


def can_borrow(character: str) -> bool:
    """Whether a system font supplies this letter."""
    return _system_face(character) is not None


def text_width(text: str, size: int) -> int:
    return math.ceil(sum(map(_master_advance, _pieces(text))) * size / _MASTER_SIZE)


def lettering(text: str, size: int) -> Lettering:
    # Accents rise above the capitals and some letters overhang their neighbours.
    overhang, ascent, descent = size // 6, size * 6 // 5, size // 3
    mask = Image.new("L", (text_width(text, size) + 2 * overhang, ascent + descent))
    pen = float(overhang)
    for piece in _pieces(text):
        glyph = _glyph(piece, size)
        mask.paste(255, (round(pen) + glyph.left, ascent + glyph.top), glyph.mask)
        pen += _master_advance(piece) * size / _MASTER_SIZE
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


def _pieces(text: str) -> list[str]:
    """Single characters, but words of a system font whole, since their letters may join."""
    pieces: list[str] = []
    for at, character in enumerate(text):
        face = _system_face(pieces[-1][0]) if pieces else None
        ahead = text[at:].lstrip()[:1] if face else ""
        is_mark = unicodedata.category(character)[0] == "M"
        if face and (is_mark or (ahead and _system_face(ahead) is face)):
            pieces[-1] += character
        else:
            pieces.append(character)
    return pieces


@lru_cache(maxsize=2048)
def _system_face(character: str) -> ImageFont.FreeTypeFont | None:
    if not character.isalnum() or can_draw(character):
        return None
    faces = system_fonts.faces_for(character, _MASTER_SIZE)
    return next((face for face in faces if _has(face, character)), None)


def _has(face: ImageFont.FreeTypeFont, character: str) -> bool:
    drawn = _draw(face, character)
    return drawn != _missing_glyph(face) and (face is _face() or bool(drawn.mask.getbbox()))


@cache
def _face() -> ImageFont.FreeTypeFont:
    font_file = files("cogs.art") / "fonts" / "FiraSansCondensed-SemiBold.ttf"
    return ImageFont.truetype(
        io.BytesIO(font_file.read_bytes()), _MASTER_SIZE, layout_engine=ImageFont.Layout.BASIC
    )


@lru_cache(maxsize=2048)
def _master_advance(piece: str) -> float:
    face = _system_face(piece[0]) or _face()
    with _face_lock:
        return face.getlength(piece)


def _draw(face: ImageFont.FreeTypeFont, piece: str) -> Lettering:
    with _face_lock:
        left, top, right, bottom = map(int, face.getbbox(piece, anchor="ls"))
        mask = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
        ImageDraw.Draw(mask).text((-left, -top), piece, 255, face, anchor="ls")
    return Lettering(mask, left, top)


@cache
def _missing_glyph(face: ImageFont.FreeTypeFont) -> Lettering:
    return _draw(face, _NEVER_A_CHARACTER)


@lru_cache(maxsize=2048)
def _glyph(piece: str, size: int) -> Lettering:
    master = _draw(_system_face(piece[0]) or _face(), piece)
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
