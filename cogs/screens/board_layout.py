"""The public board, laid out from the table and the game's public view alone."""

from discord import ButtonStyle

from bot.games.contract import MAX_PLAYERS
from bot.games.display import Scene, counted, listed, stacked
from bot.games.pictures import Picture
from bot.games.registry import GAMES
from bot.tables.model import Phase, Table
from bot.tables.stored.house_rules import describe_timer
from cogs.screens import hole_layout
from cogs.screens.buttons import choice_button, choice_rows, game_button, plain_button, table_button
from cogs.screens.card_faces import CardFaces
from cogs.screens.cast import BoardCast, PictureCast, badge
from cogs.screens.components import (
    FELT,
    GOLD,
    SLATE,
    TEXT_LIMIT,
    Component,
    Message,
    Upload,
    beside,
    divider,
    gallery,
    panel,
    row,
    text,
    text_length,
)
from cogs.screens.phrases import why_closed


def turns_page(before: Table, after: Table) -> bool:
    """Whether a result should stay in the channel as a keepsake, above a new board."""
    if before.play is None or after.play is None or before.phase not in Phase.RESULT:
        return False
    to_scorecard = hole_layout.shows_scorecard(after) and not hole_layout.shows_scorecard(before)
    return to_scorecard or before.play.number != after.play.number


def picture(table: Table) -> Picture | None:
    if table.play is None or table.last_phase not in Phase.RESULT:
        return None
    cast = PictureCast(table)
    if hole_layout.shows_scorecard(table):
        return hole_layout.scorecard_picture(table, cast)
    return table.game.picture(table.game.view(table.play.state, None), cast)


def render(
    table: Table, art: CardFaces, now: float, shown: Upload | None = None, *, retired: bool = False
) -> Message:
    """`shown` is a picture that is already attached. A retired board has no buttons."""
    # Beside a picture of the cards, emojis of them are only clutter.
    is_closed, has_result = table.phase is Phase.CLOSED, table.last_phase in Phase.RESULT
    cast = BoardCast(table, CardFaces() if shown else art, kept=retired or is_closed)
    if has_result:
        colour, parts = GOLD, _result(table, cast, shown)
        if not retired and not is_closed:
            parts += _what_next(table, cast, now)
    elif table.phase in Phase.UNDER_WAY:
        colour, parts = FELT if table.phase is Phase.PLAYING else SLATE, _in_play(table, cast)
    else:
        colour, parts = FELT, _closed(table, cast) if is_closed else _lobby(table, cast)
    if table.closed:
        colour = SLATE
        parts.append(
            text(f"-# {why_closed(table.closed)} `/{table.game_key} start` opens a new table.")
        )
    message = Message(panel(parts, colour), keeps_uploads=has_result and shown is not None)
    if text_length(message) > TEXT_LIMIT and art.back(0):
        return render(table, CardFaces(), now, shown, retired=retired)
    return message


def nudge(table: Table, user_id: int, board_id: int | None) -> Message:
    words = f"<@{user_id}>, it's your move."
    if deadline := table.deadline:
        words += f" Time's up <t:{deadline:.0f}:R>."
    if board_id:
        path = f"{table.guild_id}/{table.channel_id}/{board_id}"
        words += f" [Go to the board](<https://discord.com/channels/{path}>)"
    return Message(content=words, ping=user_id)


def table_rules(table: Table) -> list[str]:
    points = ["Points only: no drinks at this table"] if table.points_only else []
    return [*table.game.describe_rules(table.rules), describe_timer(table.turn_seconds), *points]


def _title(table: Table) -> str:
    hole = ""
    if (match := table.match) and not hole_layout.shows_scorecard(table):
        hole = f" · hole {len(match.scores) + (table.last_phase in Phase.UNDER_WAY)}"
        hole += f" of {match.holes}" if match.holes else ""
    return f"### {table.game.icon} {table.game.title}{hole}"


def _scene(table: Table, cast: BoardCast) -> Scene:
    assert table.play
    return table.game.scene(table.game.view(table.play.state, None), cast)


def _lobby(table: Table, cast: BoardCast) -> list[Component]:
    seats = "\n".join(
        f"{number}. {cast.player(p.id)}{' · host' if p.id == table.host else badge(p)}"
        for number, p in enumerate(table.players, 1)
    )
    rules = [*table_rules(table), *([f"Holes: {table.holes}"] if table.holes else [])]
    host = cast.player(table.host)
    return [
        text(f"{_title(table)}\n{table.game.pitch}"),
        divider(),
        text(f"**Seats: {len(table.players)} of {MAX_PLAYERS}**\n{seats}"),
        text("**House rules**\n" + "\n".join(f"-# {rule}" for rule in rules)),
        divider(),
        text(f"Tap **Join** for a seat. {host} taps **Begin** when everyone's in."),
        row(
            table_button(table, "Join", "join", ButtonStyle.primary),
            table_button(table, "Leave", "leave"),
            table_button(table, "Begin", "begin", ButtonStyle.success),
        ),
        row(
            table_button(table, "Add computer", "computer"),
            table_button(table, "Rules", "rules"),
            table_button(table, "More", "menu"),
        ),
    ]


