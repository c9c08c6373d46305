"""The host's own fonts, for names in scripts that the bundled font lacks."""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from PIL import ImageFont, features

FOLDERS = (
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"),
    *("/System/Library/Fonts", "/Library/Fonts", "%WINDIR%/Fonts"),
)
# By file name, best first: Noto, then the wide fonts that Linux, macOS and Windows come with.
_FAMILIES = (
    *("NotoSans{script}-(Bold|Regular)", "NotoSans{script}[.[]", "NotoSansCJK", "SourceHanSans"),
    *("wqy-", "DroidSansFallback", r"DejaVuSans(-Bold)?\.", "FreeSans"),
    *("Hiragino Sans", "AppleSDGothicNeo", "Arial Unicode"),
    *("msyh", "YuGoth", "malgun", "Nirmala", "LeelawUI", r"segoeuib?\."),
)
# Their letters stand side by side, left to right. Others would be garbled without libraqm.
_UNSHAPED = {
    *("CJK", "HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "IDEOGRAPHIC", "HANGUL", "BOPOMOFO"),
    *("ARMENIAN", "GEORGIAN", "ETHIOPIC", "CHEROKEE", "LATIN", "GREEK", "CYRILLIC"),
}


def faces_for(letter: str, size: int) -> Iterator[ImageFont.FreeTypeFont]:
    """The fonts that may have this letter, and could draw a word in its script properly."""
    script = unicodedata.name(letter, "").partition(" ")[0]
    if script in _UNSHAPED or can_shape():
        for path in _candidates(script):
            with suppress(OSError):
                yield _open(path, size)


def can_shape() -> bool:
    return bool(features.check_feature("raqm"))


@lru_cache(maxsize=64)
def _candidates(script: str) -> list[Path]:
    patterns = [re.compile(name.format(script=script), re.IGNORECASE) for name in _FAMILIES]
    return [path for pattern in patterns for path in _files() if pattern.match(path.name)]


@cache
def _files() -> list[Path]:
    folders = (Path(os.path.expandvars(os.path.expanduser(name))) for name in FOLDERS)  # noqa: PTH111
    return sorted(path for folder in folders for path in folder.rglob("*.[oOtT][tT][cCfF]"))


@cache
def _open(path: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size)
