"""The ledger and the stats as CSV, for spreadsheets."""

import asyncio
import csv
import io
import zipfile
from collections.abc import AsyncIterator
from functools import lru_cache
from typing import NamedTuple

from bot.storage.database import Database, Row

COLUMNS = ("time", "user_id", "game", "sips", "reason", "points", "name", "ranked")
_STATS_COLUMNS = ("time", "user_id", "name", "game", "kind", "what", "value", "place", "comeback")
_PAGE = 250  # About a millisecond of work.
_TIME = "strftime('%Y-%m-%dT%H:%M:%S+00:00', CAST(at AS INTEGER), 'unixepoch')"
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


class Export(NamedTuple):
    filename: str
    data: bytes
    rows: int


async def export_ledger(
    db: Database, guild_id: int, user_id: int | None, size_limit: int
) -> Export | None:
    """One person's rows, or everyone's. Zipped if need be, and None if still too large."""
    drinks = "user_id, game, sips, reason, points, coalesce(people.name, ''), ranked"
    return await _export(
        "drinks", COLUMNS, _pages(db, {"ledger": drinks}, guild_id, user_id), size_limit
    )


async def export_stats(
    db: Database, guild_id: int, user_id: int | None, size_limit: int
) -> Export | None:
    """The same for results, badges and other stats."""
    who = "user_id, coalesce(people.name, ''), game"
    sources = {
        "results": f"{who}, 'result', iif(won, 'won', 'played'), score, place, comeback",
        "badges": f"{who}, 'badge', badge, '', '', ''",
        "feats": f"{who}, 'stat', feats.name, value, '', ''",
    }
    return await _export(
        "stats", _STATS_COLUMNS, _pages(db, sources, guild_id, user_id), size_limit
    )


async def _export(
    name: str, columns: Row, pages: AsyncIterator[list[Row]], size_limit: int
) -> Export | None:
    """Holds one page of rows, and no more of the file than Discord would take."""
    out, count = io.BytesIO(), 0
    # The BOM makes Excel read the file as UTF-8.
    out.write(_lines([columns]).encode("utf-8-sig"))
    async for page in pages:
        count += len(page)
        out.write(_encode(page))
        if out.tell() > size_limit:
            return await _zipped(name, out, count, pages, size_limit)
    return Export(f"{name}.csv", out.getvalue(), count) if out.tell() <= size_limit else None


async def _zipped(
    name: str, so_far: io.BytesIO, count: int, pages: AsyncIterator[list[Row]], size_limit: int
) -> Export | None:
    out = io.BytesIO()
    with (
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open(f"{name}.csv", "w") as member,
    ):
        with so_far:
            await asyncio.to_thread(member.write, so_far.getvalue())
        async for page in pages:
            count += len(page)
            member.write(_encode(page))
            if out.tell() > size_limit:
                return None
    return Export(f"{name}.zip", out.getvalue(), count) if out.tell() <= size_limit else None


async def _pages(
    db: Database, sources: dict[str, str], guild_id: int, user_id: int | None
) -> AsyncIterator[list[Row]]:
    """`sources` gives the columns to take from each table."""
    whose = [] if user_id is None else [user_id]
    for table, columns in sources.items():
        after: Row = (0.0, 0)
        while page := await db.report(
            f"SELECT at, {table}.rowid, {_TIME}, {columns} FROM {table}"
            " LEFT JOIN people USING (guild_id, user_id)"
            f" WHERE guild_id = ? {'AND user_id = ?' if whose else ''}"
            f" AND (at, {table}.rowid) > (?, ?) ORDER BY at, {table}.rowid LIMIT {_PAGE}",
            *(guild_id, *whose, *after),
        ):
            yield page
            after = page[-1][:2]


def _encode(page: list[Row]) -> bytes:
    """On the event loop, since a thread would hold the interpreter for longer at a time."""
    return _lines([(row[2], *map(_inert, row[3:])) for row in page]).encode()


def _lines(rows: list[Row]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue()


@lru_cache(maxsize=1024, typed=True)
def _inert(cell: object) -> object:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    if not isinstance(cell, str):
        return cell
    # Where the list separator is a semicolon or a tab, one inside a name would start a new cell.
    text = "".join(" " if char in ";\t\r\n" else char for char in cell)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
