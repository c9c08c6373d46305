"""The ledger and the stats as files for spreadsheets."""

import asyncio
import csv
import io
import zipfile
from collections.abc import AsyncIterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from bot.drinks.workbook import workbook
from bot.storage.database import Database, Row

COLUMNS = ("time", "user_id", "game", "sips", "reason", "points", "name", "ranked", "owed")
_STATS_COLUMNS = ("time", "user_id", "name", "game", "kind", "what", "value", "place", "comeback")
_PAGE = 250  # About a millisecond of work.
_TIME = "strftime('%Y-%m-%dT%H:%M:%S+00:00', CAST(at AS INTEGER), 'unixepoch')"
_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_LEAST_WORKBOOK_BYTES_A_ROW = 30


class _Source(NamedTuple):
    table: str
    game_id: str
    columns: str
    which: str = "1"


_GAME_ID, _NAME = "table_id || '-' || game_number", "coalesce(people.name, '')"
_WHO = f"iif(user_id > 0, user_id, ''), {_NAME}, game"


class Request(NamedTuple):
    guild_id: int
    asker: int
    is_for_everyone: bool
    unfinished_night: int = 0
    """It has no champion yet."""


class Export(NamedTuple):
    filename: str
    data: bytes
    rows: int


async def export_files(
    db: Database, asked: Request, file_bytes: int, all_bytes: int
) -> list[Export | None]:
    """The tab, the stats, and both as a workbook.

    A CSV file is zipped if need be. What is still too large is None.
    """
    drinks, stats = (partial(_pages, db, asked, of(asked)) for of in (_drinks, _stats))
    found: list[Export | None] = []

    def room() -> int:
        return min(file_bytes, all_bytes - sum(len(each.data) for each in found if each))

    found.append(await _export("drinks", COLUMNS, drinks(), room()))
    found.append(await _export("stats", _STATS_COLUMNS, stats(), room()))
    sheets = {"drinks": (COLUMNS, drinks()), "stats": (_STATS_COLUMNS, stats())}
    rows = sum(each.rows if each else room() for each in found)
    data = await workbook(sheets) if rows * _LEAST_WORKBOOK_BYTES_A_ROW <= room() else None
    return [*found, Export("drinks.xlsx", data, rows) if data and len(data) <= room() else None]


def _drinks(asked: Request) -> list[_Source]:
    """Only the asker's own rows tell sips from points."""
    sips, points = (f"iif(user_id = {asked.asker:d}, {each}, '')" for each in ("sips", "points"))
    columns = f"user_id, game, {sips}, reason, {points}, {_NAME}, ranked, sips + points"
    return [_Source("ledger", _GAME_ID, columns)]


def _stats(asked: Request) -> list[_Source]:
    result = f"{_WHO}, 'result', iif(won, 'won', 'played'), score, place, comeback"
    tip = f"user_id, {_NAME}, '', 'tip', tip, '', '', ''"
    has_won_a_night = f"crowned AND night != {asked.unfinished_night:d}"
    return [
        _Source("results", _GAME_ID, result),
        _Source("badges", "NULL", f"{_WHO}, 'badge', badge, '', '', ''"),
        _Source("feats", _GAME_ID, f"{_WHO}, 'stat', feats.name, value, '', ''"),
        _Source("results", "NULL", f"{_WHO}, 'night', 'first place', '', '', ''", has_won_a_night),
        # Nobody else need know what someone has been told.
        _Source("tips", "NULL", tip, f"user_id = {asked.asker:d}"),
    ]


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
    db: Database, asked: Request, sources: Sequence[_Source]
) -> AsyncIterator[list[Row]]:
    """A row is its time, its id, which game it is of, and then the CSV file's columns."""
    whose = [] if asked.is_for_everyone else [asked.asker]
    for table, game_id, columns, which in sources:
        after: Row = (0.0, 0)
        while page := await db.report(
            f"SELECT at, {table}.rowid, {game_id}, {_TIME}, {columns} FROM {table}"
            " LEFT JOIN people USING (guild_id, user_id)"
            f" WHERE guild_id = ? {'AND user_id = ?' if whose else ''} AND {which}"
            f" AND (at, {table}.rowid) > (?, ?) ORDER BY at, {table}.rowid LIMIT {_PAGE}",
            *(asked.guild_id, *whose, *after),
        ):
            yield page
            after = page[-1][:2]


def _encode(page: list[Row]) -> bytes:
    """On the event loop, since a thread would hold the interpreter for longer at a time."""
    return _lines([(row[3], *map(_inert, row[4:])) for row in page]).encode()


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
