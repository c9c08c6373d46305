"""The public board, laid out from the table and the game's public view alone."""

import math
from collections.abc import Sequence

from discord import ButtonStyle

from bot.games.display import SHOW_HAND, Choice, Large, Scene, dotted, labelled, small, stacked
from bot.games.pictures import Picture
from bot.games.result import Finish
from bot.languages import N_, _, listed, ngettext, speaking
from bot.tables.changes.driver import last_call_seconds
from bot.tables.changes.seating import LONGEST_LINE
from bot.tables.model import Phase, Table
from bot.tables.result import of_hole, result_of
from cogs.screens import hole_layout, line_layout, picks_layout
from cogs.screens.buttons import (
    choice_button,
    game_button,
    game_switch,
    is_crowded,
    join_button,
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
    rows,
    text,
)
from cogs.screens.honours_layout import new_badges
from cogs.screens.lobby_layout import lobby
from cogs.screens.names import stand_ins
from cogs.screens.phrases import AWAITS_MODERATOR, why_closed

_MOST_IN_A_ROW = 5
_SEATS_THAT_FIT_A_PHONE = 6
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
        parts = _result(table, cast, shown, is_live=not (retired or is_closed))
        if not retired and not is_closed:
            parts += _what_next(table, cast)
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


def nudge(table: Table, late: Sequence[int], board_id: int | None, now: float) -> Message:
    """The board's own clock can freeze on a phone, so this says how long is left."""
    path = "/".join(str(part) for part in (table.guild_id, table.channel_id, board_id) if part)
    link, names = f"<https://discord.com/channels/{path}>", " ".join(f"<@{each}>" for each in late)
    with speaking(table.setup.language):
        words = _("{name}, [your move]({link})", name=names, link=link)
        if table.deadline:
            left = max(1, round(table.deadline - now))
            time = ngettext(
                "within {count} second of this ping", "within {count} seconds of this ping", left
            )
            last_call = last_call_seconds(table.setup.turn_seconds)
            if table.thinking[1:] and not table.clock.is_last_call and left > last_call:
                # The others' choosing can still bring the deadline forward.
                time = ngettext(
                    "within {low}–{count} second of this ping",
                    "within {low}–{count} seconds of this ping",
                    left,
                    low=last_call,
                )
            words = labelled(words, time)
    return Message(content=words, pings=tuple(late))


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
        words = N_("Hole {number} of {total}") if match.holes else N_("Hole {number}")
        hole = _(words, number=which, total=match.holes)
    return f"{table.game.icon} {dotted(hole, progress) or table.game.title}"


def _closed(table: Table, cast: BoardCast) -> list[Component]:
    scores = hole_layout.running_score(table, cast) if table.match and table.match.scores else ""
    return [text(stacked(small(_title(table)), "### " + _("This table is closed"), scores))]


