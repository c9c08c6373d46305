"""The recap with which a table closes."""

import logging
import secrets

from bot.drinks.recap import recap
from bot.tables.model import Phase
from bot.tables.service import Change
from cogs.delivery.services import Services
from cogs.delivery.wire import FAILURES, describe, unless_refused
from cogs.screens import recap_layout

log = logging.getLogger(__name__)

# Computers can play a hole out after the last tap.
_AFTER_THE_LAST_TAP_SECONDS = 15 * 60


def is_due(change: Change) -> bool:
    """Not for a table that lost its last person to `/drinks forget`, which leaves no trace."""
    table = change.after
    is_remembered = change.before and any(
        player.is_person and table.find(player.id) for player in change.before.seated
    )
    by_choice = table.closed in ("ended", "deserted") and bool(change.actor or is_remembered)
    is_goodbye = table.phase is Phase.CLOSED and (by_choice or table.closed == "idle")
    return is_goodbye and table.has_ranked_result


async def post_recap(services: Services, change: Change) -> None:
    """An idle table closes 12 hours late, so the night is counted back from its last tap."""
    table = change.after
    until = min(services.tables.now(), table.active_at + _AFTER_THE_LAST_TAP_SECONDS)
    night = await recap(services.tables.db, table.guild_id, until)
    if night is None:
        return
    picture = recap_layout.picture(night)
    try:
        # Refused without Attach Files, and then sent in words.
        for upload in (await services.painter.paint(picture), None):
            with unless_refused():
                message = recap_layout.message(picture, upload)
                await services.wire.post(table.channel_id, message, secrets.token_hex(8))
                return
    except FAILURES as error:
        log.info("No recap in channel %d (%s)", table.channel_id, describe(error))
