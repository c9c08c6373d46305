"""Each of these holds one check in delivery that nothing else would notice the loss of."""

import asyncio

from tests.cogs.club import DEAL, stacked
from tests.faults.world import in_virtual_time

CALLBACKS = {"method": "POST", "path": "/interactions/*"}
FOLLOW_UPS = {"method": "POST", "path": "/webhooks/*"}


async def golf(world):
    world.shuffle = stacked(DEAL)
    await world.start()
    await world.deal("golf", world.ann, world.bob, timer=0)


async def until_a_peek_shows(world):
    async with asyncio.timeout(30):
        while "Remember" not in world.told(world.ann):
            await asyncio.sleep(0.01)


@in_virtual_time
async def test_a_token_that_reaches_the_board_is_never_given_a_hidden_card(world):
    await golf(world)
    await world.type(world.ann, "golf draw")
    await world.stop()
    # As after a kill, when the answer that was meant to be private went to the board instead.
    world.rows("UPDATE temporary_messages SET token = (SELECT token FROM boards)")
    board = world.board
    await world.start()
    await asyncio.sleep(30)
    assert not any("You drew" in message.text for message in world.public_history)
    assert world.board is board


@in_virtual_time
async def test_a_peek_in_a_follow_up_goes_even_if_discords_reply_is_lost(world):
    await golf(world)
    world.faults.slow(20, **CALLBACKS)
    lost = world.faults.server_error(502, after_effect=True, **FOLLOW_UPS)
    await world.ann.slash(world.channel, "golf peek", slot=1).outcome()
    await asyncio.sleep(60)
    assert lost.hits and "Remember" not in world.told(world.ann)


@in_virtual_time
async def test_a_peek_is_on_file_before_it_is_on_screen(world):
    await golf(world)
    with world.slow_disk(0.5):
        world.ann.slash(world.channel, "golf peek", slot=1)
        await until_a_peek_shows(world)
        await world.restart(kill=True)
    await asyncio.sleep(30)
    assert "Remember" not in world.told(world.ann)


@in_virtual_time
async def test_a_token_that_has_no_calls_left_is_given_a_rest(world):
    await golf(world)
    world.limits.strict = True
    for command in ("pause", "resume") * 6 + ("pause",):
        await world.ann.slash(world.channel, f"table {command}")
        await asyncio.sleep(0.1)
    await asyncio.sleep(5)
    assert "Paused" in world.board.text
    assert [call.path for call in world.calls.matching() if call.status == 429] == []


@in_virtual_time
async def test_a_peek_that_landed_goes_though_its_repeat_was_turned_away(world):
    await golf(world)
    world.faults.server_error(502, after_effect=True, **CALLBACKS)
    limit = world.faults.rate_limit(14, times=None, **CALLBACKS)
    world.ann.slash(world.channel, "golf peek", slot=1)
    await until_a_peek_shows(world)
    await asyncio.sleep(60)
    assert limit.hits and "Remember" not in world.told(world.ann)


@in_virtual_time
async def test_a_kill_tidies_nothing_away(world):
    """Or the tests that rest on it would be tests of a clean stop."""
    await golf(world)
    await world.type(world.ann, "golf peek", slot=1)
    calls, stored = len(world.calls.matching()), world.rows("SELECT * FROM tables")
    await world.kill()
    assert "Remember" in world.told(world.ann)
    assert (len(world.calls.matching()), world.rows("SELECT * FROM tables")) == (calls, stored)
