"""The public board, laid out from the table and the game's public view alone."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.games.contract import LEAVE
from bot.games.display import SHOW_HAND, Choice, Scene, small, stacked
from bot.games.pictures import Picture
from bot.languages import N_, _, listed, speaking
from bot.tables.changes.seating import LONGEST_LINE
from bot.tables.model import Phase, Table
from bot.tables.scorecard import scorecard
from bot.tables.stored.house_rules import describe_timer
from cogs.screens import hole_layout
from cogs.screens.buttons import (
    choice_button,
    game_button,
    game_switches,
    is_crowded,
    plain_button,
    table_button,
)
from cogs.screens.card_faces import CardFaces
from cogs.screens.cast import BoardCast, PictureCast
from cogs.screens.components import (
    FELT,
    GOLD,
    SLATE,
    TEXT_LIMIT,
    Component,
    Message,
    Upload,
    gallery,
    panel,
    row,
    rows,
    text,
    text_length,
)
from cogs.screens.honours_layout import backing_buttons, best_backer, new_badges
from cogs.screens.lobby_layout import lobby, next_in_line
from cogs.screens.names import stand_ins
from cogs.screens.phrases import why_closed

MOST_BUTTONS = 7
_BUTTONS_IN_A_ROW = 4


def turns_page(before: Table, after: Table) -> bool:
    """Whether a result should stay in the channel as a keepsake, above a new board."""
    if before.play is None or before.phase not in Phase.RESULT:
        return False
    if after.play is None:
        return True
    to_scorecard = hole_layout.shows_scorecard(after) and not hole_layout.shows_scorecard(before)
    return to_scorecard or before.play.number != after.play.number


def picture(table: Table) -> Picture | None:
    if table.play is None or table.last_phase not in Phase.RESULT:
        return None
    with speaking(table.language):
        return _picture(table)


def _picture(table: Table) -> Picture:
    assert table.play
    cast = PictureCast(table)
    if hole_layout.shows_scorecard(table):
        return hole_layout.scorecard_picture(table, cast)
    drawn = table.game.picture(table.game.view(table.play.state, None), cast)
    has_totals = table.match and table.match.has_scorecard
    return hole_layout.with_totals(drawn, table, cast) if has_totals else drawn


def render(
    table: Table, art: CardFaces, shown: Upload | None = None, *, retired: bool = False
) -> Message:
    """`shown` is a picture that is already attached. A retired board has no buttons."""
    with speaking(table.language):
        message = _board(table, art, shown, retired=retired)
        if text_length(message) > TEXT_LIMIT:
            return _board(table, CardFaces(), shown, retired=retired)
    return message


def _board(table: Table, art: CardFaces, shown: Upload | None, *, retired: bool) -> Message:
    phase = table.phase
    is_closed, has_result = phase is Phase.CLOSED, table.last_phase in Phase.RESULT
    cast = BoardCast(table, art, kept=retired or is_closed)
    colour = GOLD if has_result else FELT if phase is not Phase.PAUSED else SLATE
    if has_result:
        parts = _result(table, cast, shown)
        if not retired and not is_closed:
            parts += _what_next(table, cast)
    elif is_closed:
        parts = _closed(table, cast)
    else:
        parts = lobby(table, cast) if phase is Phase.LOBBY else _in_play(table, cast)
    if table.closed:
        colour = SLATE
        again = _("{command} opens a new table.", command=f"`/{table.game_key} start`")
        parts.append(text(small(f"{why_closed(table.closed)} {again}")))
    return Message(panel(_joined(parts), colour), kept=(shown,) if has_result and shown else ())


def nudge(table: Table, board_id: int | None) -> Message:
    assert table.awaited
    user_id = table.awaited.id
    path = "/".join(str(part) for part in (table.guild_id, table.channel_id, board_id) if part)
    link = f"<https://discord.com/channels/{path}>"
    with speaking(table.language):
        words = _("{name}, it's [your move]({link}).", name=f"<@{user_id}>", link=link)
    return Message(content=words, ping=user_id)


def table_rules(table: Table) -> list[str]:
    points = [_("Points only: no drinks")] if table.points_only else []
    return [*table.game.describe_rules(table.rules), describe_timer(table.turn_seconds), *points]


def public_scene(table: Table, cast: BoardCast) -> Scene:
    assert table.play
    return table.game.scene(table.game.view(table.play.state, None), cast)


def _joined(parts: list[Component]) -> list[Component]:
    """Each text display has a margin of its own, so neighbours become one."""
    joined: list[Component] = []
    for part in parts:
        if joined and "content" in part and "content" in joined[-1]:
            joined[-1] = part | {"content": stacked(joined[-1]["content"], part["content"])}
        else:
            joined.append(part)
    return [part for part in joined if part.get("content") != ""]


def _title(table: Table, progress: str = "") -> str:
    hole = ""
    if (match := table.match) and not hole_layout.shows_scorecard(table):
        which = len(match.scores) + (table.last_phase in Phase.UNDER_WAY)
        words = N_("hole {number} of {total}") if match.holes else N_("hole {number}")
        hole = _(words, number=which, total=match.holes)
    return "-# " + " · ".join(
        filter(None, (f"{table.game.icon} {table.game.title}", hole, progress))
    )


def _closed(table: Table, cast: BoardCast) -> list[Component]:
    scores = hole_layout.running_score(table, cast) if table.match and table.match.scores else ""
    return [text(stacked(_title(table), "### " + _("This table is closed"), scores))]


def _in_play(table: Table, cast: BoardCast) -> list[Component]:
    scene = public_scene(table, cast)
    clock = f" · ⏳ <t:{table.deadline:.0f}:R>" if table.deadline else ""
    parts = [text(stacked(_title(table, scene.progress) + clock, scene.subtitle, *scene.blocks))]
    parts.append(text(_waiting(table, cast)))
    if table.pause == "host":
        resume = table_button(table, _("Resume"), "resume", ButtonStyle.success)
        paused = text("⏸️ " + _("**Paused.** {name} can resume.", name=cast.player(table.host)))
        return [*parts, paused, *_controls(table, [resume])]
    if table.pause:
        paused = text("⏸️ " + _("**Paused: everyone is away.** Tap anything to go on."))
        return [*parts, paused, *_controls(table, [])]
    cover = small(_("**Cover** lets the computer play for them.")) if table.clock.overdue else ""
    choices = [choice for choices in scene.rows for choice in choices]
    if is_crowded(scene):
        choices = [Choice(scene.opener, SHOW_HAND, main=True)]
    aside = [choice_button(table, scene.aside, ButtonStyle.danger)] if scene.aside else []
    main = [choice_button(table, choice) for choice in choices] + backing_buttons(table)
    controls = _controls(table, main, aside)
    return [*parts, text(stacked(scene.prompt, cover)), *controls]


def _result(table: Table, cast: BoardCast, shown: Upload | None) -> list[Component]:
    final = hole_layout.shows_scorecard(table)
    scene = hole_layout.scorecard_scene(table, cast) if final else public_scene(table, cast)
    running = table.match and table.match.has_scorecard and not final and not shown
    return [
        text(stacked(_title(table, scene.progress), scene.subtitle)),
        gallery(shown) if shown else text(scene.pictured),
        text(stand_ins(picture(table)) if shown else ""),
        text(stacked(*scene.blocks, hole_layout.running_score(table, cast) if running else "")),
        text(stacked(best_backer(table, cast), new_badges(table, cast))),
        text(_what_does_not_count(table)),
    ]


def _what_does_not_count(table: Table) -> str:
    play = table.play
    assert play
    if not play.ranked:
        return small(_("Practice: stats need two people."))
    seats, notes = range(len(play.seating)), []
    if any(play.tally(seat).practice_wins for seat in seats):
        notes.append(_("Play before a second person came does not count."))
    if play.moves[-1].verb == LEAVE:
        notes.append(_("Nobody was left to play against."))
    elif _was_passed_over(table):
        notes.append(_("To win, you must stay and make half of your own moves."))
    return small(" ".join(notes))


def _was_passed_over(table: Table) -> bool:
    assert table.play
    if hole_layout.shows_scorecard(table):
        lines = scorecard(table)
        return any(line.total <= lines[0].total and not line.may_win for line in lines)
    tallies, winners = table.play.tallies, table.play.winners or ()
    most = max((table.play.tally(seat).wins for seat in winners), default=1)
    return any(
        t.absent_wins or (t.wins >= most and not table.may_win(at)) for at, t in tallies.items()
    )


def _what_next(table: Table, cast: BoardCast) -> list[Component]:
    match, parts, onward = table.match, [text(_waiting(table, cast))], []
    if match and match.count_off:
        words, buttons = hole_layout.count_off(table, match.count_off, cast)
        return [*parts, words, *_controls(table, buttons["components"])]
    if match and match.counted and not hole_layout.shows_scorecard(table):
        parts.append(text(hole_layout.closing_line(match.counted, cast)))
    if table.phase in Phase.OVER | Phase.BETWEEN_HOLES:
        label = _("Rematch") if table.phase is Phase.OVER else _("Next hole")
        onward.append(game_button(table, label, "again", style=ButtonStyle.success))
    if table.phase in Phase.BETWEEN_HOLES | Phase.LAST_REVEAL and match and match.has_scorecard:
        onward.append(game_button(table, _("Final scorecard"), "finish"))
    if table.may_switch_game:
        onward += game_switches(table)
    return [*parts, *_controls(table, onward)]


def _waiting(table: Table, cast: BoardCast) -> str:
    play = table.play
    waiting = [cast.player(p.id) for p in table.seated if play and play.seat_of(p.id) is None]
    dealt_in = small(_("In from the next deal: {names}", names=listed(waiting))) if waiting else ""
    return stacked(dealt_in, next_in_line(table, cast))


def _controls(
    table: Table, main: Sequence[Component], aside: Sequence[Component] = ()
) -> list[Component]:
    """The moment's own buttons, and below them as many of the table's as fit. More has the rest."""
    assert table.play
    wanted = []
    if has_drinks := any(booking.sips for booking in table.play.bookings):
        wanted.append(game_button(table, _("Pass drink"), "pass", steady=True))
    if table.clock.overdue and table.awaited:
        wanted.append(game_button(table, _("Cover"), "cover"))
    if any(player.misses for player in table.players):
        wanted.append(table_button(table, _("I'm back"), "back", ButtonStyle.success))
    if table.has_ranked_result and table.may_switch_game:
        wanted.append(plain_button(_("Recap"), "recap"))
    if len(table.line) < LONGEST_LINE:
        wanted.append(table_button(table, _("Join"), "join"))
    # With both, the row wraps in most languages.
    if table.phase in Phase.UNDER_WAY and not has_drinks:
        wanted.append(table_button(table, _("Rules"), "rules"))
    room = min(MOST_BUTTONS - len(main), _BUTTONS_IN_A_ROW) - len(aside) - 1
    last = row(*wanted[: max(room, 1)], table_button(table, _("More"), "menu"), *aside)
    return [*rows(main), last]
