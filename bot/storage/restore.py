"""Putting a backup in the database's place."""

import sqlite3
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

from bot.storage.backup import back_up, is_sound, snapshot
from bot.storage.database import Row
from bot.storage.disk import refuse_folder, unreachable
from bot.storage.errors import NewerDatabase, StorageError, explain
from bot.storage.schema import schema_version
from bot.storage.shards import Shards, claim

LOST_BOARD = "lost-"
"""Starts the nonce of a board that may be anywhere in its channel."""


async def put_in_place(backup: Path, database: Path) -> Path | None:
    """Returns where the old database now is, if there was one. Raises with nothing changed."""
    database = database.resolve()
    try:
        await _require_usable(backup, database)
        database.parent.mkdir(parents=True, exist_ok=True)
        with (
            claim(database, Shards()),
            tempfile.TemporaryDirectory(prefix=".restore-", dir=database.parent) as scratch,
        ):
            ready = Path(scratch, "ready")
            await back_up(backup, ready)
            _catch_up(ready, await _boards_now(database))
            old = _move_aside(database)
            ready.rename(database)
            return old
    except OSError as error:
        raise unreachable(error) from error
    except sqlite3.Error as error:
        raise explain(error) from error


async def _require_usable(backup: Path, database: Path) -> None:
    refuse_folder(database)
    if not backup.is_file():
        raise StorageError(f"There is no file at {backup.absolute()}.")
    if database.exists() and backup.samefile(database):
        raise StorageError(f"{backup} is the live database. Give the name of a backup.")
    try:
        async with snapshot(backup) as connection:
            is_usable = await schema_version(connection) and await is_sound(connection)
    except NewerDatabase:
        raise
    except StorageError:
        is_usable = False
    if not is_usable:
        raise StorageError(f"{backup} is damaged, or is no backup of this bot. Choose another.")


async def _boards_now(database: Path) -> list[Row]:
    """The boards that are in the channels today. Empty if the old database cannot say."""
    if database.is_file():
        with suppress(StorageError):
            async with snapshot(database) as connection:
                rows = await connection.execute_fetchall(
                    "SELECT message_id, guild_id, channel_id FROM boards"
                    " JOIN tables ON id = table_id WHERE message_id IS NOT NULL"
                )
                return [tuple(row) for row in rows]
    return []


def _catch_up(copy: Path, boards: list[Row]) -> None:
    """In the terms of format 1, so that a copy still suits the version that made it."""
    with closing(sqlite3.connect(copy)) as db, db:
        # The secret for a table's next deal may since have been used, and revealed.
        db.execute(
            "UPDATE tables SET snapshot = json_set(snapshot, '$.next_secret',"
            " lower(hex(randomblob(32)))) WHERE json_valid(snapshot)"
        )
        db.execute(
            "UPDATE boards SET posting_nonce = ? || hex(randomblob(8)), posting_token = NULL",
            (LOST_BOARD,),
        )
        for message_id, guild_id, channel_id in boards:
            taken_over = db.execute(
                "INSERT OR REPLACE INTO boards SELECT id, ?, NULL, 0, NULL, NULL FROM tables"
                " WHERE channel_id = ?",
                (message_id, channel_id),
            )
            if not taken_over.rowcount:
                # Its table is newer than the backup, so it comes down like an overdue nudge.
                db.execute(
                    "INSERT OR REPLACE INTO temporary_messages"
                    " VALUES (?, ?, ?, 0, 'board', NULL, ?, 0)",
                    (message_id, guild_id, channel_id, message_id),
                )


def _move_aside(database: Path) -> Path | None:
    """With its side files, which hold its latest moves and would damage the restored copy."""
    stem = f"{database.stem}-before-restore-{time.strftime('%Y%m%d-%H%M%S')}"
    while any(path.name.startswith(stem) for path in database.parent.iterdir()):
        stem += "+"
    old = database.with_name(stem + database.suffix)
    for end in ("-wal", "-shm", "-journal", ""):
        with suppress(FileNotFoundError):
            Path(f"{database}{end}").rename(f"{old}{end}")
    return old if old.exists() else None
