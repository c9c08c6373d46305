"""A night's last table posts its recap exactly once."""

import asyncio

import pytest

from tests.faults.world import HOUR, in_virtual_time


def recaps(world):
    return [m for m in world.channel.public_messages if "the night" in m.text + str(m.attachments)]


@pytest.mark.parametrize("down_for", [None, 5, HOUR])
@pytest.mark.parametrize("after_effect", [False, True])
@in_virtual_time
async def test_whatever_503_or_kill_comes_between(world, after_effect, down_for):
    await world.start()
    await world.hole(world.ann, world.bob)
    outage = world.faults.server_error(
        503, method="POST", path="/channels/*/messages", after_effect=after_effect, times=None
    )
    await world.type(world.ann, "table end")
    await asyncio.sleep(20 * 60 if down_for is None else 3)
    assert outage.hits
    if down_for:
        await world.kill()
        world.clock.now += down_for
    outage.clear()
    if down_for:
        await world.start()
    await asyncio.sleep(60)
    assert len(recaps(world)) == 1
    assert "Thanks for playing." not in [m.text for m in world.channel.public_messages]
    await world.restart()
    await asyncio.sleep(60)
    assert len(recaps(world)) == 1


@in_virtual_time
async def test_a_kill_straight_after_the_commit(world):
    await world.start()
    await world.hole(world.ann, world.bob)
    world.ann.slash(world.channel, "table end")
    while world.table:
        await asyncio.sleep(0.001)
    await world.restart(kill=True)
    await asyncio.sleep(60)
    assert len(recaps(world)) == 1


@pytest.mark.parametrize("method", ["POST", "PATCH"])
@in_virtual_time
async def test_a_kill_before_the_bot_can_learn_that_a_call_landed(world, method):
    await world.start()
    await world.hole(world.ann, world.bob)
    world.bot.room.boards.hear_echo = lambda *echo: None
    call = world.faults.slow(10, method=method, path="/channels/*/messages*", after_effect=True)
    world.ann.slash(world.channel, "table end")
    await asyncio.sleep(3)
    assert call.hits
    await world.restart(HOUR, kill=True)
    await asyncio.sleep(60)
    assert len(recaps(world)) == 1
