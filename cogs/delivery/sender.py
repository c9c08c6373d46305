"""Sends a handler's answer, and then has the board brought up to date."""

import logging
from contextlib import suppress

from bot.languages import _, speaking
from bot.tables.changes.clock import TABLE_IDLE_SECONDS
from cogs.delivery import answers
from cogs.delivery.answers import REFUSAL_SECONDS, Answer, Words
from cogs.delivery.boards import Boards
from cogs.delivery.failures import FAILURES, describe, unless_refused
from cogs.delivery.messages import Place
from cogs.delivery.private.slot import Slot
from cogs.delivery.services import Services
from cogs.delivery.tap import Tap
from cogs.screens.components import Message, say

log = logging.getLogger(__name__)


class Sender:
    def __init__(self, services: Services, boards: Boards) -> None:
        self._services, self._boards = services, boards

    async def send(self, tap: Tap, slot: Slot, answer: Answer) -> None:
        in_a_rush = _is_in_a_rush(answer)
        try:
            await self._answer(tap, slot, answer, in_a_rush=in_a_rush)
        except FAILURES as error:
            log.warning("An answer in channel %d failed (%s)", tap.channel_id, describe(error))
            if tap.is_open:
                words = _("Discord dropped my answer. Check the board, and try again if need be.")
                await self._say(tap, slot, Words(words, REFUSAL_SECONDS))
        finally:
            self._boards.wake(tap, in_a_rush=in_a_rush)

    async def _answer(self, tap: Tap, slot: Slot, answer: Answer, *, in_a_rush: bool) -> None:
        match answer:
            case answers.Done() if tap.on_public_message:
                await self._boards.answer(tap, in_a_rush=in_a_rush)
            case answers.Done(words):
                await self._say(tap, slot, Words(words))
            case answers.Moved(shows_hand, words):
                slot.move_on(shows_hand=shows_hand)
                if tap.on_public_message:
                    await self._boards.answer(tap, in_a_rush=in_a_rush)
                elif words:
                    await self._say(tap, slot, Words(words, if_overtaken=words))
                else:
                    await slot.answer(tap)
            case answers.Hand():
                await self._boards.lend_token(tap)
                slot.move_on()
                await slot.answer(tap)
            case answers.Repeat():
                await slot.answer(tap)
            case answers.Words():
                await self._say(tap, slot, answer)
            case answers.Page():
                slot.show(answer)
                await slot.answer(tap)
            case answers.TheBoard():
                await self._board_first(tap, slot, answer)
            case answers.Public():
                await self._publish(tap, slot, answer)
            case answers.Form(modal, if_too_late):
                if not await tap.open_form(modal):
                    await self._say(tap, slot, Words(if_too_late, REFUSAL_SECONDS))

    async def _say(self, tap: Tap, slot: Slot, words: Words) -> None:
        slot.say(words)
        await slot.answer(tap)

    async def _board_first(self, tap: Tap, slot: Slot, answer: answers.TheBoard) -> None:
        await self._boards.answer(tap, at_the_bottom=answer.at_the_bottom)
        if answer.then:
            slot.show(answer.then)
            await slot.answer(tap)
        elif tap.on_private_message:
            slot.move_on()
            await slot.answer(tap)
        elif tap.is_open and tap.source_id is None:
            await self._say(tap, slot, Words(_("Done. The board is on its way.")))

    async def _publish(self, tap: Tap, slot: Slot, answer: answers.Public) -> None:
        """In words first, since a picture's upload can outlast the time for an answer."""
        with speaking(answer.language):
            words = answer.layout(None)
        # In place, the old picture stays until the new one is there.
        is_in_place = answer.in_place and await tap.update(None if answer.picture else words)
        place = Place(tap.source_id or 0, tap.token) if is_in_place else await _post(tap, words)
        if tap.on_private_message:
            slot.move_on()
        if answer.holds:
            where = tap.guild_id, tap.channel_id
            self._boards.passing(*where, answer.holds, TABLE_IDLE_SECONDS).look_after(
                place.message_id
            )
        if answer.picture is None:
            return
        upload = await self._services.painter.paint(answer.picture)
        with speaking(answer.language):
            pictured = answer.layout(upload)
        try:
            await self._edit(tap.channel_id, place, pictured)
        except FAILURES as error:
            log.info("No picture in channel %d (%s)", tap.channel_id, describe(error))
            if is_in_place:
                await self._edit(tap.channel_id, place, words)

    async def _edit(self, channel_id: int, place: Place, message: Message) -> None:
        if place.token:
            with unless_refused():
                await place.token.edit(message)
                return
        await self._services.channels.edit(channel_id, place.message_id, message)


def _is_in_a_rush(answer: Answer) -> bool:
    """Whether the board can wait a second, and then show the others' taps too."""
    if isinstance(answer, answers.Page):
        return answer.is_a_choice  # Half of a move shows nothing on the board.
    return isinstance(answer, answers.Done | answers.Moved | answers.Hand) and answer.in_a_rush


async def _post(tap: Tap, message: Message) -> Place:
    if made := await tap.reply(message):
        return Place(made, tap.token)
    # Otherwise the follow-up would replace a private placeholder, and be private too.
    placeholder = await tap.private(say(_("Here it comes."))) if tap.is_open else None
    made = await tap.token.follow_up(message, private=False)
    if placeholder:
        with suppress(*FAILURES):
            await tap.token.delete()
    return Place(made)
