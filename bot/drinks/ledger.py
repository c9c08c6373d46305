"""The ledger: what each person was given, as sips or as points."""

from typing import NamedTuple

from bot.storage.database import Database, Statement

NIGHT_SECONDS = 12 * 3600
GAMES_PLAYED = "games"
WALKOUTS = "walkouts"


class DrinkId(NamedTuple):
    table_id: int
    serial: int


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

    @property
    def id(self) -> DrinkId:
        return DrinkId(self.table_id, self.serial)


class FeatEntry(NamedTuple):
    guild_id: int
    user_id: int
    game: str
    at: float
    name: str
    value: int
    table_id: int
    game_number: int


def _insert(table: str, columns: tuple[str, ...]) -> str:
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"


_BOOK = _insert("ledger", Entry._fields)
_CREDIT = _insert("feats", FeatEntry._fields)


def book(entry: Entry) -> Statement:
    return _BOOK, entry


def credit(feat: FeatEntry) -> Statement:
    return _CREDIT, feat


def uncredit(user_id: int, table_id: int, game_number: int, name: str) -> Statement:
    return (
        "DELETE FROM feats WHERE user_id = ? AND table_id = ? AND game_number = ? AND name = ?",
        (user_id, table_id, game_number, name),
    )


def to_points(drink: DrinkId, sips: int) -> Statement:
    """Sips that will not be drunk after all. They keep their place on the tab and in the limit."""
    return (
        "UPDATE ledger SET points = points + min(sips, ?), struck = struck + min(sips, ?),"
        " sips = sips - min(sips, ?), passed = 1 WHERE table_id = ? AND serial = ?",
        (sips, sips, sips, *drink),
    )


async def latest_drink(
    db: Database, guild_id: int, user_id: int, now: float, table_id: int | None = None
) -> Entry | None:
    """Their latest booking tonight, which is all that a pass can reach."""
    rows = await db.read(
        f"SELECT {', '.join(Entry._fields)} FROM ledger"
        " WHERE user_id = ? AND guild_id = ? AND at > ? AND table_id = coalesce(?, table_id)"
        " ORDER BY rowid DESC LIMIT 1",
        user_id,
        guild_id,
        now - NIGHT_SECONDS,
        table_id,
    )
    return Entry(*rows[0]) if rows else None
