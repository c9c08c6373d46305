"""`nineteenth backup`, `restore` and `unbind`."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.cli.configuration import failing_with, load_settings
from bot.cli.console import Failure, say
from bot.storage import marks
from bot.storage.backup import back_up
from bot.storage.disk import refuse_foreign_log
from bot.storage.errors import explained
from bot.storage.readiness import stored_format
from bot.storage.restoring import put_in_place
from bot.storage.shards import AlreadyRunning, Shards, claim


def backup(file: Path) -> None:
    database = load_settings().database_path
    with failing_with("No backup was made."):
        refuse_foreign_log(database)
        back_up(database, file)
    say(f"Backed up {database.absolute()} to {file.absolute()}")


def restore(file: Path) -> None:
    database = load_settings().database_path
    with failing_with("Nothing was restored."):
        try:
            old, is_whole = put_in_place(file, database)
        except AlreadyRunning:
            raise Failure("Nothing was restored: the bot is running. Stop it first.") from None
    say(f"Restored {database.absolute()} from {file.absolute()}")
    if old:
        say(f"The old database is now {old}. Delete it once all is well.")
    if is_whole:
        say("People's choices, tonight's counts and erasures were carried over from it.")
    else:
        say(
            "What was chosen since the backup is lost, so everyone is asked before their next sip,"
            " and each server plays for points until a moderator uses /houserules points_only."
        )


def unbind() -> None:
    database = load_settings().database_path
    with failing_with("Nothing was changed."), explained(), claim(database, Shards()):
        if stored_format(database):
            with closing(sqlite3.connect(database)) as db, db:
                db.execute(marks.CREATE)
                db.execute(*marks.remove(marks.APPLICATION))
                # One application cannot edit another's messages.
                db.execute("DELETE FROM boards")
                db.execute("DELETE FROM temporary_messages")
    say(
        "The database will belong to the next application that starts in one of its servers."
        " Invite that one to each: a server without it is erased after 7 days of running."
    )
