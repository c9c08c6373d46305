"""The public board, laid out from the table and the game's public view alone."""

import math

from discord import ButtonStyle

from bot.games.display import SHOW_HAND, Choice, Large, dotted, small, stacked
from bot.languages import N_, _, speaking
from bot.tables.model import Phase, Table
from cogs.screens import hole_layout, picks_layout, result_layout
from cogs.screens.board_parts import (
    board_title,
    closing_buttons,
    note_on_points,
    public_scene,
    who_waits,
)
from cogs.screens.buttons import choice_button, game_button, is_crowded, table_button
from cogs.screens.card_faces import CardFaces
from cogs.screens.cast import BoardCast
from cogs.screens.components import (
    FELT,
    GOLD,
    SLATE,
    Component,
    Message,
    Upload,
    is_too_long,
    panel,
    rows,
    text,
)
from cogs.screens.lobby_layout import lobby
from cogs.screens.phrases import AWAITS_MODERATOR, why_closed

_MOST_IN_A_ROW = 5


def turns_page(before: Table, after: Table) -> bool:
    """Whether a result should stay in the channel as a keepsake, above a new board."""
    if before.play is None or before.phase not in Phase.RESULT:
        return False
    if after.play is None:
        return True
    to_scorecard = hole_layout.shows_scorecard(after) and not hole_layout.shows_scorecard(before)
    return to_scorecard or before.play.number != after.play.number


def render(
    table: Table,
    art: CardFaces,
    shown: Upload | None = None,
    *,
    retired: bool = False,
    drinks_since: float = -math.inf,
) -> Message:
    """`shown` is a picture that is already attached. A retired board has no buttons.

    Only for drinks after `drinks_since` does it tell sips from points.
    """
    if retired or table.closed:  # It is never edited again.
        drinks_since = math.inf
    with speaking(table.setup.language):
        message = _board(table, art, shown, retired, drinks_since)
        if is_too_long(message):
            return _board(table, CardFaces(), shown, retired, drinks_since)
    return message


def _board(
    table: Table, art: CardFaces, shown: Upload | None, retired: bool, drinks_since: float
) -> Message:
    cast = BoardCast(table, art, drinks_since=drinks_since)
    phase = table.phase
    is_closed, has_result = phase is Phase.CLOSED, table.last_phase in Phase.RESULT
    colour = GOLD if has_result else FELT if phase is not Phase.PAUSED else SLATE
    if has_result:
        parts = result_layout.what_happened(table, cast, shown, is_live=not (retired or is_closed))
        if not retired and not is_closed:
            parts += result_layout.what_next(table, cast)
    elif is_closed:
        parts = _closed(table, cast)
    else:
        parts = lobby(table, cast) if phase is Phase.LOBBY else _in_play(table, cast, art)
    if table.setup.server.awaits_moderator and not (retired or is_closed):
        parts.insert(1, text(small(_(AWAITS_MODERATOR))))
    if table.closed:
        colour = SLATE
        again = _("{command} opens a new table.", command=f"`/{table.setup.game_key} start`")
        parts.append(text(small(f"{why_closed(table.closed)} {again}")))
    return Message(panel(_joined(parts), colour), kept=(shown,) if has_result and shown else ())


def _joined(parts: list[Component]) -> list[Component]:
    """Each text display has a margin of its own, so neighbours become one."""
    joined: list[Component] = []
    for part in parts:
        if joined and "content" in part and "content" in joined[-1]:
            joined[-1] = part | {"content": stacked(joined[-1]["content"], part["content"])}
        else:
            joined.append(part)
    return [part for part in joined if part.get("content") != ""]


def _closed(table: Table, cast: BoardCast) -> list[Component]:
    scores = hole_layout.running_score(table, cast) if table.match and table.match.scores else ""
    return [text(stacked(small(board_title(table)), "### " + _("This table is closed"), scores))]


def _in_play(table: Table, cast: BoardCast, art: CardFaces) -> list[Component]:
    scene = public_scene(table, cast)
    title, clock = board_title(table, scene.progress), _clock(table)
    standing = scene.standing or hole_layout.leader(table, cast)
    # The clock shares whichever line has more room.
    grey = [title, dotted(standing, clock)] if scene.progress else [dotted(title, clock), standing]
    # A nudge needs the room, and comes when the card has been on screen for a while.
    large = CardFaces() if table.clock.nudged or table.pause else art
    parts = [
        text(stacked(*map(small, grey), scene.subtitle)),
        *(_block(block, large) for block in scene.blocks),
        text(stacked(note_on_points(table, cast), picks_layout.on_the_board(table, cast))),
        text(who_waits(table, cast)),
    ]
    if table.pause:
        return parts + _paused(table, cast)
    choices = [choice for choices in scene.rows for choice in choices]
    if is_crowded(scene):
        choices = [Choice(scene.opener, SHOW_HAND, main=True)]
    moves = [choice_button(table, choice) for choice in choices]
    others = picks_layout.buttons(table, cast)
    if table.clock.overdue:
        others.append(game_button(table, _("Don't wait for them"), "cover"))
    others += closing_buttons(table, cast)
    if scene.aside:  # More stands between it and the moves.
        others.append(choice_button(table, scene.aside, ButtonStyle.danger))
    buttons = (
        rows(moves + others)
        if len(moves + others) <= _MOST_IN_A_ROW
        else rows(moves) + rows(others)
    )
    return [*parts, text(scene.prompt), *buttons, *(picks_layout.menu(table) if table.line else [])]


def _block(block: str | Large, art: CardFaces) -> Component:
    return text(block) if isinstance(block, str) else art.shown_large(block.card, block.words)


def _clock(table: Table) -> str:
    if table.deadline is None:
        return ""
    # Translators: the move is due. Discord writes {when}, such as "in 20 seconds".
    words = N_("last call: due {when}") if table.clock.is_last_call else N_("due {when}")
    return "⏳ " + _(words, when=f"<t:{table.deadline:.0f}:R>")


def _paused(table: Table, cast: BoardCast) -> list[Component]:
    paused = _("**Paused.** {name} can resume.", name=cast.player(table.host))
    onward = table_button(table, _("Resume"), "resume", ButtonStyle.success)
    if table.pause == "away":
        paused = _("**Paused: everyone is away.** Tap anything to go on.")
        onward = table_button(table, _("I'm back"), "back", ButtonStyle.success)
    return [text(f"⏸️ {paused}"), *rows([onward, *closing_buttons(table, cast)])]
