"""Which of the bot's messages it must find again after a restart."""

from typing import NamedTuple

from bot.storage.database import Database, Statement
from cogs.delivery.tokens import Token

PRIVATE, NUDGE, PASSING = "private", "nudge", "passing"


class Place(NamedTuple):
    """A public message, and the token whose first answer it is."""

    message_id: int
    token: Token | None = None


class Posting(NamedTuple):
    """A new board that may or may not have reached Discord, and the two ways to find out."""

    nonce: str
    token: Token | None
    """Of the interaction that it was to answer."""


class StoredBoard(NamedTuple):
    message_id: int | None = None
    token: str | None = None
    token_expires_at: float = 0
    posting_nonce: str | None = None
    posting_token: str | None = None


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
    row = StoredBoard()
    if place:
        row = row._replace(message_id=place.message_id)
    if place and place.token:
        row = row._replace(token=place.token.text, token_expires_at=place.token.expires_at)
    if posting:
        token = posting.token.text if posting.token else None
        row = row._replace(posting_nonce=posting.nonce, posting_token=token)
    # The table may have closed while its board was being posted.
    sql = "INSERT OR REPLACE INTO boards SELECT id, ?, ?, ?, ?, ? FROM tables WHERE id = ?"
    return sql, (*row, table_id)


async def load_boards(db: Database) -> dict[int, StoredBoard]:
    return {row[0]: StoredBoard(*row[1:]) for row in await db.report("SELECT * FROM boards")}


def save_temporary(message: TemporaryMessage) -> Statement:
    return "INSERT OR REPLACE INTO temporary_messages VALUES (?, ?, ?, ?, ?, ?, ?, ?)", message


def drop_temporary(row_id: int) -> Statement:
    return "DELETE FROM temporary_messages WHERE id = ?", (row_id,)


async def load_temporary(db: Database) -> list[TemporaryMessage]:
    return [TemporaryMessage(*row) for row in await db.report("SELECT * FROM temporary_messages")]
