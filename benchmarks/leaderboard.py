"""Leaderboard, recap and export time as the ledger grows."""

import asyncio
import random
import statistics
import time
import tracemalloc
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from bot.drinks import ledger, nights, people, results, standings
from bot.drinks.export import Request, export_files
from bot.games.registry import GAMES
from bot.storage.database import Database, Statement

PLAYERS = 200
_GUILD = 1
_EVERYONE = Request(_GUILD, asker=0, is_for_everyone=True)
_YEAR = 365 * 24 * 3600
_BATCH = 10_000
_UPLOAD_LIMITS = 10 << 20, 25 << 20


async def leaderboard_ms(path: Path, sizes: tuple[int, ...]) -> list[dict[str, float]]:
    """For each ledger size: one server, the same players, and rows spread over a year.

    The results are those of ten years with a night every day, each of eight games of six people.
    """
    db, rng, games = Database(path), random.Random(0), list(GAMES)
    await db.open()
    try:
        await db.write([people.seated(_GUILD, user, f"Player {user}") for user in range(PLAYERS)])
        blank = ledger.Entry(1, 0, 1, _GUILD, 0, "", 0, 3, 0, "hand", ranked=True)
        for day in range(-9 * 365, 365):
            await db.write(_night(day, rng))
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
                await db.write(_stats(entries))
            ranking = partial(standings.leaderboard, db, _GUILD, game=None, by="sips", now=_YEAR)
            timings.append(
                {
                    "all": await _time(partial(ranking, "all"), 201),
                    "month": await _time(partial(ranking, "month"), 9),
                    "recap": await _time(partial(_recap, db), 21),
                    "champions": await _time(
                        partial(nights.champions, db, _GUILD, skips_latest=False), 21
                    ),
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
        export = asyncio.create_task(export_files(db, _EVERYONE, *_UPLOAD_LIMITS))
        while not export.done():
            before = time.perf_counter()
            await asyncio.sleep(0.001)
            pauses.append(time.perf_counter() - before - 0.001)
        seconds = time.perf_counter() - started
        tracemalloc.start()
        tab, *_others = await export_files(db, _EVERYONE, *_UPLOAD_LIMITS)
        assert tab and tab.rows == rows
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    finally:
        await db.close()
    return {
        "export_s": seconds,
        "export_peak_mb": peak / (1 << 20),
        "export_longest_pause_ms": max(pauses) * 1000,
    }


def _stats(entries: list[ledger.Entry]) -> list[Statement]:
    """One for every drink, which is about what play leaves."""
    names = ("wins", "best_hand", results.RIGHT_CALLS)
    return [
        ledger.credit(_GUILD, e.user_id, e.game, e.at, names[e.serial % 3], 1, (1, 1))
        for e in entries
    ]


def _night(day: int, rng: random.Random) -> list[Statement]:
    people, writes = rng.sample(range(PLAYERS), 6), []
    for number in range(8):
        entries = [
            results.Entry(user_id, place, 9, place == 1, {"best_hand": place})
            for place, user_id in enumerate(rng.sample(people, 6), 1)
        ]
        at, games = day * 24 * 3600 + number * 1200, range(number, number + 1)
        writes += results.save(
            guild_id=_GUILD,
            at=at,
            table_id=day,
            games=games,
            game="golf",
            people=6,
            entries=entries,
            right_calls={people[0]: 1},
        )
    return writes


async def _recap(db: Database) -> nights.Recap:
    """The oldest is the furthest to look for."""
    [night] = await nights.latest(db, _GUILD, ago=10 * 365 - 1)
    return await nights.recap(db, _GUILD, night)


async def _time(query: Callable[[], Awaitable[object]], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        await query()
        times.append(time.perf_counter() - started)
    return statistics.median(times) * 1000
