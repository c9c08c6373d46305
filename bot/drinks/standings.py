"""The leaderboard and personal stats. Both count only games with two or more people."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.drinks import badges, results
from bot.games.events import WINS
from bot.games.honours import Badge
from bot.storage.database import Database, Row
from bot.storage.personal import NIGHT_SECONDS

Period = Literal["tonight", "week", "month", "all"]
Measure = Literal["sips", "wins", "games"]

_DAY = 24 * 3600
_SECONDS = {"tonight": NIGHT_SECONDS, "week": 7 * _DAY, "month": 30 * _DAY}


class Standing(NamedTuple):
    rank: int
    user_id: int
    name: str
    score: int


@dataclass(slots=True)
class GameStats:
    sums: dict[str, int] = field(default_factory=dict)
    lowest: dict[str, int] = field(default_factory=dict)
    finished: int = 0
    """Matches, or whole games."""
    won: int = 0


class Card(NamedTuple):
    by_game: dict[str, GameStats]
    sips: int
    points: int
    nights_won: int
    badges: list[Badge]
    counted_since: float | None


async def leaderboard(
    db: Database, guild_id: int, period: Period, game: str | None, by: Measure, now: float
) -> list[Standing]:
    """Points count like sips, so that drinking never earns a better place. Ties share a rank."""
    # CROSS JOIN makes SQLite go person by person, along an index, with nothing to sort.
    parts = " UNION ALL ".join(
        f"SELECT people.user_id, people.name, sum({score}) AS score"
        f" FROM people CROSS JOIN {source} USING (guild_id, user_id)"
        f" WHERE guild_id = ?1 AND NOT unlisted AND game = coalesce(?2, game) AND {which}"
        " GROUP BY people.user_id"
        for source, score, which in _sources(period, by)
    )
    since = -math.inf if period == "all" else now - _SECONDS[period]
    rows = await db.report(
        f"""
        SELECT rank() OVER (ORDER BY sum(score) DESC), user_id, name, sum(score) FROM ({parts})
        GROUP BY user_id HAVING sum(score) > 0 ORDER BY 1, name, user_id
        """,
        *(guild_id, game, since),
    )
    return [Standing(*row) for row in rows]


def _sources(period: Period, by: Measure) -> list[tuple[str, str, str]]:
    """Each is a table, what a row scores, and which rows count. ?3 is the start."""
    first_day, tab = f"CAST(?3 / {_DAY} AS INTEGER)", "sips + points"
    if by == "games":
        # The plus keeps SQLite from reading the whole server's results by time for each person.
        return [("results", "won", "+at > ?3")]
    if period == "all":
        return [("totals", tab if by == "sips" else "wins", "?3 < 0")]
    if by == "wins":
        return [("feats", "value", f"feats.name = '{WINS}' AND at > ?3")]
    return [
        ("ledger", tab, f"ranked AND at > ?3 AND at < ({first_day} + 1) * {_DAY}"),
        ("daily_tabs", tab, f"day > {first_day}"),
    ]


async def card(db: Database, guild_id: int, user_id: int, unfinished_night: int = 0) -> Card:
    async def own(figures: str, table: str, more: str = "") -> list[Row]:
        sql = f"SELECT game, {figures} FROM {table} WHERE guild_id = ? AND user_id = ?"
        return await db.report(f"{sql} GROUP BY game{more}", guild_id, user_id)

    tabs = await own("sips, points", "totals")
    by_game = defaultdict(GameStats, {game: GameStats() for game, *_tab in tabs})
    for game, name, total, lowest in await own("name, sum(value), min(value)", "feats", ", name"):
        by_game[game].sums[name], by_game[game].lowest[name] = total, lowest
    played = await own(
        f"count(*), sum(won), sum(crowned AND night != {unfinished_night:d})", "results"
    )
    for game, finished, won, _nights in played:
        by_game[game].finished, by_game[game].won = finished, won
    held = await badges.held(db, guild_id, [user_id])
    earned = [badge for key, badge in badges.every_badge().items() if (user_id, key) in held]
    sips, points = (sum(tab[column] for tab in tabs) for column in (1, 2))
    since = await results.counted_since(db, guild_id)
    return Card(dict(by_game), sips, points, sum(row[3] for row in played), earned, since)


async def head_to_head(db: Database, guild_id: int, user_id: int, other_id: int) -> tuple[int, int]:
    """How often each finished ahead of the other, in games that somebody could win."""
    [(ahead, behind)] = await db.report(
        "SELECT total(own.place < other.place), total(own.place > other.place) FROM results AS own"
        " JOIN results AS other USING (table_id, game_number)"
        " WHERE own.guild_id = ? AND own.user_id = ? AND other.user_id = ? AND NOT EXISTS ("
        "  SELECT 1 FROM results WHERE (table_id, game_number) = (own.table_id, own.game_number)"
        "  AND place = 1 AND NOT won)",
        *(guild_id, user_id, other_id),
    )
    return int(ahead), int(behind)
