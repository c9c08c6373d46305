"""What one person is told in private without having asked."""

from bot.drinks.notices import DID_NOT_FIT, NEAR
from bot.games.events import Fact
from bot.languages import _, ngettext, speaking
from bot.tables.changes.inbox import KICKED
from bot.tables.model import Notice
from cogs.screens.buttons import close_button, points_button
from cogs.screens.components import Component, row, text


def notice(told: Notice) -> tuple[Component, ...]:
    with speaking(told.language):
        if told.what.key == KICKED:
            words = _("You were taken off this table. You can still watch, or tap **Join** again.")
            return text(words), row(close_button(_("Got it")))
        return text(_limit(told.what)), row(points_button(), close_button(_("Got it")))


def _limit(what: Fact) -> str:
    limit, left, _drink = what.numbers
    if what.key == NEAR:
        return ngettext(
            "You're near tonight's limit of {count} sip: {left} to go.",
            "You're near tonight's limit of {count} sips: {left} to go.",
            limit,
            left=left,
        )
    if what.key == DID_NOT_FIT:
        return ngettext(
            "Tonight's limit of {count} sip leaves {left}, so that drink is penalty points.",
            "Tonight's limit of {count} sips leaves {left}, so that drink is penalty points.",
            limit,
            left=left,
        )
    return ngettext(
        "You've reached tonight's limit of {count} sip. The rest is penalty points.",
        "You've reached tonight's limit of {count} sips. The rest is penalty points.",
        limit,
    )
