"""The line for seats: on the board, in private, and in pings."""

from discord import ButtonStyle

from bot.games.display import labelled, small, some_of, stacked
from bot.languages import N_, _, listed, speaking
from bot.tables.changes.backing import may_pick
from bot.tables.model import Actor, Table
from cogs.screens import picks_layout
from cogs.screens.buttons import GREY, close_button, table_button
from cogs.screens.cast import BoardCast
from cogs.screens.components import Component, Message, row, say

SPLIT = "split"
_ENOUGH_FOR_A_TABLE = 2


def on_the_board(table: Table, cast: BoardCast) -> str:
    names = [cast.player(player.id) for player in table.line]
    return small(labelled(_("In line for a seat"), some_of(names))) if names else ""


def second_table_button(table: Table, style: ButtonStyle = GREY) -> list[Component]:
    if len(table.line) < _ENOUGH_FOR_A_TABLE:
        return []
    return [table_button(table, _("Second table"), SPLIT, style)]


def place(table: Table, user_id: int) -> str:
    """Empty for someone who is not in line."""
    number = table.place_in_line(user_id)
    if number is None:
        return ""
    when = N_("Seats change before the next game or match, and I'll ping you.")
    if table.match and not table.match.holes:
        when = N_("Seats change before every third hole, and I'll ping you.")
    offer = ""
    if second_table_button(table):
        offer = _("Or tap **Second table** to play now, with the others in line.")
    return " ".join(
        filter(None, (_("**You're number {number} in line.**", number=number), _(when), offer))
    )


def own_page(table: Table, user_id: int) -> Message:
    picks = picks_layout.menu(table) if may_pick(table, user_id) else []
    leave = table_button(table, _("Leave the line"), "leave")
    return say(
        place(table, user_id),
        *picks,
        row(*second_table_button(table, ButtonStyle.primary), leave, close_button()),
    )


def second_table_opened(thread_id: int, names: list[str]) -> Message:
    words = _(
        "This table is full, so a second one is open in {thread}, for {names}.",
        thread=f"<#{thread_id}>",
        names=listed(names),
    )
    return say(stacked(words, small(_("Both tables count toward the same night."))))


def ping(before: Table | None, table: Table, actor: Actor | None) -> Message | None:
    """For those whose wait that change has ended, one way or the other."""
    if before is None and actor is None:
        words = N_("{names}: this second table is yours. {host} taps **Begin** when you're ready.")
        waited = list(table.players)
    elif table.closed:
        words = N_(
            "{names}: this table has closed, and its line with it. {command} opens a new one."
        )
        waited = list(table.line)
    else:
        words = N_("{names}: your wait is over, and you have a seat at this table.")
        waited = [each for each in (before.line if before else ()) if table.find_seated(each.id)]
    user_ids = tuple(player.id for player in waited if not (actor and actor.id == player.id))
    if not user_ids:
        return None
    with speaking(table.setup.language):
        content = _(
            words,
            names=" ".join(f"<@{each}>" for each in user_ids),
            host=f"<@{table.host}>",
            command=f"`/{table.setup.game_key} start`",
        )
    return Message(content=content, pings=user_ids)
