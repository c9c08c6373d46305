"""The `nineteenth` command."""

import asyncio
import logging
from collections.abc import Sequence

from bot.app import create_bot
from bot.settings import Settings


def main(argv: Sequence[str] | None = None) -> int:
    logging.basicConfig(level=logging.INFO)
    settings = Settings()
    if settings.discord_token is None:
        print("Set DISCORD_TOKEN.")
        return 2
    asyncio.run(create_bot(settings).start(settings.discord_token.get_secret_value()))
    return 0
