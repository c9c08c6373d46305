"""Imported once by the process that bots are forked from, so that none of them repeats this."""

from functools import cache

import bot.cli.serve  # noqa: F401
from bot.languages import catalogues
from cogs.delivery import emojis

catalogues.compiled, emojis.draw_emoji = cache(catalogues.compiled), cache(emojis.draw_emoji)
for language in catalogues.LANGUAGES.keys() - {catalogues.ENGLISH}:
    catalogues.compiled(language)
for name in emojis.EMOJI_NAMES:
    emojis.draw_emoji(name)
