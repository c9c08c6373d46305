"""The ledger: what each person was given, as sips or as points, and how much more they may be."""

from collections.abc import Collection
from typing import NamedTuple

from bot.storage.database import Database, Statement

NIGHT_SECONDS = 12 * 3600
DEFAULT_SIP_LIMIT = 150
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


def _insert(table: str, columns: tuple[str, ...]) -> str:
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"


_BOOK = _insert("ledger", Entry._fields)
_CREDIT = _insert("feats", FeatEntry._fields)


def book(entry: Entry) -> Statement:
    return _BOOK, entry


def credit(feat: FeatEntry) -> Statement:
    return _CREDIT, feat


def unbook(drink: DrinkId) -> Statement:
    return "DELETE FROM ledger WHERE table_id = ? AND serial = ?", drink


def to_points(drink: DrinkId, sips: int) -> Statement:
    """Sips that will not be drunk after all. They still count, so passing costs no place."""
    return (
        "UPDATE ledger SET points = points + min(sips, ?), sips = sips - min(sips, ?)"
        " WHERE table_id = ? AND serial = ?",
        (sips, sips, *drink),
    )


async def latest_drink(db: Database, guild_id: int, user_id: int, now: float) -> Entry | None:
    rows = await db.read(
        f"SELECT {', '.join(Entry._fields)} FROM ledger"
        " WHERE user_id = ? AND guild_id = ? AND at > ? AND sips > 0"
        " ORDER BY at DESC, rowid DESC LIMIT 1",
        user_id,
        guild_id,
        now - NIGHT_SECONDS,
    )
    return Entry(*rows[0]) if rows else None


async def allowances(
    db: Database, guild_id: int, user_ids: Collection[int], now: float
) -> dict[int, int]:
    """How many more sips each person may be given tonight. Someone unknown may be given none."""
    rows = await db.read(
        f"""
        SELECT user_id, for_points OR coalesce(points_only, 0), people.sip_limit,
               coalesce(servers.sip_limit, ?),
               (SELECT total(sips) FROM ledger
                WHERE user_id = people.user_id AND guild_id = people.guild_id AND at > ?)
        FROM people LEFT JOIN servers USING (guild_id)
        WHERE guild_id = ? AND user_id IN ({", ".join("?" * len(user_ids))})
        """,
        DEFAULT_SIP_LIMIT,
        now - NIGHT_SECONDS,
        guild_id,
        *user_ids,
    )
    left = dict.fromkeys(user_ids, 0)
    for user_id, for_points, own_limit, server_limit, tonight in rows:
        if not for_points:
            limit = server_limit if own_limit is None else min(own_limit, server_limit)
            left[user_id] = max(0, limit - int(tonight))
    return left
