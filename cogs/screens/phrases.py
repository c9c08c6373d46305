"""A table's events in words: its own, and those of its game."""

from bot.games.events import NOT_THEIR_WIN, Fact
from bot.games.phrases import Phrases, template
from bot.games.registry import GAMES
from bot.languages import N_, _

AWAITS_MODERATOR = N_(
    "I was restored from a backup, and may have lost this server's limits. Everyone plays for"
    " points until a moderator uses `/houserules points_only`."
)
_TABLE: Phrases = {
    "table.timed_out": N_("{name} ran out of time, so the computer moved for them."),
    "table.walked_out": N_("The computer took over from {name}."),
    "table.dealt_afresh": N_("I was restored from a backup, so these are new cards."),
    NOT_THEIR_WIN: N_("{name} scores nothing for it, since the computer moved for them."),
    "table.not_your_turn": N_("It's {name}'s move. The board will say when you're up."),
    "table.back": N_("{name} is back."),
}
_CLOSED = {
    "ended": N_("Thanks for playing."),
    "deserted": N_("Everyone left."),
    "idle": N_("Closed after a long quiet spell."),
    "replaced": N_("A new table took its place."),
    "channel deleted": N_("The channel was deleted."),
    "bot removed": N_("The bot left this server."),
}


def worded(what: Fact | str) -> str:
    """As a template, for a cast to fill."""
    game = GAMES.get(what.key.partition(".")[0]) if isinstance(what, Fact) else None
    return template(what, game.phrases if game else _TABLE)


def why_closed(key: str) -> str:
    return _(_CLOSED.get(key, key))


def own_phrase(game_key: str, name: str) -> str:
    """Empty if the game has no words for that."""
    phrase = GAMES[game_key].phrases.get(f"{game_key}.{name}")
    return _(phrase) if isinstance(phrase, str) else ""
