"""The lobby's settings, and the way from one game to the lobby of another."""

from functools import partial

from bot.games.events import Refusal
from bot.games.registry import GAMES
from bot.tables.changes import actions, settings
from bot.tables.draft import Draft
from bot.tables.model import Phase, Table
from bot.tables.stored import house_rules
from cogs.delivery.tap import Tap
from cogs.screens.lobby_layout import SECOND_PAGE, settings_panel
from cogs.ui.room import Room


async def open_settings(room: Room, tap: Tap) -> None:
    change = await room.act(tap, partial(settings.require_lobby_host, actor=tap.actor))
    _show_settings(room, tap, change.after)


async def choose(room: Room, tap: Tap) -> None:
    assert tap.button
    setting, server = tap.button.argument, await house_rules.server_rules(room.db, tap.guild_id)

    def action(draft: Draft) -> None:
        settings.choose(draft, tap.actor, setting, tap.argument)
        if server.points_only and tap.argument == f"{settings.POINTS_ONLY} off":
            raise Refusal("This whole server plays for points. `/houserules` changes that.")

    _show_settings(room, tap, (await room.act(tap, action)).after)


async def switch_game(room: Room, tap: Tap) -> None:
    game = GAMES[tap.argument]
    rules = await house_rules.game_rules(room.db, tap.guild_id, game)
    switch = partial(actions.open_lobby, actor=tap.actor, game_key=game.key, rules=rules)
    change = await room.act(tap, switch)
    if tap.on_private_message:
        _show_settings(room, tap, change.after)


def _show_settings(room: Room, tap: Tap, table: Table) -> None:
    assert tap.button
    second_page = tap.button.argument in (SECOND_PAGE, settings.TIMER, settings.SWITCH)
    panel = settings_panel(table, second_page=second_page)
    room.show(tap, panel, holds=lambda now: now is not None and now.phase is Phase.LOBBY)
