"""Backing and badges on the board."""

from bot.drinks.badges import CHAMPION, COMEBACK, every_badge
from bot.games.display import labelled, small
from bot.languages import N_, _, listed
from bot.tables.changes.backing import contest_at
from bot.tables.model import Table
from cogs.screens.buttons import game_button
from cogs.screens.cast import BoardCast
from cogs.screens.components import Component
from cogs.screens.hole_layout import shows_scorecard

BACK_A_SIDE = "side"
_MOST_NAMED = 2
_MOST_BADGES_NAMED = 3

# Translators: to back is to tip them to win. It costs nothing.
_LABELS = {"player": N_("Back player"), "dealer": N_("Back dealer")}


def backing_buttons(table: Table) -> list[Component]:
    contest = contest_at(table)
    if contest is None or not contest.is_open:
        return []
    return [
        game_button(table, _(_LABELS.get(side, side)), BACK_A_SIDE, side, steady=True)
        for side in contest.sides
    ]


def best_backer(table: Table, cast: BoardCast) -> str:
    backers = table.play.backers if table.play else ()
    most = max((backer.right for backer in backers), default=0)
    best = listed(
        [cast.player(each.user_id) for each in backers if each.right == most][:_MOST_NAMED]
    )
    words = labelled(_("Best backer"), f"{best} ({most})")
    return small(words) if most else ""


def new_badges(table: Table, cast: BoardCast) -> str:
    """A match's own badges wait for its scorecard, unless the table closes first."""
    titles: dict[int, list[str]] = {}
    for seat, key in table.play.new_badges if table.play else ():
        is_for_match = table.match is not None and key in (CHAMPION.key, COMEBACK.key)
        if is_for_match == shows_scorecard(table) or (is_for_match and table.closed):
            titles.setdefault(seat, []).append(_(every_badge()[key].title))
    earned = " · ".join(labelled(cast.name(seat), ", ".join(own)) for seat, own in titles.items())
    if sum(map(len, titles.values())) > _MOST_BADGES_NAMED:
        earned = ", ".join(f"{cast.name(seat)} +{len(own)}" for seat, own in titles.items())
    return f"-# 🏅 {earned}" if earned else ""
