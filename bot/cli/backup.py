"""`nineteenth backup`."""

from pathlib import Path

from bot.cli.configuration import load_settings
from bot.cli.console import Failure, say
from bot.storage.backup import back_up
from bot.storage.disk import refuse_foreign_log
from bot.storage.errors import StorageError


def backup(file: Path) -> None:
    database = load_settings().database_path
    try:
        refuse_foreign_log(database)
        back_up(database, file)
    except StorageError as error:
        raise Failure(f"No backup was made. {error}") from None
    say(f"Backed up {database.absolute()} to {file.absolute()}")
