"""Making a person's move, and showing them what only they may see."""

from functools import partial

from bot.games.events import Refusal, ref
from bot.languages import _
from bot.tables.changes import actions
from bot.tables.changes.presence import require_seated
from bot.tables.model import OwedLook, Phase, Table
from cogs.delivery.tap import Tap
from cogs.screens import private_layout
from cogs.screens.cast import BoardCast
from cogs.ui.room import Room
from cogs.ui.slips import refuse_a_slip

_QUESTION_SECONDS = 60


async def press_move(room: Room, tap: Tap) -> None:
    verb, _space, argument = tap.argument.partition(" ")
    await make_move(room, tap, verb, int(argument) if argument else None)


async def press_ask(room: Room, tap: Tap) -> None:
    table, verb = room.table(tap), tap.argument
    asked = None
    require_seated(table, tap.actor)
    if table.play and (seat := table.play.seat_of(tap.actor.id)) is not None and not table.pause:
        own = (await room.tables.allowances(tap.guild_id, [tap.actor.id])).get(tap.actor.id)
        cast = BoardCast(table, room.art, for_points=not (own and own.pours(1, room.tables.now())))
        asked = table.game.question(table.game.view(table.play.state, seat), cast, verb)
    if asked:
        holds = partial(_has_not_moved, tap.actor.id, table)
        room.show(tap, private_layout.question(table, asked), _QUESTION_SECONDS, holds)
    else:
        refuse_a_slip(tap)
        await make_move(room, tap, verb)


def _has_not_moved(user_id: int, then: Table, table: Table | None) -> bool:
    """After their next move, a question's prices could be wrong."""
    if not (table and table.play and then.play and table.phase in Phase.UNDER_WAY):
        return False
    seat, since = table.play.seat_of(user_id), table.play.moves[len(then.play.moves) :]
    return table.play.number == then.play.number and all(move.seat != seat for move in since)


async def make_move(room: Room, tap: Tap, verb: str, argument: int | None = None) -> None:
    step = tap.button.step if tap.button else None
    move = partial(actions.make_move, actor=tap.actor, verb=verb, argument=argument, step=step)
    change = await room.act(tap, move)
    table, slot = change.after, room.slot(tap)
    has_look = any(isinstance(owed, OwedLook) for owed in table.owed_to(tap.actor.id))
    if has_look and change.before and table.play == change.before.play:
        tap.wants_private_answer = True  # A double tap, whose answer is the look that it repeats.
        return
    slot.move_on()
    if any(isinstance(owed, OwedLook) for owed in slot.wanted().owed):
        tap.wants_private_answer = True
    elif slot.hand and not _is_on_the_board(room, tap, table):
        await _open_hand(room, tap)
    elif tap.button is None:
        room.confirm(tap, _("Done. The board shows what came of it."))
    else:
        slot.asked.hand = False


async def show_hand(room: Room, tap: Tap) -> None:
    table = room.table(tap)
    require_seated(table, tap.actor)
    if room.slot(tap).hand:
        await _open_hand(room, tap)
    elif table.awaited and table.awaited.id != tap.actor.id:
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
