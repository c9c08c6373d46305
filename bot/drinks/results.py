"""The standings of finished matches and games."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.storage.database import Database, Statement

RIGHT_CALLS = "right_calls"
"""The feat of backing a winner."""


class Result(NamedTuple):
    table_id: int
    game_number: int
    guild_id: int
    user_id: int
    game: str
    at: float
    place: int
    score: int
    won: bool
    comeback: int


def save(results: Iterable[Result]) -> list[Statement]:
    """A match that is played hole by hole is saved after each, in place of its earlier rows."""
    sql = f"INSERT OR REPLACE INTO results VALUES ({', '.join('?' * len(Result._fields))})"
    return [(sql, result) for result in results]


async def counted_since(db: Database, guild_id: int) -> float | None:
    """None unless the server has games from before results were kept."""
    rows = await db.report("SELECT at FROM results_since WHERE guild_id = ?", guild_id)
    return float(rows[0][0]) if rows else None
