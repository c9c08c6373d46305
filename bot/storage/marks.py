"""Single facts about the database itself. A backup of any format can carry them."""

import sqlite3
from collections.abc import Sequence
from typing import Any

APPLICATION = "application"
"""The id of the Discord application whose servers these are."""
COPY = "copy"
"""This file is a backup, and has not yet been made fit to play on."""
CHOICES_LOST = "choices lost"
"""A database later than this one was lost. People have answered since if they hold its value."""
ERASED = "erased"
"""Erased rows may linger in unused parts of the file."""
DEAL_AFRESH = "deal afresh "
"""With a table's id. Its value is that table's next secret, so it lapses with the next deal."""

CREATE = "CREATE TABLE IF NOT EXISTS marks (name TEXT PRIMARY KEY, value) WITHOUT ROWID"
READ = "SELECT value FROM marks WHERE name = ?"


def put(name: str, value: object) -> tuple[str, Sequence[Any]]:
    return "INSERT OR REPLACE INTO marks VALUES (?, ?)", (name, value)


def remove(name: str) -> tuple[str, Sequence[Any]]:
    return "DELETE FROM marks WHERE name = ?", (name,)


def get(db: sqlite3.Connection, name: str, schema: str = "main") -> Any:
    if not db.execute(f"SELECT 1 FROM {schema}.sqlite_master WHERE name = 'marks'").fetchone():
        return None
    return (db.execute(READ.replace("marks", f"{schema}.marks"), (name,)).fetchone() or [None])[0]
