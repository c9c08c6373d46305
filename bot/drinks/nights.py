"""A server's nights: who won what. It reads no drinks, so it cannot tell who had any."""

import json
from collections import defaultdict
from typing import NamedTuple

from bot.drinks import results
from bot.drinks.results import BETWEEN_NIGHTS_SECONDS, LONGEST_NIGHT_SECONDS
from bot.games.honours import Award
from bot.storage.database import Database, Statement

_MOST_WHO_SHARE = 2
_LATEST_NIGHTS = 5
# The name is NULL for someone who is forgotten, or was taken off the leaderboards.
_NAMED = (
    "results LEFT JOIN people"
    " ON (people.guild_id, people.user_id, unlisted) = (results.guild_id, results.user_id, 0)"
)

Names = dict[int, str | None]


class Night(NamedTuple):
    id: int
    began: float
    ended: float

    def is_over(self, now: float) -> bool:
        return (
            now - self.ended >= BETWEEN_NIGHTS_SECONDS or now - self.began > LONGEST_NIGHT_SECONDS
        )


class Finisher(NamedTuple):
    user_id: int
    name: str | None
    score: int
    won: int
    played: int
    mean_place: float
    is_champion: bool


class Prize(NamedTuple):
    award: Award
    user_ids: list[int]
    figure: int


class Recap(NamedTuple):
    night: Night
    standings: list[Finisher]
    games: int
    prizes: list[Prize]
    last_champions: Names | None
    """None for a server's first night."""
    guests: Names
    """Those who picked winners. They can earn an award without having played."""


class Champions(NamedTuple):
    nights: int
    titles: list[tuple[int, str, int]]
    """Each person's id, name and nights won, most first."""
    latest: list[tuple[Night, Names]]


async def latest(db: Database, guild_id: int, count: int = 1, ago: int = 0) -> list[Night]:
    sql = "SELECT id, began, ended FROM nights WHERE guild_id = ? ORDER BY id DESC LIMIT ? OFFSET ?"
    return [Night(*row) for row in await db.report(sql, guild_id, count, ago)]


async def is_in_a_past_night(
    db: Database, guild_id: int, table_id: int, first_game: int, now: float
) -> bool:
    """Whether the match that began with that game has a result in a night that is over."""
    rows = await db.read(
        "SELECT id, began, ended, id < (SELECT max(id) FROM nights WHERE guild_id = ?) FROM nights"
        " WHERE id IN (SELECT night FROM results WHERE table_id = ? AND game_number >= ?)",
        *(guild_id, table_id, first_game),
    )
    return any(has_a_later or Night(*night).is_over(now) for *night, has_a_later in rows)


async def recap(db: Database, guild_id: int, night: Night) -> Recap:
    standings = await db.report(
        "SELECT results.user_id, name, sum(won * rivals), sum(won), count(*), avg(place),"
        f" max(crowned) FROM {_NAMED} WHERE night = ? GROUP BY 1 ORDER BY 3 DESC, 6, 1",
        night.id,
    )
    sql = "SELECT user_id, figures, table_id, game_number FROM results WHERE night = ?"
    rows = await db.report(sql, night.id)
    sql = "SELECT max(id) FROM nights WHERE guild_id = ? AND id < ?"
    [(before,)] = await db.report(sql, guild_id, night.id)
    games, last = len({row[-2:] for row in rows}), await _crowned(db, before) if before else None
    picks = await db.report(
        "SELECT picks.user_id, name, right_calls FROM picks LEFT JOIN people"
        " ON (people.guild_id, people.user_id, unlisted) = (picks.guild_id, picks.user_id, 0)"
        " WHERE night = ?",
        night.id,
    )
    figures = [(user_id, json.loads(own)) for user_id, own, *_game in rows]
    figures += [(user_id, {results.RIGHT_CALLS: right}) for user_id, _name, right in picks]
    guests = {user_id: name for user_id, name, _right in picks}
    return Recap(
        night, [Finisher(*row) for row in standings], games, _prizes(figures), last, guests
    )


async def defending_champions(db: Database, guild_id: int, now: float) -> tuple[int, ...]:
    """Nobody, once a new night has a result."""
    for night in await latest(db, guild_id):
        if night.is_over(now):
            crowned = await _crowned(db, night.id)
            return tuple(user_id for user_id, name in crowned.items() if name is not None)
    return ()


async def champions(db: Database, guild_id: int, *, skips_latest: bool) -> Champions:
    """A night that is still being played has no champion yet."""
    nights = await latest(db, guild_id, _LATEST_NIGHTS, ago=skips_latest)
    newest = nights[0].id if nights else 0
    titles = await db.report(
        """
        SELECT user_id, name, won FROM (
            SELECT guild_id, user_id, count(*) AS won, max(night) AS last
            FROM results INDEXED BY titles
            WHERE crowned AND guild_id = ? AND night <= ? GROUP BY user_id
        ) JOIN people USING (guild_id, user_id) WHERE NOT unlisted ORDER BY won DESC, last DESC
        """,
        *(guild_id, newest),
    )
    [(count,)] = await db.report(
        "SELECT count(*) FROM nights WHERE guild_id = ? AND id <= ?", guild_id, newest
    )
    return Champions(count, titles, [(night, await _crowned(db, night.id)) for night in nights])


def call_for_recap(guild_id: int, channel_id: int, language: str, active_at: float) -> Statement:
    """For a table that has just closed. It does nothing while another of that night is open."""
    return (
        f"""
        UPDATE nights SET recap_channel = ?2, recap_language = ?3, recap_nonce = hex(randomblob(8))
        WHERE NOT is_recapped AND recap_nonce IS NULL AND id = (
            SELECT max(id) FROM nights WHERE guild_id = ?1
            AND ?4 > began - {BETWEEN_NIGHTS_SECONDS} AND ?4 < ended + {BETWEEN_NIGHTS_SECONDS}
        ) AND NOT EXISTS (
            SELECT 1 FROM tables WHERE guild_id = ?1
            AND json_extract(snapshot, '$.activity.active_at')
            BETWEEN began - {BETWEEN_NIGHTS_SECONDS} AND ended + {BETWEEN_NIGHTS_SECONDS}
        )""",
        (guild_id, channel_id, language, active_at),
    )


async def _crowned(db: Database, night_id: int) -> Names:
    sql = f"SELECT results.user_id, name FROM {_NAMED} WHERE night = ? AND crowned ORDER BY 1"
    return dict(await db.report(sql, night_id))


def _prizes(figures: list[tuple[int, dict[str, int]]]) -> list[Prize]:
    values: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for user_id, own in figures:
        for feat, value in own.items():
            values[feat][user_id].append(value)
    prizes = []
    for award in (award for feat, award in results.awards().items() if feat in values):
        totals = {user_id: award.of(each) for user_id, each in values[award.feat].items()}
        best = award.better(totals.values())
        winners = sorted(user_id for user_id, total in totals.items() if total == best)
        if award.least <= best <= award.most and len(winners) <= _MOST_WHO_SHARE:
            prizes.append(Prize(award, winners, best))
    return prizes
