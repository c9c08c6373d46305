"""The board after a hole or a game: what happened, and what can be done next."""

from discord import ButtonStyle

from bot.games.display import small, stacked
from bot.games.pictures import Picture
from bot.games.result import Finish
from bot.languages import N_, _, speaking
from bot.tables.model import Phase, Table
from bot.tables.result import of_hole, result_of
from cogs.screens import hole_layout, picks_layout
from cogs.screens.board_parts import (
    board_title,
    closing_buttons,
    may_be_skipped,
    note_on_points,
    public_scene,
    who_waits,
)
from cogs.screens.buttons import game_button, game_switch, plain_button
from cogs.screens.cast import BoardCast, PictureCast
from cogs.screens.components import Component, Upload, gallery, rows, text
from cogs.screens.honours_layout import new_badges
from cogs.screens.names import stand_ins

_SEATS_THAT_FIT_A_PHONE = 6
_MOST_EXPLAINED = 2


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


def what_happened(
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
        blocks.append("" if count and count.running else note_on_points(table, cast))
        blocks.append(picks_layout.on_the_board(table, cast))
    heading = text(stacked(small(board_title(table, scene.progress)), scene.subtitle))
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


def what_next(table: Table, cast: BoardCast) -> list[Component]:
    match, parts, onward = table.match, [text(who_waits(table, cast))], []
    if match and match.count_off:
        end = game_button(table, _("End count"), "skip")
        counting = hole_layout.count_off(table, match.count_off, cast)
        return [*parts, *counting, *rows([end, *closing_buttons(table, cast)])]
    if match and not hole_layout.shows_scorecard(table):
        parts.append(text(hole_layout.closing_line(match, cast)))
    if table.phase in Phase.OVER | Phase.BETWEEN_HOLES:
        label = _("Rematch") if table.phase is Phase.OVER else _("Next hole")
        onward.append(game_button(table, label, "again", style=ButtonStyle.success))
    if table.phase in Phase.BETWEEN_HOLES | Phase.LAST_REVEAL and match and match.has_scorecard:
        onward.append(game_button(table, _("Final scorecard"), "finish"))
    others = closing_buttons(table, cast)
    if (
        table.so_far.has_ranked_result
        and table.phase is Phase.OVER
        and not may_be_skipped(table, cast)
    ):
        onward.append(plain_button(_("Recap"), "recap"))
    return [*parts, *rows(onward + others), game_switch(table)]
