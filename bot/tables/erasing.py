"""Deleting what is stored about a person or a server."""

import logging
from contextlib import suppress
from functools import partial

from bot.storage import marks, personal
from bot.storage.database import Database, Statement
from bot.storage.errors import StorageError
from bot.storage.personal import DROP_WORDS, STORED, UNNAME
from bot.tables.changes import seating
from bot.tables.draft import Draft
from bot.tables.service import NoTable, Tables

log = logging.getLogger(__name__)

_RETRY_SECONDS = 30
_LULL_SECONDS = 60
_MOST_LULLS_WAITED_FOR = 6 * 60


async def forget_person(tables: Tables, user_id: int) -> None:
    """In every server. One commit decides it, so if that fails nothing has changed."""
    tables.forgotten.make_key()
    noted = marks.put(marks.FORGOTTEN + tables.forgotten.hash_of(user_id), tables.now())
    await _erase(tables, [*personal.erasure_of_person(user_id), noted])
    await _see_through(tables)


async def forget_server(tables: Tables, guild_id: int) -> None:
    for stored in STORED:
        if stored.of_server and stored.grows:
            await tables.db.delete_in_batches(stored.name, stored.of_server, guild_id)
    await _erase(tables, personal.erasure_of_server(guild_id))


async def carry_out_erasures(tables: Tables) -> None:
    """Does what a committed erasure has left to do outside the database's own rows."""
    for user_hash, at in await tables.db.read(marks.STARTING_WITH, marks.FORGOTTEN):
        tables.forgotten.add(user_hash, at)
        await tables.db.write([marks.remove(marks.FORGOTTEN + user_hash)])
    requests = await tables.db.read("SELECT guild_id, channel_id, user_id, table_id FROM erasures")
    for guild_id, channel_id, user_id, table_id in requests:
        if tables.shards.serves(guild_id):
            forget = partial(_forget_at, table_id, user_id, tables.forgotten.hash_of(user_id))
            with suppress(NoTable):
                await tables.act(channel_id, None, forget)
            await _erase(tables, _leftovers(channel_id, user_id, table_id))


async def compact(db: Database) -> None:
    try:
        await db.compact()
    except StorageError as error:
        log.error("Erased rows may linger in the file, and that will be tried again. %s", error)


async def compact_in_a_lull(tables: Tables, waited: int = 0) -> None:
    """It holds up every move, so it waits for a minute without one. But not for ever."""
    is_quiet = abs(tables.now() - (tables.last_move_at or 0)) >= _LULL_SECONDS
    if is_quiet or waited >= _MOST_LULLS_WAITED_FOR:
        await compact(tables.db)
    elif await tables.db.read(marks.READ, marks.ERASED):
        tables.tasks.later(_LULL_SECONDS, compact_in_a_lull, tables, waited + 1)


async def _see_through(tables: Tables) -> None:
    try:
        await carry_out_erasures(tables)
    except StorageError as error:
        log.warning("The rest of an erasure will be tried again. %s", error)
        tables.tasks.later(_RETRY_SECONDS, _see_through, tables)


def _forget_at(table_id: int, user_id: int, user_hash: str, draft: Draft) -> None:
    if draft.table.id == table_id:
        seating.forget(draft, user_id, user_hash)


def _leftovers(channel_id: int, user_id: int, table_id: int) -> list[Statement]:
    """What that table booked since the request. What they have chosen since then stays."""
    places = {each.name: ("table_id", table_id) for each in STORED if each.by_table}
    places |= dict.fromkeys(("temporary_messages", "erasures"), ("channel_id", channel_id))
    return [
        (DROP_WORDS, (user_id,)),
        *(
            (f"DELETE FROM {name} WHERE user_id = ? AND {column} = ?", (user_id, place))
            for name, (column, place) in places.items()
        ),
        *((sql, (user_id,)) for sql in UNNAME),
        ("DELETE FROM totals WHERE user_id = ? AND NOT (sips OR points OR wins)", (user_id,)),
        personal.note_erasure(),
    ]


async def _erase(tables: Tables, deletions: list[Statement]) -> None:
    await tables.db.write(deletions)
    await tables.db.scrub_log()
    tables.tasks.later(_LULL_SECONDS, compact_in_a_lull, tables)
