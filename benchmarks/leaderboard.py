"""Leaderboard time as the ledger grows."""

import random
import statistics
import time
from pathlib import Path

from bot.drinks import ledger, people, standings
from bot.games.registry import GAMES
from bot.storage.database import Database

PLAYERS = 200
_GUILD = 1
_YEAR = 365 * 24 * 3600
_BATCH = 10_000


async def leaderboard_ms(path: Path, sizes: tuple[int, int]) -> list[dict[str, float]]:
    """For each ledger size, by period: one server, the same players, rows spread over a year."""
    db, rng, games = Database(path), random.Random(0), list(GAMES)
    await db.open()
    try:
        await db.write([people.seated(_GUILD, user, f"Player {user}") for user in range(PLAYERS)])
        blank = ledger.Entry(1, 0, 1, _GUILD, 0, "", 0, 3, 0, "hand", ranked=True)
        timings = []
        for filled, size in zip((0, *sizes), sizes, strict=False):
            for first in range(filled, size, _BATCH):
                entries = (
                    blank._replace(
                        serial=serial,
                        user_id=rng.randrange(PLAYERS),
                        game=rng.choice(games),
                        at=_YEAR * (serial - filled) / (size - filled),
                    )
                    for serial in range(first, min(first + _BATCH, size))
                )
                await db.write([ledger.book(entry) for entry in entries])
            timings.append(
                {"all": await _time(db, "all", 201), "month": await _time(db, "month", 9)}
            )
        return timings
    finally:
        await db.close()


async def _time(db: Database, period: standings.Period, repeats: int) -> float:
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        await standings.leaderboard(db, _GUILD, period, None, "sips", _YEAR)
        times.append(time.perf_counter() - started)
    return statistics.median(times) * 1000
