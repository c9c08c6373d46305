"""The languages on offer, and their catalogues. Each is compiled when it is first needed."""

import gettext
import io
from functools import cache, lru_cache
from importlib.resources import files
from importlib.resources.abc import Traversable

ENGLISH = "en-US"

LANGUAGES = {
    ENGLISH: "English",
    "de": "Deutsch",
    "es-ES": "Español",
    "fr": "Français",
    "pl": "Polski",
    "pt-BR": "Português do Brasil",
    "ru": "Русский",
}
"""By Discord's locale code, each under its own name."""

VARIANTS = {"en-GB": "English (UK)", "es-419": "Español (Latinoamérica)"}
"""Locales that share the catalogue of the language with the same first part."""


@lru_cache(maxsize=128)
def supported(locale: str) -> str:
    """The language in which to speak to that locale."""
    codes = {code.lower(): code for code in LANGUAGES}
    codes |= {code.partition("-")[0]: code for code in LANGUAGES}
    wanted = locale.lower().replace("_", "-")
    return codes.get(wanted) or codes.get(wanted.partition("-")[0], ENGLISH)


def babel_name(language: str) -> str:
    return language.replace("-", "_")


def source(language: str) -> Traversable:
    return files("bot.languages") / f"{babel_name(language)}.po"


@cache
def load(language: str) -> gettext.NullTranslations:
    return gettext.NullTranslations() if language == ENGLISH else compiled(language)


def compiled(language: str) -> gettext.NullTranslations:
    """A missing or fuzzy message is left out, and so shows in English."""
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    binary = io.BytesIO()
    with source(language).open("rb") as text:
        write_mo(binary, read_po(text))
    binary.seek(0)
    return gettext.GNUTranslations(binary)
