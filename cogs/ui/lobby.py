"""A table's settings, and the way back to a lobby between games."""

from functools import partial

from bot.games.events import Refusal
from bot.games.registry import GAMES
from bot.tables.changes import actions, settings
from bot.tables.changes.presence import HOST_ONLY, may_host, require_seated
from bot.tables.draft import Draft
from bot.tables.model import Phase, Table
from cogs.delivery.answers import Answer, Page, TheBoard
from cogs.delivery.tap import Tap
from cogs.screens.lobby_layout import GAME, confirm_change, settings_panel
from cogs.ui.room import Room


async def open_settings(room: Room, tap: Tap) -> Answer:
    """Looking changes nothing."""
    table = _hosted(room, tap)
    if table.phase in Phase.UNDER_WAY:
        raise Refusal("The game has begun, so its settings stay as they are.")
    return _settings_page(table, tap.argument)


async def choose(room: Room, tap: Tap) -> Answer:
    assert tap.button
    return await _ask_or_change(room, tap, _hosted(room, tap), tap.button.argument, tap.argument)


async def switch_game(room: Room, tap: Tap) -> Answer:
    table = room.table(tap)
    if not tap.actor.is_moderator:
        require_seated(table, tap.actor)
    return await _ask_or_change(room, tap, table, GAME, tap.argument)


async def end_match_and_change(room: Room, tap: Tap) -> Answer:
    setting, _space, value = tap.argument.partition(" ")
    if setting != GAME:
        _hosted(room, tap)
    return await _change(room, tap, setting, value)


def _hosted(room: Room, tap: Tap) -> Table:
    table = room.table(tap)
    if not may_host(table, tap.actor, room.tables.now()):
        raise Refusal(HOST_ONLY)
    return table


async def _ask_or_change(room: Room, tap: Tap, table: Table, setting: str, value: str) -> Answer:
    if table.phase is Phase.BETWEEN_HOLES and settings.needs_a_lobby(setting, value):
        return Page(confirm_change(table, setting, value), holds=_is_between_holes)
    return await _change(room, tap, setting, value)


async def _change(room: Room, tap: Tap, setting: str, value: str) -> Answer:
    server, needs_a_lobby = await room.server_rules(tap), settings.needs_a_lobby(setting, value)
    if needs_a_lobby and room.table(tap).phase in Phase.BETWEEN_HOLES | Phase.LAST_REVEAL:
        # A change of its own, so that the scorecard is shown and stays in the channel.
        await room.act(tap, partial(actions.finish_match, actor=tap.actor))

    def action(draft: Draft) -> None:
        if setting == GAME:
            actions.open_lobby(draft, tap.actor, GAMES[value].key, server)
            return
        if needs_a_lobby and draft.table.phase in Phase.RESULT:
            actions.open_lobby(draft, tap.actor, draft.table.setup.game_key, server)
        settings.choose(draft, tap.actor, setting, value, server)

    table = (await room.act(tap, action)).after
    if tap.on_private_message and may_host(table, tap.actor, room.tables.now()):
        return _settings_page(table, setting)
    return TheBoard()


def _settings_page(table: Table, setting: str) -> Page:
    return Page(settings_panel(table, setting), holds=_is_between_games)


def _is_between_games(table: Table | None) -> bool:
    return table is not None and table.phase in Phase.LOBBY | Phase.RESULT


def _is_between_holes(table: Table | None) -> bool:
    return table is not None and table.phase is Phase.BETWEEN_HOLES
