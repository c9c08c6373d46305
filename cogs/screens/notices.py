"""What one person is told in private without having asked."""

from bot.drinks.limits import ASK_AGAIN, BREAK, DID_NOT_FIT, NEAR, SMALL_ONES_ONLY, TOO_LARGE
from bot.games.display import sips_text
from bot.games.events import Fact
from bot.languages import N_, _, ngettext, speaking
from bot.tables.changes import inbox
from bot.tables.model import Notice
from cogs.screens.buttons import close_button, plain_button, points_button
from cogs.screens.components import Component, row, text

_OF_SEATS = {
    inbox.KICKED: N_("You were taken off this table. You can still watch, or use `/table join`."),
    inbox.OUT_OF_LINE: N_(
        "You were taken out of the line. You can still watch, or use `/table join`."
    ),
    inbox.NO_LONGER_HOST: N_("While you were away, someone else became host. You keep your seat."),
    inbox.SEATED: N_("Your wait is over: you have a seat."),
    inbox.WAS_AWAY: N_(
        "You were away, so someone in line has your seat. `/table join` puts you in line."
    ),
    inbox.CAME_LAST: N_(
        "Someone in line has your seat, since the last places give way. You're now in line"
        " yourself."
    ),
}


def notice(told: Notice) -> tuple[Component, ...]:
    what = told.what
    with speaking(told.language):
        got_it = close_button(_("Got it"))
        if what.key in _OF_SEATS:
            return text(_(_OF_SEATS[what.key])), row(got_it)
        if what.key == ASK_AGAIN:
            words = _(
                "I was restored from a backup, and may have lost your limit and tonight's count."
                " You get points until you choose."
            )
            return text(words), row(
                points_button(), plain_button(_("Sips are fine"), "sober", "off")
            )
        words = pace(what) if what.key in (BREAK, SMALL_ONES_ONLY, TOO_LARGE) else _limit(what)
        return text(words), row(points_button(), got_it)


def pace(what: Fact) -> str:
    sips, figure = what.numbers
    if what.key == TOO_LARGE:
        return _(
            "A drink of {amount} is too much at once, since I pour at most {most} in two hours."
            " You score points instead, and owe nothing later.",
            amount=sips_text(sips),
            most=figure,
        )
    if what.key == BREAK:
        words = N_(
            "**Take a break: no sips until {time}.** You score points instead, and owe nothing"
            " later."
        )
    else:
        words = N_(
            "**Take a break until {time}.** For a drink of {amount} or more you score points"
            " instead, and owe nothing later."
        )
    return _(words, amount=sips_text(sips), time=f"<t:{figure}:t>")


def _limit(what: Fact) -> str:
    limit, left, drink = what.numbers
    if what.key == NEAR:
        return ngettext(
            "You're near tonight's limit of {count} sip: {left} to go.",
            "You're near tonight's limit of {count} sips: {left} to go.",
            limit,
            left=left,
        )
    if what.key == DID_NOT_FIT:
        return ngettext(
            "Tonight's limit of {count} sip leaves {left}, so that drink of {number} is penalty"
            " points.",
            "Tonight's limit of {count} sips leaves {left}, so that drink of {number} is penalty"
            " points.",
            limit,
            number=drink,
            left=left,
        )
    return ngettext(
        "You've reached tonight's limit of {count} sip. The rest is penalty points.",
        "You've reached tonight's limit of {count} sips. The rest is penalty points.",
        limit,
    )
