"""The lines and buttons that a board has both in play and after a result."""

from bot.games.display import Scene, dotted, small, stacked
from bot.languages import N_, _, listed
from bot.tables.changes.seating import LONGEST_LINE
from bot.tables.model import Phase, Table
from cogs.screens import hole_layout, line_layout
from cogs.screens.buttons import join_button, pass_button, table_button
from cogs.screens.cast import BoardCast
from cogs.screens.components import Component


def public_scene(table: Table, cast: BoardCast) -> Scene:
    assert table.play
    return table.game.scene(table.game.view(table.play.state, None), cast)


def board_title(table: Table, progress: str = "") -> str:
    hole = ""
    if (match := table.match) and not hole_layout.shows_scorecard(table):
        which = len(match.scores) + (table.last_phase in Phase.UNDER_WAY)
        words = N_("Hole {number} of {total}") if match.holes else N_("Hole {number}")
        hole = _(words, number=which, total=match.holes)
    return f"{table.game.icon} {dotted(hole, progress) or table.game.title}"


def note_on_points(table: Table, cast: BoardCast) -> str:
    drinks = table.play.latest_drinks if table.play and table.pours else []
    if any(each.points and not each.passed and cast.shows_who_drinks(each) for each in drinks):
        return small(_("Nobody drinks for a penalty point."))
    return ""


def who_waits(table: Table, cast: BoardCast) -> str:
    play = table.play
    waiting = [cast.player(p.id) for p in table.seated if play and play.seat_of(p.id) is None]
    dealt_in = small(_("In from the next deal: {names}", names=listed(waiting))) if waiting else ""
    return stacked(dealt_in, line_layout.on_the_board(table, cast))


def closing_buttons(table: Table, cast: BoardCast) -> list[Component]:
    """The buttons that end every board. Whatever few people need is under More."""
    buttons = [pass_button(table)] if may_be_skipped(table, cast) else []
    buttons += line_layout.second_table_button(table)
    is_crowded_out = buttons and not table.line and table.phase in Phase.PLAYING | Phase.COUNTING
    if len(table.line) < LONGEST_LINE and not is_crowded_out:
        buttons.append(join_button(table))
    return [*buttons, table_button(table, _("More"), "menu")]


def may_be_skipped(table: Table, cast: BoardCast) -> bool:
    """Whether the board tells someone to drink. A count that has run has covered its sips."""
    if table.play is None or (
        table.match and (table.match.counted or hole_layout.shows_scorecard(table))
    ):
        return False
    drinks = table.play.latest_drinks
    return any(each.sips and not each.passed and cast.shows_who_drinks(each) for each in drinks)
