"""The public board, laid out from the table and the game's public view alone."""

import math

from discord import ButtonStyle

from bot.games.display import SHOW_HAND, Choice, Scene, dotted, labelled, small, stacked
from bot.games.pictures import Picture
from bot.games.result import Finish
from bot.languages import N_, _, listed, ngettext, speaking
from bot.tables.changes.driver import last_call_seconds
from bot.tables.changes.seating import LONGEST_LINE
from bot.tables.model import Phase, Table
from bot.tables.result import of_hole, result_of
from bot.tables.stored.house_rules import describe_timer
from cogs.screens import hole_layout
from cogs.screens.buttons import (
    choice_button,
    game_button,
    game_switch,
    is_crowded,
    pass_button,
    plain_button,
    table_button,
)
from cogs.screens.card_faces import CardFaces
from cogs.screens.cast import BoardCast, PictureCast
from cogs.screens.components import (
    FELT,
    GOLD,
    SLATE,
    Component,
    Message,
    Upload,
    gallery,
    is_too_long,
    panel,
    row,
    rows,
    text,
)
from cogs.screens.honours_layout import backing_buttons, best_backer, new_badges
from cogs.screens.lobby_layout import lobby, next_in_line
from cogs.screens.names import stand_ins
from cogs.screens.phrases import AWAITS_MODERATOR, why_closed

MOST_BUTTONS = 5
_MOST_EXPLAINED = 2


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
    with speaking(table.setup.language):
        cast = PictureCast(table)
        if hole_layout.shows_scorecard(table):
            return hole_layout.scorecard_picture(table, cast)
        drawn = table.game.picture(table.game.view(table.play.state, None), cast)
        has_totals = table.match and table.match.has_scorecard
        return hole_layout.with_totals(drawn, table, cast) if has_totals else drawn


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
        message = _board(table, BoardCast(table, art, drinks_since=drinks_since), shown, retired)
        if is_too_long(message):
            plain = BoardCast(table, CardFaces(), drinks_since=drinks_since)
            return _board(table, plain, shown, retired)
    return message


def _board(table: Table, cast: BoardCast, shown: Upload | None, retired: bool) -> Message:
    phase = table.phase
    is_closed, has_result = phase is Phase.CLOSED, table.last_phase in Phase.RESULT
    colour = GOLD if has_result else FELT if phase is not Phase.PAUSED else SLATE
    if has_result:
        parts = _result(table, cast, shown, is_live=not (retired or is_closed))
        if not retired and not is_closed:
            parts += _what_next(table, cast)
    elif is_closed:
        parts = _closed(table, cast)
    else:
        parts = lobby(table, cast) if phase is Phase.LOBBY else _in_play(table, cast)
    if table.setup.server.awaits_moderator and not (retired or is_closed):
        parts.insert(1, text(small(_(AWAITS_MODERATOR))))
    if table.closed:
        colour = SLATE
        again = _("{command} opens a new table.", command=f"`/{table.setup.game_key} start`")
        parts.append(text(small(f"{why_closed(table.closed)} {again}")))
    return Message(panel(_joined(parts), colour), kept=(shown,) if has_result and shown else ())


def nudge(table: Table, board_id: int | None, now: float) -> Message:
    """The board's own clock can freeze on a phone, so this says how long is left."""
    late = tuple(player.id for player in table.thinking)
    path = "/".join(str(part) for part in (table.guild_id, table.channel_id, board_id) if part)
    link, names = f"<https://discord.com/channels/{path}>", " ".join(f"<@{each}>" for each in late)
    with speaking(table.setup.language):
        words = _("{name}, [your move]({link})", name=names, link=link)
        if table.deadline:
            left = max(1, round(table.deadline - now))
            time = ngettext("{count} second", "{count} seconds", left)
            last_call = last_call_seconds(table.setup.turn_seconds)
            if late[1:] and not table.clock.is_last_call and left > last_call:
                # The others' choosing can still bring the deadline forward.
                time = ngettext(
                    "{low}–{count} second", "{low}–{count} seconds", left, low=last_call
                )
            words = labelled(words, time)
    return Message(content=words, pings=late)


def table_rules(table: Table) -> list[str]:
    points = [] if table.pours else [_("Points only: no drinks")]
    return [
        *table.game.describe_rules(table.setup.rules),
        describe_timer(table.setup.turn_seconds),
        *points,
    ]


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
        words = N_("Hole {number}/{total}") if match.holes else N_("Hole {number}")
        hole = _(words, number=which, total=match.holes)
    return f"{table.game.icon} {dotted(hole, progress) or table.game.title}"


def _closed(table: Table, cast: BoardCast) -> list[Component]:
    scores = hole_layout.running_score(table, cast) if table.match and table.match.scores else ""
    return [text(stacked(small(_title(table)), "### " + _("This table is closed"), scores))]


def _in_play(table: Table, cast: BoardCast) -> list[Component]:
    scene = public_scene(table, cast)
    title, clock = _title(table, scene.progress), _clock(table.deadline)
    standing = scene.standing or hole_layout.leader(table, cast)
    grey = [title, dotted(standing, clock)] if standing else [dotted(title, clock)]
    words = stacked(*map(small, grey), scene.subtitle, *scene.blocks, _waiting(table, cast))
    if table.pause:
        return _paused(table, cast, words)
    choices = [choice for choices in scene.rows for choice in choices]
    if is_crowded(scene):
        choices = [Choice(scene.opener, SHOW_HAND, main=True)]
    buttons = [choice_button(table, choice) for choice in choices]
    if table.clock.overdue and len(buttons) + 1 < MOST_BUTTONS:
        buttons.append(game_button(table, _("Cover"), "cover"))
    if len(buttons) + len(backing := backing_buttons(table)) < MOST_BUTTONS:
        buttons += backing
    buttons = _with_more(table, cast, buttons)
    if scene.aside:  # More stands between it and the moves.
        buttons.append(choice_button(table, scene.aside, ButtonStyle.danger))
    own = len(scene.rows[0]) if scene.rows and len(buttons) > MOST_BUTTONS else 0
    return [text(stacked(words, scene.prompt)), *rows(buttons[:own]), *rows(buttons[own:])]


