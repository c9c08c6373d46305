"""The messages that only one person sees."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.games.cards import Card, card_name
from bot.games.display import (
    ROOM_FOR_A_LARGE_CARD,
    Hand,
    Question,
    amount_text,
    bold,
    boldly_labelled,
    small,
    stacked,
)
from bot.games.registry import GAMES, AnyGame
from bot.languages import N_, _, ngettext, speaking
from bot.tables.model import Phase, Table
from bot.tables.play import OwedLook
from cogs.screens.board_layout import public_scene, table_rules
from cogs.screens.buttons import (
    ButtonId,
    choice_rows,
    close_button,
    game_button,
    is_crowded,
    panel_rows,
    pass_button,
    plain_button,
    points_button,
    table_button,
)
from cogs.screens.card_faces import CardFaces
from cogs.screens.cast import BoardCast, PictureCast
from cogs.screens.components import (
    Component,
    Message,
    beside_a_picture,
    row,
    rows,
    say,
    select,
    text,
)
from cogs.screens.phrases import worded

LOOK_SECONDS = 8
OPEN = "open"


def hand_of(table: Table | None, user_id: int, art: CardFaces) -> Hand | None:
    if table is None or table.play is None or table.find_seated(user_id) is None:
        return None
    seat = table.play.seat_of(user_id)
    if seat is None:
        return None
    return table.game.hand(table.game.view(table.play.state, seat), BoardCast(table, art))


def turn_panel(table: Table | None, user_id: int, art: CardFaces) -> Message | None:
    """A person's hidden card, or else their choices if those are too many for the board."""
    if table is None:
        return None
    with speaking(table.language_of(user_id)):
        if held := hand_of(table, user_id, art):
            # A nudge needs the room, and comes when the card has been on screen for a while.
            card = held.card if held.large and not table.clock.nudged else ()
            words = _with_card(held.text, card, art) if isinstance(card, str) else text(held.text)
            return Message((words, *panel_rows(table, held.rows)))
        if any(player.id == user_id and not player.gone for player in table.awaited):
            scene = public_scene(table, BoardCast(table, art))
            if is_crowded(scene):
                return say(bold(scene.opener), *panel_rows(table, scene.rows))
    return None


def question(table: Table, asked: Question) -> Message:
    *first, last = choice_rows(table, asked.rows)
    return say(asked.text, *first, row(*last["components"], close_button(_("Cancel"))))


def looks(table: Table, seen: Sequence[OwedLook], art: CardFaces, *, covers: bool) -> Message:
    parts, is_large = [], len(table.seated) <= ROOM_FOR_A_LARGE_CARD and len(seen) == 1
    for look in seen:
        # Translators: {which} reads "Slot 2".
        caption = N_("**{which} is {card}.** Remember it.")
        caption = _(caption, which=worded(look.what), card=card_name(look.card))
        gone = ngettext("Gone in {count} second.", "Gone in {count} seconds.", LOOK_SECONDS)
        if paid := look.paid:
            gone += " " + _("It cost {amount}.", amount=amount_text(paid.sips, paid.points))
        words = stacked(caption, small(gone))
        inline = text(f"### {art.faces.get(look.card, '')} {words}")
        parts.append(_with_card(words, look.card, art) if is_large else inline)
    return Message((*parts, row(close_button(_("Got it")))) if covers else tuple(parts))


def welcome(first_words: str) -> Message:
    return say(
        stacked(
            first_words,
            _(
                "**Welcome.** This is for adults of legal drinking age. Any drink will do, even"
                " water, and you can always pass."
            ),
            small(_("`/drinks limit` sets your limit for the night.")),
        ),
        row(points_button(), close_button(_("Got it"))),
    )


def rules(game: AnyGame, house_rules: list[str], heading: str) -> Message:
    sip = _("A sip is about 30 ml, twelve to a beer. Any drink will do.")
    if game.contest:
        sip = _("Anyone watching can back a side. That is free.") + f" {sip}"
    small_print = small(f"{rule_list(heading, house_rules)} {sip}")
    page = stacked(f"### {game.icon} {game.title}", _(game.how_to_play), small_print)
    return say(page, row(close_button()))


def rule_list(heading: str, house_rules: list[str]) -> str:
    return boldly_labelled(heading, ". ".join(house_rules) + ".")


