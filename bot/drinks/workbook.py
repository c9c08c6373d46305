"""The export for Excel, which would round the ids in a CSV file or put it all in one column."""

import asyncio
import io
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from typing import Any

from bot.storage.database import Row

_WIDTHS = {"time": 23, "user_id": 21, "name": 24, "reason": 14, "what": 14, "game_id": 23}
_OPTIONS = {
    "constant_memory": True,
    "remove_timezone": True,
    "default_date_format": 'yyyy-mm-dd hh:mm:ss "UTC"',
}


async def workbook(sheets: dict[str, tuple[Row, AsyncIterator[list[Row]]]]) -> bytes:
    """Each sheet is its columns and its pages of rows, as `export` reads them."""
    import xlsxwriter  # type: ignore[import-untyped]  # Its 2 MB wait for the first export.

    book = xlsxwriter.Workbook(out := io.BytesIO(), _OPTIONS)
    try:
        for name, (columns, pages) in sheets.items():
            sheet, written = book.add_worksheet(name), 1
            for at, column in enumerate(headings := (*columns, "game_id")):
                sheet.set_column(at, at, _WIDTHS.get(column, 12))
            sheet.write_row(0, 0, headings, book.add_format({"bold": True}))
            sheet.freeze_panes(1, 0)
            async for page in pages:
                await asyncio.to_thread(_write, sheet, written, page)
                written += len(page)
    finally:
        await asyncio.to_thread(book.close)
    return out.getvalue()


def _write(sheet: Any, first: int, page: list[Row]) -> None:
    for number, (at, _row_id, game_id, _time, user_id, *rest) in enumerate(page, first):
        sheet.write_datetime(number, 0, datetime.fromtimestamp(int(at), UTC))
        for column, cell in enumerate((str(user_id), *rest, game_id), 1):
            # `write` would take "{=1}" for a formula.
            (sheet.write_string if cell and isinstance(cell, str) else sheet.write)(
                number, column, cell
            )
