"""What is done to the stored tables at a start, before any of them is shown."""

from functools import partial

from bot.storage import marks
from bot.tables import erasing
from bot.tables.changes import actions
from bot.tables.draft import Draft
from bot.tables.service import Tables
from bot.tables.stored.house_rules import ServerRules, server_rules


async def load(tables: Tables) -> None:
    await tables.load()
    await erasing.carry_out_erasures(tables)
    restored: dict[str, str] = dict(await tables.db.read(marks.STARTING_WITH, marks.RESTORED))
    for table in tables.all():
        if state := restored.get(str(table.id)):
            server = await server_rules(tables.db, table.guild_id, table.setup.server.language)
            await tables.act(table.channel_id, None, partial(_after_restore, server, state))
    await erasing.compact(tables.db)


def _after_restore(server: ServerRules, state: str, draft: Draft) -> None:
    draft.writes.append(marks.remove(f"{marks.RESTORED}{draft.table.id}"))
    actions.after_restore(draft, server, may_have_moved=state == marks.MOVED)
