"""The messages that only one person sees."""

from discord import ButtonStyle

from bot.drinks.notices import NEAR, LimitNotice
from bot.games.cards import Card, card_name
from bot.games.display import Hand, counted
from bot.games.events import Look
from bot.games.registry import GAMES, AnyGame
from bot.tables.model import Phase, Table
from cogs.screens.buttons import ButtonId, choice_rows, plain_button, table_button
from cogs.screens.card_faces import CardFaces
from cogs.screens.cast import BoardCast, PictureCast
from cogs.screens.components import (
    Component,
    Message,
    beside,
    container,
    panel,
    row,
    say,
    select,
    text,
    thumbnail,
)
from cogs.screens.phrases import worded

LOOK_SECONDS = 8
WELCOME = "welcome"
WHISPER = "whisper"
WELCOME_SECONDS = 180


def hand_of(table: Table | None, user_id: int, art: CardFaces) -> Hand | None:
    player = table.find(user_id) if table else None
    if table is None or table.play is None or player is None or player.gone:
        return None
    seat = table.play.seat_of(user_id)
    if seat is None:
        return None
    return table.game.hand(table.game.view(table.play.state, seat), BoardCast(table, art))


def hand(table: Table, shown: Hand, art: CardFaces) -> Message:
    parts = [_with_card(shown.text, shown.card, art), *choice_rows(table, shown.rows)]
    return Message(panel(parts))


def look(seen: Look, kind: str, cost: str, art: CardFaces) -> Message:
    caption = f"## {worded(seen.what)} is {card_name(seen.card)}"
    fine_print = f"-# Remember it: this goes in {LOOK_SECONDS} seconds.{cost}"
    card = _with_card(f"{caption}\n{fine_print}", seen.card, art)
    return Message(panel([card, row(plain_button("Got it", "dismiss", kind))]))


def welcome() -> Message:
    return say(
        "**Welcome to the Nineteenth Hole.** These games are for adults of legal drinking age."
        " Any drink will do, water included, and you can pass at any time.\n"
        "-# Playing for points is the same game. `/drinks limit` sets a limit for your night.",
        row(
            plain_button("Play for points", "sober", "on", ButtonStyle.primary),
            plain_button("Got it", "dismiss", WELCOME),
        ),
    )


def rules(game: AnyGame, house_rules: list[str], heading: str) -> Message:
    sip = "-# A sip is about 30 ml: twelve to a 355 ml beer. Any drink will do."
    title = text(f"### {game.icon} {game.title}\n{game.how_to_play}\n{sip}")
    return Message((container([title, text(f"-# **{heading}:** {'. '.join(house_rules)}.")]),))


def help_page(house_rules: list[str] | None) -> Message:
    games = "\n".join(f"{game.icon} `/{game.key} start` {game.pitch}" for game in GAMES.values())
    page = (
        f"### Nineteenth Hole\n{games}\n\n"
        "The board's buttons do everything, and only you see your cards.\n"
        "`/table` join, leave, pause, or find the board\n"
        "`/drinks` leaderboard, limits, play for points\n"
        "`/houserules` this server's defaults"
    )
    if house_rules:
        page += f"\n-# **At this table:** {'. '.join(house_rules)}."
    how = [plain_button(f"{game.title} rules", "rules", game.key) for game in GAMES.values()]
    return Message((container([text(page), row(*how[:5])]),))


def menu(table: Table, user_id: int, *, for_points: bool) -> Message:
    sober = ("Back to sips", "off") if for_points else ("Play for points", "on")
    pausing = ("Resume", "resume") if table.pause else ("Pause", "pause")
    in_game = table.phase in Phase.UNDER_WAY
    parts = [
        text("**You**"),
        row(plain_button(sober[0], "sober", sober[1]), table_button(table, "Leave", "leave")),
        row(plain_button("My stats", "stats"), plain_button("Leaderboard", "leaderboard")),
        row(table_button(table, "I'm away", "away"), plain_button("Last game's record", "record")),
        text("**The table**\n-# Pausing, ending and removing are for the host and moderators."),
        row(
            table_button(table, *(pausing if in_game else ("Add computer", "computer"))),
            table_button(table, "End table", "ask-end", ButtonStyle.danger),
        ),
    ]
    cast = PictureCast(table)
    if others := [(cast.player(p.id), str(p.id)) for p in table.seated if p.id != user_id]:
        parts.append(row(select("Remove a player", str(ButtonId("kick", "", table.id)), others)))
    return Message((container(parts),))


def confirm_end(table: Table) -> Message:
    return say(
        "End this table for everyone? What's already on the tab stays.",
        row(
            table_button(table, "End it", "end", ButtonStyle.danger),
            plain_button("Keep playing", "dismiss"),
        ),
    )


def limit_notice(notice: LimitNotice) -> Message:
    limit = counted(notice.limit, "sip")
    if notice.level == NEAR:
        words = f"You're near tonight's limit of {limit}: {notice.left} to go."
    else:
        words = f"You've reached tonight's limit of {limit}. What doesn't fit is penalty points."
    return say(
        f"{words}\n-# Only you are told. Playing for points is the same game.",
        row(
            plain_button("Play for points", "sober", "on", ButtonStyle.primary),
            plain_button("Got it", "dismiss", WHISPER),
        ),
    )


def ways_out(table: Table, rule: str) -> Message:
    return say(
        f"{rule} That binds your seat, not you, and nobody has to drink.\n"
        "-# Handing your seat to the computer counts as a walkout in your stats if you have"
        " not dealt.",
        row(
            plain_button("Play on for points", "sober", "on", ButtonStyle.primary),
            table_button(table, "Hand my seat over", "walk-out"),
        ),
    )


def _with_card(words: str, card: Card, art: CardFaces) -> Component:
    url = art.large(card)
    return beside(words, thumbnail(url, card_name(card))) if url else text(words)
