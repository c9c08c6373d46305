"""Reading and copying a database from outside, whether or not a bot is playing on it."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.storage import marks
from bot.storage.catching_up import hide_the_forgotten
from bot.storage.disk import SIDE_FILES, beside, real, uri
from bot.storage.errors import Damaged, StorageError, explained
from bot.storage.schema import is_ours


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


def _write_copy(source: sqlite3.Connection, destination: Path) -> None:
    """Row by row. A copy of the pages would bring along what was erased from them."""
    try:
        destination.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".backup-", dir=destination.parent) as scratch:
            partial = Path(scratch, "partial").absolute()
            partial.touch(mode=0o600)  # It holds hidden cards.
            source.execute("VACUUM INTO ?", (str(partial),))
            with closing(sqlite3.connect(partial, isolation_level=None)) as copy:
                copy.execute(marks.CREATE)
                copy.execute(*marks.put(marks.COPY, 1))
                if hide_the_forgotten(copy):
                    copy.execute("VACUUM")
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
