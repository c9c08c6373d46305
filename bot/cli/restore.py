"""`nineteenth restore`."""

from pathlib import Path

from bot.cli.configuration import load_settings
from bot.cli.console import Failure, say
from bot.storage.errors import StorageError
from bot.storage.restoring import put_in_place
from bot.storage.shards import AlreadyRunning


def restore(file: Path) -> None:
    database = load_settings().database_path
    try:
        old, is_whole = put_in_place(file, database)
    except AlreadyRunning:
        raise Failure("Nothing was restored: the bot is running. Stop it first.") from None
    except StorageError as error:
        raise Failure(f"Nothing was restored. {error}") from None
    say(f"Restored {database.absolute()} from {file.absolute()}")
    if old:
        say(f"The old database is now {old}. Delete it once all is well.")
    if is_whole:
        say("People's choices, tonight's counts and erasures were carried over from it.")
    else:
        say(
            "What was chosen since the backup is lost, so everyone is asked before their next sip."
            " Moderators should look at /houserules show."
        )
