"""Deleting what is stored about a person or a server."""

import logging
import secrets
from contextlib import suppress
from functools import partial

from bot.storage import marks, rotation
from bot.storage.database import Database, Statement
from bot.storage.errors import StorageError
from bot.storage.personal import MENTIONS, NIGHT_SECONDS, STORED, UNNAME_RESULTS, Stored
from bot.tables.changes import seating
from bot.tables.draft import Draft
from bot.tables.service import NoTable, Tables

log = logging.getLogger(__name__)

_LULL_SECONDS = 60
_MOST_LULLS_WAITED_FOR = 6 * 60


async def forget_person(tables: Tables, user_id: int) -> None:
    """In every server."""
    tables.forgotten.add(user_id, tables.now())
    request = (
        "INSERT OR REPLACE INTO erasures (guild_id, channel_id, user_id, table_id)"
        f" SELECT guild_id, channel_id, ?, id FROM tables WHERE {MENTIONS}"
    )
    await tables.db.write([(request, (user_id, user_id)), (UNNAME_RESULTS, (user_id,))])
    await carry_out_erasures(tables)
    await _delete(tables, {each: each.of_person for each in STORED}, user_id)


async def forget_server(tables: Tables, guild_id: int) -> None:
    await _delete(tables, {each: each.of_server for each in STORED}, guild_id)


async def carry_out_erasures(tables: Tables) -> None:
    """Only the process that holds a table can change it, so requests wait in the database."""
    requests = await tables.db.read("SELECT guild_id, channel_id, user_id, table_id FROM erasures")
    for guild_id, channel_id, user_id, table_id in requests:
        if tables.shards.serves(guild_id):
            forget = partial(_forget_at, table_id, user_id, tables.forgotten.hash_of(user_id))
            with suppress(NoTable):
                await tables.act(channel_id, None, forget)
            await _finish(tables, _leftovers(channel_id, user_id, table_id))


async def compact(db: Database) -> None:
    try:
        await db.compact()
    except StorageError as error:
        log.error("Erased rows may linger in the file, and that will be tried again. %s", error)


def drop_needless_hashes(tables: Tables) -> None:
    """One is needed for a night, and for as long as a backup of the bot's own may hold them."""
    oldest = [rotation.day_of(copy) for copy in rotation.every_copy(tables.db.path)[:1]]
    tables.forgotten.drop_before(min([tables.now() - NIGHT_SECONDS, *oldest]))


def _forget_at(table_id: int, user_id: int, user_hash: str, draft: Draft) -> None:
    if draft.table.id == table_id:
        seating.forget(draft, user_id, user_hash)


def _leftovers(channel_id: int, user_id: int, table_id: int) -> list[Statement]:
    """What that table booked since the request. What they have chosen since then stays."""
    places = {each.name: ("table_id", table_id) for each in STORED if each.by_table}
    places |= dict.fromkeys(("temporary_messages", "erasures"), ("channel_id", channel_id))
    return [
        *(
            (f"DELETE FROM {name} WHERE user_id = ? AND {column} = ?", (user_id, place))
            for name, (column, place) in places.items()
        ),
        (UNNAME_RESULTS, (user_id,)),
        ("DELETE FROM totals WHERE user_id = ? AND NOT (sips OR points OR wins)", (user_id,)),
    ]


async def _delete(tables: Tables, conditions: dict[Stored, str | None], whose: int) -> None:
    last: list[Statement] = []
    for stored, where in conditions.items():
        if where and stored.grows:
            await tables.db.delete_in_batches(stored.name, where, whose)
        if where:
            last.append((f"DELETE FROM {stored.name} WHERE {where}", (whose,)))
    await _finish(tables, last)


async def _finish(tables: Tables, deletions: list[Statement]) -> None:
    await tables.db.write([*deletions, marks.put(marks.ERASED, secrets.token_hex(8))])
    await tables.db.scrub_log()
    tables.tasks.later(_LULL_SECONDS, compact_in_a_lull, tables)


async def compact_in_a_lull(tables: Tables, waited: int = 0) -> None:
    """It holds up every move, so it waits for a minute without one. But not for ever."""
    is_quiet = abs(tables.now() - (tables.last_move_at or 0)) >= _LULL_SECONDS
    if is_quiet or waited >= _MOST_LULLS_WAITED_FOR:
        await compact(tables.db)
    elif await tables.db.read(marks.READ, marks.ERASED):
        tables.tasks.later(_LULL_SECONDS, compact_in_a_lull, tables, waited + 1)
