"""Which of the bot's messages it must find again after a restart."""

from typing import NamedTuple

from bot.storage.database import Database, Statement


class BoardPlace(NamedTuple):
    message_id: int
    token: str | None = None
    token_expires_at: float = 0
    is_followup: bool = False
    """Whether the token reaches the message by its id, and not as its original response."""


class TemporaryMessage(NamedTuple):
    id: int
    guild_id: int
    channel_id: int
    user_id: int
    kind: str
    token: str | None
    """None for a public message, which the channel reaches."""
    message_id: int | None
    """None for the token's original response."""
    remove_at: float


def save_board(table_id: int, place: BoardPlace) -> Statement:
    # The table may have closed while its board was being posted.
    sql = "INSERT OR REPLACE INTO boards SELECT id, ?, ?, ?, ? FROM tables WHERE id = ?"
    return sql, (*place, table_id)


async def load_boards(db: Database) -> dict[int, BoardPlace]:
    rows = await db.report(f"SELECT table_id, {', '.join(BoardPlace._fields)} FROM boards")
    return {table_id: BoardPlace(*place) for table_id, *place in rows}


def save_temporary(message: TemporaryMessage) -> Statement:
    return "INSERT OR REPLACE INTO temporary_messages VALUES (?, ?, ?, ?, ?, ?, ?, ?)", message


def drop_temporary(message: TemporaryMessage) -> Statement:
    return "DELETE FROM temporary_messages WHERE id = ?", (message.id,)


async def load_temporary(db: Database) -> list[TemporaryMessage]:
    rows = await db.report(f"SELECT {', '.join(TemporaryMessage._fields)} FROM temporary_messages")
    return [TemporaryMessage(*row) for row in rows]
