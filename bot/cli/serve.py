"""`nineteenth`: the bot itself, from logging in to stopping."""

import asyncio
import gc
import logging
import time

from bot.app import NineteenthHole
from bot.cli.advice import discord_advice, storage_advice
from bot.cli.configuration import load_settings, require_token
from bot.cli.logs import finish_logging, start_logging
from bot.cli.signals import StopSignals
from bot.settings import Settings
from cogs.delivery.invitation import invite_link

log = logging.getLogger(__name__)

_CLOSING_SECONDS = 8


def serve(stop: StopSignals) -> None:
    settings = load_settings()
    token = require_token(settings)
    start_logging(settings.log_level, token=token)
    log.info("Database: %s", settings.database_path.absolute())
    # The collector's full passes stop every table at once. Spare them all that was imported, and
    # most of a move's short-lived objects.
    gc.freeze()
    gc.set_threshold(20_000)
    try:
        with discord_advice(), storage_advice(settings.database_path):
            asyncio.run(_run_until_stopped(settings, token, stop))
        log.info("Stopped")
    finally:
        finish_logging()


async def _run_until_stopped(settings: Settings, token: str, stop: StopSignals) -> None:
    loop = asyncio.get_running_loop()
    stopping = asyncio.Event()
    bot = NineteenthHole(settings, time.time)
    stop.on_request = lambda: loop.call_soon_threadsafe(stopping.set)
    try:
        if stop.requested:
            return
        running = asyncio.create_task(bot.start(token))
        running.add_done_callback(lambda _: stopping.set())
        announcing = asyncio.create_task(_announce_login(bot))
        await stopping.wait()
        announcing.cancel()
        # Cancel before closing, or a start-up in progress would reopen what was just closed.
        running.cancel()
        await asyncio.wait([running], timeout=_CLOSING_SECONDS)
        if running.done() and not running.cancelled():
            running.result()
    finally:
        stop.on_request = None
        await bot.close()


async def _announce_login(bot: NineteenthHole) -> None:
    await bot.wait_for("connect")
    log.info("Logged in as %s", bot.user)
    log.info("Invite link: %s", invite_link(bot.application_id or 0))
