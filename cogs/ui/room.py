"""Takes each interaction to its handler, and sees that it is answered."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Concatenate, ParamSpec

import discord

from bot.drinks import limits, people
from bot.games.display import small, stacked
from bot.games.events import Fact, Refusal
from bot.games.registry import start_commands
from bot.languages import N_, _, speaking
from bot.storage.errors import StorageError
from bot.tables import erasing, starting
from bot.tables.changes.actions import MOVED_ON
from bot.tables.changes.presence import NotSeated, is_unaccounted_for
from bot.tables.draft import Draft
from bot.tables.model import Table
from bot.tables.service import Action, Change, NoTable, Tables
from bot.tables.stored.house_rules import ServerRules, server_rules
from bot.tasks import Tasks
from cogs.delivery.boards import Boards
from cogs.delivery.incoming import Payload, payload_of
from cogs.delivery.private.slot import Slot
from cogs.delivery.private.slots import Slots
from cogs.delivery.private.wanted import READING_SECONDS
from cogs.delivery.services import Services
from cogs.delivery.tap import Tap
from cogs.delivery.wire import FAILURES, Wire, describe
from cogs.screens import data_layout
from cogs.screens.buttons import ButtonId
from cogs.screens.cast import BoardCast
from cogs.screens.components import Message
from cogs.screens.phrases import worded
from cogs.screens.private_layout import not_seated
from cogs.ui import access
from cogs.ui.slips import Slips

log = logging.getLogger(__name__)

Arguments = ParamSpec("Arguments")
Handler = Callable[[Tap], Awaitable[None]]

CONFIRMATION_SECONDS = 12
REFUSAL_SECONDS = 30
OLD_BUTTON = N_("That button is from an earlier board. Use the latest one; `/table show` finds it.")

_REMEMBERED_INTERACTIONS = 5000
_SHUTDOWN_SECONDS = 4


class Room:
    def __init__(self, client: discord.Client, tables: Tables, tasks: Tasks) -> None:
        self.tables = tables
        self.db = tables.db
        self.tasks = tasks
        share = len(tables.shards.ids) / tables.shards.count
        self.services = Services(Wire(client, share), tables, tasks)
        self.art = self.services.art
        self.slots = Slots(self.services)
        self.boards = Boards(self.services, self.slots)
        self.buttons: dict[str, Handler] = {}
        """By verb. Each cog adds its own."""
        self._seen: dict[int, None] = {}
        self._slips = Slips()

    async def open(self) -> None:
        await self.db.open()
        await starting.load(self.tables)
        await self.boards.restore()

    async def close(self, *, connected: bool) -> None:
        if not self.tasks.closing:
            if connected:
                self.slots.hide_looks()
                self.boards.hide_who_drinks()
            await self.tasks.close(_SHUTDOWN_SECONDS)
            if connected:
                await erasing.compact(self.db)
        self.services.painter.close()
        await self.db.close()

    def route(self, payload: Payload) -> None:
        button = ButtonId.parse(payload["data"]["custom_id"])
        self.tasks.spawn(self._serve(payload, button, self._press))

    async def command(
        self,
        interaction: discord.Interaction,
        handler: Callable[Concatenate[Tap, Arguments], Awaitable[None]],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> None:
        if task := asyncio.current_task():
            self.tasks.watch(task)
        await self._serve(payload_of(interaction), None, lambda tap: handler(tap, *args, **kwargs))

    async def page(self, interaction: discord.Interaction, page: Callable[[], Message]) -> None:
        async def show(tap: Tap) -> None:
            self.show(tap, page())

        await self.command(interaction, show)

    def dry_spell(self, tap: Tap) -> str:
        """What someone who was forgotten tonight is told. Empty for anyone else."""
        until = limits.dry_until(self.tables.forgotten, tap.actor.id)
        return data_layout.dry_until(until) if until > self.tables.now() else ""

    def table(self, tap: Tap) -> Table:
        table = self.tables.at(tap.channel_id)
        if table is None:
            raise NoTable
        _require_current(tap.button, table)
        return table

    async def public_language(self, tap: Tap) -> str:
        """For a public answer that is no board."""
        if table := self.tables.at(tap.channel_id):
            return table.language
        return (await self.server_rules(tap)).language or tap.language

    async def server_rules(self, tap: Tap) -> ServerRules:
        return await server_rules(self.db, tap.guild_id, tap.community_language)

    async def act(self, tap: Tap, action: Action) -> Change:
        def if_current(draft: Draft) -> None:
            _require_current(tap.button, draft.table)
            action(draft)

        return await self.tables.act(tap.channel_id, tap.actor, if_current)

    def slot(self, tap: Tap) -> Slot:
        return self.slots.of(tap.guild_id, tap.channel_id, tap.actor.id)

    def confirm(self, tap: Tap, words: str) -> None:
        """Says that something worked. A tap on the board is answered by the board itself."""
        if tap.source_id is None or tap.on_private_message:
            self.say(tap, words, CONFIRMATION_SECONDS)

    def say(
        self, tap: Tap, words: str, seconds: float = REFUSAL_SECONDS, if_overtaken: str = ""
    ) -> None:
        """A few private words. They go above the person's card, if they have one."""
        tap.wants_private_answer = True
        self.slot(tap).say(words, seconds, if_overtaken)

    def show(
        self,
        tap: Tap,
        page: Message,
        seconds: float = READING_SECONDS,
        holds: Callable[[Table | None], bool] = lambda table: True,
        *,
        above_hand: bool = False,
    ) -> None:
        """A private page. It goes early once it no longer holds for the table."""
        tap.wants_private_answer = True
        self.slot(tap).show(page, seconds, holds, above_hand=above_hand)

    def show_hand(self, tap: Tap) -> None:
        """Or nothing at all, if they have no hand."""
        tap.wants_private_answer = True
        self.slot(tap).move_on()

    async def _serve(self, payload: Payload, button: ButtonId | None, handler: Handler) -> None:
        if (interaction_id := int(payload["id"])) in self._seen:
            return
        self._seen[interaction_id] = None
        if len(self._seen) > _REMEMBERED_INTERACTIONS:
            self._seen = dict.fromkeys(list(self._seen)[_REMEMBERED_INTERACTIONS // 2 :])
        tap = Tap(payload, button, self.services.wire, self.tasks, self.tables.now())

        async def handle(tap: Tap) -> None:
            if not tap.guild_id:
                raise Refusal("I deal in server channels only. Try `/help` in one.")
            if self.tasks.closing:
                raise Refusal("I'm shutting down. The game is saved; try again when I'm back.")
            await self._check_in(tap)
            if button is None or not button.table_id:
                with suppress(StorageError):
                    await people.keep_name(self.db, tap.guild_id, tap.actor.id, tap.actor.name)
            await handler(tap)

        with speaking(tap.language):
            (slot := self.slot(tap)).attend()
            try:
                await self._guarded(tap, handle)
                await self._guarded(tap, self._answer)
                with suppress(*FAILURES):
                    if tap.is_open and tap.wants_private_answer:
                        await slot.answer(tap)
                    await tap.finish()
            finally:
                slot.finish(tap)
            await slot.settle()

    async def _guarded(self, tap: Tap, handler: Handler) -> None:
        try:
            await handler(tap)
            return
        except NotSeated:
            self.show(tap, not_seated(self.tables.at(tap.channel_id)), REFUSAL_SECONDS)
            return
        except Refusal as refusal:
            table = self.tables.at(tap.channel_id)
            words = worded(refusal.what)
            if table and table.play and "{" in words:
                words = BoardCast(table, self.art).fill(words)
            if isinstance(refusal.what, Fact):  # The game's own reason may not outlast its round.
                self.say(tap, words, if_overtaken=_(MOVED_ON))
                return
        except StorageError as error:
            log.error("An action in channel %d was refused. %s", tap.channel_id, error)
            words = _("That didn't go through, and nothing changed. Try again in a moment.")
            words = stacked(
                words, small(_("For whoever runs the bot: {error}", error=f"`{error}`"))
            )
        except FAILURES as error:
            log.warning("An answer in channel %d failed (%s)", tap.channel_id, describe(error))
            if tap.is_answered:
                return
            words = _("Discord dropped my answer. Check the board, and try again if need be.")
        except Exception:
            error_id = secrets.token_hex(4)
            log.exception("Error %s in channel %d", error_id, tap.channel_id)
            words = _(
                "Something broke on my side. Check the board and try again. If it keeps"
                " happening, give whoever runs the bot this error id: {id}",
                id=f"`{error_id}`",
            )
        self.say(tap, words)

    async def _check_in(self, tap: Tap) -> None:
        table = self.tables.at(tap.channel_id)
        player = table.find_seated(tap.actor.id) if table else None
        if table is None or player is None:
            return
        if player.language != tap.language or is_unaccounted_for(
            table, player.id, self.tables.now()
        ):
            with suppress(NoTable):
                change = await self.tables.act(tap.channel_id, tap.actor, lambda draft: None)
                tap.woke_the_table = table.phase is not change.after.phase

    async def _press(self, tap: Tap) -> None:
        button = tap.button
        if button is None or button.verb not in self.buttons:
            raise Refusal(OLD_BUTTON)
        self._slips.check(tap, button)
        if button.table_id:
            table, board = self.tables.at(tap.channel_id), self.boards.at(tap.channel_id)
            if table is None or board is None:
                raise Refusal(
                    _("That table has closed. {commands} opens one.", commands=start_commands())
                )
            _require_current(button._replace(game_number=0), table)
            if not tap.on_private_message and not board.owns(tap):
                raise Refusal(OLD_BUTTON)
        await self.buttons[button.verb](tap)

    async def _answer(self, tap: Tap) -> None:
        if tap.wants_private_answer:
            # If this fails the slot tries again, and the board must be drawn all the same.
            with suppress(*FAILURES):
                await self.slot(tap).answer(tap)
        if not tap.leaves_the_board:
            await self.boards.show(tap.channel_id, tap)
        board = self.boards.at(tap.channel_id)
        if board and board.is_failing and (words := await access.why_the_board_fails(tap)):
            tap.wants_private_answer = True
            self.slot(tap).add_words(words, REFUSAL_SECONDS)
        elif tap.is_open and tap.source_id is None and not tap.wants_private_answer:
            self.say(tap, _("Done. The board is on its way."), CONFIRMATION_SECONDS)


def _require_current(button: ButtonId | None, table: Table) -> None:
    game_number = table.play.number if table.play else 0
    if button and (
        button.table_id not in (0, table.id) or button.game_number not in (0, game_number)
    ):
        raise Refusal(OLD_BUTTON)
