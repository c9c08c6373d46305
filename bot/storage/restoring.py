"""Putting a backup in the database's place."""

import sqlite3
import tempfile
import time
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from bot.storage.backup import back_up, reading, require_sound
from bot.storage.catching_up import catch_up
from bot.storage.disk import SIDE_FILES, real, refuse_folder, refuse_foreign_log
from bot.storage.errors import Damaged, StorageError, explained
from bot.storage.schema import is_ours, schema_version
from bot.storage.shards import Shards, claim


@explained()
def put_in_place(backup: Path, database: Path) -> tuple[Path | None, bool]:
    """Returns where the old database now is, and whether it could vouch for people's choices.

    Raises with nothing changed.
    """
    _require_usable(backup, database := real(database))
    database.parent.mkdir(parents=True, exist_ok=True)
    scratch = partial(tempfile.TemporaryDirectory, prefix=".restore-", dir=database.parent)
    with claim(database, Shards()), scratch() as folder:
        back_up(backup, ready := Path(folder, "ready"))
        is_whole = catch_up(ready, database, has_later=_is_readable(database))
        with closing(sqlite3.connect(ready)) as copy:
            copy.execute("VACUUM")
        old = _move_aside(database)
        ready.rename(database)
        return old, is_whole


def _require_usable(backup: Path, database: Path) -> None:
    refuse_folder(database)
    if not backup.is_file():
        raise StorageError(f"There is no file at {backup.absolute()}.")
    if database.exists() and backup.samefile(database):
        raise StorageError(f"{backup} is the live database. Give the name of a backup.")
    backup.open("rb").close()  # SQLite would not say why it cannot.
    with suppress(Damaged), reading(backup) as connection:
        if is_ours(connection):
            schema_version(connection)
            require_sound(connection)
            return
    raise StorageError(f"{backup} is damaged, or is no backup of this bot. Choose another.")


def _is_readable(database: Path) -> bool:
    with suppress(StorageError):
        refuse_foreign_log(database)
        with reading(database) as connection:
            return is_ours(connection)
    return False


def _move_aside(database: Path) -> Path | None:
    """With its side files, which hold its latest moves and would damage the restored copy."""
    stem = f"{database.stem}-before-restore-{time.strftime('%Y%m%d-%H%M%S')}"
    while any(path.name.startswith(stem) for path in database.parent.iterdir()):
        stem += "+"
    old = database.with_name(stem + database.suffix)
    for end in (*SIDE_FILES, ""):
        with suppress(FileNotFoundError):
            Path(f"{database}{end}").rename(f"{old}{end}")
    return old if old.exists() else None
