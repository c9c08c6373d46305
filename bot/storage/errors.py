"""Storage failures, in words for the operator."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager


class StorageError(Exception):
    """The database could not be used. Nothing of the failed write was applied."""


class NewerDatabase(StorageError):
    """A later release wrote it, so this one must leave it alone."""


class Damaged(StorageError):
    """The file was read, and is no whole database."""


class OtherApplication(StorageError):
    """The token is not that of the application whose servers these are."""


_MEANINGS = {
    "FULL": "its disk is full",
    "BUSY": "another program has it locked",
    "LOCKED": "another program has it locked",
    "READONLY": "it is read-only",
    "IOERR": "its disk is full or failing",
    "CANTOPEN": "it cannot be opened; check the path and its permissions",
    "NOTADB": "the file is not a SQLite database",
    "CORRUPT": "the file is damaged; restore a backup",
}


def explain(error: sqlite3.Error | OSError) -> StorageError:
    if isinstance(error, OSError) and error.filename:
        return StorageError(f"{error.filename} cannot be reached: {error.strerror}.")
    code = getattr(error, "sqlite_errorname", "_").split("_")[1]
    kind = Damaged if code in ("NOTADB", "CORRUPT") else StorageError
    return kind(f"The database is unavailable: {_MEANINGS.get(code, error)}.")


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise explain(error) from error
