"""Each person's one private message, whatever happens to the calls that make it."""

import asyncio
import logging
import os
import random
from collections import defaultdict

import pytest

from bot.games.cards import card_name
from cogs.delivery.tokens import Token
from cogs.screens.components import walk
from tests.cogs.club import DEAL, stacked
from tests.faults.audit import cards_in
from tests.faults.players import buttons_on, steps_on
from tests.faults.world import HOUR, in_virtual_time
from tests.loopback import errors

CALLBACKS = {"method": "POST", "path": "/interactions/*"}
FOLLOW_UPS = {"method": "POST", "path": "/webhooks/*"}
POSTS = {"method": "POST", "path": "/channels/*"}
WEIGHTS = {"move": 6, "ask": 3, "show": 6, "again": 4, "skip": 3, "dismiss": 2, "join": 2}
SEEDS = range(*map(int, os.environ.get("SEEDS", "0 4").split()))
TAPPED_WHILE_STOPPING = 57


def nudges(world):
    return [message for message in world.channel.public_messages if message.pinged]


def looks_shown(world, who):
    shown = (m for m in world.history if m.viewer is who and "Gone in" in m.text)
    return {line for message in shown for line in message.text.splitlines() if "Remember" in line}


@pytest.mark.parametrize("failure", ["server_error", "slow"])
@in_virtual_time
async def test_a_failed_or_slow_edit_never_puts_an_old_hand_back(world, failure):
    world.shuffle = stacked("7S 4S", "AD 5C 2H QH")
    await world.start()
    await world.deal("braindamage", world.ann, world.bob)
    await world.type(world.ann, "braindamage deal")
    opened = world.click(world.bob, "show")
    await opened
    strike = getattr(world.faults, failure)
    fault = strike(502 if failure == "server_error" else 1, method="PATCH", path=f"*{opened.id}/*")
    while not fault.hits:
        await asyncio.sleep(0.1)
    await world.tap(world.bob, "move", "bet 1")
    await asyncio.sleep(20)
    [hand] = world.private(world.bob)
    assert steps_on(hand) == {(1, world.table.play.step)}


@in_virtual_time
async def test_a_limit_notice_waits_for_the_peek_that_brought_it(world):
    await world.start()
    await world.deal("golf", world.bob, world.ann, paid_peeks=True)
    await world.type(world.ann, "golf peek", slot=2)
    await world.type(world.ann, "drinks limit", sips=1)
    await world.tap(world.ann, "ask", "peek")
    world.click(world.bob, "move", "draw")
    await world.click(world.ann, "move", "peek 1")
    await asyncio.sleep(7.5)
    assert "Card 1 is" in world.told(world.ann) and "limit" not in world.told(world.ann)
    await asyncio.sleep(1.5)
    assert "Card 1" not in world.told(world.ann) and "limit of 1 sip" in world.told(world.ann)


@pytest.mark.parametrize("mishap", ["hang-ups", "late reply", "kill", "never landed"])
@in_virtual_time
async def test_a_peek_is_never_given_back_and_never_lost(world, mishap):
    world.shuffle = stacked(DEAL)
    await world.start()
    await world.deal("golf", world.ann, world.bob, timer=0)
    if mishap == "hang-ups":
        world.faults.hang_up(times=3, after_effect=True, **CALLBACKS)
    else:
        world.faults.slow(20, after_effect=mishap != "never landed", **CALLBACKS)
    await world.ann.slash(world.channel, "golf peek", slot=1).outcome()
    if mishap == "kill":
        await world.restart(16 * 60, kill=True)
        for message in world.private(world.ann):
            message.delete()  # Its token has died, so only she can.
    await asyncio.sleep(40)
    assert "had your peek" in await world.type(world.ann, "golf peek", slot=2)
    await asyncio.sleep(40)
    assert [cards_in(line) for line in looks_shown(world, world.ann)] == [{"5S"}]
    assert len(world.table.play.moves) == 1 and world.private(world.ann) == []


@in_virtual_time
async def test_a_peek_on_screen_fades_across_a_kill(world):
    await world.start()
    await world.deal("golf", world.ann, world.bob)
    await world.type(world.ann, "golf peek", slot=1)
    await world.restart(kill=True)
    await asyncio.sleep(8)
    assert world.private(world.ann) == []


@pytest.mark.parametrize("landed", [True, False])
@in_virtual_time
async def test_a_nudge_whose_reply_is_lost_pings_once_and_goes(world, landed):
    await world.start()
    await world.deal("golf", world.ann, world.bob, timer=0)
    world.faults.server_error(502, after_effect=landed, **POSTS)
    await asyncio.sleep(40)
    assert len(nudges(world)) == 1
    await world.type(world.ann, "golf draw")
    assert nudges(world) == [] and sum(bool(message.pinged) for message in world.history) == 1