def help_page(table: Table | None) -> Message:
    games = "\n".join(f"{game.icon} `/{game.key} start` {_(game.pitch)}" for game in GAMES.values())
    page = f"### Nineteenth Hole\n{games}\n\n" + _(
        "The board's buttons do everything, and only you see your cards.\n"
        "`/table` join, leave, pause, find the board\n"
        "`/drinks` leaderboard, recap, limits, points\n"
        "`/houserules` this server's defaults"
    )
    if table:
        page += "\n" + small(rule_list(_("At this table"), table_rules(table)))
    how = [
        plain_button(_("{game} rules", game=game.title), "rules", game.key)
        for game in GAMES.values()
    ]
    return say(page, *rows(how), row(close_button()))


def menu(table: Table, user_id: int, *, for_points: bool, may_host: bool) -> Message:
    """Only what this person can do now."""
    cast, in_game = BoardCast(table, CardFaces()), table.phase in Phase.UNDER_WAY
    game, play = table.game, table.play
    details = game.details(game.view(play.state, None), cast) if play and in_game else ""
    label, state = (_("Back to sips"), "off") if for_points else (_("Play for points"), "on")
    own = [table_button(table, _("Join"), "join", ButtonStyle.primary)]
    if any(player.id == user_id for player in table.line):
        own = [table_button(table, _("Leave"), "leave")]
    if table.find_seated(user_id):
        second = (_("I'm away"), "away") if in_game else (_("Add computer"), "computer")
        own = [table_button(table, _("Leave"), "leave"), table_button(table, *second)]
        if table.clock.overdue and any(player.id != user_id for player in table.thinking):
            own.append(game_button(table, _("Cover"), "cover"))
    drink = play.latest_booking(play.seat_of(user_id)) if play else None
    passing = [pass_button(table)] if drink and drink.sips and not drink.passed else []
    pages = {"stats": _("My stats"), "leaderboard": _("Leaderboard"), "recap": _("Recap")}
    pages |= {"record": _("Last game"), "fair": _("Fair deals")}
    hosting, removing = _host_controls(table, user_id) if may_host else ([], [])
    parts = [
        text(stacked(small(_("Host: {name}", name=cast.player(table.host))), details)),
        row(*own, table_button(table, _("Rules"), "rules")),
        row(plain_button(label, "sober", state), *passing),
        select(_("Stats and records"), str(ButtonId(OPEN)), pages),
        *removing,
        row(*hosting, close_button()),
    ]
    return Message(tuple(parts))


def not_seated(table: Table | None) -> Message:
    join = [table_button(table, _("Join"), "join", ButtonStyle.primary)] if table else []
    return say(_("You're not at this table."), row(*join, close_button()))


def confirm_end(table: Table) -> Message:
    match, unranked = table.match, ""
    if match and match.holes and match.scores and not (match.is_complete or match.over):
        unranked = _(
            "Nobody wins this match, unless you tap **Final scorecard** after a hole first."
        )
    elif table.phase in Phase.UNDER_WAY:
        unranked = _("Nobody wins the game that is under way.")
    return say(
        stacked(_("End this table for everyone? What's already on the tab stays."), unranked),
        row(
            table_button(table, _("End it"), "end", ButtonStyle.danger),
            close_button(_("Keep playing")),
        ),
    )


def ways_out(table: Table, rule: str) -> Message:
    return say(
        stacked(
            f"{rule} " + _("But you never have to drink, or to stay."),
            small(_("If the computer takes your seat, your stats show a walkout.")),
        ),
        row(points_button(_("Play on for points")), close_button(_("Stay"))),
        row(table_button(table, _("Give my seat to the computer"), "walk-out")),
    )


def _host_controls(table: Table, user_id: int) -> tuple[list[Component], list[Component]]:
    """Buttons, and a row for removing someone."""
    pausing = (_("Resume"), "resume") if table.pause else (_("Pause"), "pause")
    buttons = [table_button(table, *pausing)] if table.phase in Phase.UNDER_WAY else []
    buttons.append(table_button(table, _("End table"), "ask-end", ButtonStyle.danger))
    cast = PictureCast(table)
    others = {str(p.id): cast.player(p.id) for p in table.seated if p.id != user_id}
    menu = select(_("Remove a player"), str(ButtonId("kick", "", table.id)), others)
    return buttons, [menu] if others else []


def _with_card(words: str, card: Card, art: CardFaces) -> Component:
    url = art.large.get(card)
    return beside_a_picture(words, url, card_name(card)) if url else text(words)
