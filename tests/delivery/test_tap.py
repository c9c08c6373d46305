"""A tap reads its own fields from Discord's payload. They must be what discord.py would read."""

import pytest
from simcord import interactions

from cogs.delivery.tap import Tap


@pytest.mark.parametrize(
    ("nick", "global_name", "in_server", "name"),
    [
        ("Annie", "Ann Lee", True, "Annie"),
        (None, "Ann Lee", True, "Ann Lee"),
        (None, None, True, "Ann"),
        (None, "Ann Lee", False, "Ann Lee"),
    ],
)
async def test_it_agrees_with_the_library(club, nick, global_name, in_server, name):
    where = {"channel_id": club.channel.id, "guild_id": club.guild.id if in_server else None}
    _record, payload = interactions.base_payload(
        club.env.backend, type=3, user_id=club.ann.id, data={"custom_id": "nh:"}, **where
    )
    member = payload["member"] if in_server else payload
    member["nick"], member["user"]["global_name"] = nick, global_name
    tap = Tap(payload | {"locale": "pt-BR"}, None, club.room.services.wire, club.room.tasks, 0)
    await tap.finish()
    read = tap.interaction
    assert (tap.id, tap.token, tap.language) == (read.id, read.token, read.locale.value)
    assert (tap.guild_id, tap.channel_id) == (read.guild_id or 0, club.channel.id)
    assert (tap.actor.id, tap.actor.name) == (read.user.id, read.user.display_name)
    assert (tap.actor.name, tap.can_attach) == (name, read.app_permissions.attach_files)
