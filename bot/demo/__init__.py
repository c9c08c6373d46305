"""The real bot in a simulated server, in the browser, with no token."""

import asyncio
import signal
import webbrowser
from contextlib import suppress

from bot.demo.server import demo_server


def run_demo(*, port: int | None, open_browser: bool, game: str, language: str) -> None:
    """Blocks until Ctrl-C, SIGTERM, or "End preview session" on the page."""
    # asyncio.run turns Ctrl-C into an orderly cancellation. This gives SIGTERM the same.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(port, open_browser, game, language))


async def _serve(port: int | None, open_browser: bool, game: str, language: str) -> None:
    async with demo_server(port=port, game=game, language=language) as demo:
        url = demo.preview.url
        print(f"The demo is at {url}", flush=True)
        print("It is a simulated server, and nothing is kept. Ctrl-C stops it.", flush=True)
        if open_browser:
            await asyncio.to_thread(webbrowser.open, url)
        await demo.preview.wait_closed()
