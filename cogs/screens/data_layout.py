"""What someone is told about their own limit, drinks and data."""

import math

from discord import ButtonStyle

from bot.drinks.ledger import Entry
from bot.drinks.limits import TOO_LARGE, Allowance
from bot.games.display import stacked
from bot.games.registry import GAMES
from bot.languages import _, ngettext
from cogs.screens import notices
from cogs.screens.buttons import close_button, plain_button
from cogs.screens.components import Message, row, say
from cogs.screens.phrases import own_phrase


def limit(own: int | None, servers: int, night: Allowance | None, now: float) -> Message:
    words = ngettext(
        "You have no limit of your own. This server's is {count} sip in 12 hours.",
        "You have no limit of your own. This server's is {count} sips in 12 hours.",
        servers,
    )
    if own is not None:
        words = ngettext(
            "Your limit here is {count} sip in 12 hours.",
            "Your limit here is {count} sips in 12 hours.",
            own,
        )
    if own is not None and servers < own:
        words += " " + ngettext(
            "This server's limit of {count} sip is lower, so that one applies.",
            "This server's limit of {count} sips is lower, so that one applies.",
            servers,
        )
    words = stacked(words, _tonight(night, now))
    clear = [] if own is None else [plain_button(_("Clear my limit"), "no-limit")]
    return say(words, row(*clear, close_button()))


def _tonight(night: Allowance | None, now: float) -> str:
    if night is None or night.must_be_asked:
        return _("For now you get points, not sips.")
    left = ngettext("You have {count} left.", "You have {count} left.", night.left)
    words = f"{left} " + _("Past that, you get penalty points.")
    too_much = max(1, math.floor(night.room(now)) + 1)
    paced = night.pace(too_much, now) if too_much <= night.left else None
    return stacked(notices.pace(paced), words) if paced and paced.key != TOO_LARGE else words


def passed(drink: Entry, struck: int) -> str:
    if not struck:
        return _("You're out of the count. It had already covered your sips.")
    reason = own_phrase(drink.game, f"for.{drink.reason}") or drink.reason
    # Translators: {which} is the game, then such as "a hole, 2 minutes ago".
    words = ngettext(
        "Skipped ({which}): {count} sip less to drink, as penalty points.",
        "Skipped ({which}): {count} sips less to drink, as penalty points.",
        struck,
        which=f"{GAMES[drink.game].title}, {reason}, <t:{drink.at:.0f}:R>",
    )
    if covered := drink.sips - struck:
        # Translators: sips that were drunk before the pass.
        words += " " + ngettext(
            "The count had covered {count}.", "The count had covered {count}.", covered
        )
    return words


def dry_until(moment: float) -> str:
    return _(
        "Since your count and choices are gone, you play for points until {time}.",
        time=f"<t:{moment:.0f}:f>",
    )


def confirm_forget() -> Message:
    return say(
        _(
            "Delete your tab, stats, badges and settings in **every** server, and take your"
            " name out of all game records? You also leave any table you're at. There's no undo."
        )
        + "\n"
        + _(
            "Your limit and playing for points go too, so you get only points for the next 12"
            " hours. After that you get sips, unless you choose again."
        ),
        row(
            plain_button(_("Yes, forget me"), "forget", style=ButtonStyle.danger),
            close_button(_("Cancel")),
        ),
    )


def privacy(operator: str) -> Message:
    page = _(
        "### What I store\n"
        "For each server you play in:\n"
        "- your Discord id and display name\n"
        "- your sips, points, results, badges and other stats\n"
        "- your limit, whether you play for points, and which tips you've had\n"
        "- games in progress with your language, and game records for 90 days\n\n"
        "I never read what you write in chat, and never note why sips became points. No server"
        " sees another's data, and a server's data goes 7 days after I'm removed from it.\n\n"
        "`/drinks export` gives you your rows. `/drinks forget` deletes all of the above, and"
        " leaves your places in past nights to “Former player”. Backups keep them until they are"
        " replaced.\n"
        "To report a problem, contact whoever runs this bot: {operator}.",
        operator=operator,
    )
    return say(page, row(close_button()))
