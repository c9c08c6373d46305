"""Which servers the bot is in. One that it has left is erased after a week of running."""

from collections.abc import Callable
from functools import partial

from bot.storage import marks
from bot.tables import erasing
from bot.tables.changes import actions
from bot.tables.service import Tables
from bot.tables.stored import house_rules

MISSING_SERVER_DAYS = 7

_SET = (
    "INSERT INTO servers (guild_id, missing_for) VALUES (?, ?)"
    " ON CONFLICT (guild_id) DO UPDATE SET missing_for = excluded.missing_for"
)


async def leave(tables: Tables, guild_id: int) -> None:
    """Its tables close at once. Its data waits, since a kick is often followed by an invite."""
    await tables.act_in_server(guild_id, partial(actions.close, why="bot removed"))
    await tables.db.write([(_SET, (guild_id, 0))])


async def join(tables: Tables, guild_id: int) -> None:
    if not await tables.db.read("SELECT 1 FROM people WHERE guild_id = ?", guild_id):
        await tables.db.write([house_rules.confirm(guild_id)])  # A new server has lost no rules.
    missing = "SELECT 1 FROM servers WHERE guild_id = ? AND missing_for IS NOT NULL"
    if await tables.db.read(missing, guild_id):
        await tables.db.write([(_SET, (guild_id, None))])


async def review(
    tables: Tables, application_id: int, is_in: Callable[[int], bool], ran_for: float
) -> None:
    """Catches removals that happened while the bot was down. `ran_for` is since the last review."""
    db = tables.db
    stored = await db.report(
        "SELECT guild_id, missing_for FROM (SELECT guild_id FROM people"
        " UNION SELECT guild_id FROM house_rules UNION SELECT guild_id FROM servers)"
        " LEFT JOIN servers USING (guild_id)"
    )
    known = {guild_id: since for guild_id, since in stored if tables.shards.serves(guild_id)}
    if not await db.read(marks.READ, marks.APPLICATION):
        # An application that is in none of these servers may be the wrong one.
        if stored and not any(map(is_in, known)):
            return
        await db.write([marks.put(marks.APPLICATION, application_id)])
    for guild_id, missing_for in known.items():
        if is_in(guild_id):
            if missing_for is not None:
                await join(tables, guild_id)
        elif missing_for is None:
            await leave(tables, guild_id)
        elif missing_for + ran_for < MISSING_SERVER_DAYS * 24 * 3600:
            await db.write([(_SET, (guild_id, missing_for + ran_for))])
        else:
            await tables.act_in_server(guild_id, partial(actions.close, why="bot removed"))
            await erasing.forget_server(tables, guild_id)
