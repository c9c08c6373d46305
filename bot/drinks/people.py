"""What each person has chosen in each server, and the name to list them under."""

from typing import NamedTuple

from bot.storage import marks
from bot.storage.database import Database, Statement


class Preferences(NamedTuple):
    welcomed: bool = False
    for_points: bool = False
    sip_limit: int | None = None


def for_points_anywhere(user_id: str) -> str:
    """As SQL. It is what a person starts with in a server that is new to them."""
    return f"EXISTS (SELECT 1 FROM people AS other WHERE other.user_id = {user_id} AND for_points)"


async def preferences(db: Database, guild_id: int, user_id: int) -> Preferences:
    [(welcomed, for_points, sip_limit)] = await db.read(
        f"SELECT welcomed, coalesce(for_points, {for_points_anywhere('?2')}), sip_limit"
        " FROM (SELECT 1) LEFT JOIN people ON (guild_id, user_id) = (?1, ?2)",
        *(guild_id, user_id),
    )
    return Preferences(bool(welcomed), bool(for_points), sip_limit)


async def name_of(db: Database, guild_id: int, user_id: int) -> str | None:
    rows = await db.read(
        "SELECT name FROM people WHERE guild_id = ? AND user_id = ?", guild_id, user_id
    )
    return str(rows[0][0]) if rows else None


def seated(guild_id: int, user_id: int, name: str) -> Statement:
    return _set("welcomed", guild_id, user_id, name, True)


def named(guild_id: int, user_id: int, name: str) -> Statement:
    return (
        "INSERT OR IGNORE INTO people (guild_id, user_id, name, for_points)"
        f" VALUES (?1, ?2, ?3, {for_points_anywhere('?2')})",
        (guild_id, user_id, name),
    )


def play_for_points(guild_id: int, user_id: int, name: str, on: bool) -> list[Statement]:
    """Points reach every server, and sips only this one.

    Either way they have chosen, and need not be asked after a restore.
    """
    sql = (
        f"UPDATE people SET chose_after = ({marks.READ}), for_points = ?2"
        " WHERE user_id = ?3 AND (?2 OR guild_id = ?4)"
    )
    return [named(guild_id, user_id, name), (sql, (marks.CHOICES_LOST, on, user_id, guild_id))]


def limit_sips(guild_id: int, user_id: int, name: str, sips: int | None) -> Statement:
    return _set("sip_limit", guild_id, user_id, name, sips)


def unlist(guild_id: int, user_id: int) -> Statement:
    """The database lists them again when they next play."""
    return "UPDATE people SET unlisted = 1 WHERE guild_id = ? AND user_id = ?", (guild_id, user_id)


async def keep_name(db: Database, guild_id: int, user_id: int, name: str) -> None:
    """Keeps up with a change of name. It stores nothing about someone who has never played."""
    renamed = "WHERE name != ? AND guild_id = ? AND user_id = ?"
    if await db.read(f"SELECT 1 FROM people {renamed}", name, guild_id, user_id):
        await db.write([(f"UPDATE people SET name = ? {renamed}", (name, name, guild_id, user_id))])


def _set(column: str, guild_id: int, user_id: int, name: str, value: int | None) -> Statement:
    return (
        f"INSERT INTO people (guild_id, user_id, name, {column}, for_points)"
        f" VALUES (?1, ?2, ?3, ?4, {for_points_anywhere('?2')})"
        " ON CONFLICT (guild_id, user_id)"
        f" DO UPDATE SET name = excluded.name, {column} = excluded.{column}",
        (guild_id, user_id, name, value),
    )
