"""The standings of finished matches and games, each in its server's night."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.games.honours import Award
from bot.games.registry import GAMES
from bot.languages import N_
from bot.storage.database import Database, Statement

RIGHT_CALLS, COMEBACK = "right_calls", "comeback"
BETWEEN_NIGHTS_SECONDS = 6 * 3600
LONGEST_NIGHT_SECONDS = 24 * 3600

_BEST_BACKER = Award(
    RIGHT_CALLS, N_("Best picks"), "sum", N_("{names}, winners picked: {number}"), least=3
)
_COMEBACK = Award(COMEBACK, N_("Comeback"), "highest", N_("{names}, won from {number} behind"))

# Nights follow one another by id, so a clock that is put back hides nothing.
_LATEST = "(SELECT max(id) FROM nights WHERE guild_id = ?1)"
_OPEN_A_NIGHT = f"""
    INSERT INTO nights (guild_id, began, ended) SELECT ?1, ?2, ?2 WHERE NOT EXISTS (
        SELECT 1 FROM nights WHERE id = {_LATEST} AND ?2 - ended < {BETWEEN_NIGHTS_SECONDS}
        AND max(?2, ended) - min(?2, began) <= {LONGEST_NIGHT_SECONDS}
    )"""
_EXTEND_IT = f"""
    UPDATE nights SET began = min(began, ?2), ended = max(ended, ?2), is_recapped = 0
    WHERE id = {_LATEST}"""
_CROWN = f"""
    UPDATE results SET crowned = rowid IN (
        SELECT first FROM (
            SELECT min(rowid) AS first, sum(won * rivals) AS score,
                   rank() OVER (ORDER BY sum(won * rivals) DESC, avg(place)) AS standing
            FROM results WHERE night = {_LATEST} GROUP BY user_id
        ) WHERE standing = 1 AND score
    ) WHERE night = {_LATEST}"""


class Entry(NamedTuple):
    user_id: int
    place: int
    score: int
    won: bool
    figures: dict[str, int]


def awards() -> dict[str, Award]:
    of_games = (award for game in GAMES.values() for award in game.awards)
    return {award.feat: award for award in (*of_games, _BEST_BACKER, _COMEBACK)}


def save(
    *,
    guild_id: int,
    at: float,
    table_id: int,
    games: range,
    game: str,
    people: int,
    entries: Sequence[Entry],
    right_calls: Mapping[int, int],
) -> list[Statement]:
    """`games` has the numbers of a match's holes, or of the one game.

    A match that is played hole by hole is saved after each, in place of that night's rows.
    """
    earlier = f"WHERE night = {_LATEST} AND table_id = ?2 AND game_number >= ?3"
    insert_picks = f"INSERT INTO picks VALUES ({_LATEST}, ?1, ?, ?, ?, ?)"
    insert = (
        "INSERT OR IGNORE INTO results (night, guild_id, at, table_id, game_number, game, rivals,"
        f" user_id, place, score, won, comeback, figures) VALUES ({_LATEST}, ?1{', ?' * 11})"
    )
    shared = (guild_id, at, table_id, games[-1], game, people - 1)
    return [
        (_OPEN_A_NIGHT, (guild_id, at)),
        (_EXTEND_IT, (guild_id, at)),
        (f"DELETE FROM results {earlier}", (guild_id, table_id, games[0])),
        (f"DELETE FROM picks {earlier}", (guild_id, table_id, games[0])),
        *((insert_picks, (guild_id, table_id, games[-1], *each)) for each in right_calls.items()),
        *(
            (insert, (*shared, *entry, figures.get(COMEBACK, 0), json.dumps(figures)))
            for *entry, figures in entries
        ),
        (_CROWN, (guild_id,)),
    ]


async def counted_since(db: Database, guild_id: int) -> float | None:
    """None unless the server has games from before results were kept."""
    rows = await db.report("SELECT at FROM results_since WHERE guild_id = ?", guild_id)
    return float(rows[0][0]) if rows else None
