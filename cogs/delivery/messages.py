"""Which of the bot's messages it must find again after a restart."""

from typing import NamedTuple

from bot.storage.database import Database, Statement

PRIVATE, NUDGE = "private", "nudge"


class Place(NamedTuple):
    message_id: int
    token: str | None = None
    token_expires_at: float = 0


class Posting(NamedTuple):
    """A new board that may or may not have reached Discord, and the two ways to find out."""

    nonce: str
    token: str | None
    """Of the interaction that it was to answer."""


class TemporaryMessage(NamedTuple):
    id: int
    guild_id: int
    channel_id: int
    user_id: int
    kind: str
    token: str | None
    """None for a message that only the channel reaches."""
    message_id: int | None
    """None for the token's original response."""
    remove_at: float


def save_board(table_id: int, place: Place | None, posting: Posting | None = None) -> Statement:
    # The table may have closed while its board was being posted.
    sql = "INSERT OR REPLACE INTO boards SELECT id, ?, ?, ?, ?, ? FROM tables WHERE id = ?"
    return sql, (*(place or (None, None, 0)), *(posting or (None, None)), table_id)


async def load_boards(db: Database) -> dict[int, tuple[Place | None, Posting | None]]:
    rows = await db.report("SELECT * FROM boards")
    return {
        row[0]: (Place(*row[1:4]) if row[1] else None, Posting(*row[4:]) if row[4] else None)
        for row in rows
    }


def save_temporary(message: TemporaryMessage) -> Statement:
    return "INSERT OR REPLACE INTO temporary_messages VALUES (?, ?, ?, ?, ?, ?, ?, ?)", message


def drop_temporary(row_id: int) -> Statement:
    return "DELETE FROM temporary_messages WHERE id = ?", (row_id,)


async def load_temporary(db: Database) -> list[TemporaryMessage]:
    return [TemporaryMessage(*row) for row in await db.report("SELECT * FROM temporary_messages")]
