"""Making a person's move, and showing them what only they may see."""

import math
from functools import partial

from bot.games.events import Refusal, fact
from bot.languages import _
from bot.tables.changes import actions
from bot.tables.changes.presence import require_seated
from bot.tables.model import Phase, Table
from bot.tables.play import OwedLook
from cogs.delivery.answers import Answer, Hand, Moved, Page, Repeat
from cogs.delivery.tap import Tap
from cogs.screens import private_layout
from cogs.screens.buttons import moves_in
from cogs.screens.cast import BoardCast
from cogs.ui.room import Room


async def press_ask(room: Room, tap: Tap) -> Answer:
    table = room.table(tap)
    require_seated(table, tap.actor)
    seat = table.play.seat_of(tap.actor.id) if table.play else None
    if table.play and seat is not None and not table.pause:
        own = (await room.tables.allowances(tap.guild_id, [tap.actor.id])).get(tap.actor.id)
        cast = BoardCast(table, room.art, for_points=not (own and own.pours(1, room.tables.now())))
        view = table.game.view(table.play.state, seat)
        if asked := table.game.question(view, cast, tap.argument):
            holds = partial(_has_not_moved, tap.actor.id, table)
            return Page(private_layout.question(table, asked), math.inf, holds, is_a_choice=True)
    room.slips.require_meant(tap)
    return await make_move(room, tap, moves_in(tap.argument))


def _has_not_moved(user_id: int, then: Table, table: Table | None) -> bool:
    """After their next move, a question's prices could be wrong."""
    if not (table and table.play and then.play and table.phase in Phase.UNDER_WAY):
        return False
    seat, since = table.play.seat_of(user_id), table.play.moves[len(then.play.moves) :]
    return table.play.number == then.play.number and all(move.seat != seat for move in since)


async def make_move(room: Room, tap: Tap, asked: list[tuple[str, int | None]]) -> Answer:
    step, slot = tap.button.step if tap.button else None, room.slot(tap)
    had_hand_in_view = tap.source_id is not None and slot.shows_hand(below=tap.source_id)
    change = await room.act(tap, lambda draft: actions.make_move(draft, tap.actor, asked, step))
    table, then = change.after, change.before.play if change.before else None
    assert table.play and then
    is_a_repeat = len(table.play.moves) == len(then.moves)
    looks = [owed for owed in table.owed_to(tap.actor.id) if isinstance(owed, OwedLook)]
    if looks and is_a_repeat:  # The card that the first tap brought stays on screen.
        return Repeat()
    if any(not slot.has_delivered(look) for look in looks):
        return Hand()
    in_a_rush = table.play.step == then.step and len(table.game.due(table.play.state)) > 1
    is_still_awaited = any(player.id == tap.actor.id for player in table.awaited)
    if tap.button is None and not (slot.hand and is_still_awaited):
        # A command must be answered with something, and there is no card to show.
        return Moved(words=_("Done. The board shows what came of it."), in_a_rush=in_a_rush)
    if not slot.hand or _is_on_the_board(room, tap, table):
        return Moved(shows_hand=False, in_a_rush=in_a_rush)
    if had_hand_in_view and not is_a_repeat:  # The panel that is there is brought up to date.
        return Moved(in_a_rush=in_a_rush)
    return Hand(in_a_rush)


async def show_hand(room: Room, tap: Tap) -> Answer:
    table = room.table(tap)
    require_seated(table, tap.actor)
    if room.slot(tap).hand:
        return Hand()
    if table.play and table.play.seat_of(tap.actor.id) is None:
        raise Refusal(actions.NOT_DEALT_IN)
    if table.awaited and table.awaited[0].id != tap.actor.id:
        raise Refusal(fact("table.not_your_turn", table.turn or 0))
    raise Refusal("You have no hidden card just now. The board says what comes next.")


def _is_on_the_board(room: Room, tap: Tap, table: Table) -> bool:
    if tap.button is None or tap.on_private_message:
        return False
    hand = private_layout.hand_of(table, tap.actor.id, room.art)
    return hand is not None and not hand.secret
