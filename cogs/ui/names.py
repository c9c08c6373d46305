"""People's names, kept as text: never Markdown, a mention, a link or a change of direction."""

import re
import unicodedata
from functools import lru_cache

_BOARD_WIDTH = 18
_TAIL = 3
_MARKUP = re.compile(r"[\\*_~`|>#\[\]<-]|(?<=\d)\.(?= )")
_LIVE = re.compile(r"@|(?<=\w):(?=//)|(?<=\w)\.(?=gg/)")
_DIRECTION_CONTROLS = frozenset("\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e") | frozenset(
    "\u2066\u2067\u2068\u2069"
)


@lru_cache(maxsize=4096)
def clean(name: str) -> str:
    visible = (
        " " if unicodedata.category(char) in ("Cc", "Cs") else char
        for char in name
        if char not in _DIRECTION_CONTROLS
    )
    return " ".join("".join(visible).split()) or "Player"


@lru_cache(maxsize=4096)
def escape(name: str) -> str:
    inert = _LIVE.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", name))
    # Without isolation, a right-to-left name would swap places with the numbers beside it.
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL") for char in name)
    return f"\u2068{inert}\u2069" if right_to_left else inert


@lru_cache(maxsize=8192)
def for_board(names: tuple[str, ...]) -> tuple[str, ...]:
    """Short enough for a phone, and told apart by a number where two would read the same."""
    short = [
        name if len(name) <= _BOARD_WIDTH else f"{name[: _BOARD_WIDTH - _TAIL - 1]}…{name[-_TAIL:]}"
        for name in names
    ]
    return tuple(
        escape(name) + (f" ({short[: at + 1].count(name)})" if short.count(name) > 1 else "")
        for at, name in enumerate(short)
    )
