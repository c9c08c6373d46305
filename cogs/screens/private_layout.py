"""The messages that only one person sees."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.games.cards import card_name
from bot.games.contract import MAX_PLAYERS
from bot.games.display import (
    Hand,
    Question,
    Tip,
    amount_text,
    bold,
    small,
    stacked,
)
from bot.games.registry import GAMES
from bot.languages import N_, _, ngettext, speaking
from bot.tables.changes.backing import may_pick
from bot.tables.model import Phase, Table
from bot.tables.play import OwedLook
from cogs.screens import line_layout, picks_layout
from cogs.screens.board_parts import public_scene
from cogs.screens.buttons import (
    ButtonId,
    choice_rows,
    close_button,
    is_crowded,
    join_button,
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
    disabled,
    row,
    rows,
    say,
    select,
    text,
)
from cogs.screens.phrases import worded
from cogs.screens.rules_layout import rule_list, table_rules

LOOK_SECONDS = 8
OPEN = "open"
_MOST_IN_A_MENU = 25
_SEATS_WITH_ROOM_FOR_A_LOOK = 3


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
            is_large = held.large and not table.clock.nudged
            words = text(held.text)
            if is_large and isinstance(held.card, str):
                words = art.shown_large(held.card, held.text)
            choices = panel_rows(table, held.rows)
            return Message((words, *(map(disabled, choices) if table.pause == "host" else choices)))
        if any(player.id == user_id and not player.gone for player in table.awaited):
            scene = public_scene(table, BoardCast(table, art))
            if is_crowded(scene):
                return say(bold(scene.opener), *panel_rows(table, scene.rows))
    return None


def tips_for(table: Table, user_id: int) -> Sequence[Tip]:
    """For the decision that the table awaits from them, if any."""
    if table.play is None or all(player.id != user_id for player in table.thinking):
        return ()
    with speaking(table.language_of(user_id)):
        return table.game.tips(table.game.view(table.play.state, table.play.seat_of(user_id)))


def with_tip(hand: Message | None, tip: Tip) -> Message:
    words = small(f"💡 {tip.words}")
    if hand is None:
        return say(words, row(plain_button(_("No more tips"), "tips", "off")))
    card, *choices = hand.components
    return Message((card, text(words), *choices))


def question(table: Table, asked: Question) -> Message:
    *first, last = choice_rows(table, asked.rows)
    return say(asked.text, *first, row(*last["components"], close_button(_("Cancel"))))


def looks(table: Table, seen: Sequence[OwedLook], art: CardFaces, *, covers: bool) -> Message:
    parts, is_large = [], len(table.seated) <= _SEATS_WITH_ROOM_FOR_A_LOOK and len(seen) == 1
    for look in seen:
        # Translators: {which} reads "Card 2".
        caption = N_("**{which} is {card}.** Remember it.")
        caption = _(caption, which=worded(look.what), card=card_name(look.card))
        gone = ngettext("Gone in {count} second.", "Gone in {count} seconds.", LOOK_SECONDS)
        if paid := look.paid:
            gone += " " + _("It cost {amount}.", amount=amount_text(paid.sips, paid.points))
        words = stacked(caption, small(gone))
        inline = text(f"### {art.faces.get(look.card, '')} {words}")
        parts.append(art.shown_large(look.card, words) if is_large else inline)
    return Message((*parts, row(close_button(_("Got it")))) if covers else tuple(parts))


def welcome(first_words: str) -> Message:
    return say(
        stacked(
            first_words,
            _(
                "**Welcome.** This is for adults of legal drinking age. Any drink will do, even"
                " water, and you can always skip one."
            ),
            small(_("Points mean no drinks. `/drinks limit` sets a limit for the night.")),
        ),
        row(points_button(), close_button(_("Got it"))),
    )


def help_page(table: Table | None) -> Message:
    games = "\n".join(f"{game.icon} `/{game.key} start` {_(game.pitch)}" for game in GAMES.values())
    page = f"### Nineteenth Hole\n{games}\n\n" + _(
        "The board's buttons do everything, and only you see your cards.\n"
        "`/table` join, leave, pause, find the board\n"
        "`/drinks` leaderboard, recap, limits, points, tips\n"
        "`/houserules` this server's defaults"
    )
    if table:
        page += "\n" + small(
            rule_list(_("{game} at this table", game=table.game.title), table_rules(table))
        )
    how = [
        plain_button(_("{game} rules", game=game.title), "rules", game.key)
        for game in GAMES.values()
    ]
    return say(page, *rows(how), row(close_button()))


def menu(
    table: Table, user_id: int, *, for_points: bool, wants_tips: bool, may_host: bool
) -> Message:
    """Only what this person can do now."""
    cast, in_game = BoardCast(table, CardFaces()), table.phase in Phase.UNDER_WAY
    game, play = table.game, table.play
    details = game.details(game.view(play.state, None), cast) if play and in_game else ""
    label, state = (_("Back to sips"), "off") if for_points else (_("Play for points"), "on")
    tips = (_("No more tips"), "tips", "off") if wants_tips else (_("Show tips"), "tips", "on")
    drink = play.latest_booking(play.seat_of(user_id)) if play else None
    passing = [pass_button(table)] if drink and drink.sips and not drink.passed else []
    pages = {"stats": _("My stats"), "leaderboard": _("Leaderboard"), "recap": _("Recap")}
    pages |= {"record": _("Last game"), "fair": _("Fair deals")}
    hosting, removing = _host_controls(table, user_id) if may_host else ([], [])
    host = small(_("Host: {name}", name=cast.player(table.host)))
    parts = [
        text(stacked(line_layout.place(table, user_id), host, details)),
        row(*_seat_controls(table, user_id), table_button(table, _("Rules"), "rules")),
        *(picks_layout.menu(table) if may_pick(table, user_id) else []),
        row(plain_button(label, "sober", state), *passing, plain_button(*tips)),
        select(_("Stats and records"), str(ButtonId(OPEN)), pages),
        *removing,
        row(*hosting, close_button()),
    ]
    return Message(tuple(parts))


def _seat_controls(table: Table, user_id: int) -> list[Component]:
    if table.place_in_line(user_id):
        leave = table_button(table, _("Leave the line"), "leave")
        return [*line_layout.second_table_button(table), leave]
    if table.find_seated(user_id) is None:
        return [join_button(table, ButtonStyle.primary)]
    buttons = [table_button(table, _("Leave"), "leave")]
    if table.phase in Phase.UNDER_WAY:
        buttons.append(table_button(table, _("I'm away"), "away"))
    elif len(table.seated) < MAX_PLAYERS:
        buttons.append(table_button(table, _("Add computer"), "computer"))
    return buttons


def not_seated(table: Table | None, user_id: int) -> Message:
    if table and table.place_in_line(user_id):
        return line_layout.own_page(table, user_id)
    join = [join_button(table, ButtonStyle.primary)] if table else []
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
    if table.phase in Phase.RESULT:
        buttons.append(table_button(table, _("Settings"), "settings"))
    buttons.append(table_button(table, _("End table"), "ask-end", ButtonStyle.danger))
    cast = PictureCast(table)
    removable = [player for player in (*table.seated, *table.line) if player.id != user_id]
    others = {str(p.id): cast.player(p.id) for p in removable[:_MOST_IN_A_MENU]}
    menu = select(_("Remove a player"), str(ButtonId("kick", "", table.id)), others)
    return buttons, [menu] if others else []
