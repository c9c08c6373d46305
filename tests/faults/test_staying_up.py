"""Outages, bumpy reconnects, removals and the wrong token."""

import asyncio

import discord
import pytest

from bot.storage.errors import OtherApplication
from tests.faults.players import steps_on
from tests.faults.world import DAY, HOUR, in_virtual_time


@pytest.mark.parametrize(
    ("code", "mishaps"),
    [
        *((1001, [503, 1001]), (4000, [1001] * 5), (4000, ["not json", 502, '{"op": 10}'])),
        *((code, []) for code in (4010, 4011, 4013)),
    ],
)
@in_virtual_time
async def test_no_gateway_fault_ends_the_bot(world, code, mishaps):
    await world.start()
    await world.deal("golf", world.ann, world.bob, timer=0)
    world.gateway.mishaps += mishaps
    world.gateway.drop(code=code)
    await asyncio.sleep(300)
    assert not world.gateway.mishaps and "You drew" in await world.type(world.ann, "golf draw")


@in_virtual_time
async def test_nor_does_one_at_the_start_but_a_refused_token_does(world):
    world.faults.server_error(503, path="/gateway/bot", times=2)
    world.gateway.mishaps += [503] * 1100
    await world.start()
    world.gateway.drop(code=4004)
    with pytest.raises(discord.ConnectionClosed):
        await asyncio.wait_for(world.running, 60)


@in_virtual_time
async def test_a_crash_loop_never_uses_up_the_days_logins(world):
    world.logins_left, began = 30, world.clock.now
    for _ in range(5):
        await world.start()
        await world.stop()
    day_left = DAY - (world.clock.epoch + began) % DAY
    assert world.logins_left == 25 and world.clock.now - began > day_left * 0.49


@pytest.mark.parametrize("fault", ["server_error", "slow"])
@pytest.mark.parametrize("timer", [15, 90])
@in_virtual_time
async def test_clocks_wait_while_the_board_cannot_be_shown(world, fault, timer):
    await world.start()
    await world.deal("golf", world.ann, world.bob, timer=timer)
    await world.type(world.ann, "golf peek", slot=1)
    outage = getattr(world.faults, fault)(503, times=None)
    world.bob.slash(world.channel, "golf call")
    await asyncio.sleep(200)
    outage.clear()
    assert [player.misses for player in world.table.players] == [0, 0]
    for _ in range(30):
        await asyncio.sleep(1)
        if "last turn" in world.board.text:
            break
    assert steps_on(world.board) == {(1, world.table.play.step)} and "last turn" in world.board.text
    await asyncio.sleep(timer + 30)
    assert world.table.players[0].misses == 1 and "Gone in" not in world.told(world.ann)


@in_virtual_time
async def test_an_outage_that_only_a_nudge_meets_costs_no_turn(world):
    await world.start()
    await world.deal("golf", world.ann, world.bob, timer=15)
    world.faults.server_error(503, times=None)
    await asyncio.sleep(200)
    assert world.table.play.moves == ()


@in_virtual_time
async def test_another_applications_token_is_refused_until_the_database_is_unbound(world):
    await world.start()
    await world.hole(world.ann, world.bob)
    await world.stop()
    world.application["id"] = "1234567"
    with pytest.raises(OtherApplication, match="nineteenth unbind"):
        await world.start()
    assert (await world.command_line("unbind"))[0] == 0
    await world.start()
    assert world.rows("SELECT value FROM marks WHERE name = 'application'") == [(1234567,)]
    assert world.table and len(world.rows("SELECT * FROM ledger")) == 2


@in_virtual_time
async def test_only_time_spent_running_counts_toward_erasing_a_server(world):
    await world.start()
    await world.hole(world.ann, world.bob)
    await world.stop()
    world.guild.remove_bot(notify=False)
    for _ in range(2):
        await world.restart(8 * DAY)
    assert world.table is None and world.rows("SELECT missing_for FROM servers") == [(0,)]
    world.rows("UPDATE servers SET missing_for = ?", 7 * DAY - 1.5 * HOUR)
    for rows_left in (2, 0):
        await asyncio.sleep(HOUR)
        assert len(world.rows("SELECT * FROM ledger")) == rows_left


@in_virtual_time
async def test_a_removal_during_an_outage_is_noticed_without_a_restart(world):
    await world.start()
    await world.deal("golf", world.ann, world.bob)
    world.gateway.drop(resumable=False, down_for=30)
    world.guild.remove_bot(notify=False)
    await asyncio.sleep(120)
    assert world.table is None and world.rows("SELECT missing_for FROM servers") == [(0,)]
