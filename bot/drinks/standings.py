"""The leaderboard and personal stats. Both count only games with two or more people."""

import math
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.drinks import badges, results
from bot.drinks.ledger import NIGHT_SECONDS
from bot.games.events import WINS
from bot.games.honours import Badge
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


class Card(NamedTuple):
    by_game: dict[str, GameStats]
    nights_won: int
    badges: list[Badge]
    counted_since: float | None

    @property
    def sips(self) -> int:
        return sum(each.sips for each in self.by_game.values())

    @property
    def points(self) -> int:
        return sum(each.points for each in self.by_game.values())


async def leaderboard(
    db: Database, guild_id: int, period: Period, game: str | None, by: Measure, now: float
) -> list[Standing]:
    """Points count like sips, so that drinking never earns a better place. Ties share a rank."""
    # CROSS JOIN makes SQLite go person by person, along an index, with nothing to sort.
    parts = " UNION ALL ".join(
        f"SELECT people.user_id, people.name, {sums}"
        f" FROM people CROSS JOIN {source} USING (guild_id, user_id)"
        f" WHERE guild_id = ?1 AND NOT unlisted AND game = coalesce(?2, game) AND {which}"
        " GROUP BY people.user_id"
        for source, sums, which in _sources(period, by)
    )
    since = -math.inf if period == "all" else now - _SECONDS[period]
    rows = await db.report(
        f"""
        WITH parts (user_id, name, sips, points, wins) AS ({parts})
        SELECT rank() OVER (ORDER BY score DESC), * FROM (
            SELECT user_id, name, sum(sips), sum(points), sum(wins),
                   sum({"sips + points" if by == "sips" else "wins"}) AS score
            FROM parts GROUP BY user_id
        ) WHERE score > 0 ORDER BY score DESC, name, user_id
        """,
        *(guild_id, game, since),
    )
    return [Standing(*row) for row in rows]


def _sources(period: Period, by: Measure) -> list[tuple[str, str, str]]:
    """Each is a table, its sips, points and wins, and which rows count. ?3 is the start."""
    if by == "games":
        return [("results", "0, 0, sum(won)", "at > ?3")]
    if period == "all":
        return [("totals", "sum(sips), sum(points), sum(wins)", "?3 < 0")]
    if by == "wins":
        return [("feats", "0, 0, sum(value)", f"feats.name = '{WINS}' AND at > ?3")]
    first_day, tab = f"CAST(?3 / {_DAY} AS INTEGER)", "sum(sips), sum(points), 0"
    return [
        ("ledger", tab, f"ranked AND at > ?3 AND at < ({first_day} + 1) * {_DAY}"),
        ("daily_tabs", tab, f"day > {first_day}"),
    ]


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


async def card(db: Database, guild_id: int, user_id: int, unfinished_night: int) -> Card:
    [(nights_won,)] = await db.report(
        "SELECT count(*) FROM results"
        " WHERE crowned AND guild_id = ? AND user_id = ? AND night != ?",
        *(guild_id, user_id, unfinished_night),
    )
    held = await badges.held(db, guild_id, [user_id])
    earned = [badge for key, badge in badges.every_badge().items() if (user_id, key) in held]
    since = await results.counted_since(db, guild_id)
    return Card(await stats(db, guild_id, user_id), nights_won, earned, since)


async def head_to_head(db: Database, guild_id: int, user_id: int, other_id: int) -> tuple[int, int]:
    """How often each finished ahead of the other."""
    [(ahead, behind)] = await db.report(
        "SELECT total(own.place < other.place), total(own.place > other.place) FROM results AS own"
        " JOIN results AS other USING (table_id, game_number)"
        " WHERE own.guild_id = ? AND own.user_id = ? AND other.user_id = ?",
        *(guild_id, user_id, other_id),
    )
    return int(ahead), int(behind)
