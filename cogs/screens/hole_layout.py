"""The parts of a board that belong to a match of several holes: count-off and scorecard."""

from dataclasses import replace

from discord import ButtonStyle

from bot.games.display import Scene, bold, leaders, small, stacked
from bot.games.pictures import Picture, PictureRow, place_stand_in
from bot.languages import _, listed, ngettext
from bot.tables.changes.count_off import PACES
from bot.tables.model import Phase, Table
from bot.tables.play import CountOff
from bot.tables.scorecard import ScoreLine, scorecard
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
        words = stacked(_heading(count), "⏸️ " + _("**Paused.** Glasses down."))
        buttons = [game_button(table, _("Resume"), "resume-count", style=ButtonStyle.success)]
    elif not count.running:
        heading = "## " + _("{name} counts", name=cast.name(count.counter))
        words = stacked(heading, small(_("Sip until your number, or stop sooner.")))
        buttons = [
            game_button(table, _("Start the count"), "count", "", ButtonStyle.primary),
            pause,
        ]
    else:
        words = stacked(_heading(count), _stop(count, cast) or _next_to_stop(count, cast))
        slower, faster = max(count.pace // 2, PACES[0]), min(count.pace * 2, PACES[-1])
        buttons = [
            game_button(table, label, "pace", pace) | {"disabled": pace == count.pace}
            for label, pace in ((_("Slower"), slower), (_("Faster"), faster))
        ] + [pause]
    return [text(words), row(*buttons, game_button(table, _("Skip"), "skip"))]


def closing_line(count: CountOff, cast: BoardCast) -> str:
    return (f"{_stop(count, cast)} " + _("Glasses down.")).strip()


def leader(table: Table, cast: BoardCast) -> str:
    best = [line for line in scorecard(table) if line.leads and not line.player.gone]
    return leaders([cast.player(line.player.id) for line in best], best[0].total if best else 0)


def running_score(table: Table, cast: BoardCast) -> str:
    lines = scorecard(table)[: _SCORECARD_ROWS + _BRIEF_NAMES]
    totals = " · ".join(f"{_name(line, cast)} **{line.total}**" for line in lines)
    holes = len(table.match.scores) if table.match else 0
    return small(
        ngettext(
            "After {count} hole: {scores}", "After {count} holes: {scores}", holes, scores=totals
        )
    )


def with_totals(reveal: Picture, table: Table, cast: PictureCast) -> Picture:
    """A hole's picture, with each player's score in the match so far."""
    totals = {
        cast.player(line.player.id): _("match: {total}", total=line.total)
        for line in scorecard(table)
    }
    rows = (
        replace(row, note=" · ".join(filter(None, (totals.get(row.name), row.note))))
        for row in reveal.rows
    )
    return replace(reveal, rows=tuple(rows))


def scorecard_scene(table: Table, cast: BoardCast) -> Scene:
    lines = scorecard(table)
    verdict = _("Nobody stayed to the end")
    if winners := [cast.player(line.player.id) for line in lines if line.leads]:
        total = lines[0].total
        verdict = _("{name} wins the match with {total}", name=winners[0], total=total)
        if winners[1:]:
            verdict = _("{names} share the match with {total}", names=listed(winners), total=total)
    rows = [
        f"**{line.total}** {_name(line, cast)} ({' + '.join(map(str, line.holes))})"
        for line in lines[:_SCORECARD_ROWS]
    ]
    missed = any(line.missed_some for line in lines)
    note = small(_("A missed hole scores that hole's worst hand.")) if missed else ""
    blocks = (_in_brief(lines, cast), note)
    return Scene(f"### {verdict}", blocks, progress=_("Final scorecard"), pictured=stacked(*rows))


def scorecard_picture(table: Table, cast: PictureCast) -> Picture:
    rows = tuple(
        PictureRow(
            name=cast.player(line.player.id),
            stand_in=place_stand_in(place),
            cells=tuple(map(str, (*line.holes, line.total))),
            note=_("left") if _has_left(line) else "",
            winner=line.leads,
        )
        for place, line in enumerate(scorecard(table)[:_SCORECARD_ROWS], 1)
    )
    holes = len(table.match.scores) if table.match else 0
    columns = (*map(str, range(1, holes + 1)), _("Total"))
    subtitle = ngettext("{count} hole, lowest wins", "{count} holes, lowest wins", holes)
    return Picture("grid", _("Final scorecard"), subtitle, columns, rows, titled=False)


def _name(line: ScoreLine, cast: BoardCast) -> str:
    return cast.player(line.player.id) + (" · " + _("left") if _has_left(line) else "")


def _has_left(line: ScoreLine) -> bool:
    return line.dropped_out or line.player.gone


def _in_brief(lines: list[ScoreLine], cast: BoardCast) -> str:
    """Those who stayed come first, so only people who left are ever past the last row."""
    rest = [f"{cast.player(line.player.id)} {line.total}" for line in lines[_SCORECARD_ROWS:]]
    return small(_("Also left: {names}", names=", ".join(rest[:_BRIEF_NAMES]))) if rest else ""


def _stop(count: CountOff, cast: BoardCast) -> str:
    stopping = _stopping_at(count.count, count, cast)
    # Translators: said to one person or to several.
    return bold(_("{names}: stop.", names=stopping)) if stopping else ""


def _heading(count: CountOff) -> str:
    return "## " + _("Count: {number}", number=f"{count.count:.0f}")


def _next_to_stop(count: CountOff, cast: BoardCast) -> str:
    number = min((number for number in count.stops.values() if number > count.count), default=0)
    names = _stopping_at(number, count, cast)
    return _("Next: {names} at {number}.", names=names, number=number) if number else ""


def _stopping_at(number: float, count: CountOff, cast: BoardCast) -> str:
    return listed([cast.name(seat) for seat, own in count.stops.items() if own == number])
