"""Which tips each person has had, and whether they want more. It holds in every server."""

from bot.storage.database import Database, Statement

OFF = "off"
"""Stored like a tip."""


async def had_by(db: Database, user_id: int) -> set[str]:
    return {tip for (tip,) in await db.read("SELECT tip FROM tips WHERE user_id = ?", user_id)}


def note(guild_id: int, user_id: int, tip: str, now: float) -> Statement:
    """Never for someone who is not on file, such as someone who has just been forgotten."""
    return (
        "INSERT OR IGNORE INTO tips SELECT user_id, ?, guild_id, ? FROM people"
        " WHERE guild_id = ? AND user_id = ?",
        (tip, now, guild_id, user_id),
    )


def turn_on(user_id: int) -> Statement:
    return "DELETE FROM tips WHERE user_id = ? AND tip = ?", (user_id, OFF)
