"""Reading and copying a database from outside, whether or not a bot is playing on it."""

import os
import re
import secrets
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from bot.storage import marks, personal
from bot.storage.disk import SIDE_FILES, beside, link_or_move, real, uri
from bot.storage.errors import Damaged, StorageError, explained
from bot.storage.schema import is_ours, migrations

_UNFINISHED = "nineteenth-unfinished-backup-"
_ABANDONED_AFTER_SECONDS = 3600


@contextmanager
def reading(database: Path) -> Iterator[sqlite3.Connection]:
    """It creates, migrates and changes nothing."""
    with explained():
        address = uri(real(database), _gentlest_mode(real(database)))
        with closing(sqlite3.connect(address, uri=True, isolation_level=None)) as connection:
            yield connection


@explained()
def back_up(database: Path, destination: Path) -> None:
    """The destination appears whole or not at all, and never replaces a file."""
    _refuse_unsafe(database, destination)
    with reading(database) as source:
        if not is_ours(source):
            raise StorageError(
                f"{database.absolute()} is empty or belongs to another program."
                " Check DATABASE_PATH."
            )
        require_sound(source)
        _write_copy(source, destination)
    with suppress(OSError):  # In a shared folder, they may be somebody else's.
        remove_unfinished(destination.parent, time.time())


def require_sound(connection: sqlite3.Connection) -> None:
    # SQLite 3.40 says the second of every row in format 1's table of erasures, wrongly.
    harmless = {("ok",), ("NULL value in erasures.guild_id",)}
    if not harmless.issuperset(connection.execute("PRAGMA integrity_check(10000)")):
        raise Damaged("The database is damaged; restore a backup.")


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
    if real(destination) in [beside(database, end) for end in ("", *SIDE_FILES)]:
        raise StorageError(f"{destination} is part of the live database. Choose another name.")
    if os.path.lexists(destination):
        raise StorageError(f"{destination} already exists. Give the name of a new file.")


def copy_rows(source: sqlite3.Connection, destination: Path) -> None:
    """A copy of the pages would bring along what was erased from them."""
    destination.touch(mode=0o600)  # It holds hidden cards.
    source.execute("VACUUM INTO ?", (str(destination.absolute()),))


def remove_unfinished(folder: Path, now: float, pattern: str = f"{_UNFINISHED}*") -> None:
    """Removes what a kill has left there of a backup."""
    for scratch in folder.glob(pattern):
        with suppress(FileNotFoundError):
            if scratch.is_dir() and now - scratch.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                shutil.rmtree(scratch)


def _write_copy(source: sqlite3.Connection, destination: Path) -> None:
    try:
        destination.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=_UNFINISHED, dir=destination.parent) as scratch:
            copy_rows(source, partial := Path(scratch, destination.name))
            with closing(sqlite3.connect(partial, isolation_level=None)) as copy:
                copy.execute(marks.CREATE)
                copy.execute(*marks.put(marks.COPY, 1))
                if copy.execute("PRAGMA user_version").fetchone() == (len(migrations()),):
                    _hide_the_forgotten(copy)
            link_or_move(partial, destination)
    except (sqlite3.Error, OSError) as error:
        raise StorageError(
            f"{destination} could not be written ({getattr(error, 'strerror', error)}). Check that"
            " its folder is writable and that the disk has room."
        ) from error


def _hide_the_forgotten(copy: sqlite3.Connection) -> None:
    """Only the bot can take someone out of a live table. Until it has, a copy has a made-up id."""
    waiting = copy.execute("SELECT DISTINCT user_id FROM erasures").fetchall()
    for (user_id,) in waiting:
        for statement in personal.erasure_of_person(user_id):
            copy.execute(*statement)
        stand_in = 2**62 + secrets.randbits(60)
        mentions = f"SELECT id, snapshot FROM tables WHERE {personal.MENTIONS}"
        for table_id, snapshot in copy.execute(mentions, (user_id,)).fetchall():
            hidden = _under_another_id(snapshot, user_id, stand_in)
            copy.execute("UPDATE tables SET snapshot = ? WHERE id = ?", (hidden, table_id))
        copy.execute("UPDATE erasures SET user_id = ? WHERE user_id = ?", (stand_in, user_id))
    if waiting:
        copy.execute("VACUUM")


def _under_another_id(snapshot: str, user_id: int, stand_in: int) -> str:
    """A person's name, or their word, comes straight after their id."""
    text = r'"(?:\\.|[^"\\])*"'
    snapshot = re.sub(rf'(id":{user_id},"(?:name|text)":){text}', r'\1"?"', snapshot)
    snapshot = re.sub(rf'"salt":(?="\+){text}', '"salt":"+?"', snapshot)
    return re.sub(rf"\b{user_id}\b", str(stand_in), snapshot)
