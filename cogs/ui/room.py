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
from cogs.delivery.answers import REFUSAL_SECONDS, Answer, Page, Words
from cogs.delivery.boards import Boards
from cogs.delivery.channels import Channels
from cogs.delivery.private.learners import Learners
from cogs.delivery.private.slot import Slot
from cogs.delivery.private.slots import Slots
from cogs.delivery.sender import Sender
from cogs.delivery.services import Services
from cogs.delivery.tap import Tap
from cogs.screens import data_layout
from cogs.screens.buttons import MOVE, ButtonId
from cogs.screens.cast import BoardCast
from cogs.screens.components import Message
from cogs.screens.phrases import worded
from cogs.screens.private_layout import not_seated
from cogs.ui import access
from cogs.ui.slips import Slips

log = logging.getLogger(__name__)

Arguments = ParamSpec("Arguments")
Handler = Callable[[Tap], Awaitable[Answer]]

OLD_BUTTON = N_("That button is from an earlier board. Use the latest one; `/table show` finds it.")

_REMEMBERED_INTERACTIONS = 5000
_SHUTDOWN_SECONDS = 4


class Room:
    def __init__(self, client: discord.Client, tables: Tables, tasks: Tasks) -> None:
        self.tables = tables
        self.db = tables.db
        self.tasks = tasks
        share = len(tables.shards.ids) / tables.shards.count
        self.services = Services(client, Channels(client, share), tables, tasks)
        self.art = self.services.art
        self.slots = Slots(self.services)
        self.learners = Learners(self.db)
        self.boards = Boards(self.services, self.slots)
        self.buttons: dict[str, Handler] = {}
        """By verb. Each cog adds its own."""
        self._seen: dict[int, None] = {}
        self._sender = Sender(self.services, self.boards)
        self.slips = Slips()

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

    async def press(self, interaction: discord.Interaction) -> None:
        """For a button, a menu or a form."""
        await self._serve(interaction, self._press)

    async def command(
        self,
        interaction: discord.Interaction,
        handler: Callable[Concatenate[Tap, Arguments], Awaitable[Answer]],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> None:
        await self._serve(interaction, lambda tap: handler(tap, *args, **kwargs))

    async def page(self, interaction: discord.Interaction, page: Callable[[], Message]) -> None:
        async def show(tap: Tap) -> Answer:
            return Page(page())

        await self._serve(interaction, show)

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
            return table.setup.language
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

    async def _serve(self, interaction: discord.Interaction, handler: Handler) -> None:
        if self.tasks.closed or self._was_delivered_before(interaction.id):
            return
        if task := asyncio.current_task():
            self.tasks.watch(task)
        tap = Tap(interaction, self.tasks, self.tables.now())
        slot = self.slot(tap)
        slot.attend()
        with speaking(tap.language):
            try:
                await self._sender.send(tap, slot, await self._answer_to(tap, handler))
            except Exception:
                await self._sender.send(tap, slot, _apology(tap))
            finally:
                await tap.finish()
                slot.finish(tap)
            await self._explain_a_failing_board(tap)

    def _was_delivered_before(self, interaction_id: int) -> bool:
        """A resumed session can repeat an event."""
        if interaction_id in self._seen:
            return True
        self._seen[interaction_id] = None
        if len(self._seen) > _REMEMBERED_INTERACTIONS:
            self._seen = dict.fromkeys(list(self._seen)[_REMEMBERED_INTERACTIONS // 2 :])
        return False

    async def _answer_to(self, tap: Tap, handler: Handler) -> Answer:
        try:
            if not tap.guild_id:
                raise Refusal("I deal in server channels only. Try `/help` in one.")
            if self.tasks.closing:
                raise Refusal("I'm shutting down. The game is saved; try again when I'm back.")
            await self._check_in(tap)
            return await handler(tap)
        except NotSeated:
            return Page(not_seated(self.tables.at(tap.channel_id), tap.actor.id), REFUSAL_SECONDS)
        except Refusal as refusal:
            return self._refusal(tap, refusal.what)
        except StorageError as error:
            log.error("An action in channel %d was refused. %s", tap.channel_id, error)
            words = _("That didn't go through, and nothing changed. Try again in a moment.")
            why = _("For whoever runs the bot: {error}", error=f"`{error}`")
            return Words(stacked(words, small(why)), REFUSAL_SECONDS)

    def _refusal(self, tap: Tap, what: Fact | str) -> Words:
        table, words = self.tables.at(tap.channel_id), worded(what)
        if table and table.play and "{" in words:
            words = BoardCast(table, self.art).fill(words)
        if isinstance(what, Fact):  # The game's own reason does not outlast the turn.
            return Words(words, REFUSAL_SECONDS, if_overtaken=_(MOVED_ON))
        return Words(words, REFUSAL_SECONDS)

    async def _check_in(self, tap: Tap) -> None:
        """Any tap shows that a person is there, and what they are now called."""
        with suppress(StorageError):
            self.slot(tap).learner = await self.learners.of(tap.actor.id)
        table = self.tables.at(tap.channel_id)
        player = table.find_seated(tap.actor.id) if table else None
        if table and player:
            was_missed = is_unaccounted_for(table, player.id, self.tables.now())
            if was_missed or player.language != tap.language:
                with suppress(NoTable):
                    await self.tables.act(tap.channel_id, tap.actor, lambda draft: None)
        if tap.button is None or not tap.button.table_id:
            with suppress(StorageError):
                await people.keep_name(self.db, tap.guild_id, tap.actor.id, tap.actor.name)

    async def _press(self, tap: Tap) -> Answer:
        button = tap.button
        if button is None or button.verb not in self.buttons:
            raise Refusal(OLD_BUTTON)
        self.slips.note(tap, button)
        if button.table_id:
            table, board = self.tables.at(tap.channel_id), self.boards.at(tap.channel_id)
            if table is None or board is None:
                raise Refusal(
                    _("That table has closed. {commands} opens one.", commands=start_commands())
                )
            _require_current(button._replace(game_number=0), table)
            if tap.source_id and tap.on_public_message:
                board.learn_from(tap.source_id)
                # A move names its step, so it counts even if the board has moved meanwhile.
                if not (board.is_live(tap.source_id) or button.verb == MOVE):
                    raise Refusal(OLD_BUTTON)
        return await self.buttons[button.verb](tap)

    async def _explain_a_failing_board(self, tap: Tap) -> None:
        board = self.boards.at(tap.channel_id)
        if board is None:
            return
        await board.until_idle()
        if board.failures and (words := await access.why_the_board_fails(tap)):
            self.slot(tap).add_words(Words(words, REFUSAL_SECONDS))


def _apology(tap: Tap) -> Words:
    error_id = secrets.token_hex(4)
    log.exception("Error %s in channel %d", error_id, tap.channel_id)
    words = _(
        "Something broke on my side. Check the board and try again. If it keeps"
        " happening, give whoever runs the bot this error id: {id}",
        id=f"`{error_id}`",
    )
    return Words(words, REFUSAL_SECONDS)


def _require_current(button: ButtonId | None, table: Table) -> None:
    game_number = table.play.number if table.play else 0
    if button and (
        button.table_id not in (0, table.id) or button.game_number not in (0, game_number)
    ):
        raise Refusal(OLD_BUTTON)
