"""The lobby's settings, and the way back to a lobby between games."""

from functools import partial

from bot.games.registry import GAMES
from bot.tables.changes import actions, settings
from bot.tables.changes.presence import require_host
from bot.tables.draft import Draft
from bot.tables.model import Phase, Table
from cogs.delivery.tap import Tap
from cogs.screens.lobby_layout import GAME, settings_panel
from cogs.ui.room import Room


async def open_settings(room: Room, tap: Tap) -> None:
    server = await room.server_rules(tap)

    def action(draft: Draft) -> None:
        require_host(draft, tap.actor)
        actions.open_lobby(draft, tap.actor, draft.table.game_key, server)

    change = await room.act(tap, action)
    if change.before and change.before.play:
        await room.boards.show(tap.channel_id, tap)  # The new lobby goes above the panel.
    _show_settings(room, tap, change.after, tap.argument)


async def choose(room: Room, tap: Tap) -> None:
    assert tap.button
    setting, server = tap.button.argument, await room.server_rules(tap)
    choice = partial(
        settings.choose, actor=tap.actor, setting=setting, value=tap.argument, server=server
    )
    change = await room.act(tap, choice)
    if tap.on_private_message:
        _show_settings(room, tap, change.after, setting)


async def switch_game(room: Room, tap: Tap) -> None:
    game, server = GAMES[tap.argument], await room.server_rules(tap)
    switch = partial(actions.open_lobby, actor=tap.actor, game_key=game.key, server=server)
    change = await room.act(tap, switch)
    if tap.on_private_message:
        _show_settings(room, tap, change.after, GAME)


def _show_settings(room: Room, tap: Tap, table: Table, setting: str) -> None:
    panel = settings_panel(table, setting)
    room.show(tap, panel, holds=lambda now: now is not None and now.phase is Phase.LOBBY)
