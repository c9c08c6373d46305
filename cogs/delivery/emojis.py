"""Uploading the deck as application emojis. Until all are there, cards are plain text."""

import asyncio
import logging

import discord

from bot.tasks import Tasks
from cogs.art.deck import EMOJI_NAMES, draw_emoji
from cogs.delivery.failures import FAILURES, describe
from cogs.screens.card_faces import CardFaces

log = logging.getLogger(__name__)

_LONGEST_WAIT_SECONDS = 6 * 3600


class CardArt(CardFaces):
    async def install(
        self, client: discord.Client, tasks: Tasks, upload: bool, wait: float = 60
    ) -> None:
        """After a failure it waits that long, and twice as long after the next."""
        try:
            if await self.load(client, tasks, upload=upload):
                log.info("Card art is ready")
                return
        except FAILURES as error:
            log.warning("Card art is not ready (%s), so cards are text for now", describe(error))
            if isinstance(error, discord.RateLimited):
                wait = error.retry_after
        tasks.later(
            wait, lambda: self.install(client, tasks, upload, min(wait * 2, _LONGEST_WAIT_SECONDS))
        )

    async def load(self, client: discord.Client, tasks: Tasks, *, upload: bool) -> bool:
        """Discord's list is the only record of progress, so an interrupted upload just goes on."""
        emojis = {emoji.name: emoji for emoji in await client.fetch_application_emojis()}
        for name in EMOJI_NAMES:
            if upload and name not in emojis and not tasks.closing:
                image = await asyncio.to_thread(draw_emoji, name)
                emojis[name] = await client.create_application_emoji(name=name, image=image)
        if is_whole := all(name in emojis for name in EMOJI_NAMES):
            self.use(emojis)
        return is_whole
