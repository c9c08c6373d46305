"""Leaderboard, recap and export time as the ledger grows."""

import asyncio
import random
import statistics
import time
import tracemalloc
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from bot.drinks import ledger, people, results, standings
from bot.drinks.export import export_ledger
from bot.drinks.recap import recap
from bot.games.registry import GAMES
from bot.storage.database import Database, Statement

PLAYERS = 200
_GUILD = 1
_YEAR = 365 * 24 * 3600
_BATCH = 10_000
_UPLOAD_LIMIT = 10 << 20


async def leaderboard_ms(path: Path, sizes: tuple[int, ...]) -> list[dict[str, float]]:
    """For each ledger size, by period: one server, the same players, rows spread over a year."""
    db, rng, games = Database(path), random.Random(0), list(GAMES)
    await db.open()
    try:
        await db.write([people.seated(_GUILD, user, f"Player {user}") for user in range(PLAYERS)])
        blank = ledger.Entry(1, 0, 1, _GUILD, 0, "", 0, 3, 0, "hand", ranked=True)
        timings = []
        for filled, size in zip((0, *sizes), sizes, strict=False):
            for first in range(filled, size, _BATCH):
                entries = [
                    blank._replace(
                        serial=serial,
                        user_id=rng.randrange(PLAYERS),
                        game=rng.choice(games),
                        at=_YEAR * (serial - filled) / (size - filled),
                    )
                    for serial in range(first, min(first + _BATCH, size))
                ]
                await db.write([ledger.book(entry) for entry in entries])
                await db.write(_honours(entries))
            ranking = partial(standings.leaderboard, db, _GUILD, game=None, by="sips", now=_YEAR)
            timings.append(
                {
                    "all": await _time(partial(ranking, "all"), 201),
                    "month": await _time(partial(ranking, "month"), 9),
                    "recap": await _time(partial(recap, db, _GUILD, _YEAR), 21),
                }
            )
        return timings
    finally:
        await db.close()


async def export_cost(path: Path, rows: int) -> dict[str, float]:
    """Its time, what Python allocates for it, and the longest that it keeps the event loop."""
    await leaderboard_ms(path, (rows,))
    db, pauses = Database(path), []
    await db.open()
    try:
        started = time.perf_counter()
        export = asyncio.create_task(export_ledger(db, _GUILD, None, _UPLOAD_LIMIT))
        while not export.done():
            before = time.perf_counter()
            await asyncio.sleep(0.001)
            pauses.append(time.perf_counter() - before - 0.001)
        seconds = time.perf_counter() - started
        tracemalloc.start()
        assert (await export_ledger(db, _GUILD, None, _UPLOAD_LIMIT)).rows == rows
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    finally:
        await db.close()
    return {
        "export_s": seconds,
        "export_peak_mb": peak / (1 << 20),
        "export_longest_pause_ms": max(pauses) * 1000,
    }


def _honours(entries: list[ledger.Entry]) -> list[Statement]:
    """A stat for every drink and a result for every fifth, which is about what play leaves."""
    names = ("wins", "best_hand", results.RIGHT_CALLS)
    feats = [
        ledger.FeatEntry(_GUILD, each.user_id, each.game, each.at, names[each.serial % 3], 1, 1, 1)
        for each in entries
    ]
    finishes = (
        results.Result(each.serial, 1, _GUILD, each.user_id, each.game, each.at, 1, 9, True, 0)
        for each in entries[::5]
    )
    return [*map(ledger.credit, feats), *results.save(finishes)]


async def _time(query: Callable[[], Awaitable[object]], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        await query()
        times.append(time.perf_counter() - started)
    return statistics.median(times) * 1000
