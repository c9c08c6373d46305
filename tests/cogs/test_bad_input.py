"""Each mistake gets a short private answer and changes nothing."""

import logging
import re

import discord
import pytest
from simcord.actors import _component_interaction
from simcord.backend.models import Overwrite
from simcord.interactions import base_payload

from tests.cogs.club import play_to_reveal


async def press(club, who, custom_id, on):
    """A tap on a button that the message no longer has, as a slow phone sends it."""
    data = {"custom_id": custom_id, "component_type": 2}
    result = await _component_interaction(who, on.stored, data)
    assert result.ephemeral
    return club.answer(result)


def id_of(message, label):
    return next(part["custom_id"] for part in message.parts if part.get("label") == label)


@pytest.mark.parametrize(
    ("who", "command", "options", "advice"),
    [
        ("bob", "golf draw", {}, "It's Ann's turn"),
        ("spectator", "golf draw", {}, "not at this table"),
        ("spectator", "golf peek", {"slot": 1}, "not at this table"),
        ("spectator", "table leave", {}, "not at this table"),
        ("ann", "golf take", {}, "Tap **Draw**"),
        ("ann", "golf swap", {"slot": 1}, "not holding a card"),
        ("ann", "braindamage hit", {}, "playing Golf"),
        ("ann", "table join", {}, "already at this table"),
        ("ann", "table begin", {}, "already begun"),
        ("ann", "table next", {}, "Finish it first"),
        ("ann", "table resume", {}, "is in play"),
        ("ann", "table record", {}, "stays secret"),
        ("ann", "drinks pass", {}, "no drink"),
        ("bob", "table end", {}, "Manage Messages"),
        ("bob", "table pause", {}, "Manage Messages"),
        ("bob", "houserules limit", {"sips": 5}, "Manage Server"),
        ("cy", "braindamage start", {}, "already has a table"),
    ],
)
async def test_a_refusal_says_what_to_do(golf, who, command, options, advice):
    assert advice in await golf.refused(getattr(golf, who), command, **options)


async def test_without_a_table_or_a_second_player(club):
    for command in ("golf draw", "table join", "table show", "braindamage peek"):
        assert "/golf start" in await club.refused(club.ann, command)
    await club.slash(club.ann, "golf start")
    assert "Add computer" in await club.refused(club.ann, "table begin")
    assert "hasn't begun" in await club.refused(club.ann, "golf draw")


async def test_an_eleventh_person_waits_but_a_computer_gives_way(club):
    await club.slash(club.ann, "golf start", computers=9)
    for number in range(9):
        await club.tap(club.member(f"Guest {number}"), "Join")
    assert "🤖" not in club.board.text
    assert "number 1 in line" in await club.slash(club.bob, "table join")


async def test_a_double_tap_moves_once(golf):
    draw = id_of(golf.board, "Draw")
    await golf.tap(golf.ann, "Draw")
    assert "You drew" in await press(golf, golf.ann, draw, golf.board)
    assert len(golf.table.play.moves) == 1


async def test_a_peek_or_call_does_not_stale_the_turn(golf):
    draw = id_of(golf.board, "Draw")
    await golf.peek(golf.bob, 1)
    await golf.call(golf.bob)
    assert "You drew" in await press(golf, golf.ann, draw, golf.board)


async def test_buttons_of_an_earlier_hole_or_table_do_nothing(golf):
    call = id_of(golf.board, "GOLF!")
    await play_to_reveal(golf)
    await golf.slash(golf.ann, "table next")
    assert "earlier board" in await press(golf, golf.ann, call, golf.board)
    assert "earlier board" in await press(golf, golf.ann, "nh:not one of ours", golf.board)
    board = golf.board
    await golf.slash(golf.ann, "table end")
    assert "has closed" in await press(golf, golf.ann, call, board)
    await golf.start("golf")
    assert "earlier board" in await press(golf, golf.ann, call, golf.board)
    assert golf.table.play.moves == ()


async def test_a_command_in_a_dm(club):
    command = {"id": "1", "type": 1, "name": "golf", "options": [{"type": 1, "name": "start"}]}
    dm = club.env.create_user("Dee")
    record, payload = base_payload(
        club.env.backend,
        type=2,
        channel_id=dm.dm_channel.id,
        guild_id=None,
        user_id=dm.id,
        data=command,
    )
    club.env.backend.emit("INTERACTION_CREATE", payload)
    await club.env.settle()
    assert record.ephemeral
    assert "server channels only" in club.messages(dm, dm.dm_channel)[0].text
    assert club.dump() == ""


async def test_a_missing_permission_is_named(club):
    muted = {club.guild.me: discord.PermissionOverwrite(send_messages=False)}
    club.channel = club.guild.create_text_channel("muted", overwrites=muted)
    assert "**Send Messages**" in await club.refused(club.ann, "golf start")


async def test_an_unexpected_error_is_logged_under_the_id_that_the_player_gets(golf, caplog):
    def jam(cards):
        raise RuntimeError("the shuffler jammed")

    await play_to_reveal(golf)
    golf.room.tables.shuffle = jam
    answer = await golf.refused(golf.ann, "table next")
    [logged] = [record for record in caplog.records if record.levelno >= logging.ERROR]
    assert re.search(r"`(\w+)`", answer)[1] in logged.getMessage()
    assert "jammed" not in answer
    caplog.clear()


async def test_tables_in_a_channel_a_thread_and_a_voice_chat_keep_apart(golf):
    thread = await golf.env.bot.get_channel(golf.channel.id).create_thread(
        name="side", type=discord.ChannelType.public_thread
    )
    places = [*golf.channel.threads, golf.guild.create_voice_channel("Bar")]
    assert places[0].id == thread.id
    before = golf.table
    for place in places:
        await golf.slash(golf.ann, "golf start", place, computers=1)
        await golf.slash(golf.ann, "table begin", place)
        assert "You drew" in await golf.slash(golf.ann, "golf draw", place)
    await golf.slash(golf.ann, "table end", places[0])
    assert golf.table is before
    assert {table.channel_id for table in golf.room.tables.all()} == {golf.channel.id, places[1].id}


async def test_a_voice_channel_needs_connect(club):
    channel = club.guild.create_voice_channel("lounge")
    club.env.backend.channels[channel.id].overwrites.append(
        Overwrite(club.guild.id, 0, 0, discord.Permissions(connect=True).value)
    )
    host = club.member("Host", administrator=True)
    assert "**Connect**" in await club.slash(host, "golf start", channel)
