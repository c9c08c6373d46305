"""SimCord, adapted for a bot that acts on timers. It relies on the pinned version's internals."""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from importlib.resources import files
from typing import Any
from unittest.mock import patch

import simcord
from simcord.preview._server import PreviewServer

from cogs.screens.components import walk

_POLL_SECONDS = 0.001
_BEAT_SECONDS = 0.2


class SteppedEnv(simcord.Env):
    """Timers fire only through `advance_time`, so a tap never waits for the computer's moves."""

    def __init__(self, bot: Any) -> None:
        super().__init__(bot, settle_timeout=60)
        self.locales: dict[int, str] = {}
        """By user. SimCord says that everyone's is en-US."""
        self.backend.subscribers.insert(0, self.set_locale)

    def set_locale(self, event: str, payload: Any) -> None:
        if event == "INTERACTION_CREATE":
            user = payload["member"]["user"] if "member" in payload else payload["user"]
            payload["locale"] = self.locales.get(int(user["id"]), payload["locale"])

    def _schedule_timer(self, record: Any, *args: Any, **kwargs: Any) -> None:
        if record.when - self._virtual_time < _POLL_SECONDS:
            super()._schedule_timer(record, *args, **kwargs)

    async def _settle_internal(self, **options: Any) -> None:
        await super()._settle_internal(**{**options, "idle": _POLL_SECONDS})


@contextmanager
def following_the_chat() -> Iterator[None]:
    """A preview that starts meanwhile serves `follow.js` with its own script."""
    serve = PreviewServer._static

    async def with_ours(server: PreviewServer, request: Any) -> Any:
        response = await serve(server, request)
        if request.path == "/app.js":
            response.text += files(__package__).joinpath("follow.js").read_text("utf-8")
        return response

    with patch.object(PreviewServer, "_static", with_ours):
        yield


class LivePreview:
    """Keeps simulated time in step with real time, and the page in step with the bot."""

    def __init__(self, env: simcord.Env, preview: Any) -> None:
        self._env = env
        self._preview = preview
        self.busy = asyncio.Lock()
        """SimCord does one thing at a time. Hold this to act on the simulated server."""
        self._steady: set[str] = set()
        self._act = preview._action
        preview._action = self._page_action
        # SimCord vets each image in a new process, eight at most, which is too slow and too few
        # for a table of cards. Only the bot makes images here, so they are served as they are.
        prepare = preview._prepare_asset
        preview._prepare_asset = lambda page, asset, **_: prepare(page, asset, download=True)

    async def run(self, on_beat: Callable[[], None]) -> None:
        loop = asyncio.get_running_loop()
        then, shown = loop.time(), len(self._env.http_requests)
        while True:
            await asyncio.sleep(_BEAT_SECONDS)
            async with self.busy:
                before, now = self._buttons(), loop.time()
                await self._env.advance_time(now - then)
                then = now
                on_beat()
                if len(self._env.http_requests) != shown:
                    shown = len(self._env.http_requests)
                    self._steady = {
                        key for key, ids in self._buttons().items() if before.get(key) == ids
                    }
                    await self._preview.refresh()

    async def _page_action(self, context_id: str | None, body: Mapping[str, Any]) -> Any:
        async with self.busy:
            # The page polls, so it is briefly one refresh behind, and SimCord would drop the tap.
            # That is needless unless the refresh changed the tapped message's buttons.
            revision = self._preview._get_page(context_id).revision
            target = body.get("target_id")
            unaffected = target is None or str(target) in self._steady
            if unaffected and body.get("published_revision") in (revision - 1, revision - 2):
                body = {**body, "published_revision": revision}
            # Or the answer's times would be counted from the last refresh, however long ago.
            self._preview._advance_presentation_time()
            return await self._act(context_id, body)

    def _buttons(self) -> dict[str, list[str | None]]:
        return {
            str(message.id): [part.get("custom_id") for part in walk(message.components)]
            for channel in self._env.backend.messages.values()
            for message in channel.values()
        }
