"""The speed benchmark: ``./run bench [--json] [--quick] [--only PART]``.

README.md in this folder has the method.
"""

import argparse
import asyncio
import gc
import json
import math
import random
import statistics
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks import peer, rush
from benchmarks.chatty import Evening
from benchmarks.crowd import SECONDS_PER_MOVE, Crowd, Load
from benchmarks.leaderboard import export_cost, leaderboard_ms
from benchmarks.pool import IN_FLIGHT, for_each
from tests.faults.players import Players
from tests.loopback import BotProcess, Loopback

Figures = dict[str, float | None]

# Long enough for the peeks made while setting up to fade, or their calls would be counted.
_WARM_UP_SECONDS = 20


class Size(NamedTuple):
    rounds: int = 3
    moves_per_table: int = 60
    tables: int = 1000
    seconds: int = 60
    games: int = 10_000
    most_tables: int = 8000
    ledger_rows: int = 1_000_000
    long_game_moves: int = 5000
    evening_tables: int = 120
    evening_seconds: int = 300
    bus_tables: int = 20
    answer_tables: int = 200


QUICK = Size(
    1,
    20,
    tables=100,
    seconds=10,
    games=100,
    most_tables=200,
    ledger_rows=50_000,
    long_game_moves=500,
    evening_tables=8,
    evening_seconds=40,
    bus_tables=2,
    answer_tables=20,
)


@asynccontextmanager
async def running_bot(database: Path) -> AsyncIterator[tuple[Crowd, BotProcess]]:
    async with Loopback(keep_history=False) as server:
        bot = await server.launch("bot.cli:main", env={"DATABASE_PATH": database})
        await bot.wait_for_log("Card art is ready", timeout=60)
        yield Crowd(server), bot


async def cpu_per_move(folder: Path, size: Size) -> Figures:
    """The two bots take turns, so that a change in the machine's speed falls on both."""
    own, peers, own_alone, peers_alone = [], [], [], []
    async with running_bot(folder / "cpu.sqlite3") as (crowd, bot):
        await crowd.grow_to(2 * IN_FLIGHT)
        await crowd.spread_out(30)
        for seed in range(size.rounds):
            peers.append(await peer.cpu_seconds_per_move(in_flight=IN_FLIGHT, seed=seed))
            before = bot.cpu_seconds()
            await for_each(crowd.tables, lambda table: table.play(size.moves_per_table))
            await asyncio.sleep(9)  # The last peeks fade.
            own.append((bot.cpu_seconds() - before) / len(crowd.tables) / size.moves_per_table)

            peers_alone.append(await peer.cpu_seconds_per_move(in_flight=1, games=64, seed=seed))
            own_alone.append(await _cpu_for(bot, crowd.tables[:16], size.moves_per_table, 1))
    return {
        "cpu_ms_per_move": statistics.median(own) * 1000,
        "peer_cpu_ms_per_move": statistics.median(peers) * 1000,
        "cpu_per_move_vs_peer": statistics.median(own) / statistics.median(peers),
        "cpu_ms_per_move_one_in_flight": statistics.median(own_alone) * 1000,
        "peer_cpu_ms_per_move_one_in_flight": statistics.median(peers_alone) * 1000,
    }


async def answer_time(folder: Path, size: Size) -> Figures:
    """The two bots take turns of ten seconds, in which each of their tables makes one move."""
    own, peers = Load(), Load()
    async with (
        running_bot(folder / "answer.sqlite3") as (crowd, _bot),
        peer.seated(size.answer_tables) as peers_tables,
    ):
        await crowd.grow_to(size.answer_tables)
        await crowd.spread_out(30)
        await asyncio.sleep(9)  # The last peeks fade.
        _stop_collecting()
        for _turn in range(2 * size.rounds):
            peers.latencies += await peer.answer_seconds(peers_tables, SECONDS_PER_MOVE)
            own.latencies += (await crowd.open_loop(SECONDS_PER_MOVE)).latencies
    return {
        "answer_ms": own.percentile_ms(0.5),
        "peer_answer_ms": peers.percentile_ms(0.5),
        "answer_ms_vs_peer": own.percentile_ms(0.5) / peers.percentile_ms(0.5),
    }


