"""`nineteenth unbind`: letting the database go to another Discord application."""

import sqlite3
from contextlib import closing

from bot.cli.advice import storage_advice
from bot.cli.configuration import load_settings
from bot.cli.console import say
from bot.storage import marks
from bot.storage.errors import explain
from bot.storage.readiness import stored_format
from bot.storage.shards import Shards, claim

# One application cannot edit another's messages.
_OF_THE_OLD_ONE = ("boards", "temporary_messages")


def unbind() -> None:
    database = load_settings().database_path
    with storage_advice(database), claim(database, Shards()):
        if stored_format(database):
            try:
                with closing(sqlite3.connect(database)) as db, db:
                    db.execute(marks.CREATE)
                    db.execute(*marks.remove(marks.APPLICATION))
                    for name in _OF_THE_OLD_ONE:
                        db.execute(f"DELETE FROM {name}")
            except sqlite3.Error as error:
                raise explain(error) from error
    say(
        "The database will belong to the next application that starts in one of its servers."
        " Invite that one to each: a server without it is erased after 7 days of running."
    )
