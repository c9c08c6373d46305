"""Taps reach the bot as they reach any other: through discord.py's own events."""

from simcord import interactions
from simcord.backend.serializers import message_payload


def payload_for(club, who, custom_id):
    backend, board = club.env.backend, club.board
    record, payload = interactions.base_payload(
        backend,
        type=3,
        channel_id=club.channel.id,
        guild_id=club.guild.id,
        user_id=who.id,
        data={"custom_id": custom_id, "component_type": 2},
    )
    record.source_message_id = board.id
    return payload | {"message": dict(message_payload(backend, board.stored))}


async def test_a_hosts_own_listener_hears_buttons_and_has_its_own_to_itself(golf):
    heard = []

    async def on_interaction(interaction):
        heard.append((interaction.custom_id.split(":")[0], interaction))

    golf.env.bot.add_listener(on_interaction)
    await golf.tap(golf.ann, "Draw")
    golf.env.backend.emit("INTERACTION_CREATE", payload_for(golf, golf.ann, "theirs:1"))
    await golf.env.settle()
    assert [(whose, each.response.is_done()) for whose, each in heard] == [
        ("nh", True),
        ("theirs", False),
    ]


async def test_a_tap_that_names_its_channel_by_id_alone_is_answered(golf):
    payload = payload_for(golf, golf.ann, golf.board.id_of("move"))
    payload["channel_id"] = payload.pop("channel")["id"]
    golf.env.backend.emit("INTERACTION_CREATE", payload)
    await golf.env.settle()
    assert "You drew" in golf.told(golf.ann)
