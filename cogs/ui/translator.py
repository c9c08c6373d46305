"""The descriptions of commands, options and choices, in each language. Names stay English."""

from functools import cache

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location
from discord.app_commands import locale_str

from bot.languages import catalogues
from bot.languages.catalogues import ENGLISH, supported

_TRANSLATED = {
    Location.group_description,
    Location.command_description,
    Location.parameter_description,
    Location.choice_name,
}


def described(message: str, **values: str) -> locale_str:
    """A description with placeholders."""
    return locale_str(message.format(**values), source=message, values=values)


class Translator(app_commands.Translator):
    """It has catalogues of its own, which go with it: most will never be needed for play."""

    def __init__(self) -> None:
        self._catalogue = cache(catalogues.compiled)

    async def translate(
        self,
        string: locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location not in _TRANSLATED or (language := supported(locale.value)) == ENGLISH:
            return None
        words = self._catalogue(language).gettext(string.extras.get("source", string.message))
        words = words.format(**string.extras["values"]) if string.extras else words
        return None if words == string.message else words
