"""What is done to the stored tables at a start, before any of them is shown."""

from functools import partial

from bot.storage import marks
from bot.tables import erasing
from bot.tables.changes import actions
from bot.tables.draft import Draft
from bot.tables.service import Tables


async def load(tables: Tables) -> None:
    await tables.load()
    await erasing.carry_out_erasures(tables)
    restored: dict[str, str] = dict(await tables.db.read("SELECT name, value FROM marks"))
    for table in tables.all():
        if (name := f"{marks.DEAL_AFRESH}{table.id}") in restored:
            await tables.act(table.channel_id, None, partial(_deal_afresh, name, restored[name]))
    await erasing.compact(tables.db)


def _deal_afresh(mark: str, secret: str, draft: Draft) -> None:
    draft.writes.append(marks.remove(mark))
    if draft.table.next_secret == secret:
        actions.deal_afresh(draft)
