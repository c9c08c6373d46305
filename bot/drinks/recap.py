"""A night in one server: who won what. It reads no drinks, so it cannot tell who had any."""

from typing import NamedTuple

from bot.drinks.ledger import NIGHT_SECONDS
from bot.drinks.results import RIGHT_CALLS
from bot.games.honours import Award
from bot.games.registry import GAMES
from bot.languages import N_
from bot.storage.database import Database

_BEST_BACKER = Award(RIGHT_CALLS, N_("Best backer"), "sum", N_("{names}, {number} right"), least=3)
_COMEBACK = Award("comeback", N_("Comeback"), "highest", N_("{names}, from {number} behind"))
_FIGURES = {"lowest": "min(value)", "highest": "max(value)", "sum": "sum(value)"}
_MOST_WHO_SHARE = 2
# Less than this is a break in one evening, which may have begun before the last 12 hours.
_BETWEEN_NIGHTS_SECONDS = 6 * 3600
_LISTED = "JOIN people USING (guild_id, user_id) WHERE NOT unlisted AND guild_id = ?"


class Finisher(NamedTuple):
    user_id: int
    name: str
    won: int
    played: int
    mean_place: float


class Prize(NamedTuple):
    award: Award
    user_ids: list[int]
    figure: int


class Recap(NamedTuple):
    standings: list[Finisher]
    games: int
    prizes: list[Prize]
    last_night: list[Finisher]


def champions(standings: list[Finisher]) -> list[Finisher]:
    """Most games won, then the best mean place. Nobody, if computers won them all."""
    return [
        each
        for each in standings
        if each.won and (each.won, each.mean_place) == (standings[0].won, standings[0].mean_place)
    ]


async def recap(db: Database, guild_id: int, until: float) -> Recap | None:
    """Of the 12 hours up to then. None if no game finished in them."""
    night = (guild_id, until - NIGHT_SECONDS, until)
    standings = await _standings(db, *night)
    if not standings:
        return None
    [(games, began)] = await db.report(
        "SELECT count(*), min(at) FROM (SELECT min(at) AS at FROM results"
        " WHERE guild_id = ? AND at > ? AND at <= ? GROUP BY table_id, game_number)",
        *night,
    )
    user_ids = [finisher.user_id for finisher in standings]
    awards = [*(award for game in GAMES.values() for award in game.awards), _BEST_BACKER, _COMEBACK]
    prizes = [prize for award in awards if (prize := await _prize(db, award, user_ids, *night))]
    return Recap(standings, games, prizes, await _last_night(db, guild_id, user_ids, began))


async def _standings(db: Database, guild_id: int, since: float, until: float) -> list[Finisher]:
    rows = await db.report(
        "SELECT user_id, name, sum(won), count(*), round(avg(place), 1)"
        f" FROM results INDEXED BY results_by_time {_LISTED} AND at > ? AND at <= ?"
        " GROUP BY user_id ORDER BY 3 DESC, 5, name, user_id",
        *(guild_id, since, until),
    )
    return [Finisher(*row) for row in rows]


async def _prize(db: Database, award: Award, user_ids: list[int], *night: float) -> Prize | None:
    source = "feats INDEXED BY feats_by_time"
    if award is _COMEBACK:
        source = "(SELECT *, 'comeback' AS name, comeback AS value FROM results)"
    rows = await db.report(
        f"SELECT user_id, {_FIGURES[award.best]} FROM {source}"
        " WHERE name = ? AND guild_id = ? AND at > ? AND at <= ? GROUP BY user_id",
        *(award.feat, *night),
    )
    # Everyone's, so that the award of someone who is not listed does not fall to the next best.
    figures: dict[int, int] = dict(rows)
    best = (min if award.best == "lowest" else max)(figures.values(), default=0)
    winners = [user_id for user_id in user_ids if figures.get(user_id) == best]
    is_earned = award.least <= best <= award.most and 0 < len(winners) <= _MOST_WHO_SHARE
    return Prize(award, winners, best) if is_earned else None


async def _last_night(
    db: Database, guild_id: int, user_ids: list[int], began: float
) -> list[Finisher]:
    """The latest earlier night on which any of these people played."""
    rows = await db.report(
        "SELECT at FROM results INDEXED BY results_by_time WHERE guild_id = ? AND at < ?"
        f" AND user_id IN ({', '.join('?' * len(user_ids))}) ORDER BY at DESC LIMIT 1",
        *(guild_id, began - _BETWEEN_NIGHTS_SECONDS, *user_ids),
    )
    return await _standings(db, guild_id, rows[0][0] - NIGHT_SECONDS, rows[0][0]) if rows else []
