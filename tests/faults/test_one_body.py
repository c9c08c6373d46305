"""The pace and sober mode follow the person, and only a live result tells who drinks."""

import asyncio
import re

import pytest

from tests.faults.world import HOUR, all_tens, in_virtual_time


async def in_another_server(world):
    """The same people, in a server that has never seen them."""
    world.guild = world.add_guild()
    world.ann, world.bob = (
        world.guild.add_member(who.name, user_id=who.id) for who in (world.ann, world.bob)
    )
    world.channel = world.guild.add_channel()
    await asyncio.sleep(1)


async def holes(world, count):
    for _ in range(count):
        await world.hole(world.ann, world.bob)


@in_virtual_time
async def test_the_pace_counts_every_server_and_the_nights_limit_only_its_own(world):
    world.shuffle = all_tens
    await world.start()
    await holes(world, 2)
    await in_another_server(world)
    await holes(world, 2)
    assert world.sips(world.ann) == 12
    assert "44 left" in await world.type(world.ann, "drinks limit")


@pytest.mark.parametrize("has_played_there", [False, True])
@in_virtual_time
async def test_sober_mode_follows_a_person_until_they_choose_there(world, has_played_there):
    world.shuffle = all_tens
    await world.start()
    bob_at_home, home = world.bob, world.channel
    await in_another_server(world)
    if has_played_there:
        await world.type(world.bob, "drinks sober", on=False)
    await bob_at_home.slash(home, "drinks sober", on=True)
    await holes(world, 1)
    assert world.sips(world.bob) == 0
    await world.type(world.bob, "drinks sober", on=False)
    await holes(world, 1)
    assert world.sips(world.bob) == 4
    sql = "SELECT for_points FROM people WHERE guild_id = ? AND user_id = ?"
    assert world.rows(sql, home.guild.id, world.bob.id) == [(1,)]


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("jump", [HOUR, 20 * HOUR, -HOUR])
@in_virtual_time
async def test_only_time_that_has_passed_makes_room(world, jump, restarts):
    world.shuffle = all_tens
    await world.start()
    await holes(world, 3)
    world.clock.epoch += jump
    if restarts:
        await asyncio.sleep(6)
        await world.restart()
    await holes(world, 1)
    assert world.sips(world.ann) == 12
    await asyncio.sleep(HOUR / 2)
    await holes(world, 1)
    assert world.sips(world.ann) == 16


async def a_result(world, game):
    await world.type(world.bob, "drinks sober", on=True)
    await world.deal(game, world.ann, world.bob, timer=0)
    if game == "golf":
        await world.play_out(world.ann, world.bob)
        await asyncio.sleep(60)
    while game == "braindamage" and not world.table.play.state.last:
        seat = world.table.turn
        _seat, verb, argument = world.table.game.cautious_move(world.table.play.state, seat)
        options = {"sips": argument} if argument else {}
        await world.type((world.ann, world.bob)[seat], f"braindamage {verb}", **options)


def tells_who_drinks(board):
    words = re.search(
        r"\d sips?\b(?! or point| per| for every)|penalty point|drinks|stop|owe ", board.text
    )
    return bool(words) or '"nh:pass:' in board.encoded


@pytest.mark.parametrize("how", ["ten minutes", "a stop", "a kill"])
@pytest.mark.parametrize("game", ["golf", "braindamage"])
@in_virtual_time
async def test_a_result_soon_reads_the_same_for_everyone(world, game, how):
    world.shuffle = all_tens
    await world.start()
    await a_result(world, game)
    await asyncio.sleep(8 * 60)
    assert tells_who_drinks(world.board)
    if how == "ten minutes":
        await asyncio.sleep(2 * 60 + 2)
    elif how == "a stop":
        await world.stop()
    else:
        await world.restart(HOUR, kill=True)
        await asyncio.sleep(10)
    assert not tells_who_drinks(world.board), world.board.text


@pytest.mark.parametrize("command", ["table end", "bus start"])
@pytest.mark.parametrize("is_edited", [False, True])
@in_virtual_time
async def test_a_kill_as_a_table_closes_leaves_no_board_that_tells(world, command, is_edited):
    world.shuffle = all_tens
    await world.start()
    await world.type(world.bob, "drinks sober", on=True)
    await world.deal("golf", world.ann, world.bob, holes=1)
    await world.play_out(world.ann, world.bob)
    await asyncio.sleep(120)
    board = world.board
    assert "penalty point" in board.text
    outage = None if is_edited else world.faults.server_error(503, method="PATCH", times=None)
    await world.type(world.ann, command)
    await asyncio.sleep(3)
    await world.kill()
    if outage:
        outage.clear()
    await world.start()
    await asyncio.sleep(60)
    assert not any("penalty point" in each.text for each in world.channel.public_messages)
    assert (board.id in [each.id for each in world.channel.public_messages]) == is_edited
