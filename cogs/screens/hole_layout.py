"""The parts of a board that belong to a match of several holes: count-off and scorecard."""

from discord import ButtonStyle

from bot.games.display import Scene, counted, listed, stacked
from bot.games.pictures import Picture, PictureRow
from bot.tables.changes.count_off import PACES
from bot.tables.model import CountOff, Phase, Table
from bot.tables.scorecard import ScoreLine, scorecard
from cogs.screens.buttons import game_button
from cogs.screens.cast import BoardCast, PictureCast
from cogs.screens.components import Component, row, text

_SCORECARD_ROWS = 15
_BRIEF_NAMES = 20


def shows_scorecard(table: Table) -> bool:
    return table.last_phase is Phase.OVER and table.match is not None and table.match.has_scorecard


def count_off(table: Table, count: CountOff, cast: BoardCast, now: float) -> list[Component]:
    counter = cast.name(count.counter)
    skip = game_button(table, "Skip the count", "skip")
    pause = game_button(table, "Pause", "pause-count")
    if count.paused:
        resume = game_button(table, "Resume", "resume-count", style=ButtonStyle.success)
        return [text(f"# Count: {count.count:.0f}\n⏸️ **Paused.** Glasses down."), row(resume, skip)]
    if not count.running:
        intro = (
            f"**The count-off:** {counter} counts to {count.top}. Take your sips while the count"
            f" runs to your number, or stop sooner.\n-# Starts by itself <t:{count.since:.0f}:R>"
        )
        start = game_button(table, "Start the count", "count", style=ButtonStyle.primary)
        return [text(intro), row(start, pause, skip)]
    lines = [f"# Count: {count.count:.0f}", *_who_is_drinking(count, cast)]
    slower = max((pace for pace in PACES if pace < count.pace), default=count.pace)
    faster = min((pace for pace in PACES if pace > count.pace), default=count.pace)
    return [
        text("\n".join([*lines, f"-# {counter} is counting, {count.pace} a second"])),
        row(
            game_button(table, "Slower", "pace", slower, enabled=slower != count.pace),
            game_button(table, "Faster", "pace", faster, enabled=faster != count.pace),
            pause,
            skip,
        ),
    ]


def closing_line(count: CountOff, cast: BoardCast) -> str:
    ending = "That's the count. Glasses down."
    return stacked(f"# Count: {count.count:.0f}", _stopping(count, cast), ending)


def running_score(table: Table, cast: BoardCast) -> str:
    lines = scorecard(table)
    totals = [f"-# **{line.total}** {_name(line, cast)}" for line in lines[:_SCORECARD_ROWS]]
    holes = len(table.match.scores) if table.match else 0
    return stacked(f"**After {counted(holes, 'hole')}**", *totals, _in_brief(lines, cast))


def scorecard_scene(table: Table, cast: BoardCast) -> Scene:
    lines = scorecard(table)
    verdict = "Nobody stayed to the end."
    if winners := [cast.player(line.player.id) for line in lines if line.leads]:
        wins = "share" if winners[1:] else "wins"
        verdict = f"{listed(winners)} {wins} the match with {lines[0].total}."
    rows = [
        f"{'🏆 ' if line.leads else ''}**{_name(line, cast)}: {line.total}**\n"
        f"-# {' + '.join(map(str, line.holes))}"
        for line in lines[:_SCORECARD_ROWS]
    ]
    missed = any(line.missed_some for line in lines)
    note = "-# A missed hole scores that hole's worst hand." if missed else ""
    return Scene(f"**Final scorecard. {verdict}**", (stacked(*rows, _in_brief(lines, cast), note),))


def scorecard_picture(table: Table, cast: PictureCast) -> Picture:
    rows = tuple(
        PictureRow(
            name=cast.player(line.player.id),
            stand_in=f"Player {place}",
            cells=tuple(map(str, (*line.holes, line.total))),
            note="left" if line.dropped_out else "",
            winner=line.leads,
        )
        for place, line in enumerate(scorecard(table)[:_SCORECARD_ROWS], 1)
    )
    holes = len(table.match.scores) if table.match else 0
    columns = (*map(str, range(1, holes + 1)), "Total")
    return Picture("grid", "Final scorecard", f"{holes} holes, lowest wins", columns, rows)


def _name(line: ScoreLine, cast: BoardCast) -> str:
    return cast.player(line.player.id) + (" · left" if line.dropped_out or line.player.gone else "")


def _in_brief(lines: list[ScoreLine], cast: BoardCast) -> str:
    """Those who stayed come first, so only people who left are ever past the last row."""
    rest = [f"{cast.player(line.player.id)} {line.total}" for line in lines[_SCORECARD_ROWS:]]
    return f"-# Also left: {', '.join(rest[:_BRIEF_NAMES])}" if rest else ""


def _stopping(count: CountOff, cast: BoardCast) -> str:
    names = [cast.name(seat) for seat, number in count.stops.items() if number == count.count]
    return f"**{listed(names)}: stop.**" if names else ""


def _who_is_drinking(count: CountOff, cast: BoardCast) -> list[str]:
    in_order = sorted(count.stops.items(), key=lambda stop: stop[1])
    going = [
        f"{cast.name(seat)} (to {number})" for seat, number in in_order if number > count.count
    ]
    return list(filter(None, [_stopping(count, cast), f"**Still drinking:** {', '.join(going)}"]))
