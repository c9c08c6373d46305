"""What a closed table leaves behind."""

import asyncio
import gc
import weakref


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


async def test_tables_that_close_during_a_slow_recap_leave_one_task_waiting(club):
    recaps = club.room.boards.recaps
    async with recaps._posting:
        posts = [asyncio.create_task(recaps.post()) for _ in range(50)]
        await asyncio.sleep(0)
        assert sum(not post.done() for post in posts) == 1
    await asyncio.gather(*posts)
