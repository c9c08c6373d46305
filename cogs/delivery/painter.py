"""Drawing pictures off the event loop."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor

from bot.games.pictures import Picture
from cogs.art.description import alt_text
from cogs.art.drawing import draw_picture
from cogs.screens.components import Upload


class Painter:
    def __init__(self) -> None:
        # One thread: more would only compete with the event loop, and each holds its own memory.
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="painter")

    async def paint(self, picture: Picture) -> Upload:
        data = await asyncio.get_running_loop().run_in_executor(self._thread, draw_picture, picture)
        # A title can hold a name, and `attachment://` takes only plain characters.
        stem = "-".join(re.findall("[a-z0-9]+", picture.title.lower())) or "picture"
        return Upload(f"{stem}.png", data, alt_text(picture))

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
