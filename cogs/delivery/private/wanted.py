"""The one private message that a person should be looking at, if any. Pure."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from bot.games.display import Tip
from bot.languages import speaking
from bot.tables.model import Notice, Table
from bot.tables.play import OwedLook
from cogs.delivery.answers import READING_SECONDS, Page, Words
from cogs.screens import notices, private_layout
from cogs.screens.card_faces import CardFaces
from cogs.screens.components import Message, text, walk

_GLANCE_SECONDS = 10
_MOST_LOOKS = 4
_MOST_COMPONENTS = 40

Owed = OwedLook | Notice


class OpenPage(NamedTuple):
    page: Page
    since: float


class Reply(NamedTuple):
    """A few words on their latest tap. They stand above whatever else is wanted."""

    words: Words
    since: float
    turn: object
    """That in which they were said."""

    @property
    def until(self) -> float:
        return self.since + self.words.seconds

    def is_overtaken(self, table: Table | None) -> bool:
        return bool(self.words.if_overtaken) and self.turn != turn_of(table)


@dataclass(slots=True)
class Asked:
    page: OpenPage | None = None
    reply: Reply | None = None
    hand: bool = False


class Wanted(NamedTuple):
    message: Message | None
    owed: tuple[Owed, ...] = ()
    """What it delivers."""
    until: float = math.inf
    """When a page or a reply in it runs out."""
    tip: Tip | None = None


def seconds_to_read(owed: Owed) -> float:
    return private_layout.LOOK_SECONDS if isinstance(owed, OwedLook) else READING_SECONDS


def wanted(
    table: Table | None,
    user_id: int,
    hand: Message | None,
    tip: Tip | None,
    asked: Asked,
    ends: Mapping[Owed, float],
    art: CardFaces,
    now: float,
) -> Wanted:
    """A look, then what they have just asked for, then a notice, then their hand and a tip.

    `ends` has the time at which each thing that was delivered has been on screen long enough.
    """
    owed = table.owed_to(user_id) if table else []
    at_rest = Wanted(hand)
    if table and tip:
        with speaking(table.language_of(user_id)):
            at_rest = Wanted(private_layout.with_tip(hand, tip), tip=tip)
    if not (owed or asked.page or asked.reply):
        return at_rest
    owed = [each for each in owed if ends.get(each, math.inf) > now]
    looks = tuple(each for each in owed if isinstance(each, OwedLook))[:_MOST_LOOKS]
    notice = next((each for each in owed if isinstance(each, Notice)), None)
    page, page_ends = None, 0.0
    if asked.page and asked.page.page.holds(table):
        page = asked.page.page
        is_cut_short = notice is not None and not page.is_a_choice
        page_ends = asked.page.since + (
            min(page.seconds, _GLANCE_SECONDS) if is_cut_short else page.seconds
        )
    if table and looks:
        with speaking(table.language_of(user_id)):
            message = private_layout.looks(table, looks, art, covers=hand is not None)
        found = Wanted(message, looks)
    elif page and now < page_ends:
        found = Wanted(_with_hand(page, hand), until=page_ends)
    elif notice:
        message = Message(notices.notice(notice) + (hand.components if hand else ()))
        found = Wanted(message, (notice,))
    else:
        found = at_rest
    reply = asked.reply
    if reply is None or now >= reply.until or reply.is_overtaken(table):
        return found
    if page and page.message.content:  # A message with files is of the kind that takes no text.
        return found
    parts = (text(reply.words.text), *(found.message.components if found.message else ()))
    return found._replace(message=Message(parts), until=min(found.until, reply.until))


def turn_of(table: Table | None) -> object:
    """It changes with each turn or round."""
    return (table.id, table.play.number, table.play.step) if table and table.play else None


def _with_hand(page: Page, hand: Message | None) -> Message:
    if hand is None or not page.above_hand:
        return page.message
    both = Message(page.message.components + hand.components)
    return both if len(list(walk(both.components))) < _MOST_COMPONENTS else page.message
