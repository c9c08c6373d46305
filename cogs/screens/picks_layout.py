"""Picking the winner, for those who watch."""

from collections import Counter

from bot.games.display import labelled, small, some_of
from bot.languages import _, listed
from bot.tables.changes.backing import contest_at
from bot.tables.changes.seating import LONGEST_LINE
from bot.tables.model import Phase, Table
from cogs.screens.buttons import ButtonId, game_button
from cogs.screens.cast import BoardCast, PictureCast
from cogs.screens.components import Component, select

BACK_A_SIDE = "side"


def buttons(table: Table, cast: BoardCast) -> list[Component]:
    """For a hand between two seats, during which everyone else is watching."""
    contest = contest_at(table)
    if not (contest and contest.is_open and table.game.is_scored_by_hands):
        return []
    return [
        game_button(table, _("Pick {name}", name=cast.label(seat)), BACK_A_SIDE, side, steady=True)
        for side, seat in contest.sides.items()
    ]


def menu(table: Table) -> list[Component]:
    """For a whole hole or game. It is empty once picks have closed."""
    contest, cast = contest_at(table), PictureCast(table)
    if not (table.play and contest and contest.is_open) or table.game.is_scored_by_hands:
        return []
    menu_id = ButtonId(BACK_A_SIDE, "", table.id, table.play.number)
    names = {side: cast.label(seat) for side, seat in contest.sides.items()}
    return [select(_("Not playing? Pick the winner"), str(menu_id), names)]


def on_the_board(table: Table, cast: BoardCast) -> str:
    """An invitation, the picks so far, or who was right."""
    backers, contest = table.play.backers if table.play else (), contest_at(table)
    if contest:
        picked = Counter(backer.seat for backer in backers if backer.contest == contest.number)
        if picked and table.game.is_scored_by_hands:
            counts = (f"{cast.name(seat)} {picked[seat]}" for seat in contest.sides.values())
            return small(labelled(_("Watchers' picks"), ", ".join(counts)))
        return small(_("Watching? Pick the winner, for free.")) if buttons(table, cast) else ""
    if right := [cast.player(backer.user_id) for backer in backers if backer.was_right]:
        return small(_("Watchers who picked right: {names}", names=_all_or_some(table, right)))
    if any(backer.was_right is False for backer in backers):
        return small(_("No watcher picked the winner."))
    return ""


def _all_or_some(table: Table, names: list[str]) -> str:
    """A result has room to name a whole line of guests."""
    fits = table.last_phase in Phase.RESULT and len(names) <= LONGEST_LINE
    return listed(names) if fits else some_of(names)
