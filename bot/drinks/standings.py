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
    recent = "" if period == "all" else "AND at > ?"
    if by == "games":
        source, sums = "results", "0, 0, sum(won)"
    elif period == "all":
        source, sums = "totals", "sum(sips), sum(points), sum(wins)"
    elif by == "wins":
        source, sums = "feats", "0, 0, sum(value)"
        recent += f" AND feats.name = '{WINS}'"
    else:
        source, sums = "ledger", "sum(sips), sum(points), 0"
        recent += " AND ranked"
    # CROSS JOIN makes SQLite go person by person, along an index, with nothing to sort.
    rows = await db.report(
        f"""
        WITH own (user_id, name, sips, points, wins) AS (
            SELECT people.user_id, people.name, {sums}
            FROM people CROSS JOIN {source} USING (guild_id, user_id)
            WHERE guild_id = ? AND NOT unlisted {recent} {"AND game = ?" if game else ""}
            GROUP BY people.user_id
        )
        SELECT rank() OVER (ORDER BY score DESC), *
        FROM (SELECT *, {"sips + points" if by == "sips" else "wins"} AS score FROM own)
        WHERE score > 0 ORDER BY score DESC, name, user_id
        """,
        guild_id,
        *([] if period == "all" else [now - _SECONDS[period]]),
        *([game] if game else []),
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
