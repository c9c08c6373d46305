"""Keeps track of a look between its commit and its delivery, so that a kill cannot swallow it."""

import asyncio
import logging
from contextlib import suppress

from bot.games.events import Drink, Look, Move, Refusal
from bot.storage.database import Database, Row, Statement
from bot.storage.errors import StorageError
from bot.tables.changes import looks
from bot.tables.draft import Draft
from bot.tables.service import Tables
from cogs.delivery.tap import Tap
from cogs.delivery.wire import FAILURES, Wire, describe

log = logging.getLogger(__name__)


def note(draft: Draft, tap: Tap) -> None:
    """After the tap's move, and in its transaction. A move that others were told of stands."""
    table, move = draft.table, draft.play.moves[-1]
    is_look = any(isinstance(e, Look) and e.seat == move.seat for e in draft.events)
    if is_look and move.verb in table.game.open_verbs:
        is_paid = any(isinstance(event, Drink) for event in draft.events)
        game = (table.id, draft.play.number, table.drinks_booked + 1 if is_paid else None)
        row = (tap.interaction.id, tap.token, *game, *move)
        draft.writes.append(("INSERT INTO unsent_looks VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row))


def dropped(tap_id: int) -> Statement:
    return "DELETE FROM unsent_looks WHERE id = ?", (tap_id,)


async def forget(db: Database, tap_id: int) -> None:
    try:
        await db.write([dropped(tap_id)])
    except StorageError:
        db.write_eventually(dropped(tap_id))


async def give_back_all(tables: Tables, wire: Wire) -> None:
    """At the start, before any tap can come."""
    channels = {table.id: table.channel_id for table in tables.all()}
    rows = await tables.db.read("SELECT * FROM unsent_looks")
    await asyncio.gather(
        *(_give_back(tables, wire, channels[row[2]], row) for row in rows if row[2] in channels)
    )


async def _give_back(tables: Tables, wire: Wire, channel_id: int, row: Row) -> None:
    tap_id, token, table_id, game_number, serial, *move = row

    def give_back(draft: Draft) -> None:
        charge = draft.table.play.booking(serial) if draft.table.play else None
        looks.give_back(draft, table_id, game_number, Move(*move), charge)
        draft.writes.append(dropped(tap_id))

    try:
        # The kill may have come after Discord had it, and before that was noted.
        if not await wire.was_answered(token):
            with suppress(Refusal, StorageError):
                await tables.act(channel_id, None, give_back)
    except FAILURES as error:
        log.warning("A peek in channel %d stands, seen or not (%s)", channel_id, describe(error))
    await forget(tables.db, tap_id)
