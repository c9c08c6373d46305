"""The one private message that a person should be looking at, if any. Pure."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from bot.languages import speaking
from bot.tables.model import Notice, Table
from bot.tables.play import OwedLook
from cogs.screens import notices, private_layout
from cogs.screens.card_faces import CardFaces
from cogs.screens.components import Message, text, walk

READING_SECONDS = 10 * 60
_GLANCE_SECONDS = 10
_MOST_LOOKS = 4
_MOST_COMPONENTS = 40

Owed = OwedLook | Notice


class Page(NamedTuple):
    message: Message
    since: float
    until: float
    holds: Callable[[Table | None], bool]
    """Whether it is still true of that table."""
    above_hand: bool


class Reply(NamedTuple):
    """A few words on their latest tap. They stand above whatever else is wanted."""

    words: str
    until: float
    step: int | None
    """Of the round in which they were said, if any. They could be untrue of the next."""
    if_overtaken: str
    """What is said instead, should that round close before they have been answered."""


@dataclass(slots=True)
class Asked:
    page: Page | None = None
    reply: Reply | None = None
    hand: bool = False


class Wanted(NamedTuple):
    message: Message | None
    owed: tuple[Owed, ...] = ()
    """What it delivers."""
    until: float = math.inf
    """When a page or a reply in it runs out."""


def seconds_to_read(owed: Owed) -> float:
    return private_layout.LOOK_SECONDS if isinstance(owed, OwedLook) else READING_SECONDS


def wanted(
    table: Table | None,
    user_id: int,
    hand: Message | None,
    asked: Asked,
    ends: Mapping[Owed, float],
    art: CardFaces,
    now: float,
) -> Wanted:
    """A look, then what they have just asked for, then a notice, then their hand.

    `ends` has the time at which each thing that was delivered has been on screen long enough.
    """
    owed = table.owed_to(user_id) if table else []
    if not (owed or asked.page or asked.reply):
        return Wanted(hand)
    owed = [each for each in owed if ends.get(each, math.inf) > now]
    looks = tuple(each for each in owed if isinstance(each, OwedLook))[:_MOST_LOOKS]
    notice = next((each for each in owed if isinstance(each, Notice)), None)
    page = asked.page if asked.page and asked.page.holds(table) else None
    page_ends = min(page.until, page.since + _GLANCE_SECONDS if notice else math.inf) if page else 0
    if table and looks:
        with speaking(table.language_of(user_id)):
            message = private_layout.looks(table, looks, art, covers=hand is not None)
        found = Wanted(message, looks)
    elif page and now < page_ends:
        both = Message(page.message.components + hand.components) if hand else page.message
        is_both = page.above_hand and sum(1 for _part in walk(both.components)) < _MOST_COMPONENTS
        found = Wanted(both if is_both else page.message, until=page_ends)
    elif notice:
        message = Message(notices.notice(notice) + (hand.components if hand else ()))
        found = Wanted(message, (notice,))
    else:
        found = Wanted(hand)
    if asked.reply is None or now >= asked.reply.until or (page and page.message.content):
        return found
    if table and table.play and asked.reply.step not in (None, table.play.step):
        return found
    parts = (text(asked.reply.words), *(found.message.components if found.message else ()))
    return Wanted(Message(parts), found.owed, min(found.until, asked.reply.until))