async def long_game(folder: Path, size: Size) -> Figures:
    """Holes in which nobody calls: the first tenth of their moves, against the last."""
    usual, ratios = size.long_game_moves // 10, []
    async with running_bot(folder / "long.sqlite3") as (crowd, bot):
        old, new = [
            [await crowd.sit_down("golf", people=4, stock_ends_hole=False) for _ in range(3)]
            for _ in range(2)
        ]
        for table in (*old, *new):
            table.ever_call = False
        await for_each(old, lambda table: table.play(9 * usual))
        for _ in range(5):
            ratios.append(
                await _cpu_for(bot, old, usual // 5) / await _cpu_for(bot, new, usual // 5)
            )
    return {"move_cost_growth_at_10x": statistics.median(ratios)}


async def evening(folder: Path, size: Size) -> Figures:
    async with (
        running_bot(folder / "evening.sqlite3") as (crowd, bot),
        asyncio.TaskGroup() as group,
    ):
        night, calls = Evening(crowd.server), crowd.server.calls
        await night.sit_down(size.evening_tables)
        crowd.server.limits.strict = True
        pastimes = night.start(group)
        await asyncio.sleep(size.evening_seconds / 4)
        calls.reset()
        night.counts.clear()
        before, night.latencies = bot.cpu_seconds(), []
        await asyncio.sleep(size.evening_seconds)
        for pastime in pastimes:
            pastime.cancel()
        print("In the evening:", dict(night.counts), dict(calls.by_route), file=sys.stderr)
        moves = night.counts["moves"]
        return {
            "evening_global_calls_per_move": calls.toward_global_limit / moves,
            "evening_global_calls_per_table_minute": (
                calls.toward_global_limit / size.evening_tables / size.evening_seconds * 60
            ),
            "evening_calls_per_move": calls.total / moves,
            "evening_cpu_ms_per_move": (bot.cpu_seconds() - before) / moves * 1000,
            "evening_p99_answer_ms": Load(moves, night.latencies).percentile_ms(0.99),
            "evening_rate_limited_calls": calls.by_status[429],
            "evening_rss_mb": bot.rss_mb(),
        }


async def bus(folder: Path, size: Size) -> Figures:
    async with running_bot(folder / "bus.sqlite3") as (crowd, _bot):
        seats = {"people": rush.PEOPLE}
        tables = [await crowd.sit_down("bus", seed=n, **seats) for n in range(size.bus_tables)]
        crowd.server.limits.strict = True
        (calls := crowd.server.calls).reset()
        games = (rush.play_a_game(table, random.Random(n)) for n, table in enumerate(tables))
        moves, failed = map(sum, zip(*await asyncio.gather(*games), strict=True))
        print("On the bus:", moves, "moves", dict(calls.by_route), file=sys.stderr)
        return {
            "bus_calls_per_move": calls.total / moves,
            "bus_global_calls_per_move": calls.toward_global_limit / moves,
            "bus_rate_limited_calls": calls.by_status[429],
            "bus_failed_taps": failed,
        }


async def _cpu_for(
    bot: BotProcess, tables: list[Players], moves: int, in_flight: int = IN_FLIGHT
) -> float:
    """Seconds a move."""
    before = bot.cpu_seconds()
    await for_each(tables, lambda table: table.play(moves), in_flight)
    return (bot.cpu_seconds() - before) / len(tables) / moves


async def steady_load(crowd: Crowd, bot: BotProcess, size: Size) -> Figures:
    await crowd.grow_to(size.tables)
    await crowd.spread_out(30)
    await crowd.open_loop(_WARM_UP_SECONDS)
    _stop_collecting()
    calls = crowd.server.calls
    calls.reset()
    load = await crowd.open_loop(size.seconds)
    return {
        "moves_per_second": load.moves / size.seconds,
        "calls_per_move": calls.total / load.moves,
        "global_calls_per_move": calls.toward_global_limit / load.moves,
        "p50_answer_ms": load.percentile_ms(0.5),
        "p99_answer_ms": load.percentile_ms(0.99),
        "failed_taps": load.latencies.count(math.inf),
        "rss_mb_under_load": bot.rss_mb(),
    }


async def memory_over_games(crowd: Crowd, bot: BotProcess, size: Size) -> Figures:
    readings = [bot.rss_mb()]

    def read_now_and_then(finished: int) -> None:
        if finished % (size.games // 10) == 0:
            readings.append(bot.rss_mb())

    gc.enable()
    await crowd.finish_games(size.games, read_now_and_then)
    print("MB after each tenth of the games:", *(f"{mb:.0f}" for mb in readings), file=sys.stderr)
    return {"rss_mb": max(readings), "rss_mb_growth_in_second_half": readings[-1] - readings[5]}


async def restart(crowd: Crowd, bot: BotProcess, size: Size) -> Figures:
    await bot.kill()
    calls, table = crowd.server.calls, crowd.tables[0]
    calls.reset()
    await bot.start()
    await bot.wait_until_ready()
    await table.press(table.host, "menu").interaction
    first_answer = time.monotonic() - bot.started_at
    await asyncio.sleep(10)
    return {"start_to_first_answer_s": first_answer, "calls_in_10_s_after_start": calls.total}


async def breaking_point(crowd: Crowd, bot: BotProcess, size: Size) -> Figures:
    figures: Figures = {"tables_when_p99_passes_1_s": None}
    for tables in range(2 * size.tables, size.most_tables + 1, size.tables):
        gc.enable()
        await crowd.grow_to(tables)
        _stop_collecting()
        seconds, before = size.seconds / 3, bot.cpu_seconds()
        p99 = (await crowd.open_loop(seconds)).percentile_ms(0.99)
        busy = (bot.cpu_seconds() - before) / seconds
        print(f"{tables} tables: p99 {p99:.0f} ms, bot at {busy:.0%} of a core", file=sys.stderr)
        figures[f"p99_answer_ms_at_{tables}"] = p99
        if p99 > 1000:
            figures["tables_when_p99_passes_1_s"] = figures["tables_when_p99_passes_1_s"] or tables
        if figures["tables_when_p99_passes_1_s"] and tables >= 3 * size.tables:
            break
    return figures


async def leaderboard_growth(folder: Path, size: Size) -> Figures:
    sizes = (size.ledger_rows // 10, size.ledger_rows)
    small, large = await leaderboard_ms(folder / "ledger.sqlite3", sizes)
    return {
        "leaderboard_ms": large["all"],
        "leaderboard_growth_at_10x": large["all"] / small["all"],
        "month_leaderboard_ms": large["month"],
        "recap_ms": large["recap"],
        "champions_ms": large["champions"],
        **await export_cost(folder / "export.sqlite3", size.ledger_rows // 5),
    }


async def load(folder: Path, size: Size) -> Figures:
    async with running_bot(folder / "load.sqlite3") as (crowd, bot):
        stages = (steady_load, memory_over_games, restart)
        return {k: v for stage in stages for k, v in (await stage(crowd, bot, size)).items()}


async def capacity(folder: Path, size: Size) -> Figures:
    async with running_bot(folder / "capacity.sqlite3") as (crowd, bot):
        await crowd.grow_to(size.tables)
        await crowd.spread_out(30)
        return await breaking_point(crowd, bot, size)


PARTS = {
    "cpu": cpu_per_move,
    "answer": answer_time,
    "load": load,
    "capacity": capacity,
    "evening": evening,
    "bus": bus,
    "long-game": long_game,
    "ledger": leaderboard_growth,
}


async def measure(folder: Path, size: Size, parts: Iterable[str] = PARTS) -> Figures:
    figures: Figures = {}

    def report(found: Figures) -> None:
        for key, value in found.items():
            figures[key] = round(value, 3) if value is not None and math.isfinite(value) else None
            print(f"{key:32} {figures[key]}", flush=True)

    for part in parts:
        report(await PARTS[part](folder, size))
        gc.enable()
    return figures


def _stop_collecting() -> None:
    """A pause of this process's own garbage collector would be charged to the bot."""
    gc.collect()
    gc.disable()


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run bench", description="Measure the bot's speed.")
    parser.add_argument("--json", action="store_true", help="end with all figures on one line")
    parser.add_argument("--quick", action="store_true", help="a small run, to try the benchmark")
    parser.add_argument("--only", choices=PARTS, action="append", help="run just this part")
    options = parser.parse_args()
    # Beside the real database: the system's temporary folder may be in memory, where a durable
    # commit costs nothing.
    with tempfile.TemporaryDirectory(dir=Path(__file__).parents[1] / "data") as folder:
        size = QUICK if options.quick else Size()
        figures = asyncio.run(measure(Path(folder), size, options.only or PARTS))
    if options.json:
        print(json.dumps(figures))


if __name__ == "__main__":
    main()
