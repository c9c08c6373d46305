"""Numbered migrations. The database's user_version is the number of the last one applied."""

import sqlite3
from functools import partial
from importlib.resources import files

from bot.storage.errors import NewerDatabase, StorageError
from bot.storage.migrations import format_3, format_4

APPLICATION_ID = 0x31397468  # "19th"
_IN_PYTHON = {3: format_3.group_nights, 4: format_4.rewrite_tables}


def migrations() -> list[str]:
    folder = files("bot.storage") / "migrations"
    scripts = sorted((f for f in folder.iterdir() if f.name.endswith(".sql")), key=lambda f: f.name)
    return [script.read_text(encoding="utf-8") for script in scripts]


def is_ours(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("PRAGMA application_id").fetchone() == (APPLICATION_ID,))


def schema_version(connection: sqlite3.Connection) -> int:
    """Raises StorageError for a file that this version must leave alone."""
    [(version, owner, objects)] = connection.execute(
        "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_user_version, pragma_application_id"
    )
    if version > len(migrations()):
        raise NewerDatabase(
            f"The database is from a newer version of Nineteenth Hole (format {version}; this one"
            f" reads up to {len(migrations())}). Upgrade the bot, or restore an older backup."
        )
    if objects and owner != APPLICATION_ID:
        raise StorageError(
            "The database belongs to another program. Point DATABASE_PATH at a different file."
        )
    return int(version)


def migrate(connection: sqlite3.Connection) -> None:
    connection.create_function("format_3_snapshot", 2, partial(format_3.snapshot, connection))
    # One transaction, with the version read inside it: two shards may start at the same moment.
    connection.execute("BEGIN IMMEDIATE")
    try:
        scripts = migrations()
        for done in range(schema_version(connection), len(scripts)):
            for statement in _statements(scripts[done]):
                connection.execute(statement)
            if finish := _IN_PYTHON.get(done + 1):
                finish(connection)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {len(scripts)}")
        connection.commit()
    finally:
        connection.rollback()


def _statements(script: str) -> list[str]:
    # executescript would commit the surrounding transaction first.
    statements, pending = [], ""
    for line in script.splitlines(keepends=True):
        pending += line
        if sqlite3.complete_statement(pending):
            statements.append(pending)
            pending = ""
    return statements
