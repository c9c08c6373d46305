"""The leaderboard and personal stats. Both count only games with two or more people."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.drinks.ledger import NIGHT_SECONDS
from bot.games.events import WINS
from bot.storage.database import Database

Period = Literal["tonight", "week", "month", "all"]
Measure = Literal["sips", "wins", "games"]

_DAY = 24 * 3600
_SECONDS = {"tonight": NIGHT_SECONDS, "week": 7 * _DAY, "month": 30 * _DAY}


class Standing(NamedTuple):
    rank: int
    user_id: int
    name: str
    sips: int
    points: int
    wins: int
    score: int


@dataclass(slots=True)
class GameStats:
    sips: int = 0
    points: int = 0
    sums: dict[str, int] = field(default_factory=dict)
    lowest: dict[str, int] = field(default_factory=dict)
    finished: int = 0
    """Matches, or whole games."""
    won: int = 0


async def leaderboard(
    db: Database, guild_id: int, period: Period, game: str | None, by: Measure, now: float
) -> list[Standing]:
    """Points count like sips, so that drinking never earns a better place. Ties share a rank."""
    if by == "games":
        source = "(SELECT *, 0 AS sips, 0 AS points, won AS wins FROM results)"
        recent = "" if period == "all" else "AND at > ?"
    elif period == "all":
        source, recent = "totals", ""
    elif by == "wins":
        source = "(SELECT *, 0 AS sips, 0 AS points, value AS wins FROM feats)"
        recent = f"AND name = '{WINS}' AND at > ?"
    else:
        source, recent = "(SELECT *, 0 AS wins FROM ledger)", "AND ranked AND at > ?"
    rows = await db.report(
        f"""
        SELECT rank() OVER (ORDER BY score DESC), user_id, name, sips, points, wins, score
        FROM (
            SELECT guild_id, user_id, sum(sips) AS sips, sum(points) AS points, sum(wins) AS wins,
                   sum({"sips + points" if by == "sips" else "wins"}) AS score
            FROM {source} WHERE guild_id = ? AND game = coalesce(?, game) {recent}
            GROUP BY user_id
        ) JOIN people USING (guild_id, user_id)
        WHERE score > 0 AND NOT unlisted ORDER BY score DESC, name, user_id
        """,
        guild_id,
        game,
        *([now - _SECONDS[period]] if recent else []),
    )
    return [Standing(*row) for row in rows]


async def stats(db: Database, guild_id: int, user_id: int) -> dict[str, GameStats]:
    """By game."""
    found: dict[str, GameStats] = {}
    person = "WHERE guild_id = ? AND user_id = ?"
    for game, sips, points in await db.report(
        f"SELECT game, sips, points FROM totals {person}", guild_id, user_id
    ):
        found[game] = GameStats(sips, points)
    for game, name, total, lowest in await db.report(
        f"SELECT game, name, sum(value), min(value) FROM feats {person} GROUP BY game, name",
        guild_id,
        user_id,
    ):
        game_stats = found.setdefault(game, GameStats())
        game_stats.sums[name], game_stats.lowest[name] = total, lowest
    for game, finished, won in await db.report(
        f"SELECT game, count(*), sum(won) FROM results {person} GROUP BY game", guild_id, user_id
    ):
        game_stats = found.setdefault(game, GameStats())
        game_stats.finished, game_stats.won = finished, won
    return found