def _in_play(table: Table, cast: BoardCast, art: CardFaces) -> list[Component]:
    scene = public_scene(table, cast)
    title, clock = _title(table, scene.progress), _clock(table)
    standing = scene.standing or hole_layout.leader(table, cast)
    # The clock shares whichever line has more room.
    grey = [title, dotted(standing, clock)] if scene.progress else [dotted(title, clock), standing]
    # A nudge needs the room, and comes when the card has been on screen for a while.
    large = CardFaces() if table.clock.nudged or table.pause else art
    parts = [
        text(stacked(*map(small, grey), scene.subtitle)),
        *(_block(block, large) for block in scene.blocks),
        text(stacked(_of_points(table, cast), picks_layout.on_the_board(table, cast))),
        text(_waiting(table, cast)),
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
    others += _for_everyone(table, cast)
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


def _of_points(table: Table, cast: BoardCast) -> str:
    drinks = table.play.latest_drinks if table.play and table.pours else []
    if any(each.points and not each.passed and cast.shows_who_drinks(each) for each in drinks):
        return small(_("Penalty points only stand in for sips."))
    return ""


def _paused(table: Table, cast: BoardCast) -> list[Component]:
    paused = _("**Paused.** {name} can resume.", name=cast.player(table.host))
    onward = table_button(table, _("Resume"), "resume", ButtonStyle.success)
    if table.pause == "away":
        paused = _("**Paused: everyone is away.** Tap anything to go on.")
        onward = table_button(table, _("I'm back"), "back", ButtonStyle.success)
    return [text(f"⏸️ {paused}"), *rows([onward, *_for_everyone(table, cast)])]


def _result(
    table: Table, cast: BoardCast, shown: Upload | None, *, is_live: bool
) -> list[Component]:
    final, count = hole_layout.shows_scorecard(table), table.match and table.match.count_off
    scene = hole_layout.scorecard_scene(table, cast) if final else public_scene(table, cast)
    running = table.match and table.match.has_scorecard and not final and not shown
    is_busy = count and is_live
    honours = "" if is_busy else new_badges(table, cast)
    blocks = [block if isinstance(block, str) else block.words for block in scene.blocks]
    if running:
        blocks.append(hole_layout.running_score(table, cast))
    if not final:
        blocks.append("" if count and count.running else _of_points(table, cast))
        blocks.append(picks_layout.on_the_board(table, cast))
    heading = text(stacked(small(_title(table, scene.progress)), scene.subtitle))
    standings = gallery(shown) if shown else text(scene.pictured)
    # A phone shows the foot of a tall board, and who won must be in view.
    is_tall = len(table.players) > _SEATS_THAT_FIT_A_PHONE
    return [
        *((standings, heading) if is_tall else (heading, standings)),
        text(stand_ins(picture(table)) if shown else ""),
        text(stacked(*blocks)),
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
        end = game_button(table, _("End count"), "skip")
        counting = hole_layout.count_off(table, match.count_off, cast)
        return [*parts, *counting, *rows([end, *_for_everyone(table, cast)])]
    if match and not hole_layout.shows_scorecard(table):
        parts.append(text(hole_layout.closing_line(match, cast)))
    if table.phase in Phase.OVER | Phase.BETWEEN_HOLES:
        label = _("Rematch") if table.phase is Phase.OVER else _("Next hole")
        onward.append(game_button(table, label, "again", style=ButtonStyle.success))
    if table.phase in Phase.BETWEEN_HOLES | Phase.LAST_REVEAL and match and match.has_scorecard:
        onward.append(game_button(table, _("Final scorecard"), "finish"))
    others = _for_everyone(table, cast)
    if (
        table.so_far.has_ranked_result
        and table.phase is Phase.OVER
        and not _may_be_skipped(table, cast)
    ):
        onward.append(plain_button(_("Recap"), "recap"))
    return [*parts, *rows(onward + others), game_switch(table)]


def _waiting(table: Table, cast: BoardCast) -> str:
    play = table.play
    waiting = [cast.player(p.id) for p in table.seated if play and play.seat_of(p.id) is None]
    dealt_in = small(_("In from the next deal: {names}", names=listed(waiting))) if waiting else ""
    return stacked(dealt_in, line_layout.on_the_board(table, cast))


def _for_everyone(table: Table, cast: BoardCast) -> list[Component]:
    """The buttons that end every board. Whatever few people need is under More."""
    buttons = [pass_button(table)] if _may_be_skipped(table, cast) else []
    buttons += line_layout.second_table_button(table)
    is_crowded_out = buttons and not table.line and table.phase in Phase.PLAYING | Phase.COUNTING
    if len(table.line) < LONGEST_LINE and not is_crowded_out:
        buttons.append(join_button(table))
    return [*buttons, table_button(table, _("More"), "menu")]


def _may_be_skipped(table: Table, cast: BoardCast) -> bool:
    """Whether the board tells someone to drink. A count that has run has covered its sips."""
    if table.play is None or (
        table.match and (table.match.counted or hole_layout.shows_scorecard(table))
    ):
        return False
    drinks = table.play.latest_drinks
    return any(each.sips and not each.passed and cast.shows_who_drinks(each) for each in drinks)
