"""A table's settings, and the way back to a lobby between games."""

from functools import partial

from bot.games.events import Refusal
from bot.games.registry import GAMES
from bot.tables.changes import actions, settings
from bot.tables.changes.presence import HOST_ONLY, may_host, require_seated
from bot.tables.draft import Draft
from bot.tables.model import Phase, Table
from cogs.delivery.tap import Tap
from cogs.screens.lobby_layout import GAME, confirm_change, settings_panel
from cogs.ui.room import Room


async def open_settings(room: Room, tap: Tap) -> None:
    """Looking changes nothing."""
    table = _hosted(room, tap)
    if table.phase in Phase.UNDER_WAY:
        raise Refusal("The game has begun, so its settings stay as they are.")
    _show_settings(room, tap, table, tap.argument)


async def choose(room: Room, tap: Tap) -> None:
    assert tap.button
    await _ask_or_change(room, tap, _hosted(room, tap), tap.button.argument, tap.argument)


async def switch_game(room: Room, tap: Tap) -> None:
    table = room.table(tap)
    if not tap.actor.is_moderator:
        require_seated(table, tap.actor)
    await _ask_or_change(room, tap, table, GAME, tap.argument)


async def end_match_and_change(room: Room, tap: Tap) -> None:
    setting, _space, value = tap.argument.partition(" ")
    if setting != GAME:
        _hosted(room, tap)
    await _change(room, tap, setting, value)


def _hosted(room: Room, tap: Tap) -> Table:
    table = room.table(tap)
    if not may_host(table, tap.actor, room.tables.now()):
        raise Refusal(HOST_ONLY)
    return table


async def _ask_or_change(room: Room, tap: Tap, table: Table, setting: str, value: str) -> None:
    if table.phase is Phase.BETWEEN_HOLES and settings.needs_a_lobby(setting, value):
        room.show(tap, confirm_change(table, setting, value), holds=_is_between_holes)
    else:
        await _change(room, tap, setting, value)


async def _change(room: Room, tap: Tap, setting: str, value: str) -> None:
    server, needs_a_lobby = await room.server_rules(tap), settings.needs_a_lobby(setting, value)
    if needs_a_lobby and room.table(tap).phase in Phase.BETWEEN_HOLES | Phase.LAST_REVEAL:
        # A change of its own, so that the scorecard is shown and stays in the channel.
        await room.act(tap, partial(actions.finish_match, actor=tap.actor))

    def action(draft: Draft) -> None:
        if setting == GAME:
            actions.open_lobby(draft, tap.actor, GAMES[value].key, server)
            return
        if needs_a_lobby and draft.table.phase in Phase.RESULT:
            actions.open_lobby(draft, tap.actor, draft.table.game_key, server)
        settings.choose(draft, tap.actor, setting, value, server)

    table = (await room.act(tap, action)).after
    if tap.on_private_message and may_host(table, tap.actor, room.tables.now()):
        _show_settings(room, tap, table, setting)
    elif tap.on_private_message:
        room.show_hand(tap)


def _show_settings(room: Room, tap: Tap, table: Table, setting: str) -> None:
    room.show(tap, settings_panel(table, setting), holds=_is_between_games)


def _is_between_games(table: Table | None) -> bool:
    return table is not None and table.phase in Phase.LOBBY | Phase.RESULT


def _is_between_holes(table: Table | None) -> bool:
    return table is not None and table.phase is Phase.BETWEEN_HOLES
