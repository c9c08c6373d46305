"""What a handler says that a person should see. `sender.py` is the one place that sends it."""

from collections.abc import Callable
from dataclasses import dataclass

import discord

from bot.games.pictures import Picture
from bot.tables.model import Table
from cogs.screens.components import Message, Upload

CONFIRMATION_SECONDS = 12
REFUSAL_SECONDS = 30
READING_SECONDS = 10 * 60


@dataclass(frozen=True, slots=True)
class Done:
    """It worked. A tap on the board is answered by the board, and any other by these words."""

    words: str
    in_a_rush: bool = False
    """Others are tapping too, so the board is drawn once a second at most."""


@dataclass(frozen=True, slots=True)
class Moved:
    """The board shows it. Whatever they were reading makes way for their hand, or goes."""

    shows_hand: bool = True
    words: str = ""
    """For a typed move, which the board cannot answer."""
    in_a_rush: bool = False


@dataclass(frozen=True, slots=True)
class Hand:
    """A card that they are owed a look at, else their private panel, else nothing."""

    in_a_rush: bool = False


@dataclass(frozen=True, slots=True)
class Repeat:
    """The second half of a double tap. It gets what the first half got."""


@dataclass(frozen=True, slots=True)
class Words:
    """A few private words. They go above the person's card, if they have one."""

    text: str
    seconds: float = CONFIRMATION_SECONDS
    if_overtaken: str = ""
    """For words that hold for this turn only: what to say if it ends before they are sent."""


@dataclass(frozen=True, slots=True)
class Page:
    """A private message of its own."""

    message: Message
    seconds: float = READING_SECONDS
    holds: Callable[[Table | None], bool] = lambda table: True
    """It goes early once this is no longer true of the table."""
    above_hand: bool = False
    is_a_choice: bool = False
    """Half of a move. A notice waits until it is made."""
    is_nameless: bool = False
    """They have been forgotten, so what is on file of it must not say whose it is."""


@dataclass(frozen=True, slots=True)
class TheBoard:
    """The board itself, even for a typed command, and then perhaps a private page."""

    at_the_bottom: bool = False
    then: Page | None = None


@dataclass(frozen=True, slots=True)
class Public:
    """A message for the channel. It comes in words first, and then with its picture."""

    layout: Callable[[Upload | None], Message]
    language: str
    picture: Picture | None = None
    in_place: bool = False
    """It takes the place of the tapped message."""
    holds: Callable[[Table | None], bool] | None = None
    """With one, it is taken down once this is no longer true of the table."""


@dataclass(frozen=True, slots=True)
class Form:
    modal: discord.ui.Modal
    if_too_late: str


Answer = Done | Moved | Hand | Repeat | Words | Page | TheBoard | Public | Form