def _closed(table: Table, cast: BoardCast) -> list[Component]:
    has_scores = table.match and table.match.scores
    scores = [text(hole_layout.running_score(table, cast))] if has_scores else []
    return [text(f"{_title(table)}\n**This table is closed.**"), *scores]


def _in_play(table: Table, cast: BoardCast) -> list[Component]:
    scene = _scene(table, cast)
    heading = stacked(_title(table), _company(table, cast), scene.subtitle)
    parts = [
        beside(heading, choice_button(table, scene.aside, ButtonStyle.danger))
        if scene.aside and not table.pause
        else text(heading),
        *_divided(scene.blocks),
        divider(),
    ]
    if table.pause == "host":
        parts.append(text(f"⏸️ **Paused.** {cast.player(table.host)} can resume."))
        parts.append(row(table_button(table, "Resume", "resume", ButtonStyle.success)))
    elif table.pause:
        parts.append(text("⏸️ **Paused: everyone's away.** The cards can wait."))
    else:
        deadline = table.deadline
        clock = f"\n-# ⏳ Time's up <t:{deadline:.0f}:R>" if deadline else ""
        parts += [text(scene.prompt + clock), *choice_rows(table, scene.rows)]
    return [*parts, divider(), *_footer(table)]


def _result(table: Table, cast: BoardCast, shown: Upload | None) -> list[Component]:
    final = hole_layout.shows_scorecard(table)
    scene = hole_layout.scorecard_scene(table, cast) if final else _scene(table, cast)
    running = table.match and table.match.has_scorecard and not final
    so_far = hole_layout.running_score(table, cast) if running else ""
    return [
        text(stacked(_title(table), _company(table, cast), scene.subtitle)),
        *([gallery(shown)] if shown else []),
        *_divided((*scene.blocks, so_far, "" if final else _left_out_of_stats(table))),
    ]


def _left_out_of_stats(table: Table) -> str:
    assert table.play
    if not table.play.ranked:
        return "-# Practice: stats count games with two people or more."
    notes = []
    if wins := table.play.practice_wins:
        notes.append(f"Stats leave out {counted(wins, 'hand')} played before a second person came.")
    if table.play.absent_wins:
        notes.append("What the computer won for someone who left counts for nobody.")
    return f"-# {' '.join(notes)}" if notes else ""


def _divided(blocks: tuple[str, ...]) -> list[Component]:
    return [part for block in blocks if block for part in (divider(), text(block))]


def _what_next(table: Table, cast: BoardCast, now: float) -> list[Component]:
    match, parts, onward = table.match, [], []
    if match and match.count_off:
        parts += [divider(), *hole_layout.count_off(table, match.count_off, cast, now)]
    elif match and match.counted and not hole_layout.shows_scorecard(table):
        parts += [divider(), text(hole_layout.closing_line(match.counted, cast))]
    if table.phase in Phase.OVER | Phase.BETWEEN_HOLES:
        label = "Rematch" if table.phase is Phase.OVER else "Next hole"
        onward.append(game_button(table, label, "again", style=ButtonStyle.success))
    if table.phase in Phase.BETWEEN_HOLES | Phase.LAST_REVEAL and match and match.has_scorecard:
        onward.append(game_button(table, "Final scorecard", "finish"))
    if table.may_switch_game:
        others = [game for game in GAMES.values() if game is not table.game][:3]
        onward += [game_button(table, f"Play {game.title}", "switch", game.key) for game in others]
    if onward:
        parts.append(row(*onward))
    return [*parts, divider(), *_footer(table)]


def _company(table: Table, cast: BoardCast) -> str:
    seating = table.play.seating if table.play else ()
    notes = [f"Host: {cast.player(table.host)}"]
    if waiting := [cast.player(p.id) for p in table.seated if p.id not in seating]:
        notes.append(f"In from the next deal: {listed(waiting)}")
    return "-# " + " · ".join(notes)


def _footer(table: Table) -> list[Component]:
    assert table.play
    personal = []
    if table.overdue and (slow := table.awaited):
        label = f"Cover for {PictureCast(table).player(slow.id)}"
        personal.append(game_button(table, label, "cover"))
    if any(player.misses for player in table.players):
        personal.append(table_button(table, "I'm back", "back", ButtonStyle.success))
    if any(booking.sips for booking in table.play.bookings):
        personal.append(game_button(table, "Pass on my drink", "pass"))
    if table.phase in Phase.RESULT & ~Phase.COUNTING:
        personal.append(plain_button("Leaderboard", "leaderboard"))
    return [
        *([row(*personal)] if personal else []),
        row(
            table_button(table, "Join", "join"),
            table_button(table, "Rules", "rules"),
            table_button(table, "More", "menu"),
        ),
    ]
