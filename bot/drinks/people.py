"""What each person has chosen in each server, and the name to list them under."""

from dataclasses import dataclass

from bot.storage.database import Database, Statement


@dataclass(frozen=True, slots=True)
class Preferences:
    welcomed: bool = False
    for_points: bool = False
    sip_limit: int | None = None


async def preferences(db: Database, guild_id: int, user_id: int) -> Preferences:
    rows = await db.read(
        "SELECT welcomed, for_points, sip_limit FROM people WHERE guild_id = ? AND user_id = ?",
        guild_id,
        user_id,
    )
    for welcomed, for_points, sip_limit in rows:
        return Preferences(bool(welcomed), bool(for_points), sip_limit)
    return Preferences()


def seated(guild_id: int, user_id: int, name: str) -> Statement:
    return _set("welcomed", guild_id, user_id, name, True)


def play_for_points(guild_id: int, user_id: int, name: str, on: bool) -> Statement:
    return _set("for_points", guild_id, user_id, name, on)


def limit_sips(guild_id: int, user_id: int, name: str, sips: int) -> Statement:
    return _set("sip_limit", guild_id, user_id, name, sips)


def _set(column: str, guild_id: int, user_id: int, name: str, value: int) -> Statement:
    return (
        f"INSERT INTO people (guild_id, user_id, name, {column}) VALUES (?, ?, ?, ?)"
        " ON CONFLICT (guild_id, user_id)"
        f" DO UPDATE SET name = excluded.name, {column} = excluded.{column}",
        (guild_id, user_id, name, value),
    )
