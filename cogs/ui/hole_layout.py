"""The parts of a board that belong to a match of several holes: count-off and scorecard."""

from discord import ButtonStyle

from bot.games.display import Scene, counted, listed, stacked
from bot.games.pictures import Picture, PictureRow
from bot.tables.count_off import PACES
from bot.tables.model import CountOff, Table
from bot.tables.scorecard import scorecard
from cogs.ui.buttons import game_button
from cogs.ui.cast import BoardCast, PictureCast
from cogs.ui.components import Component, row, text

_SCORECARD_ROWS = 15


def shows_scorecard(table: Table) -> bool:
    return table.match_over and len(table.scores) > 1


def count_off(table: Table, count: CountOff, cast: BoardCast, now: float) -> list[Component]:
    counter = cast.name(count.counter)
    skip = game_button(table, "Skip the count", "skip")
    if not count.running:
        intro = (
            f"**The count-off:** {counter} counts to {count.top}. Stop at your own number, or"
            f" sooner.\n-# Starts by itself <t:{count.since:.0f}:R>"
        )
        start = game_button(table, "Start the count", "count", style=ButtonStyle.primary)
        return [text(intro), row(start, skip)]
    reached = int(count.count_at(now))
    lines = [
        f"# Count: {reached}",
        f"-# {counter} is counting to {count.top}, {count.pace} a second",
    ]
    slower = max((pace for pace in PACES if pace < count.pace), default=count.pace)
    faster = min((pace for pace in PACES if pace > count.pace), default=count.pace)
    return [
        text("\n".join(lines + _who_is_drinking(table, count, cast, reached))),
        row(
            game_button(table, "Slower", "pace", slower, enabled=slower != count.pace),
            game_button(table, "Faster", "pace", faster, enabled=faster != count.pace),
            skip,
        ),
    ]


def running_score(table: Table, cast: BoardCast) -> str:
    lines = scorecard(table)[:_SCORECARD_ROWS]
    totals = "\n".join(f"-# **{line.total}** {cast.player(line.player.id)}" for line in lines)
    return f"**After {counted(len(table.scores), 'hole')}**\n{totals}"


def scorecard_scene(table: Table, cast: BoardCast) -> Scene:
    lines = scorecard(table)[:_SCORECARD_ROWS]
    best = lines[0].total
    winners = [cast.player(line.player.id) for line in lines if line.total == best]
    verdict = f"{listed(winners)} {'share' if winners[1:] else 'wins'} the match with {best}."
    rows = "\n".join(
        f"{'🏆 ' if line.total == best else ''}**{cast.player(line.player.id)}: {line.total}**\n"
        f"-# {' + '.join(map(str, line.holes))}"
        for line in lines
    )
    missed = any(line.missed_some for line in lines)
    note = "-# A missed hole scores that hole's worst hand." if missed else ""
    return Scene(f"**Final scorecard. {verdict}**", (stacked(rows, note),))


def scorecard_picture(table: Table, cast: PictureCast) -> Picture:
    lines = scorecard(table)[:_SCORECARD_ROWS]
    rows = tuple(
        PictureRow(
            name=cast.player(line.player.id),
            stand_in=f"Player {place}",
            cells=tuple(map(str, (*line.holes, line.total))),
            winner=line.total == lines[0].total,
        )
        for place, line in enumerate(lines, 1)
    )
    holes = len(table.scores)
    columns = (*map(str, range(1, holes + 1)), "Total")
    return Picture("grid", "Final scorecard", f"{holes} holes, lowest wins", columns, rows)


def _who_is_drinking(table: Table, count: CountOff, cast: BoardCast, reached: int) -> list[str]:
    assert table.play
    groups: dict[str, list[str]] = {"Still drinking": [], "Released": [], "On points": []}
    owed = (booking for booking in table.play.bookings if booking.reason == count.reason)
    for booking in sorted(owed, key=lambda booking: booking.sips):
        name = cast.name(booking.seat)
        if not booking.sips:
            groups["On points"].append(name)
        elif reached < booking.sips:
            groups["Still drinking"].append(f"{name} (to {booking.sips})")
        else:
            groups["Released"].append(name)
    return [f"**{label}:** {', '.join(names)}" for label, names in groups.items() if names]
