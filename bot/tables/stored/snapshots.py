"""Live tables in the database."""

import logging
from functools import cache
from typing import Any

import orjson
from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from bot.storage.database import Database, Statement
from bot.storage.shards import Shards
from bot.tables.model import Phase, Table
from bot.tables.stored import history

log = logging.getLogger(__name__)


@cache
def _adapter(stored_type: type) -> TypeAdapter[Any]:
    return TypeAdapter(stored_type)


def dump(table: Table) -> str:
    play = table.play and vars(table.play) | history.not_archived(table.play)
    return orjson.dumps(vars(table) | {"play": play}, _plain, orjson.OPT_NON_STR_KEYS).decode()


def _plain(value: object) -> Any:
    """For what orjson does not know. It is several times faster with all the rest."""
    return tuple(value) if isinstance(value, tuple) else to_jsonable_python(value)


def load(snapshot: str | bytes) -> Table:
    table: Table = _adapter(Table).validate_python(orjson.loads(snapshot))
    state_type: type = table.game.state_type
    if table.play:
        table.play.state = _adapter(state_type).validate_python(table.play.state)
    return table


def insert(table: Table) -> Statement:
    return (
        "INSERT INTO tables (id, guild_id, channel_id, snapshot) VALUES (?, ?, ?, ?)",
        (table.id, table.guild_id, table.channel_id, dump(table)),
    )


def update(table: Table) -> list[Statement]:
    if table.phase is Phase.CLOSED:
        return close(table.id)
    return [("UPDATE tables SET snapshot = ? WHERE id = ?", (dump(table), table.id))]


def close(table_id: int) -> list[Statement]:
    """Its board may show who drinks. Until it is drawn as closed, a restart takes it down."""
    keep_its_board_on_file = (
        "INSERT OR REPLACE INTO temporary_messages"
        " SELECT message_id, guild_id, channel_id, 0, 'board', NULL, message_id, 0"
        " FROM boards JOIN tables ON id = table_id WHERE id = ? AND message_id IS NOT NULL"
    )
    return [(keep_its_board_on_file, (table_id,)), delete(table_id)]


def delete(table_id: int) -> Statement:
    return "DELETE FROM tables WHERE id = ?", (table_id,)


async def load_live(db: Database, shards: Shards, now: float) -> list[Table]:
    """Every table of these shards. One that cannot be read is set aside, freeing its channel."""
    tables, archived = [], await history.read(db)
    # Read as bytes, or one snapshot of invalid UTF-8 would fail the whole query.
    rows = await db.report("SELECT id, guild_id, CAST(snapshot AS BLOB) FROM tables")
    for table_id, guild_id, snapshot in rows:
        if not shards.serves(guild_id):
            continue
        try:
            table = load(snapshot)
            history.put_back(table, archived.get(table_id, []))
            _require_whole(table)
        except Exception as error:
            # Only the kind of error is logged: its text would quote hidden cards.
            log.error("Table %d is unreadable (%s): set aside", table_id, type(error).__name__)
            whole = b"\n".join([snapshot, *archived.get(table_id, [])])
            keep = "INSERT OR REPLACE INTO set_aside VALUES (?, ?, ?, CAST(? AS TEXT))"
            await db.write([(keep, (table_id, guild_id, now, whole)), delete(table_id)])
        else:
            tables.append(table)
    return tables


def _require_whole(table: Table) -> None:
    """Raises unless the seats and the game fit together."""
    if table.play:
        for seat in (*range(len(table.play.seating)), table.turn or 0):
            table.at(seat)
