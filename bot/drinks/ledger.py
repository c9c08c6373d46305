"""The ledger: what each person was given, as sips or as points."""

from typing import NamedTuple

from bot.storage.database import Database, Statement
from bot.storage.personal import NIGHT_SECONDS

GAMES_PLAYED = "games"
WALKOUTS = "walkouts"


class Entry(NamedTuple):
    table_id: int
    serial: int
    """Counts up within a table. The pair is unique, so nothing can be booked twice."""
    game_number: int
    guild_id: int
    user_id: int
    game: str
    at: float
    sips: int
    points: int
    reason: str
    ranked: bool
    struck: int = 0
    """Sips that were poured, and are now among the points."""
    passed: bool = False
    steady_at: float | None = None
    """When it was poured, by `SteadyClock`. None if it was points from the start."""


_COLUMNS = ", ".join(Entry._fields)


def book(entry: Entry) -> Statement:
    return f"INSERT INTO ledger ({_COLUMNS}) VALUES (?{', ?' * (len(entry) - 1)})", entry


def credit(
    guild_id: int, user_id: int, game: str, at: float, name: str, value: int, of: tuple[int, int]
) -> Statement:
    """`of` is the table's id and the game's number."""
    row = guild_id, user_id, game, at, name, value, *of
    return "INSERT INTO feats VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row


def uncredit(user_id: int, name: str, of: tuple[int, int]) -> Statement:
    sql = "DELETE FROM feats WHERE (user_id, name, table_id, game_number) = (?, ?, ?, ?)"
    return sql, (user_id, name, *of)


def to_points(table_id: int, serial: int, sips: int) -> Statement:
    """Sips that will not be drunk after all. They keep their place on the tab and in the limit."""
    sql = """UPDATE ledger SET points = points + min(sips, ?3), struck = struck + min(sips, ?3),
        sips = sips - min(sips, ?3), passed = 1 WHERE table_id = ?1 AND serial = ?2"""
    return sql, (table_id, serial, sips)


async def latest_drink(
    db: Database, guild_id: int, user_id: int, now: float, table_id: int | None = None
) -> Entry | None:
    """Their latest booking tonight, which is all that a pass can reach."""
    sql = f"""SELECT {_COLUMNS} FROM ledger WHERE user_id = ? AND guild_id = ? AND at > ?
        AND table_id = coalesce(?, table_id) ORDER BY rowid DESC LIMIT 1"""
    rows = await db.read(sql, user_id, guild_id, now - NIGHT_SECONDS, table_id)
    return Entry(*rows[0]) if rows else None
