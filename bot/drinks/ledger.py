"""The ledger: what each person was given, as sips or as points, and how much more they may be."""

from collections.abc import Collection
from typing import NamedTuple

from bot.storage.database import Database, Statement

NIGHT_SECONDS = 12 * 3600
DEFAULT_SIP_LIMIT = 48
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


class Night(NamedTuple):
    """Where someone who drinks stands against their limit."""

    limit: int
    left: int
    told: int
    """The level of the last notice that they had about this limit tonight, or 0."""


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
        " sips = sips - min(sips, ?) WHERE table_id = ? AND serial = ?",
        (sips, sips, sips, *drink),
    )


async def latest_drink(
    db: Database, guild_id: int, user_id: int, now: float, table_id: int | None = None
) -> Entry | None:
    """Their latest booking tonight, if it has sips to pass on. An earlier one is out of reach."""
    rows = await db.read(
        f"SELECT {', '.join(Entry._fields)} FROM ledger"
        " WHERE user_id = ? AND guild_id = ? AND at > ? AND table_id = coalesce(?, table_id)"
        " ORDER BY rowid DESC LIMIT 1",
        user_id,
        guild_id,
        now - NIGHT_SECONDS,
        table_id,
    )
    latest = Entry(*rows[0]) if rows else None
    return latest if latest and latest.sips and not latest.struck else None


async def nights(
    db: Database, guild_id: int, user_ids: Collection[int], now: float
) -> dict[int, Night]:
    """Leaves out anyone who is unknown or plays for points."""
    rows = await db.read(
        f"""
        SELECT user_id, people.sip_limit, coalesce(servers.sip_limit, ?),
               (SELECT total(sips + struck) FROM ledger
                WHERE user_id = people.user_id AND guild_id = people.guild_id AND at > ?),
               told_limit, told_level * (told_at > ?)
        FROM people LEFT JOIN servers USING (guild_id)
        WHERE guild_id = ? AND user_id IN ({", ".join("?" * len(user_ids))})
          AND NOT for_points AND NOT coalesce(points_only, 0)
        """,
        DEFAULT_SIP_LIMIT,
        now - NIGHT_SECONDS,
        now - NIGHT_SECONDS,
        guild_id,
        *user_ids,
    )
    found = {}
    for user_id, own_limit, server_limit, poured, told_limit, told in rows:
        limit = server_limit if own_limit is None else min(own_limit, server_limit)
        found[user_id] = Night(
            limit, max(0, limit - int(poured)), told if told_limit == limit else 0
        )
    return found


async def allowances(
    db: Database, guild_id: int, user_ids: Collection[int], now: float
) -> dict[int, int]:
    """How many more sips each person may be given tonight. Someone unknown may be given none."""
    found = await nights(db, guild_id, user_ids, now)
    return {user_id: found[user_id].left if user_id in found else 0 for user_id in user_ids}
