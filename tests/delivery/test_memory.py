"""What a closed table leaves behind."""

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
