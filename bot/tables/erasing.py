"""Deleting what is stored about a person or a server."""

from collections.abc import Container
from contextlib import suppress
from functools import partial

from bot.storage.database import Statement
from bot.tables.changes import actions, seating
from bot.tables.draft import Draft
from bot.tables.service import NoTable, Tables

MISSING_SERVER_DAYS = 7

_PERSONAL = ("totals", "record_seats", "temporary_messages", "people")
_SERVER_WIDE = (
    "totals",
    "temporary_messages",
    "house_rules",
    "erasures",
    "set_aside",
    "command_servers",
    "results_since",
)
_MARK_MISSING = (
    "INSERT INTO servers (guild_id, missing_since) VALUES (?, ?)"
    " ON CONFLICT (guild_id) DO UPDATE SET missing_since = excluded.missing_since"
)
# A snapshot writes each player as {"id":123,...}.
_MENTIONS = """instr(snapshot, '"id":' || ? || ',')"""


async def forget_person(tables: Tables, user_id: int) -> None:
    """In every server."""
    request = (
        "INSERT OR REPLACE INTO erasures (guild_id, channel_id, user_id, table_id)"
        f" SELECT guild_id, channel_id, ?, id FROM tables WHERE {_MENTIONS}"
    )
    await tables.db.write([(request, (user_id, user_id))])
    await carry_out_erasures(tables)
    await _delete_person(tables, user_id)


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
        (f"DELETE FROM {name} WHERE user_id = ? AND table_id = ?", (user_id, table_id))
        for name in ("ledger", "feats", "results", "badges", "record_seats")
    ]
    writes += [
        (f"DELETE FROM {name} WHERE user_id = ? AND channel_id = ?", (user_id, channel_id))
        for name in ("temporary_messages", "erasures")
    ]
    emptied = "DELETE FROM totals WHERE user_id = ? AND NOT (sips OR points OR wins)"
    await tables.db.write([*writes, (emptied, (user_id,))])
    await tables.db.scrub_log()


async def _delete_person(tables: Tables, user_id: int) -> None:
    db = tables.db
    for large in ("ledger", "feats", "results", "badges"):
        await db.delete_in_batches(large, "user_id = ?", user_id)
    await db.delete_in_batches("set_aside", _MENTIONS, user_id)
    await db.write([(f"DELETE FROM {name} WHERE user_id = ?", (user_id,)) for name in _PERSONAL])
    await db.scrub_log()


async def forget_server(tables: Tables, guild_id: int) -> None:
    await tables.act_in_server(guild_id, partial(actions.close, why="bot removed"))
    db = tables.db
    for large in ("ledger", "feats", "results", "badges", "records"):
        await db.delete_in_batches(large, "guild_id = ?", guild_id)
    # Last, because these are how a half-finished purge is noticed and taken up again.
    names = (*_SERVER_WIDE, "people", "servers")
    await db.write([(f"DELETE FROM {name} WHERE guild_id = ?", (guild_id,)) for name in names])
    await db.scrub_log()


async def note_removal(tables: Tables, guild_id: int) -> None:
    """Its tables close at once. Its data waits, since a kick is often followed by an invite."""
    await tables.act_in_server(guild_id, partial(actions.close, why="bot removed"))
    await tables.db.write([(_MARK_MISSING, (guild_id, tables.now()))])


async def note_return(tables: Tables, guild_id: int) -> None:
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
