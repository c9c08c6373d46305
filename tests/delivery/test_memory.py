"""What taps and closed tables leave behind."""

import gc
import weakref

import discord

from cogs.delivery.tap import Tap


async def test_a_closed_table_is_freed_without_the_collector(golf):
    await golf.tap(golf.ann, "Draw")
    board = weakref.ref(golf.room.boards.at(golf.channel.id))
    table = weakref.ref(golf.table)
    gc.disable()
    try:
        await golf.slash(golf.ann, "table end")
        await golf.wait(60)
        assert (board(), table()) == (None, None)
    finally:
        gc.enable()


async def test_a_page_that_stays_on_screen_does_not_keep_its_tap(club):
    await club.slash(club.ann, "golf start")
    await club.tap(club.bob, "Join")
    await club.tap(club.ann, "More")
    await club.wait(5)
    gc.collect()
    assert club.private(club.ann) and club.private(club.bob)
    taps = (each for each in gc.get_objects() if isinstance(each, Tap))
    assert [tap for tap in taps if tap.interaction.client is club.env.bot] == []


async def test_a_kept_token_holds_neither_the_tapped_message_nor_whoever_tapped(golf):
    await golf.tap(golf.ann, "Draw")
    await golf.wait(5)
    gc.collect()
    interactions = (each for each in gc.get_objects() if isinstance(each, discord.Interaction))
    kept = [each for each in interactions if each.client is golf.env.bot]
    assert kept and not any(each.message or each.user or each.data for each in kept)