@in_virtual_time
async def test_a_rate_limited_nudge_holds_up_no_edit_and_still_comes(world):
    await world.start()
    await world.deal("golf", world.ann, world.bob, timer=0)
    limit = world.faults.rate_limit(14, **POSTS)
    while not limit.hits:
        await asyncio.sleep(0.5)
    await world.type(world.cy, "table join")
    assert "Cy" in world.board.text
    await asyncio.sleep(15)
    assert len(nudges(world)) == 1


@in_virtual_time
async def test_a_card_whose_follow_up_was_never_confirmed_is_in_no_twin_and_goes(world):
    await world.start()
    await world.deal("golf", world.ann, world.bob, timer=0)
    await asyncio.sleep(15 * 60)  # The board's token lapses, so it takes the tap's.
    world.faults.server_error(502, after_effect=True, **FOLLOW_UPS)
    await world.tap(world.ann, "move", "draw")
    await asyncio.sleep(20)
    assert sum("You drew" in message.text for message in world.private(world.ann)) == 1
    await world.tap(world.ann, "move", "swap 1")
    assert not cards_in(world.told(world.ann))


@pytest.mark.parametrize("kill", [False, True])
@in_virtual_time
async def test_a_restart_strands_no_menu_and_loses_no_notice(world, kill):
    await world.start()
    await world.deal("golf", world.ann, world.bob, world.cy, timer=0, paid_peeks=True)
    await world.type(world.cy, "drinks limit", sips=1)
    for slot in (1, 2):
        await world.type(world.cy, "golf peek", slot=slot)
    await world.tap(world.ann, "menu")
    await world.tap(world.bob, "move", "draw")
    await world.restart(kill=kill)
    await asyncio.sleep(20)
    assert world.private(world.ann) == world.private(world.bob) == []
    await world.type(world.cy, "table show")
    assert "reached tonight's limit" in world.told(world.cy)


@in_virtual_time
async def test_short_answers_leave_no_litter(world):
    await world.start()
    await world.deal("golf", world.ann, world.bob, timer=0)
    await world.type(world.ann, "drinks tips", on=False)
    await asyncio.gather(*(world.type(who, "table show") for who in (world.ann, world.bob)))
    await world.type(world.cy, "table join")
    await world.type(world.cy, "table leave")
    assert "not at this table" in await world.tap(world.cy, "move", "draw")
    await world.tap(world.cy, "join")
    assert "not at this table" not in world.told(world.cy)
    await asyncio.sleep(200)
    assert [message for message in world.channel.messages.values() if message.ephemeral] == []


class Storm:
    """Random taps by people who take a moment, through random faults and restarts."""

    NEVER = (
        "end",
        "ask-end",
        "leave",
        "walk-out",
        "kick",
        "open",
        "switch",
        "set",
        "standings",
        "recap",
        "leaderboard",
    )
    COMMANDS = ("table show", "drinks limit", "help", "drinks pass", "table record")

    def __init__(self, world, seed):
        self.world, self.rng = world, random.Random(seed)
        self.people = [world.ann, world.bob, world.cy, world.dee]
        self.cards = defaultdict(set)
        """By person, what the peeks in the record showed."""
        self.confirmed = set()
        """The messages whose id came back to the bot."""

    def watch(self):
        tables = self.world.bot.room.tables
        show = tables._announce

        def note_peeks(change):
            play, before = change.after.play, change.before and change.before.play
            for move in play.moves[len(before.moves) :] if play and before else ():
                if move.verb == "peek":
                    card = play.state.seats[move.seat].cards[move.argument - 1]
                    self.cards[play.seating[move.seat]].add(card_name(card))
            return show(change)

        tables._announce = note_peeks
        channels = self.world.bot.room.services.channels
        channels.post = self.noting(channels.post)

    def noting(self, send):
        async def noted(*args, **kwargs):
            self.confirmed.add(made := await send(*args, **kwargs))
            return made

        return noted

    def unconfirmed(self):
        first_answers = {token.original_id for token in self.world.tokens._by_id.values()}
        return self.world.channel.messages.keys() - first_answers - self.confirmed

    async def person(self, who):
        world, rng = self.world, self.rng
        while True:
            offers = [
                (message, button)
                for message in world.channel.visible_to(who)
                for button in buttons_on(message)
                if button.verb not in self.NEVER
            ]
            await asyncio.sleep(rng.choice((0.05, 0.4, 1.2, 1.2, 3, 3, 9, 35)))
            if not offers or rng.random() < 0.08:
                who.slash(world.channel, rng.choice(self.COMMANDS))
            else:
                [(message, button)] = rng.choices(
                    offers, [WEIGHTS.get(b.verb, 0.3) for _, b in offers]
                )
                who.click(message, custom_id=str(button))

    async def weather(self):
        faults, rng = self.world.faults, self.rng
        for _ in range(40):
            await asyncio.sleep(rng.uniform(0, 12))
            self.world.latency = rng.choice((0.05, 0.25, 0.8))
            where = {"channel": self.world.channel, "times": rng.choice((1, 1, 4))}
            where["method"] = rng.choice(("POST", "POST", "PATCH", "DELETE", None))
            landed, roll = {"after_effect": rng.random() < 0.6}, rng.random()
            if roll < 0.1:
                await self.world.restart(rng.choice((0, 30)), kill=roll < 0.06)
            elif roll < 0.3:
                faults.rate_limit(rng.choice((0.5, 14)), **where)
            elif roll < 0.5:
                faults.slow(rng.choice((1, 2.5, 20)), **where, **landed)
            else:
                rng.choice((faults.server_error, faults.hang_up))(**where, **landed)
        faults.clear()