def _clock(moment: float | None) -> str:
    return f"⏳ <t:{moment:.0f}:R>" if moment else ""


def _paused(table: Table, cast: BoardCast, words: str) -> list[Component]:
    paused = _("**Paused.** {name} can resume.", name=cast.player(table.host))
    onward = table_button(table, _("Resume"), "resume", ButtonStyle.success)
    if table.pause == "away":
        paused = _("**Paused: everyone is away.** Tap anything to go on.")
        onward = table_button(table, _("I'm back"), "back", ButtonStyle.success)
    look = choice_button(table, Choice(_("My card"), SHOW_HAND))
    return [text(stacked(words, f"⏸️ {paused}")), *rows(_with_more(table, cast, [onward, look]))]


def _result(
    table: Table, cast: BoardCast, shown: Upload | None, *, is_live: bool
) -> list[Component]:
    final, count = hole_layout.shows_scorecard(table), table.match and table.match.count_off
    scene = hole_layout.scorecard_scene(table, cast) if final else public_scene(table, cast)
    running = table.match and table.match.has_scorecard and not final and not shown
    clock = _clock(count.since) if count and not (count.running or count.paused) else ""
    is_busy = count and is_live
    honours = "" if is_busy else stacked(best_backer(table, cast), new_badges(table, cast))
    return [
        text(stacked(small(dotted(_title(table, scene.progress), clock)), scene.subtitle)),
        gallery(shown) if shown else text(scene.pictured),
        text(stand_ins(picture(table)) if shown else ""),
        text(stacked(*scene.blocks, hole_layout.running_score(table, cast) if running else "")),
        text(stacked(honours, _what_does_not_count(table, cast))),
    ]


def _what_does_not_count(table: Table, cast: BoardCast) -> str:
    play, result = table.play, result_of(table)
    assert play
    if not play.ranked:
        return small(_("Practice: stats need two people."))
    notes = [_("Play before a second person came does not count.")] if play.had_practice else []
    if result.is_void:
        notes.append(_("Nobody was left to play against."))
    elif table.match is None or table.match.has_ended:
        notes += [_why_not(finish, cast) for finish in result.passed_over[:_MOST_EXPLAINED]]
    if table.match and not hole_layout.shows_scorecard(table) and not notes:
        takers = (each for each in of_hole(table).winners if not each.made_every_move)
        words = N_("The computer moved for {name}, so this hole is not in their stats.")
        notes += [_(words, name=cast.player(finish.player_id)) for finish in takers]
    return small(" ".join(notes))


def _why_not(finish: Finish, cast: BoardCast) -> str:
    name = cast.player(finish.player_id)
    if finish.barred == "left":
        return _("{name} left before the end, and so cannot win.", name=name)
    return _("The computer made most of {name}'s moves, so they cannot win.", name=name)


def _what_next(table: Table, cast: BoardCast) -> list[Component]:
    match, parts, onward = table.match, [text(_waiting(table, cast))], []
    if match and match.count_off:
        words, buttons = hole_layout.count_off(table, match.count_off, cast)
        return [*parts, words, buttons, row(*_with_more(table, cast, []))]
    shows_a_hole = match and not hole_layout.shows_scorecard(table)
    if match and match.counted and shows_a_hole:
        parts.append(text(hole_layout.closing_line(match.counted, cast)))
    if table.phase in Phase.OVER | Phase.BETWEEN_HOLES:
        label = _("Rematch") if table.phase is Phase.OVER else _("Next hole")
        onward.append(game_button(table, label, "again", style=ButtonStyle.success))
    if table.phase in Phase.BETWEEN_HOLES | Phase.LAST_REVEAL and match and match.has_scorecard:
        onward.append(game_button(table, _("Final scorecard"), "finish"))
    if table.phase is Phase.OVER or (match and not match.has_scorecard and not match.holes):
        onward.append(table_button(table, _("Settings"), "settings"))
    if len(table.line) < LONGEST_LINE:
        onward.append(table_button(table, _("Join"), "join"))
    # A hole's reveal leaves no room for it, and Settings has it too.
    switch = [game_switch(table)] if table.phase is Phase.OVER and not shows_a_hole else []
    return [*parts, *rows(_with_more(table, cast, onward)), *switch]


def _waiting(table: Table, cast: BoardCast) -> str:
    play = table.play
    waiting = [cast.player(p.id) for p in table.seated if play and play.seat_of(p.id) is None]
    dealt_in = small(_("In from the next deal: {names}", names=listed(waiting))) if waiting else ""
    return stacked(dealt_in, next_in_line(table, cast))


def _with_more(table: Table, cast: BoardCast, buttons: list[Component]) -> list[Component]:
    """Whatever finds no room on the board is under More."""
    drinks = (
        table.play.latest_drinks if table.play and not hole_layout.shows_scorecard(table) else []
    )
    if len(buttons) + 1 < MOST_BUTTONS:
        if any(each.sips and not each.passed and cast.shows_who_drinks(each) for each in drinks):
            buttons = [*buttons, pass_button(table)]
        elif table.so_far.has_ranked_result and table.phase is Phase.OVER:
            buttons = [*buttons, plain_button(_("Recap"), "recap")]
    return [*buttons, table_button(table, _("More"), "menu")]
