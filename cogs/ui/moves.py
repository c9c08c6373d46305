"""Making a person's move, and showing them what only they may see."""

from contextlib import suppress

from bot.drinks import ledger
from bot.games.display import amount_text
from bot.games.events import Look, Refusal, ref
from bot.languages import _
from bot.tables.changes import actions
from bot.tables.changes.presence import require_seated
from bot.tables.draft import Draft
from bot.tables.model import Table
from bot.tables.service import Change, NoTable
from cogs.delivery import unsent_looks
from cogs.delivery.note_kinds import HAND, look_prefix
from cogs.delivery.tap import Tap
from cogs.delivery.wire import FAILURES, TOKEN_SECONDS
from cogs.screens import private_layout
from cogs.screens.cast import BoardCast
from cogs.ui.room import Room

_QUESTION_SECONDS = 60


async def press_move(room: Room, tap: Tap) -> None:
    verb, _space, argument = tap.argument.partition(" ")
    await make_move(room, tap, verb, int(argument) if argument else None)


async def press_ask(room: Room, tap: Tap) -> None:
    table, verb = room.table(tap), tap.argument
    asked = None
    require_seated(table, tap.actor)
    if table.play and (seat := table.play.seat_of(tap.actor.id)) is not None and not table.pause:
        left = await ledger.allowances(room.db, tap.guild_id, [tap.actor.id], room.tables.now())
        cast = BoardCast(table, room.stage.art, for_points=not left[tap.actor.id])
        asked = table.game.question(table.game.view(table.play.state, seat), cast, verb)
    if asked is None:
        if not tap.is_hasty:
            await make_move(room, tap, verb)
        return
    # Like a peek, it goes with the person's next turn, after which its prices could be wrong.
    kind = f"{look_prefix(table, tap.actor.id)}?"
    await room.notes.show(tap, kind, private_layout.question(table, asked), _QUESTION_SECONDS)


async def make_move(room: Room, tap: Tap, verb: str, argument: int | None = None) -> None:
    step = tap.button.step if tap.button else None

    def move(draft: Draft) -> None:
        actions.make_move(draft, tap.actor, verb, argument, step)
        unsent_looks.note(draft, tap)

    # One at a time for each person, so that a double tap finds the first one's card on screen.
    async with room.tables.lock("person", tap.channel_id, tap.actor.id):
        table = room.table(tap)
        is_just_a_look = verb in table.game.open_verbs
        kind = _look_kind(table, tap, verb, argument) if is_just_a_look else None
        if tap.button and kind and room.notes.is_showing(tap, kind):
            return
        change = await room.commit(tap, move)
        if change.look:
            kind = _look_kind(change.after, tap, verb, argument)
            await _show_look(room, tap, change, change.look, kind)
            await unsent_looks.forget(room.db, tap.interaction.id)
            return
    panel = room.stage.hand_message(tap.channel_id, tap.actor.id)
    if panel and not _is_on_the_board(room, tap, change.after):
        await room.stage.lend_token(tap)
        await room.notes.show(tap, HAND, panel, TOKEN_SECONDS, in_place=True)
    elif tap.on_private_message:
        await room.notes.dismiss(tap, HAND)
    elif tap.button is None:
        await room.confirm(tap, _("Done. The board shows what came of it."))


async def show_hand(room: Room, tap: Tap) -> None:
    table = room.table(tap)
    require_seated(table, tap.actor)
    message = room.stage.hand_message(tap.channel_id, tap.actor.id)
    if message is None and table.awaited and table.awaited.id != tap.actor.id:
        raise Refusal(
            _("It's {name}'s move. The board will say when you're up.", name=ref(table.turn or 0))
        )
    if message is None:
        raise Refusal("You have no hidden card just now. The board says what comes next.")
    await room.stage.lend_token(tap)
    await room.notes.show(tap, HAND, message, TOKEN_SECONDS)


def _is_on_the_board(room: Room, tap: Tap, table: Table) -> bool:
    if tap.button is None or tap.on_private_message:
        return False
    hand = private_layout.hand_of(table, tap.actor.id, room.stage.art)
    return hand is not None and not hand.secret


def _look_kind(table: Table, tap: Tap, verb: str, argument: int | None) -> str:
    return f"{look_prefix(table, tap.actor.id)}{verb} {argument}"


async def _show_look(room: Room, tap: Tap, change: Change, look: Look, kind: str) -> None:
    before, after = change.before, change.after
    assert before and after.play
    cost = ""
    if after.drinks_booked > before.drinks_booked:
        charge = after.play.bookings[-1]
        cost = " " + _("It cost {amount}.", amount=amount_text(charge.sips, charge.points))
    over_hand = room.stage.hand_message(tap.channel_id, tap.actor.id) is not None
    message = private_layout.look(look, kind, cost, room.stage.art, over_hand=over_hand)
    try:
        await room.notes.show(tap, kind, message, private_layout.LOOK_SECONDS, in_place=True)
    except FAILURES:
        if after.play.moves[-1].verb not in after.game.open_verbs:
            # Others have been told of the move, so it stands, and the card follows when it can.
            room.stage.send_look(after, look)
            raise

        def undo(draft: Draft) -> None:
            actions.take_back_look(draft, before, after)
            draft.writes.append(unsent_looks.dropped(tap.interaction.id))

        with suppress(NoTable):
            await room.tables.act(tap.channel_id, tap.actor, undo)
        raise Refusal("Discord didn't deliver that peek, so it doesn't count. Try again.") from None
