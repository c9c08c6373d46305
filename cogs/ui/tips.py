"""Turning tips on and off."""

from bot.drinks import people, tips
from bot.languages import _
from cogs.delivery.answers import Answer, Words
from cogs.delivery.tap import Tap
from cogs.ui.room import Room


async def switch(room: Room, tap: Tap, on: bool) -> Answer:
    actor, learner = tap.actor, await room.learners.of(tap.actor.id)
    if on:
        await room.db.write([tips.turn_on(actor.id)])
        learner.had.discard(tips.OFF)
        return Words(_("Tips are on. You get each of them once."))
    turn_off = tips.note(tap.guild_id, actor.id, tips.OFF, room.tables.now())
    await room.db.write([people.named(tap.guild_id, actor.id, actor.name), turn_off])
    learner.had.add(tips.OFF)
    return Words(_("Tips are off. `/drinks tips` turns them on again."))
