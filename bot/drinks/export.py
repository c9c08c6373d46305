"""The ledger as CSV, for spreadsheets."""

import asyncio
import csv
import io
import zipfile
from datetime import UTC, datetime
from typing import NamedTuple

from bot.storage.database import Database, Row

COLUMNS = ("time", "user_id", "game", "sips", "reason", "points", "name", "ranked")
_PAGE = 2000
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


class Export(NamedTuple):
    filename: str
    data: bytes
    rows: int


async def export_ledger(
    db: Database, guild_id: int, user_id: int | None, size_limit: int
) -> Export | None:
    """One person's rows, or everyone's. Zipped if need be, and None if still too large."""
    # The BOM makes Excel read the file as UTF-8.
    plain = bytearray(_lines([COLUMNS]).encode("utf-8-sig"))
    packed = io.BytesIO()
    count, after = 0, (0.0, 0)
    with (
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("drinks.csv", "w") as member,
    ):
        member.write(plain)
        while page := await _page(db, guild_id, user_id, after):
            count, after = count + len(page), page[-1][:2]
            chunk = await asyncio.to_thread(_encode, page)
            await asyncio.to_thread(member.write, chunk)
            if packed.tell() > size_limit:
                return None
            if len(plain) <= size_limit:
                plain += chunk
    if len(plain) <= size_limit:
        return Export("drinks.csv", bytes(plain), count)
    return Export("drinks.zip", packed.getvalue(), count) if packed.tell() <= size_limit else None


async def _page(
    db: Database, guild_id: int, user_id: int | None, after: tuple[float, int]
) -> list[Row]:
    whose = [] if user_id is None else [user_id]
    return await db.report(
        "SELECT at, ledger.rowid, user_id, game, sips, reason, points, coalesce(name, ''), ranked"
        " FROM ledger LEFT JOIN people USING (guild_id, user_id)"
        f" WHERE guild_id = ? {'AND user_id = ?' if whose else ''} AND (at, ledger.rowid) > (?, ?)"
        f" ORDER BY at, ledger.rowid LIMIT {_PAGE}",
        guild_id,
        *whose,
        *after,
    )


def _encode(page: list[Row]) -> bytes:
    rows = [
        (datetime.fromtimestamp(at, UTC).isoformat(timespec="seconds"), *map(_inert, cells))
        for at, _, *cells in page
    ]
    return _lines(rows).encode()


def _lines(rows: list[Row]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    if not isinstance(cell, str):
        return cell
    # Where the list separator is a semicolon or a tab, one inside a name would start a new cell.
    text = "".join(" " if char in ";\t\r\n" else char for char in cell)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
