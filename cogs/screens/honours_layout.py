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

# Translators: to back is to tip them to win. It costs nothing.
_LABELS = {"player": N_("Back player"), "dealer": N_("Back dealer")}


def backing_buttons(table: Table) -> list[Component]:
    contest = contest_at(table)
    if contest is None or not contest.is_open:
        return []
    in_hand = [table.at(seat).id for seat in contest.sides.values()]
    if not any(player.is_person and player.id not in in_hand for player in table.seated):
        return []
    return [
        game_button(table, _(_LABELS.get(side, side)), BACK_A_SIDE, side, steady=True)
        for side in contest.sides
    ]


def best_backer(table: Table, cast: BoardCast) -> str:
    right = table.play.backing.right if table.play else {}
    most = max(right.values(), default=0)
    best = listed([cast.name(seat) for seat, calls in right.items() if calls == most])
    words = _("Best backer: {names}, with {number} right", names=best, number=most)
    return small(words) if most else ""


def new_badges(table: Table, cast: BoardCast) -> str:
    """A match's own badges wait for its scorecard, unless the table closes first."""
    titles: dict[int, list[str]] = {}
    for seat, key in table.play.new_badges if table.play else ():
        is_for_match = table.match is not None and key in (CHAMPION.key, COMEBACK.key)
        if is_for_match == shows_scorecard(table) or (is_for_match and table.closed):
            titles.setdefault(seat, []).append(_(every_badge()[key].title))
    earned = " · ".join(labelled(cast.name(seat), ", ".join(own)) for seat, own in titles.items())
    return f"-# 🏅 {earned}" if earned else ""
