"""People's names, kept as text: never Markdown, a mention, a link or a change of direction."""

import re
import unicodedata
from functools import lru_cache

_BOARD_WIDTH = 15
_TAIL = 2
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
def shortened(names: tuple[str, ...]) -> tuple[str, ...]:
    """Short enough for a phone, and told apart by a number where two would read the same."""
    short = [_shorten(name) for name in names]
    return tuple(
        name + (f" ({short[: at + 1].count(name)})" if short.count(name) > 1 else "")
        for at, name in enumerate(short)
    )


def _shorten(name: str) -> str:
    if _width(name) <= _BOARD_WIDTH:
        return name
    # The end is kept, because that is where similar names tend to differ.
    head, tail = name[:-_TAIL], name[-_TAIL:]
    while head and _width(f"{head}…{tail}") > _BOARD_WIDTH:
        head = head[:-1]
    return f"{head.rstrip()}…{tail}"


def _width(words: str) -> float:
    """Roughly, in lower-case letters."""
    wide = sum(char in "MW…" or unicodedata.east_asian_width(char) in ("W", "F") for char in words)
    return len(words) + 0.8 * wide
