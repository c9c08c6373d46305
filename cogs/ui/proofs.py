"""Records, commitments and the players' words."""

import asyncio
from functools import partial

from bot.games.display import stacked
from bot.games.events import Refusal
from bot.games.replay import narrate, replay
from bot.languages import _
from bot.tables.changes import actions
from bot.tables.changes.presence import require_seated
from bot.tables.model import Table, Word
from bot.tables.stored import records
from cogs.delivery.answers import Answer, Form, Page, Public
from cogs.delivery.tap import Tap
from cogs.screens import fair_layout
from cogs.screens.buttons import close_button
from cogs.screens.components import Message, Upload, row
from cogs.ui.room import Room
from cogs.ui.throttle import Throttle


class Proofs:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._records = Throttle(room.tables.now)

    async def show_page(self, tap: Tap) -> Answer:
        room = self._room
        finished = await records.latest_proofs(room.db, tap.channel_id)
        table = room.tables.at(tap.channel_id) if finished else room.table(tap)
        secret = table and table.next_deal.secret
        first = int(tap.argument) if tap.argument.isdecimal() else 0
        page = fair_layout.page(table, finished, tap.actor.id, first)
        return Page(page, holds=lambda now: (now and now.next_deal.secret) == secret)

    async def ask_word(self, tap: Tap) -> Answer:
        require_seated(table := self._room.table(tap), tap.actor)
        too_late = _("That took me too long. Try again, or use `/table shuffle`.")
        return Form(fair_layout.word_form(table), too_late)

    async def add_word(self, tap: Tap, typed: str) -> Answer:
        word = typed.strip()
        change = await self._room.act(tap, partial(actions.add_word, actor=tap.actor, text=word))
        added = fair_layout.word_added(change.after, tap.actor.name, word)
        own = Word(tap.actor.id, word)

        def is_still_to_be_dealt(table: Table | None) -> bool:
            return table is not None and own in table.next_deal.words

        return Public(
            lambda picture: added, change.after.setup.language, holds=is_still_to_be_dealt
        )

    async def send_record(self, tap: Tap, ago: int = 0) -> Answer:
        record = await records.last_finished(self._room.db, tap.channel_id, ago)
        if record is None and ago:
            raise Refusal("This channel has no game that far back. Records are kept for 90 days.")
        if record is None:
            raise Refusal(
                "No finished game is on file for this channel. A game in progress stays secret,"
                " so ask again when one is over."
            )
        self._records.require(tap.actor.id)
        story = "\n".join(await asyncio.to_thread(lambda: narrate(replay(record)))) + "\n"
        uploads = (
            Upload(f"{record.game}-record.json", record.to_json().encode()),
            # Without the BOM, some phones take the suits for another encoding.
            Upload(f"{record.game}-move-by-move.txt", story.encode("utf-8-sig")),
        )
        words = _("That game's record, and every move and card in words.")
        if proof := record.proof:
            words = stacked(words, fair_layout.revealed(_("Fair deals"), proof))
        return Page(Message((row(close_button()),), words, uploads))
