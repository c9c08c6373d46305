"""Deleting what is stored about a person or a server."""

from collections.abc import Container
from contextlib import suppress
from functools import partial

from bot.storage.database import Database, Statement
from bot.storage.personal import MENTIONS, STORED, Stored
from bot.tables.changes import actions, seating
from bot.tables.draft import Draft
from bot.tables.service import NoTable, Tables

MISSING_SERVER_DAYS = 7

_MARK_MISSING = (
    "INSERT INTO servers (guild_id, missing_since) VALUES (?, ?)"
    " ON CONFLICT (guild_id) DO UPDATE SET missing_since = excluded.missing_since"
)


async def forget_person(tables: Tables, user_id: int) -> None:
    """In every server."""
    request = (
        "INSERT OR REPLACE INTO erasures (guild_id, channel_id, user_id, table_id)"
        f" SELECT guild_id, channel_id, ?, id FROM tables WHERE {MENTIONS}"
    )
    await tables.db.write([(request, (user_id, user_id))])
    await carry_out_erasures(tables)
    await _delete(tables.db, {each: each.of_person for each in STORED}, user_id)


async def carry_out_erasures(tables: Tables) -> None:
    """Only the process that holds a table can change it, so requests wait in the database."""
    requests = await tables.db.read("SELECT guild_id, channel_id, user_id, table_id FROM erasures")
    for guild_id, channel_id, user_id, table_id in requests:
        if tables.shards.serves(guild_id):
            with suppress(NoTable):
                await tables.act(channel_id, None, partial(_forget_at, table_id, user_id))
            await _delete_leftovers(tables, channel_id, user_id, table_id)


def _forget_at(table_id: int, user_id: int, draft: Draft) -> None:
    if draft.table.id == table_id:
        seating.forget(draft, user_id)


async def _delete_leftovers(tables: Tables, channel_id: int, user_id: int, table_id: int) -> None:
    """What that table booked since the request. What they have chosen since then stays."""
    writes: list[Statement] = [
        (f"DELETE FROM {each.name} WHERE user_id = ? AND table_id = ?", (user_id, table_id))
        for each in STORED
        if each.by_table
    ]
    writes += [
        (f"DELETE FROM {name} WHERE user_id = ? AND channel_id = ?", (user_id, channel_id))
        for name in ("temporary_messages", "erasures")
    ]
    emptied = "DELETE FROM totals WHERE user_id = ? AND NOT (sips OR points OR wins)"
    await tables.db.write([*writes, (emptied, (user_id,))])
    await tables.db.scrub_log()


async def forget_server(tables: Tables, guild_id: int) -> None:
    await tables.act_in_server(guild_id, partial(actions.close, why="bot removed"))
    await _delete(tables.db, {each: each.of_server for each in STORED}, guild_id)


async def _delete(db: Database, conditions: dict[Stored, str | None], whose: int) -> None:
    last: list[Statement] = []
    for stored, where in conditions.items():
        if where and stored.grows:
            await db.delete_in_batches(stored.name, where, whose)
        if where:
            last.append((f"DELETE FROM {stored.name} WHERE {where}", (whose,)))
    await db.write(last)
    await db.scrub_log()


async def mark_removal(tables: Tables, guild_id: int) -> None:
    """Its tables close at once. Its data waits, since a kick is often followed by an invite."""
    await tables.act_in_server(guild_id, partial(actions.close, why="bot removed"))
    await tables.db.write([(_MARK_MISSING, (guild_id, tables.now()))])


async def mark_return(tables: Tables, guild_id: int) -> None:
    missing = "FROM servers WHERE guild_id = ? AND missing_since IS NOT NULL"
    if await tables.db.read(f"SELECT 1 {missing}", guild_id):
        await tables.db.write([(_MARK_MISSING, (guild_id, None))])


async def forget_missing_servers(tables: Tables, member_of: Container[int]) -> None:
    """Also catches removals that happened while the bot was down.

    It waits some days first: starting with the wrong token must not wipe the database.
    """
    db, now = tables.db, tables.now()
    known = await db.report(
        "SELECT guild_id, missing_since FROM (SELECT guild_id FROM people"
        " UNION SELECT guild_id FROM house_rules UNION SELECT guild_id FROM servers)"
        " LEFT JOIN servers USING (guild_id)"
    )
    for guild_id, missing_since in known:
        if not tables.shards.serves(guild_id):
            continue
        missing = guild_id not in member_of
        if missing != (missing_since is not None):
            await db.write([(_MARK_MISSING, (guild_id, now if missing else None))])
        elif missing and now - missing_since >= MISSING_SERVER_DAYS * 24 * 3600:
            await forget_server(tables, guild_id)
