"""The games that the shared suites run on: every real one, and the tests' own third."""

from contextlib import contextmanager
from unittest.mock import patch

from bot import app
from bot.games.registry import GAMES
from tests.games.third_game import PARCEL, ParcelCog

EVERY_GAME = GAMES | {PARCEL.key: PARCEL}


@contextmanager
def every_game_registered():
    with (
        patch.dict(GAMES, EVERY_GAME),
        patch.object(app, "COMMAND_COGS", tuple(dict.fromkeys((*app.COMMAND_COGS, ParcelCog)))),
    ):
        yield
