"""Making a person's move, and showing them what only they may see."""

from functools import partial

from bot.games.events import Refusal, ref
from bot.languages import _
from bot.tables.changes import actions
from bot.tables.changes.presence import require_seated
from bot.tables.model import Phase, Table
from bot.tables.play import OwedLook
from cogs.delivery.tap import Tap
from cogs.screens import private_layout
from cogs.screens.buttons import moves_in
from cogs.screens.cast import BoardCast
from cogs.ui.room import Room
from cogs.ui.slips import refuse_a_slip

_QUESTION_SECONDS = 60


async def press_ask(room: Room, tap: Tap) -> None:
    table, verb = room.table(tap), tap.argument
    asked = None
    require_seated(table, tap.actor)
    if table.play and (seat := table.play.seat_of(tap.actor.id)) is not None and not table.pause:
        view = table.game.view(table.play.state, seat)
        asked, in_points = (
            table.game.question(view, BoardCast(table, room.art, for_points=for_points), verb)
            for for_points in (False, True)
        )
        if asked != in_points:  # Few questions name a price, so few wait for the database.
            own = (await room.tables.allowances(tap.guild_id, [tap.actor.id])).get(tap.actor.id)
            asked = asked if own and own.pours(1, room.tables.now()) else in_points
    if asked:
        holds = partial(_has_not_moved, tap.actor.id, table)
        room.show(tap, private_layout.question(table, asked), _QUESTION_SECONDS, holds)
    else:
        refuse_a_slip(tap)
        await make_move(room, tap, moves_in(verb))


def _has_not_moved(user_id: int, then: Table, table: Table | None) -> bool:
    """After their next move, a question's prices could be wrong."""
    if not (table and table.play and then.play and table.phase in Phase.UNDER_WAY):
        return False
    seat, since = table.play.seat_of(user_id), table.play.moves[len(then.play.moves) :]
    return table.play.number == then.play.number and all(move.seat != seat for move in since)


async def make_move(room: Room, tap: Tap, asked: list[tuple[str, int | None]]) -> None:
    step, slot = tap.button.step if tap.button else None, room.slot(tap)
    had_hand_in_view = bool(tap.source_id and slot.shows_hand_below(tap.source_id))
    change = await room.act(tap, lambda draft: actions.make_move(draft, tap.actor, asked, step))
    table, then = change.after, change.before.play if change.before else None
    assert table.play and then
    has_moved = table.play.moves is not then.moves
    if not has_moved and any(isinstance(owed, OwedLook) for owed in table.owed_to(tap.actor.id)):
        tap.wants_private_answer = True  # A double tap, whose answer is the look that it repeats.
        return
    slot.move_on()
    if table.play.looks and any(isinstance(owed, OwedLook) for owed in slot.wanted().owed):
        tap.wants_private_answer = True
    elif tap.button is None and (table.in_a_round or not slot.hand):
        room.confirm(tap, _("Done. The board shows what came of it."))
    elif not slot.hand or _is_on_the_board(room, tap, table):
        slot.asked.hand = False
    elif not (had_hand_in_view and has_moved):
        await _open_hand(room, tap)
    if table.in_a_round and table.play.step == then.step:
        await room.boards.show_in_a_rush(tap)


async def show_hand(room: Room, tap: Tap) -> None:
    table = room.table(tap)
    require_seated(table, tap.actor)
    if room.slot(tap).hand:
        await _open_hand(room, tap)
    elif table.play and table.play.seat_of(tap.actor.id) is None:
        raise Refusal(actions.NOT_DEALT_IN)
    elif table.awaited and table.awaited[0].id != tap.actor.id:
        raise Refusal(
            _("It's {name}'s move. The board will say when you're up.", name=ref(table.turn or 0))
        )
    else:
        raise Refusal("You have no hidden card just now. The board says what comes next.")


async def _open_hand(room: Room, tap: Tap) -> None:
    if board := room.boards.at(tap.channel_id):
        await board.take_token(tap, redraw=True)
    room.show_hand(tap)


def _is_on_the_board(room: Room, tap: Tap, table: Table) -> bool:
    if tap.button is None or tap.on_private_message:
        return False
    hand = private_layout.hand_of(table, tap.actor.id, room.art)
    return hand is not None and not hand.secret
