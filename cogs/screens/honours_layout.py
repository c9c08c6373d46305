"""Badges on the board."""

from bot.drinks.badges import CHAMPION, COMEBACK, every_badge
from bot.games.display import labelled, small, some_of
from bot.languages import _
from bot.tables.model import Table
from cogs.screens.cast import BoardCast
from cogs.screens.hole_layout import shows_scorecard


def new_badges(table: Table, cast: BoardCast) -> str:
    """A match's own badges wait for its scorecard, unless the table closes first."""
    earned = []
    for seat, key in table.play.new_badges if table.play else ():
        is_for_match = table.match is not None and key in (CHAMPION.key, COMEBACK.key)
        if is_for_match == shows_scorecard(table) or (is_for_match and table.closed):
            earned.append((cast.name(seat), every_badge()[key]))
    if not earned:
        return ""
    names = list(dict.fromkeys(name for name, _badge in earned))
    if names[1:]:
        return small("🏅 " + _("New badges for {names}", names=some_of(names)))
    if earned[1:]:
        titles = ", ".join(_(badge.title) for _name, badge in earned)
        return small("🏅 " + labelled(_("New badges for {names}", names=names[0]), titles))
    [(name, badge)] = earned
    which = f"{_(badge.title)} ({_(badge.how)})"
    return small("🏅 " + _("New badge for {name}: {badge}", name=name, badge=which))
