"""Words in the language of whoever will read them.

English is the source, and each other language is one gettext catalogue. Text that no catalogue
has, such as that of a game from outside, comes back as it is. A value fills a placeholder once and
is never read again, so a name like ``{0}`` stays a name.
"""

from collections.abc import Sequence
from contextvars import ContextVar

from bot.languages import catalogues
from bot.languages.catalogues import ENGLISH, supported

_language = ContextVar("language", default=ENGLISH)


class speaking:
    """A task inherits the language, so whatever writes for another reader must say whose."""

    def __init__(self, locale: str) -> None:
        self._locale = locale

    def __enter__(self) -> None:
        self._token = _language.set(supported(self._locale))

    def __exit__(self, *_error: object) -> None:
        _language.reset(self._token)


def spoken() -> str:
    return _language.get()


def N_(message: str) -> str:
    """Marks a message for the catalogues, to be translated where it is shown."""
    return message


def _(message: str, /, **values: object) -> str:
    words = message
    # A catalogue keeps its own header under the empty message.
    if message and (language := _language.get()) != ENGLISH:
        words = catalogues.load(language).gettext(message)
    return words.format(**values) if values else words


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """The number fills ``{count}``."""
    words = catalogues.load(spoken()).ngettext(singular, plural, count)
    return words.format(count=number(count), **values)


# Babel's locale data takes 6 MB, which a bot that speaks only English can do without.
def number(value: float) -> str:
    if spoken() == ENGLISH or (value == int(value) and value < 1000):
        return f"{value:,.10g}"
    from babel.numbers import format_decimal

    return format_decimal(value, locale=catalogues.babel_name(spoken()))


def listed(words: Sequence[str]) -> str:
    if spoken() == ENGLISH:
        return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))
    from babel.lists import format_list

    return format_list(words, locale=catalogues.babel_name(spoken()))
