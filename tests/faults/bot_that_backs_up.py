"""The bot with every game, and a new day for its backups ten times a second."""

import time
from unittest.mock import patch

from bot.storage import rotation
from tests.faults import bot_with_every_game

ALWAYS_BACKING_UP = f"{__name__}:main"


def main(argv):
    keep_up = rotation.keep_up

    def on_a_later_day(database, kept, now):
        return keep_up(database, kept, time.monotonic() * 10 % 1_000_000 * 86400)

    with (
        patch("bot.caretaker._BACKUP_CHECK_SECONDS", 0.1),
        patch.object(rotation, "keep_up", on_a_later_day),
    ):
        return bot_with_every_game.main(argv)
