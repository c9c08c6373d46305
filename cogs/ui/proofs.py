"""Records, commitments and the players' words."""

import asyncio
from functools import partial

from bot.games.display import stacked
from bot.games.events import Refusal
from bot.games.replay import narrate, replay
from bot.languages import _
from bot.tables.changes import actions
from bot.tables.changes.presence import require_seated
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
        last = await records.last_finished(room.db, tap.channel_id)
        table = room.tables.at(tap.channel_id) if last else room.table(tap)
        secret = table and table.next_deal.secret
        page = fair_layout.page(table, last.proof if last else None, tap.actor.id)
        return Page(page, holds=lambda now: (now and now.next_deal.secret) == secret)

    async def ask_word(self, tap: Tap) -> Answer:
        require_seated(table := self._room.table(tap), tap.actor)
        too_late = _("That took me too long. Try again, or use `/table shuffle`.")
        return Form(fair_layout.word_form(table), too_late)

    async def add_word(self, tap: Tap, typed: str) -> Answer:
        word = typed.strip()
        change = await self._room.act(tap, partial(actions.add_word, actor=tap.actor, text=word))
        added = fair_layout.word_added(change.after, tap.actor.name, word)
        return Public(lambda picture: added, change.after.setup.language)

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
            sealed = fair_layout.sealed(_("Commitment"), proof.commitment, proof.words)
            words = stacked(words, sealed, fair_layout.sealed(_("Secret"), proof.secret, ()))
        return Page(Message((row(close_button()),), words, uploads))
