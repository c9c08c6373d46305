"""A game's rules in two pages: how to play, and everything else that counts."""

from discord import ButtonStyle

from bot.games.contract import Rules
from bot.games.display import boldly_labelled, small, stacked
from bot.games.registry import AnyGame
from bot.languages import N_, _, ngettext
from bot.tables.changes.driver import last_call_seconds
from bot.tables.model import Table
from bot.tables.stored.house_rules import describe_timer
from cogs.screens.buttons import close_button, plain_button
from cogs.screens.components import Message, row, say

FINE_PRINT = "fine-print"


def how_to_play(game: AnyGame, heading: str, house_rules: list[str]) -> Message:
    page = stacked(
        f"### {game.icon} {game.title}", _(game.how_to_play), small(rule_list(heading, house_rules))
    )
    more = plain_button(_("All the details"), FINE_PRINT, game.key, ButtonStyle.primary)
    return say(page, row(more, close_button()))


def fine_print(game: AnyGame, rules: Rules, turn_seconds: int) -> Message:
    page = stacked(
        f"### {game.icon} " + _("{game}: the details", game=game.title),
        game.fine_print(rules),
        _timer(game, turn_seconds),
        _(
            "**Who can win.** You must be there at the end, and have made at least half of your"
            " moves yourself."
        ),
        _("**Picks.** Anyone who is only watching can pick the winner. It is free.")
        if game.contest
        else "",
        _(
            "**Sips and points.** A sip is about 30 ml, and any drink will do. You get penalty"
            " points instead if you choose them, skip a drink, are away or need a break. Points are"
            " never drunk later, and do not change who wins."
        ),
    )
    return say(page, row(plain_button(_("How to play"), "rules", game.key), close_button()))


def rule_list(heading: str, house_rules: list[str]) -> str:
    if not house_rules:
        return ""
    return boldly_labelled(heading, ". ".join(house_rules) + ".")


def table_rules(table: Table) -> list[str]:
    setup = table.setup
    timer = describe_timer(setup.turn_seconds)
    if table.game.has_everyone_choose and (seconds := _last_call(setup.turn_seconds)):
        timer = _("{timer}, or {number} more once half have chosen", timer=timer, number=seconds)
    points = [] if table.pours else [_("Points only: no drinks")]
    return [*table.game.describe_rules(setup.rules), timer, *points]


def _last_call(turn_seconds: int) -> int:
    """0 where it would be no shorter than the timer."""
    seconds = last_call_seconds(turn_seconds)
    return seconds if seconds < turn_seconds else 0


def _timer(game: AnyGame, turn_seconds: int) -> str:
    if not turn_seconds:
        return _("**Time.** There is no timer, but the others can choose not to wait for you.")
    words = ngettext(
        "**Time.** After {count} second the computer moves for you.",
        "**Time.** After {count} seconds the computer moves for you.",
        turn_seconds,
    )
    if seconds := _last_call(turn_seconds):
        when = N_("The last call leaves you {time} if you missed your previous move.")
        if game.has_everyone_choose:
            when = N_(
                "The last call leaves you {time} once half have chosen, or if you missed your"
                " previous move."
            )
        words += " " + _(when, time=ngettext("{count} second", "{count} seconds", seconds))
    return words