def story(world, who):
    """The calls that made and changed what this person sees."""
    ids = {message.id for message in world.private(who)}
    tokens = [t.id for t in world.tokens._by_id.values() if ids & {t.original_id, *t.followup_ids}]
    calls = (call for call in world.calls.matching() if any(str(t) in call.path for t in tokens))
    return "\n".join(
        f"{c.at:.2f} {c.method} {c.path[-32:]} {c.status} {str(c.body)[:40]}" for c in calls
    )


def words_and_buttons(components):
    return [part.get("content") or part.get("custom_id") for part in walk(components)]


@pytest.mark.parametrize("seed", sorted({*SEEDS, TAPPED_WHILE_STOPPING}))
@in_virtual_time
async def test_once_all_is_quiet_each_screen_is_what_is_wanted(world, caplog, monkeypatch, seed):
    storm, cards = Storm(world, seed), random.Random(seed)
    world.shuffle = lambda deck: tuple(cards.sample(deck, len(deck)))
    world.before_start = storm.watch
    monkeypatch.setattr(Token, "follow_up", storm.noting(Token.follow_up))
    await world.start()
    await world.type(world.ann, "drinks limit", sips=4)
    game, rules = (("golf", {"paid_peeks": True}), ("braindamage", {}))[seed % 2]
    await world.deal(game, *storm.people[:3], **rules)
    people = [asyncio.create_task(storm.person(who)) for who in storm.people]
    await storm.weather()
    for person in people:
        person.cancel()
    await asyncio.sleep(25)
    await world.type(world.admin, "table pause")
    await asyncio.sleep(60)
    unconfirmed = storm.unconfirmed()

    for who in storm.people:
        # A private follow-up whose reply was lost can be found only by a tap on it. A placeholder
        # that a kill leaves behind runs out by itself.
        slot = world.bot.room.slots.of(world.guild.id, world.channel.id, who.id)
        for message in world.private(who):
            is_known = slot.screen.shown and slot.screen.shown.id == message.id
            if not is_known and (message.loading or message.id in unconfirmed):
                assert not cards_in(message.text)
                message.delete()
        # Nor can anything be sent to someone who has not tapped since such a loss, or a restart.
        if not world.private(who):
            await world.tap(who, "menu")
            await world.tap(who, "dismiss")
        shown = [words_and_buttons(m.payload["components"]) for m in world.private(who)]
        wanted = slot.wanted().message
        assert shown == ([words_and_buttons(wanted.components)] if wanted else []), story(
            world, who
        )
        seen = {card_name(card) for line in looks_shown(world, who) for card in cards_in(line)}
        assert seen <= storm.cards[who.id]
    assert [each for each in nudges(world) if each.id not in unconfirmed] == []
    assert not any("Remember" in m.text or "You drew" in m.text for m in world.public_history)
    await asyncio.sleep(HOUR)
    assert not any(world.private(who) for who in storm.people)
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]


@in_virtual_time
async def test_a_dismissed_message_does_not_take_the_next_answer_with_it(world):
    await world.start()
    await world.deal("golf", world.ann, world.bob, timer=0)
    await world.type(world.ann, "table pause")
    world.faults.slow(1, method="DELETE")
    await world.ann.slash(world.channel, "table resume")
    await asyncio.sleep(0.5)
    world.faults.error(errors.UNKNOWN_MESSAGE, method="PATCH", path="*/@original")
    answer = await world.ann.slash(world.channel, "table pause")
    assert "Paused" in answer.message.text
