"""A server's saved defaults."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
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
    games: dict[str, Rules] = field(default_factory=dict)

    def rules_for(self, game: AnyGame, chosen: Mapping[str, object]) -> Rules:
        return game.rules_from({**game.opening_rules(), **self.games.get(game.key, {}), **chosen})


def describe_timer(turn_seconds: int) -> str:
    if not turn_seconds:
        return _("No turn timer")
    return ngettext("{count} second a turn", "{count} seconds a turn", turn_seconds)


def checked_timer(seconds: int) -> int:
    if 0 < seconds < SHORTEST_TURN_SECONDS:
        raise Refusal("Give at least 15 seconds, or 0 for no timer.")
    return seconds


async def server_rules(db: Database, guild_id: int, language: str | None = None) -> ServerRules:
    """`language` is for a server that has saved none."""
    games: dict[str, Rules] = {}
    saved = "SELECT game, name, value FROM house_rules WHERE guild_id = ?"
    for game, name, value in await db.read(saved, guild_id):
        games.setdefault(game, {})[name] = json.loads(value)
    [(turn_seconds, sip_limit, points_only, language)] = await db.read(
        "SELECT coalesce(turn_seconds, ?), coalesce(sip_limit, ?), points_only,"
        " coalesce(language, ?) FROM (SELECT 1) LEFT JOIN servers ON guild_id = ?",
        *(DEFAULT_TURN_SECONDS, DEFAULT_SIP_LIMIT, language, guild_id),
    )
    return ServerRules(turn_seconds, sip_limit, bool(points_only), language, games)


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
