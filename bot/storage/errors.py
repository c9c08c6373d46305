"""Storage failures, in words for the operator."""

import sqlite3


class StorageError(Exception):
    """The database could not be used. Nothing of the failed write was applied."""


class NewerDatabase(StorageError):
    """A later release wrote it, so this one must leave it alone."""


class Damaged(StorageError):
    """The file was read, and is no whole database."""


class OtherApplication(StorageError):
    """The token is not that of the application whose servers these are."""


def explain(error: sqlite3.Error | OSError) -> StorageError:
    name = getattr(error, "sqlite_errorname", "")
    for prefix, meaning in (
        ("SQLITE_FULL", "its disk is full"),
        ("SQLITE_BUSY", "another program has it locked"),
        ("SQLITE_LOCKED", "another program has it locked"),
        ("SQLITE_READONLY", "it is read-only"),
        ("SQLITE_IOERR", "its disk is full or failing"),
        ("SQLITE_CANTOPEN", "it cannot be opened; check the path and its permissions"),
        ("SQLITE_NOTADB", "the file is not a SQLite database"),
        ("SQLITE_CORRUPT", "the file is damaged; restore a backup"),
    ):
        if name.startswith(prefix):
            kind = Damaged if prefix in ("SQLITE_NOTADB", "SQLITE_CORRUPT") else StorageError
            return kind(f"The database is unavailable: {meaning}.")
    return StorageError(f"The database is unavailable: {error}.")
