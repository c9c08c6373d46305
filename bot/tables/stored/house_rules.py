"""A server's saved defaults."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.drinks.limits import DEFAULT_SIP_LIMIT
from bot.games.contract import Rules
from bot.games.events import Refusal
from bot.games.registry import AnyGame
from bot.languages import _, ngettext
from bot.storage import marks
from bot.storage.database import Database, Statement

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
    awaits_moderator: bool = False
    """A database later than this one was lost, and none has confirmed the rules since."""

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
    [(turn_seconds, sip_limit, points_only, language, awaits)] = await db.read(
        "SELECT coalesce(turn_seconds, ?), coalesce(sip_limit, ?), points_only,"
        " coalesce(language, ?), (SELECT value IS NOT chose_after FROM marks WHERE name = ?)"
        " FROM (SELECT 1) LEFT JOIN servers ON guild_id = ?",
        *(DEFAULT_TURN_SECONDS, DEFAULT_SIP_LIMIT, language, marks.CHOICES_LOST, guild_id),
    )
    return ServerRules(turn_seconds, sip_limit, bool(points_only), language, games, bool(awaits))


def save(name: str, value: int | str | None, guild_id: int) -> list[Statement]:
    """One of the rules of every table."""
    if name == "turn_seconds" and isinstance(value, int):
        checked_timer(value)
    sql = "INSERT INTO servers (guild_id, {0}) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET {0} = ?2"
    return [(sql.format(name), (guild_id, value))]


def save_points_only(on: bool, guild_id: int) -> list[Statement]:
    return [*save("points_only", on, guild_id), confirm(guild_id)]


def confirm(guild_id: int) -> Statement:
    """Its rules are as its moderators want them, whatever was lost with a database."""
    return (
        "INSERT INTO servers (guild_id, chose_after) SELECT ?, value FROM marks WHERE name = ?"
        " ON CONFLICT DO UPDATE SET chose_after = excluded.chose_after",
        (guild_id, marks.CHOICES_LOST),
    )


def save_for(game: AnyGame, chosen: Mapping[str, object], guild_id: int) -> list[Statement]:
    checked, sql = game.rules_from(chosen), "INSERT OR REPLACE INTO house_rules VALUES (?, ?, ?, ?)"
    return [(sql, (guild_id, game.key, name, json.dumps(checked[name]))) for name in chosen]


def reset(guild_id: int) -> list[Statement]:
    sql = "DELETE FROM {} WHERE guild_id = ?"
    deletions = [(sql.format(name), (guild_id,)) for name in ("house_rules", "servers")]
    return [*deletions, confirm(guild_id)]
