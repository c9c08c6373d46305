"""People's names, kept as text: never Markdown, a mention, a link or a change of direction."""

import re
import unicodedata
from functools import lru_cache
from itertools import count

from wcwidth import iter_graphemes, wcswidth

from bot.games.display import small
from bot.games.pictures import Picture
from cogs.art.names import drawable_name

_BOARD_WIDTH = 15
_TAIL = 2
_MARKUP = re.compile(r"[\\*_~`|>#\[\]<-]|(?<=\d)\.(?= )")
_LIVE = re.compile(r"@|(?<=\w):(?=//)|(?<=\w)\.(?=gg/)")
_DIRECTION_CONTROLS = frozenset("\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e") | frozenset(
    "\u2066\u2067\u2068\u2069"
)


# Letters and symbols by their category, but drawn as nothing.
_BLANKS = frozenset("\u115f\u1160\u3164\uffa0\u2800\U0001d159")


@lru_cache(maxsize=4096)
def clean(name: str, fallback: str = "Player") -> str:
    spaced = (
        " " if char in _BLANKS or unicodedata.category(char) in ("Cc", "Cs") else char
        for char in name
        if char not in _DIRECTION_CONTROLS
    )
    tidy = " ".join("".join(spaced).split())
    has_ink = any(unicodedata.category(char) not in ("Cf", "Mn", "Me", "Zs") for char in tidy)
    return tidy if has_ink else fallback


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
    looks = [_without_invisibles(name) for name in short]
    labels: list[str] = []
    for name, look in zip(short, looks, strict=True):
        numbered = (f"{name} ({number})" for number in count(1))
        taken = {*looks, *map(_without_invisibles, labels)}
        free = (label for label in numbered if _without_invisibles(label) not in taken)
        labels.append(next(free) if looks.count(look) > 1 else name)
    return tuple(labels)


def stand_ins(picture: Picture | None) -> str:
    """Says who is who where the picture's font lacks the letters of a name."""
    rows = [row for row in picture.rows if not drawable_name(row.name, "")] if picture else []
    return small(" · ".join(f"{row.stand_in}: {escape(row.name)}" for row in rows))


def _without_invisibles(name: str) -> str:
    return "".join(char for char in name if unicodedata.category(char) != "Cf")


def _shorten(name: str) -> str:
    if _width(name) <= _BOARD_WIDTH:
        return name
    # The end is kept, because that is where similar names tend to differ.
    letters = list(iter_graphemes(name))
    head, tail = letters[:-_TAIL], "".join(letters[-_TAIL:])
    while head and _width(f"{''.join(head)}…{tail}") > _BOARD_WIDTH:
        head.pop()
    return f"{''.join(head).rstrip()}…{tail}"


def _width(words: str) -> float:
    """Roughly, in lower-case letters."""
    return wcswidth(words) + 0.8 * sum(char in "MW…" for char in words)
