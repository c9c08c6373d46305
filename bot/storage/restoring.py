"""Putting a backup in the database's place."""

import shutil
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from bot.storage import marks
from bot.storage.backup import copy_rows, reading, require_sound
from bot.storage.carrying_over import carry_over
from bot.storage.disk import SIDE_FILES, link_or_move, real, refuse_folder, refuse_foreign_log
from bot.storage.errors import Damaged, StorageError, explained
from bot.storage.forgotten import Forgotten
from bot.storage.schema import is_ours, migrate, schema_version
from bot.storage.shards import Shards, claim


@explained()
def put_in_place(backup: Path, database: Path) -> tuple[Path | None, bool]:
    """Returns where the old database now is, and whether it could vouch for people's choices.

    Raises with nothing changed.
    """
    _require_usable(backup, database := real(database))
    database.parent.mkdir(parents=True, exist_ok=True)
    with claim(database, Shards()):
        remove_unfinished(database)
        (folder := _workshop(database)).mkdir(mode=0o700)
        try:
            with reading(backup) as connection:
                copy_rows(connection, ready := folder / "backup")
            has_later = _copy_if_readable(database, later := folder / "later")
            is_whole = make_fit(ready, Forgotten(database), later if has_later else None)
            return _swap(ready, database, is_readable=has_later), is_whole
        finally:
            remove_unfinished(database)


def make_fit(copy: Path, forgotten: Forgotten, later: Path | None = None) -> bool:
    """Migrates a backup, and then carries over into it. Returns what `carry_over` does."""
    with closing(sqlite3.connect(copy, isolation_level=None)) as db:
        db.execute("PRAGMA foreign_keys = ON")
        migrate(db)
        if later:
            db.execute("ATTACH ? AS later", (str(later),))
        with db:
            db.execute("BEGIN IMMEDIATE")
            is_whole = carry_over(db, forgotten, has_later=later is not None)
        db.execute("VACUUM")
    return is_whole


def remove_unfinished(database: Path) -> None:
    """For whoever holds a shard, since no restore can then be at work."""
    with suppress(FileNotFoundError):
        shutil.rmtree(_workshop(database))


def _workshop(database: Path) -> Path:
    return real(database).with_name(f"{real(database).stem}-unfinished-restore")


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


def _copy_if_readable(database: Path, destination: Path) -> bool:
    """In today's format. The old database itself is left as it is."""
    try:
        refuse_foreign_log(database)
        with reading(database) as connection:
            schema_version(connection)
            require_sound(connection)
            if not is_ours(connection):
                return False
    except StorageError:
        return False
    with reading(database) as connection:
        copy_rows(connection, destination)
    with closing(sqlite3.connect(destination, isolation_level=None)) as later:
        migrate(later)
        for user_hash, at in later.execute(marks.STARTING_WITH, (marks.FORGOTTEN,)):
            Forgotten(database).add(user_hash, at)
    return True


def _swap(ready: Path, database: Path, *, is_readable: bool) -> Path | None:
    """Returns the old database's new name. A kill leaves one of the two in place, whole."""
    stem = f"{database.stem}-before-restore-{time.strftime('%Y%m%d-%H%M%S')}"
    while any(path.name.startswith(stem) for path in database.parent.iterdir()):
        stem += "+"
    old = database.with_name(stem + database.suffix)
    if is_readable:
        with suppress(sqlite3.Error), closing(sqlite3.connect(database)) as db:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    for end in SIDE_FILES:  # They would damage the restored copy.
        with suppress(FileNotFoundError):
            Path(f"{database}{end}").rename(f"{old}{end}")
    if database.exists():
        link_or_move(database, old)
    ready.replace(database)
    return old if old.exists() else None
