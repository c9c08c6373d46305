"""The badges that people have earned in each server."""

from collections.abc import Collection

from bot.games.honours import Badge
from bot.games.registry import GAMES
from bot.languages import N_
from bot.storage.database import Database, Statement

TIPSTER_CALLS = 10
CHAMPION = Badge("champion", N_("Champion"), N_("won a whole match or game"))
COMEBACK = Badge("comeback", N_("Comeback"), N_("won it from far behind"))
TIPSTER = Badge("tipster", N_("Tipster"), N_("picked 10 winners in a game"))


def every_badge() -> dict[str, Badge]:
    of_games = (badge for game in GAMES.values() for badge in game.badges)
    return {badge.key: badge for badge in (CHAMPION, COMEBACK, *of_games, TIPSTER)}


def give(user_id: int, guild_id: int, badge: str, game: str, at: float, table_id: int) -> Statement:
    row = (user_id, guild_id, badge, game, at, table_id)
    return "INSERT OR IGNORE INTO badges VALUES (?, ?, ?, ?, ?, ?)", row


async def held(db: Database, guild_id: int, user_ids: Collection[int]) -> set[tuple[int, str]]:
    whose = ", ".join("?" * len(user_ids))
    sql = f"SELECT user_id, badge FROM badges WHERE user_id IN ({whose}) AND +guild_id = ?"
    rows = await db.read(sql, *user_ids, guild_id) if user_ids else []
    return {(user_id, badge) for user_id, badge in rows}
