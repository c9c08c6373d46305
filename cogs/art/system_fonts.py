"""The host's own fonts, for names in scripts that the bundled font lacks."""

import os
import re
import unicodedata
from functools import cache
from pathlib import Path

from PIL import features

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


def fonts_for(letter: str) -> list[str]:
    """The files that may have this letter, and could draw a word in its script properly."""
    script = unicodedata.name(letter, "").partition(" ")[0]
    families = _FAMILIES if script in _UNSHAPED or can_shape() else ()
    patterns = [re.compile(name.format(script=script), re.IGNORECASE) for name in families]
    return [str(path) for pattern in patterns for path in _files() if pattern.match(path.name)]


def can_shape() -> bool:
    return bool(features.check_feature("raqm"))


@cache
def _files() -> list[Path]:
    folders = (Path(os.path.expandvars(os.path.expanduser(name))) for name in FOLDERS)  # noqa: PTH111
    return sorted(path for folder in folders for path in folder.rglob("*.[oOtT][tT][cCfF]"))
