"""Public messages that are to come down again. Each is on file until it has, for a restart."""

from cogs.delivery import messages
from cogs.delivery.failures import unless_refused
from cogs.delivery.messages import TemporaryMessage
from cogs.delivery.services import Services


def put_on_file(
    services: Services, kind: str, guild_id: int, channel_id: int, message_id: int
) -> None:
    row = TemporaryMessage(
        id=message_id,
        guild_id=guild_id,
        channel_id=channel_id,
        user_id=0,
        kind=kind,
        token=None,
        message_id=message_id,
        remove_at=0,
    )
    services.tables.db.write_soon(messages.save_temporary(row))


async def take_down(services: Services, channel_id: int, message_id: int) -> None:
    with unless_refused():
        await services.channels.delete(channel_id, message_id)
    services.tables.db.write_eventually(messages.drop_temporary(message_id))
