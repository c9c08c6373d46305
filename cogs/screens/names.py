"""People's names, kept as text: never Markdown, a mention, a link or a change of direction."""

import os
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import count

from wcwidth import iter_graphemes, wcswidth

from bot.games.display import dotted, small
from bot.games.pictures import Picture
from bot.languages import _
from cogs.art.names import drawable_name

_BOARD_WIDTH = 15
_HEAD, _TAIL = 4, 2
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


def labels(names: Mapping[int, str]) -> dict[int, str]:
    """By id: short enough for a phone, and told apart the same way wherever they are listed."""
    ids = sorted(names, key=abs)
    return dict(zip(ids, _told_apart(tuple(names[each] for each in ids)), strict=True))


def _told_apart(names: tuple[str, ...]) -> tuple[str, ...]:
    alike: dict[str, set[str]] = defaultdict(set)
    for name in names:
        alike[_shorten(name)].add(name)
    short = {
        name: label for cut, full in alike.items() for name, label in _where_they_differ(cut, full)
    }
    looks = Counter(_without_invisibles(short[name]) for name in names)
    numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(1))
    found = []
    for label in (short[name] for name in names):
        look = _without_invisibles(label)
        free = (number for number in numbers[look] if f"{look} ({number})" not in looks)
        found.append(f"{label} ({next(free)})" if looks[look] > 1 else label)
    return tuple(found)


def _where_they_differ(cut: str, names: set[str]) -> Iterator[tuple[str, str]]:
    shared = os.path.commonprefix(list(names))  # noqa: RUF071 (letters are what is meant)
    # From the start of the word in which they part, if that is near.
    start = max(shared.rfind(" ") + 1, len(shared) - _HEAD)
    for name in names:
        head = "".join(list(iter_graphemes(name))[:_HEAD])
        is_hidden = len(names) > 1 and start > len(head)
        yield name, _shorten(f"{head}…{name[start:]}") if is_hidden else cut


def stand_ins(picture: Picture | None) -> str:
    """Says who is who where the picture's font lacks the letters of a name."""
    named = (*picture.rows, *picture.mentioned) if picture else ()
    rows = [row for row in named if not drawable_name(row.name, "")]
    if not rows:
        return ""
    who = dotted(*(f"{row.stand_in} = {escape(row.name)}" for row in rows))
    return small(_("In the picture, {who}", who=who))


def _without_invisibles(name: str) -> str:
    return "".join(char for char in name if unicodedata.category(char) != "Cf")


@lru_cache(maxsize=4096)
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
