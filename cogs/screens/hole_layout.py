"""The parts of a board that belong to a match of several holes: count-off and scorecard."""

from dataclasses import replace

from discord import ButtonStyle

from bot.games.display import Scene, bold, dotted, leaders, small, stacked, strokes_text
from bot.games.pictures import Picture, PictureRow, place_stand_in
from bot.games.result import Finish, Result
from bot.games.standings import why_barred
from bot.languages import _, listed, ngettext
from bot.tables.changes.count_off import PACES
from bot.tables.model import Phase, Table
from bot.tables.play import CountOff, Match
from bot.tables.result import result_of
from cogs.screens.buttons import game_button
from cogs.screens.cast import BoardCast, PictureCast
from cogs.screens.components import Component, row, text

_SCORECARD_ROWS = 15
_BRIEF_NAMES = 20


def shows_scorecard(table: Table) -> bool:
    return table.last_phase is Phase.OVER and table.match is not None and table.match.has_scorecard


def count_off(table: Table, count: CountOff, cast: BoardCast) -> list[Component]:
    """Its words, and one row of buttons."""
    pause = game_button(table, _("Pause"), "pause-count")
    if count.paused:
        words = "⏸️ " + _(
            "**The count is paused at {number}.** Glasses down.", number=f"{count.count:.0f}"
        )
        buttons = [game_button(table, _("Resume"), "resume-count", style=ButtonStyle.success)]
    elif not count.running:
        # Translators: Discord writes {when}, such as "in 20 seconds".
        when = _(
            "**{name}** counts aloud {when}.",
            name=cast.name(count.counter),
            when=f"<t:{count.since:.0f}:R>",
        )
        how = _("Spread your sips until the count reaches your strokes, or stop sooner.")
        words = stacked(f"⏳ {when}", small(how))
        buttons = [game_button(table, _("Start now"), "count", "", ButtonStyle.primary), pause]
    else:
        words = stacked(
            _heading(count),
            _stop(count, cast) or _next_to_stop(count, cast),
            small(_("Spread your sips up to your strokes.")),
        )
        slower, faster = max(count.pace // 2, PACES[0]), min(count.pace * 2, PACES[-1])
        buttons = [
            game_button(table, label, "pace", pace) | {"disabled": pace == count.pace}
            for label, pace in ((_("Slower"), slower), (_("Faster"), faster))
        ] + [pause]
    return [text(words), row(*buttons)]


def closing_line(match: Match, cast: BoardCast) -> str:
    if match.count_was_skipped:
        return stacked(_("The count was skipped."), small(_("Any sips are in your own time.")))
    return _("The count is over. Glasses down.") if match.counted else ""


def leader(table: Table, cast: BoardCast) -> str:
    if table.match is None or not table.match.scores:
        return ""
    best = [each for each in result_of(table).winners if table.find_seated(each.player_id)]
    names = [cast.player(finish.player_id) for finish in best]
    return leaders(names, strokes_text(best[0].score)) if best else ""


def running_score(table: Table, cast: BoardCast) -> str:
    finishes = result_of(table).finishes[: _SCORECARD_ROWS + _BRIEF_NAMES]
    totals = " · ".join(f"{_name(finish, cast)} **{finish.score}**" for finish in finishes)
    holes = len(table.match.scores) if table.match else 0
    return small(
        ngettext(
            "After {count} hole: {scores}", "After {count} holes: {scores}", holes, scores=totals
        )
    )


def with_totals(reveal: Picture, table: Table, cast: PictureCast) -> Picture:
    """A hole's picture, with each player's score in the match so far."""
    totals = {
        cast.player(finish.player_id): _("{total} in the match", total=finish.score)
        for finish in result_of(table).finishes
    }
    rows = (
        replace(row, note=" · ".join(filter(None, (totals.get(row.name), row.note))))
        for row in reveal.rows
    )
    return replace(reveal, rows=tuple(rows))


def scorecard_scene(table: Table, cast: BoardCast) -> Scene:
    result = result_of(table)
    verdict = _("No winner")
    if winners := [cast.player(finish.player_id) for finish in result.winners]:
        total = strokes_text(result.winners[0].score)
        verdict = _("{name} wins the match with {total}", name=winners[0], total=total)
        if winners[1:]:
            verdict = _("{names} share the match with {total}", names=listed(winners), total=total)
    rows = [
        f"**{finish.score}** {_name(finish, cast)} ({' + '.join(map(str, finish.holes))})"
        for finish in result.finishes[:_SCORECARD_ROWS]
    ]
    missed = any(finish.missed_a_hole for finish in result.finishes)
    note = small(_("A missed hole scores that hole's worst hand.")) if missed else ""
    blocks = (_in_brief(result, cast), note)
    return Scene(
        f"### {verdict}",
        blocks,
        progress=_("Final scorecard: the fewest strokes win"),
        pictured=stacked(*rows),
    )


def scorecard_picture(table: Table, cast: PictureCast) -> Picture:
    rows = tuple(
        PictureRow(
            name=cast.player(finish.player_id),
            stand_in=place_stand_in(place),
            cells=tuple(map(str, (*finish.holes, finish.score))),
            note=why_barred(finish),
            winner=finish.won,
        )
        for place, finish in enumerate(result_of(table).finishes[:_SCORECARD_ROWS], 1)
    )
    holes = len(table.match.scores) if table.match else 0
    columns = (*map(str, range(1, holes + 1)), _("Total"))
    subtitle = ngettext("{count} hole, lowest wins", "{count} holes, lowest wins", holes)
    return Picture("grid", _("Final scorecard"), subtitle, columns, rows, titled=False)


def _name(finish: Finish, cast: BoardCast) -> str:
    return dotted(cast.player(finish.player_id), why_barred(finish))


def _in_brief(result: Result, cast: BoardCast) -> str:
    """Those who stayed come first, so only people who left are ever past the last row."""
    rest = result.finishes[_SCORECARD_ROWS:][:_BRIEF_NAMES]
    names = ", ".join(f"{cast.player(finish.player_id)} {finish.score}" for finish in rest)
    return small(_("Also left: {names}", names=names)) if rest else ""


def _stop(count: CountOff, cast: BoardCast) -> str:
    stopping = _stopping_at(count.count, count, cast)
    # Translators: said to one person or to several.
    return bold(_("{names}: stop sipping.", names=stopping)) if stopping else ""


def _heading(count: CountOff) -> str:
    return "### " + _("The count is at {number}", number=f"{count.count:.0f}")


def _next_to_stop(count: CountOff, cast: BoardCast) -> str:
    number = min((number for number in count.stops.values() if number > count.count), default=0)
    names = _stopping_at(number, count, cast)
    return _("Next to stop: {names}, at {number}.", names=names, number=number) if names else ""


def _stopping_at(number: float, count: CountOff, cast: BoardCast) -> str:
    if not cast.shows_drinks_for(count.reason):  # Only those who drink are in the count.
        return ""
    return listed([cast.name(seat) for seat, own in count.stops.items() if own == number])
