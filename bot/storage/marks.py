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
CLOCK_JUMPED = "clock jumped"
"""By how many seconds the machine's clock has been set forward, in all, while the bot ran."""
ERASED = "erased"
"""Erased rows may linger in unused parts of the file."""
RESTORED = "restored "
"""With the id of a table that came out of a backup, until the bot has seen to it."""
MOVED, UNMOVED = "moved", "unmoved"
"""Its values: whether the table may have been played on after the backup."""
FORGOTTEN = "forgotten "
"""With a keyed hash, from an erasure's commit until `Forgotten` has it. Its value is the time."""

CREATE = "CREATE TABLE IF NOT EXISTS marks (name TEXT PRIMARY KEY, value) WITHOUT ROWID"
READ = "SELECT value FROM marks WHERE name = ?"
STARTING_WITH = "SELECT substr(name, length(?1) + 1), value FROM marks WHERE name GLOB ?1 || '*'"


def put(name: str, value: object) -> tuple[str, Sequence[Any]]:
    return "INSERT OR REPLACE INTO marks VALUES (?, ?)", (name, value)


def remove(name: str) -> tuple[str, Sequence[Any]]:
    return "DELETE FROM marks WHERE name = ?", (name,)


def get(db: sqlite3.Connection, name: str, schema: str = "main") -> Any:
    row = db.execute(f"SELECT value FROM {schema}.marks WHERE name = ?", (name,)).fetchone()
    return row[0] if row else None
