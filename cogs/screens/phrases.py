"""A table's events in words: its own, and those of its game."""

from bot.games.display import owes_text
from bot.games.events import Fact
from bot.games.phrases import Phrases, template
from bot.games.registry import GAMES
from bot.tables.model import News, Play

_TABLE: Phrases = {
    "table.timed_out": "{name} ran out of time, so the computer moved",
    "table.walked_out": "The computer took over from {name}",
    "table.back": "{name} is back",
}
_CLOSED = {
    "ended": "The table was ended.",
    "deserted": "Everyone left.",
    "idle": "Closed after a long quiet spell.",
    "replaced": "A new table took its place.",
    "channel deleted": "The channel was deleted.",
    "bot removed": "The bot left this server.",
}


def worded(what: Fact | str) -> str:
    """As a template, for a cast to fill."""
    books = (_TABLE, *(game.phrases for game in GAMES.values()))
    key = what.key if isinstance(what, Fact) else None
    return template(what, next((book for book in books if key in book), {}))


def news_line(play: Play, news: News) -> str:
    line, booking = worded(news.what), play.booking(news.serial)
    return line.replace("{owes}", owes_text(booking.sips, booking.points)) if booking else line


def why_closed(key: str) -> str:
    return _CLOSED.get(key, key)
