"""A server's saved defaults."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from bot.drinks.limits import DEFAULT_SIP_LIMIT
from bot.games.contract import Rules
from bot.games.events import Refusal
from bot.games.registry import AnyGame
from bot.languages import _, ngettext
from bot.storage.database import Database

DEFAULT_TURN_SECONDS = 90
SHORTEST_TURN_SECONDS = 15
LONGEST_TURN_SECONDS = 3600


@dataclass(frozen=True, slots=True)
class ServerRules:
    turn_seconds: int = DEFAULT_TURN_SECONDS
    sip_limit: int = DEFAULT_SIP_LIMIT
    points_only: bool = False
    language: str | None = None
    """None leaves it to whoever opens a table."""


def describe_timer(turn_seconds: int) -> str:
    if not turn_seconds:
        return _("No turn timer")
    return ngettext("{count} second a turn", "{count} seconds a turn", turn_seconds)


def checked_timer(seconds: int) -> int:
    if 0 < seconds < SHORTEST_TURN_SECONDS:
        raise Refusal("Give at least 15 seconds, or 0 for no timer.")
    return seconds


async def server_rules(db: Database, guild_id: int) -> ServerRules:
    rows = await db.read(
        "SELECT coalesce(turn_seconds, ?), coalesce(sip_limit, ?), points_only, language"
        " FROM servers WHERE guild_id = ?",
        DEFAULT_TURN_SECONDS,
        DEFAULT_SIP_LIMIT,
        guild_id,
    )
    for turn_seconds, sip_limit, points_only, language in rows:
        return ServerRules(turn_seconds, sip_limit, bool(points_only), language)
    return ServerRules()


async def game_rules(
    db: Database, guild_id: int, game: AnyGame, overrides: Mapping[str, object] | None = None
) -> Rules:
    rows = await db.read(
        "SELECT name, value FROM house_rules WHERE guild_id = ? AND game = ?", guild_id, game.key
    )
    saved = {name: json.loads(value) for name, value in rows}
    return game.rules_from(game.opening_rules() | saved | dict(overrides or {}))


async def save_server_rule(
    db: Database,
    guild_id: int,
    name: Literal["turn_seconds", "sip_limit", "points_only", "language"],
    value: int | str | None,
) -> None:
    if name == "turn_seconds" and isinstance(value, int):
        checked_timer(value)
    sql = (
        f"INSERT INTO servers (guild_id, {name}) VALUES (?, ?)"
        f" ON CONFLICT (guild_id) DO UPDATE SET {name} = excluded.{name}"
    )
    await db.write([(sql, (guild_id, value))])


async def save_game_rules(
    db: Database, guild_id: int, game: AnyGame, chosen: Mapping[str, object]
) -> None:
    checked = game.rules_from(chosen)
    sql = "INSERT OR REPLACE INTO house_rules VALUES (?, ?, ?, ?)"
    await db.write(
        [(sql, (guild_id, game.key, name, json.dumps(checked[name]))) for name in chosen]
    )


async def reset(db: Database, guild_id: int) -> None:
    await db.write(
        [
            ("DELETE FROM house_rules WHERE guild_id = ?", (guild_id,)),
            ("DELETE FROM servers WHERE guild_id = ?", (guild_id,)),
        ]
    )
