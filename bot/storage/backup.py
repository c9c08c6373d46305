"""Reading and copying a database from outside, whether or not a bot is playing on it."""

import os
import sqlite3
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import aiosqlite

from bot.storage.disk import unreachable
from bot.storage.errors import StorageError, explain
from bot.storage.schema import APPLICATION_ID

_SIDE_FILES = ("-wal", "-shm", "-journal")


@asynccontextmanager
async def snapshot(database: Path) -> AsyncIterator[aiosqlite.Connection]:
    """One moment of the database. It creates, migrates and changes nothing."""
    try:
        database = database.resolve()
        uri = f"{database.as_uri()}?{_gentlest_mode(database)}"
        async with aiosqlite.connect(uri, uri=True, isolation_level=None) as connection:
            await connection.execute_fetchall("PRAGMA query_only = ON")
            await connection.execute_fetchall("BEGIN")
            yield connection
    except (sqlite3.Error, OSError) as error:
        raise explain(error) from error


async def back_up(database: Path, destination: Path) -> None:
    """The destination appears whole or not at all, and never replaces a file."""
    try:
        _refuse_unsafe(database, destination)
        async with snapshot(database) as source:
            [(owner,)] = await source.execute_fetchall("PRAGMA application_id")
            if owner != APPLICATION_ID:
                raise StorageError(
                    f"{database.absolute()} is empty or belongs to another program."
                    " Check DATABASE_PATH."
                )
            await _write_copy(source, destination)
    except OSError as error:
        raise unreachable(error) from error


async def is_sound(connection: aiosqlite.Connection) -> bool:
    """Pages are copied unread, so a damaged copy could otherwise push out the good ones."""
    try:
        [(verdict,)] = await connection.execute_fetchall("PRAGMA integrity_check(1)")
    except sqlite3.DatabaseError as error:
        if isinstance(error, sqlite3.OperationalError):
            raise
        return False
    return bool(verdict == "ok")


def _gentlest_mode(database: Path) -> str:
    if Path(f"{database}-wal").exists():
        return "mode=ro"
    # At rest, "ro" would leave side files behind, and read-only ones would later stop the bot.
    writable = os.access(database, os.W_OK) and os.access(database.parent, os.W_OK)
    return "mode=rw" if writable else "mode=ro&immutable=1"


def _refuse_unsafe(database: Path, destination: Path) -> None:
    if not database.is_file():
        raise StorageError(
            f"There is no database at {database.absolute()}. Run this from the bot's folder, or"
            " set DATABASE_PATH."
        )
    if destination.resolve() in [Path(f"{database.resolve()}{end}") for end in ("", *_SIDE_FILES)]:
        raise StorageError(f"{destination} is part of the live database. Choose another name.")
    if os.path.lexists(destination):
        raise StorageError(f"{destination} already exists. Give the name of a new file.")


async def _write_copy(source: aiosqlite.Connection, destination: Path) -> None:
    try:
        destination.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".backup-", dir=destination.parent) as scratch:
            partial = Path(scratch, "partial")
            partial.touch(mode=0o600)  # It holds hidden cards.
            async with aiosqlite.connect(partial) as copy:
                await source.backup(copy)
                # In WAL mode the copy would grow side files whenever it was opened.
                await copy.execute_fetchall("PRAGMA journal_mode = DELETE")
                if not await is_sound(copy):
                    raise StorageError("The database is damaged; restore a backup.")
            _publish(partial, destination)
    except (sqlite3.Error, OSError) as error:
        raise StorageError(
            f"{destination} could not be written ({getattr(error, 'strerror', error)}). Check that"
            " its folder is writable and that the disk has room."
        ) from error


def _publish(partial: Path, destination: Path) -> None:
    try:
        # Unlike a rename, a link fails if another backup took the name meanwhile.
        os.link(partial, destination)
    except FileExistsError:
        raise
    except OSError:
        partial.rename(destination)  # FAT and some network drives have no links.
